# Builds cltune's wheels, and tries each on its own processor with the oldest and the newest Python.
name: wheels

on:
  workflow_dispatch:
  push:
    tags: ["v*"]
  pull_request:
    paths: ["cltune/layer/**", "platforms/**", "MANIFEST.in", "pyproject.toml", "setup.py"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: make wheels
      - uses: actions/upload-artifact@v7
        with:
          name: wheels
          path: dist

  try:
    needs: build
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v8
        with:
          name: wheels
          path: dist
      - run: sudo apt-get update && sudo apt-get install -y pocl-opencl-icd
      - run: platforms/try_wheel.sh ${{ matrix.python }} dist/*_"$(uname -m)".whl
