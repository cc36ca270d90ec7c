# Runs all the tests with each CPU runtime alone, and tries the commands that macOS and Windows have.
name: test

on:
  workflow_dispatch:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        runtime: [pocl, intel]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - if: matrix.runtime == 'pocl'
        run: sudo apt-get update && sudo apt-get install -y pocl-opencl-icd
      - run: make test
        env:
          CLTUNE_TEST_RUNTIMES: ${{ matrix.runtime }}

  macos:
    runs-on: macos-15-intel
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install .
      - run: cltune devices
      - run: cltune run --level rapid examples/transpose.py
      - run: cltune load cltune.csv examples/transpose.py
      - run: cltune check --no-timing cltune.csv examples/transpose.py

  windows:
    runs-on: windows-2025
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install .
      - run: cltune run --help
      - run: cltune save -o merged.csv tuning_tables/*.csv
      - run: cltune load merged.csv
      - run: cltune report merged.csv -o report.html
      - name: A command that needs a device says so
        run: (cltune devices 2>&1 || true) | grep Windows
