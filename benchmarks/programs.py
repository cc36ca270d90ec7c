"""Whole programs before and after tuning: `python -m benchmarks.programs 'COMMAND'...`.

A program may print a line `seconds N` with the time of its own work. Its other lines are its output.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import time
from itertools import takewhile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import click

from cltune.cli.screen import Row, Screen
from cltune.report.phrases import duration, factor

_CLTUNE = [sys.executable, "-m", "cltune"]
_SECONDS = re.compile(rb"^seconds ([0-9.e+-]+)\n", re.MULTILINE)
_HEADINGS = (
    "program", "ids", "faster", "kernels before", "kernels after", "kernel gain", "tuning",
    "program alone", "with table", "gain", "process gain", "output",
)  # fmt: skip


class Command(NamedTuple):
    words: list[str]
    variables: dict[str, str]

    @classmethod
    def of(cls, text: str) -> "Command":
        """A leading `env NAME=VALUE` is taken off, so that cltune sees the same target with it as without it."""
        words = shlex.split(text)
        words = words[1:] if words[0] == "env" else words
        settings = list(takewhile(lambda word: re.match(r"\w+=", word), words))
        return cls(words[len(settings) :], dict(word.split("=", 1) for word in settings))

    @property
    def label(self) -> str:
        return " ".join([*(Path(word).name for word in self.words[-2:]), *self.variables.values()])


class Timed(NamedTuple):
    process_ns: int
    program_ns: float
    output: bytes


def timed(words: list[str], variables: dict[str, str]) -> Timed:
    start = time.perf_counter_ns()
    done = subprocess.run(words, env=os.environ | variables, capture_output=True, check=False)
    taken, printed = time.perf_counter_ns() - start, _SECONDS.search(done.stdout)
    if done.returncode:
        raise click.ClickException(f"{shlex.join(words)} failed: {done.stderr[-1000:].decode(errors='replace')}")
    for warning in re.findall(rb"cltune: .*", done.stderr):
        click.echo(warning, err=True)
    return Timed(taken, float(printed[1]) * 1e9 if printed else taken, _SECONDS.sub(b"", done.stdout))


def variables_of(table: Path) -> dict[str, str]:
    """Those that `cltune env` prints. It builds the table's wrappers too."""
    words = shlex.split(subprocess.check_output([*_CLTUNE, "env", str(table)], text=True))
    return dict(word.split("=", 1) for word in words if word != "export")


def kernel_cells(launches: list[dict[str, Any]]) -> list[str]:
    """The times are cltune's confirmed ones, times calls, over the launches that it could time."""
    before, after = (sum((each[key] or 0) * each["calls"] for each in launches) for key in ("before_ns", "after_ns"))
    faster = sum(each["status"] == "tuned" for each in launches)
    return [str(len(launches)), str(faster), duration(before), duration(after), factor(before / after) if after else ""]


def applied_cells(command: Command, table_variables: dict[str, str], runs: int, warms_up: bool) -> list[str]:
    sides = command.variables, command.variables | table_variables
    for variables in sides if warms_up else ():
        timed(command.words, variables)
    alone, applied = zip(*([timed(command.words, each) for each in sides] for _ in range(runs)), strict=True)
    own_outputs, outputs = ({run.output for run in side} for side in (alone, applied))
    verdict = "varies alone" if len(own_outputs) > 1 else "same" if outputs == own_outputs else "DIFFERS"
    before, after = (median(run.program_ns for run in side) for side in (alone, applied))
    process_gain = median(run.process_ns for run in alone) / median(run.process_ns for run in applied)
    return [duration(before), duration(after), factor(before / after), factor(process_gain), verdict]


def measure(commands: list[Command], folder: Path, runs: int, warms_up: bool) -> list[Row]:
    """The table is made with the first command, and applied to each."""
    (tuned, *others), table, report = commands, folder / "table.csv", folder / "report.json"
    if warms_up:
        timed(tuned.words, tuned.variables)
    tuning = timed([*_CLTUNE, "run", "-t", str(table), "--json", str(report), *tuned.words], tuned.variables)
    cells, variables = kernel_cells(json.loads(report.read_text())["launches"]), variables_of(table)
    rows = [Row((tuned.label, *cells, duration(tuning.process_ns), *applied_cells(tuned, variables, runs, warms_up)))]
    for other in others:
        rows.append(Row((f"  then {other.label}", *[""] * 6, *applied_cells(other, variables, runs, warms_up))))
    return rows


@click.command()
@click.option("--runs", default=7, help="Alternating runs, alone and under the variables of `cltune env`.")
@click.option("--warm-up/--no-warm-up", default=True, help="Run each once more first, to fill the driver's caches.")
@click.option("--keep", type=Path, help="Keep each table and its report in a new numbered folder of this one.")
@click.argument("commands", nargs=-1, required=True)
def main(runs: int, warm_up: bool, keep: Path | None, commands: tuple[str, ...]) -> None:
    """Each of COMMANDS gets a table of its own. 'A => B' tunes A, and applies that table to A and to B."""
    rows = []
    with TemporaryDirectory() as scratch:
        for number, text in enumerate(commands):
            folder = (keep or Path(scratch)) / str(number)
            folder.mkdir(parents=True)
            for row in measure(list(map(Command.of, text.split(" => "))), folder, runs, warm_up):
                click.echo(" | ".join(row.cells), err=True)  # A long run that is cut short still shows what it has.
                rows.append(row)
    Screen().table(_HEADINGS, rows, numeric=_HEADINGS[1:])


if __name__ == "__main__":
    main()
