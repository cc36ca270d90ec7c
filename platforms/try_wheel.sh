#!/usr/bin/env bash
# try_wheel.sh VERSION WHEEL installs the wheel for that Python, with no compiler on PATH, and tunes a program with it.
# It needs a working OpenCL driver. A Python that is not on PATH is fetched from conda-forge with micromamba.
set -euo pipefail
python=python$1 wheel=$(realpath "$2") example=$(realpath "$(dirname "$0")/../examples/transpose.py")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

if ! "$python" -c '' 2>/dev/null; then
    command -v micromamba >/dev/null || { echo "neither $python nor micromamba is installed" >&2; exit 1; }
    micromamba create -y -q -p "$scratch/python" -c conda-forge "python=$1"
    python=$scratch/python/bin/$python
fi
"$python" -m venv venv
unset PYTHONPATH CC
# PoCL links each kernel with the system's linker.
if command -v ld >/dev/null; then ln -s "$(command -v ld)" venv/bin; fi

bare() { PATH=$scratch/venv/bin XDG_CACHE_HOME=$scratch/cache "$@"; }
bare pip install -q --only-binary :all: "$wheel"

# expect STATUSES WORDS... runs cltune, and fails unless the one launch has one of these statuses and the right output.
expect() {
    bare cltune "$2" --json report.json "${@:3}" | grep -x '0 wrong values'
    bare python -c 'import json, sys
(launch,) = json.load(open("report.json"))["launches"]
assert launch["status"] in sys.argv[1].split(), launch' "$1"
}

# CLTUNE_FRONT brings in the second library.
expect "tuned kept" run --level rapid --no-wrap --exact python "$example"
expect loaded load cltune.csv "$example"
CLTUNE_FRONT=always expect loaded load cltune.csv python "$example"
bare cltune report cltune.csv -o report.html
echo "$(basename "$wheel") works on $(bare python --version)"
