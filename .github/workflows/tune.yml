# Tunes and checks on each runner, then merges the tables and publishes them with their report.
# To use it in your project, change TARGET, INSTALL and the runners.
name: tune

on:
  workflow_dispatch:
  pull_request:
    paths: ["kernels/**", "tuning_tables/**"]

permissions:
  contents: read

env:
  # What follows `cltune run`, such as `app.py` or `suite.toml`. Empty means the bundled kernels.
  TARGET: ""
  # What pip installs cltune from.
  INSTALL: "."

jobs:
  tune:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install "$INSTALL"
      - name: Bring a CPU runtime if no device works
        run: cltune devices || { sudo apt-get update && sudo apt-get install -y pocl-opencl-icd; }
      - name: Tune what the committed tables lack
        run: |
          shopt -s nullglob
          mkdir -p out/tables
          committed=(tuning_tables/*.csv)
          if (( ${#committed[@]} )); then cltune save -o out/all.csv "${committed[@]}"; fi
          # shellcheck disable=SC2086
          cltune run --prune -t out/all.csv $TARGET
          kind=$(cltune devices --json - | jq -r .default)
          cltune save --target "$kind" -o "out/tables/$kind.csv" out/all.csv
      # Here, because the next runner of this label may have another processor.
      - name: Check
        run: |
          # shellcheck disable=SC2086
          cltune check --no-timing --junit out/check.xml --markdown out/check.md out/tables/*.csv $TARGET
      - if: ${{ !cancelled() }}
        run: cat out/check.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: junit-${{ matrix.runner }}
          path: out/check.xml
      - uses: actions/upload-artifact@v7
        with:
          name: tables-${{ matrix.runner }}
          path: out/tables

  publish:
    needs: tune
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install "$INSTALL"
      - uses: actions/download-artifact@v8
        with:
          pattern: tables-*
          path: tuned
      - name: Merge and report
        run: |
          # Each artifact unpacks into a folder of its own, but a single one unpacks straight into `tuned`.
          shopt -s globstar
          mkdir out
          cltune save -o out/cltune.csv tuned/**/*.csv
          cltune report out/cltune.csv -o out/report.html
      - uses: actions/upload-artifact@v7
        with:
          name: cltune-table-and-report
          path: out
