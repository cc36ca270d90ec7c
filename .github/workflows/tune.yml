# Checks the committed tables on each runner and tunes what they lack.
# It then merges the tuned tables, and publishes them with their report.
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
      # A failure here fails the job, and the later steps still make the table that would mend it.
      - name: Check the committed table
        run: |
          shopt -s nullglob
          mkdir -p out/tables
          kind=$(cltune devices --json - | jq -r .default)
          committed=(tuning_tables/*.csv)
          if (( ${#committed[@]} )); then cltune save -o out/all.csv "${committed[@]}"; fi
          if ! grep -qsF "_$kind;" out/all.csv; then
            echo "::warning::tuning_tables has no row for $kind, so nothing was checked; commit this run's table"
            exit 0
          fi
          # shellcheck disable=SC2086
          cltune check --no-timing --junit out/check.xml --markdown out/check.md out/all.csv $TARGET
      - name: Tune what it lacks
        if: ${{ !cancelled() }}
        run: |
          # shellcheck disable=SC2086
          cltune run --prune -t out/all.csv $TARGET
          kind=$(cltune devices --json - | jq -r .default)
          cltune save --target "$kind" -o "out/tables/$kind.csv" out/all.csv
      - if: ${{ !cancelled() && hashFiles('out/check.md') }}
        run: cat out/check.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && hashFiles('out/check.xml') }}
        uses: actions/upload-artifact@v7
        with:
          name: junit-${{ matrix.runner }}
          path: out/check.xml
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: tables-${{ matrix.runner }}
          path: out/tables

  publish:
    needs: tune
    if: ${{ !cancelled() }}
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
