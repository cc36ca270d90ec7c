"""Shows a bench as it goes, and when it has ended."""

import random
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryFile

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from cltune.bench import summary
from cltune.bench.intervals import Difference
from cltune.bench.runs import Run, Runner
from cltune.bench.series import Series
from cltune.bench.stdin import RepeatedInput
from cltune.cli.exits import Interrupted
from cltune.cli.screen import Row, Screen
from cltune.model.plan import Plan
from cltune.report.phrases import counted


def measure(
    screen: Screen, series: Series, words: Sequence[str], plan: Plan, binaries: Mapping[str, str], files: Sequence[Path]
) -> int:
    """Gives the signal that ended it early, or 0."""
    # The bar is drawn only between runs, so that it takes no time from one.
    bar = Progress(
        TextColumn("{task.description:<22}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(),
        console=screen.errors, transient=True, auto_refresh=False, redirect_stdout=False, redirect_stderr=False,
        speed_estimate_period=float("inf"),
    )  # fmt: skip
    task = bar.add_task("", total=None)

    def run(has_table: bool) -> Run:
        is_timed = len(series.warm_up) == 2
        doing = ("Running with the table" if has_table else "Running alone") if is_timed else "Warming up"
        bar.update(task, description=doing, total=series.planned_pairs and 2 * series.planned_pairs, refresh=is_shown)
        done = runner.run(has_table)
        bar.advance(task, is_timed)
        return done

    is_shown = screen.errors.is_interactive and not screen.quiet
    try:
        with TemporaryFile() as copy, bar if is_shown else nullcontext():
            runner = Runner(words, plan, binaries, RepeatedInput(copy), files)
            series.measure(run, random.Random())
    except Interrupted as interrupt:
        return interrupt.signal_number
    return 0


def show(screen: Screen, series: Series, was_interrupted: bool) -> None:
    if was_interrupted:
        screen.warn(f"interrupted after {counted(len(series.pairs), 'run')} each way")
    headings, *rows = summary.table(series)
    screen.table(headings, list(map(Row, rows)))
    for finding in summary.findings(series):
        screen.say(finding)
    for warning in summary.warnings(series):
        screen.warn(warning)
    for error in summary.errors(series):
        screen.warn(error, "red")
    if series.status and screen.quiet:
        screen.warn(summary.conclusion(series), "red")
    style = "bold red" if series.status else "bold green" if series.verdict == Difference.FASTER else "bold"
    screen.say(summary.conclusion(series), style)
