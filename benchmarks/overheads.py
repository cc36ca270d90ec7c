"""What cltune costs when it is not tuning: `python -m benchmarks.overheads`."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click

from benchmarks.enqueue_cost import enqueue_costs
from benchmarks.footprint import library_growth
from benchmarks.large_table import write_large_table
from benchmarks.timing_cost import timing_costs
from cltune.cli.screen import Row, Screen
from cltune.report.phrases import duration

_CLTUNE = [sys.executable, "-m", "cltune"]


def wall_ns(action: Callable[[], Any], runs: int = 7) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter_ns()
        action()
        times.append(time.perf_counter_ns() - start)
    return median(times)


def command_ns(*words: str) -> float:
    return wall_ns(lambda: subprocess.run([*_CLTUNE, *words], check=True, stdout=subprocess.DEVNULL))


def other_costs(folder: Path) -> dict[str, str]:
    large = folder / "large.csv"
    large.write_text("".join(f"kernel_{n:012x}_4096x4096_nvidia-h200_MP132;4;64;1\n" for n in range(100_000)))
    return {
        "cltune --help": duration(command_ns("--help")),
        "cltune load -q, a table of 100,000 rows": duration(command_ns("load", "-q", str(large))),
        "cltune report, 2,000 launches": duration(command_ns("report", str(write_large_table(folder)), "-o", "-")),
        **{f"growth over {what}": f"{kib} KiB" for what, kib in library_growth().items()},
    }


@click.command()
@click.option("--enqueues-only", is_flag=True, help="Leave out the commands' times and the growth of memory.")
@click.option("--timing-only", is_flag=True, help="Measure only what the timing of a program's launches costs.")
def main(enqueues_only: bool, timing_only: bool) -> None:
    with TemporaryDirectory() as name:
        figures = {} if timing_only else enqueue_costs(Path(name), with_growth=not enqueues_only)
        figures |= timing_costs(Path(name), with_growth=not enqueues_only)
        figures |= {} if enqueues_only or timing_only else other_costs(Path(name))
    Screen().table(("what", "cost"), [Row(pair) for pair in figures.items()], numeric=["cost"])


if __name__ == "__main__":
    main()
