"""Whole programs before and after tuning: `python -m benchmarks.programs 'COMMAND'...`."""

import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from cltune.cli.screen import Row, Screen
from cltune.intercept.environment import table_variables
from cltune.intercept.loading import layer_variables
from cltune.report.phrases import duration

_HEADINGS = (
    "program",
    "ids",
    "faster",
    "kernels before",
    "kernels after",
    "alone",
    "with table",
    "tuning",
    "last line",
)


def timed(words: list[str], variables: dict[str, str]) -> tuple[int, bytes]:
    start = time.perf_counter_ns()
    done = subprocess.run(words, env=os.environ | variables, capture_output=True, check=True)
    return time.perf_counter_ns() - start, done.stdout.splitlines()[-1]


def measure(words: list[str], folder: Path, runs: int) -> Row:
    """Kernel times are cltune's confirmed ones, times calls, over the launches that it could time."""
    table, report = folder / "table.csv", folder / "report.json"
    timed(words, {})  # warms its caches
    tuning, line = timed([sys.executable, "-m", "cltune", "run", "-t", str(table), "--json", str(report), *words], {})
    variables = table_variables(table) | layer_variables()
    timed(words, variables)
    alone, applied = zip(*((timed(words, {}), timed(words, variables)) for _ in range(runs)), strict=True)
    own_lines, lines = {run[1] for run in alone}, {line, *(run[1] for run in applied)}
    verdict = "varies alone" if len(own_lines) > 1 else "same" if lines == own_lines else "DIFFERS"
    launches = json.loads(report.read_text())["launches"]
    kernels = [sum((launch[key] or 0) * launch["calls"] for launch in launches) for key in ("before_ns", "after_ns")]
    faster = sum(launch["status"] == "tuned" for launch in launches)
    times = map(duration, (*kernels, *(median(run[0] for run in side) for side in (alone, applied)), tuning))
    return Row((Path(words[-1]).name, str(len(launches)), str(faster), *times, verdict))


@click.command()
@click.option("--runs", default=7, help="Alternating runs, alone and under the variables of `cltune env`.")
@click.argument("commands", nargs=-1, required=True)
def main(runs: int, commands: tuple[str, ...]) -> None:
    rows = []
    for command in commands:
        with TemporaryDirectory() as folder:
            rows.append(measure(shlex.split(command), Path(folder), runs))
    Screen().table(_HEADINGS, rows, numeric=_HEADINGS[1:])


if __name__ == "__main__":
    main()
