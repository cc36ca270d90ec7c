from pathlib import Path

import click

from cltune.cli import options
from cltune.cli.exits import leave
from cltune.errors import InputError


@click.command("bench", cls=options.TargetCommand, options_metavar="[OPTIONS] [TABLE]")
@click.option(
    "-r", "--runs", type=click.IntRange(2, 10_000), metavar="N",
    help="Time this many runs each way.  [default: 6 to 50, by how long one takes]",
)  # fmt: skip
@click.option(
    "--compare", type=options.FILE, multiple=True, metavar="FILE", help="Also compare this file after each run."
)
@options.filters
@options.means
@options.device
@options.json_file
@options.quiet
@options.table
@options.words
def command(
    runs: int | None, compare: tuple[Path, ...], only: tuple[str, ...], skip: tuple[str, ...], exact: bool,
    no_wrap: bool, device: str | None, json_file: Path | None, quiet: bool, table: Path, words: tuple[str, ...],
) -> None:  # fmt: skip
    """Time a program alone and with a table, in alternating runs.

    TARGET is a command, app.py or -m MODULE. It is run many times, and what it prints is compared, not shown.
    Exits 1 if the table makes it slower or changes its output or exit status, and 4 if it fails alone.
    """
    from cltune.bench.series import Series
    from cltune.bench.summary import as_json
    from cltune.cli.bench_view import measure, show
    from cltune.cli.invocation import steer_program
    from cltune.cli.outputs import Output
    from cltune.cli.screen import Screen
    from cltune.formats.store import Store
    from cltune.model.selection import Selection
    from cltune.targets.command import Command
    from cltune.targets.parsing import parse_target
    from cltune.trials.worker import WorkerExecutor
    from cltune.tuning.plan import compile_plan, withheld
    from cltune.tuning.prebuild import prebuild, wrappers_of_plan

    if not words:
        raise click.UsageError("Missing argument TARGET, which is the program to time.")
    store, target = Store.for_reading(table), parse_target(words)
    if not isinstance(target, Command):
        raise InputError(
            f"{words[0]}: is not a program; `cltune bench` takes a command or a .py file, and `cltune check` times "
            "the rows of a suite or a capture"
        )
    output = Output(json_file, table, Path(words[0]), *compare)
    screen = Screen(use_stderr=output.is_standard, quiet=quiet)
    plan = compile_plan(store, Selection(only, skip, uses_rules=not exact, uses_wrappers=not no_wrap))
    for notice in withheld(store):
        screen.warn(notice)
    with WorkerExecutor(device) as executor:
        steer_program(device, executor)
        prebuild(wrappers_of_plan(plan, store.book), executor)
    series = Series(planned_pairs=runs)
    signal_number = measure(screen, series, target.words, plan, store.binaries, compare)
    output.write_json(as_json(series, words, was_interrupted=bool(signal_number)))
    show(screen, series, was_interrupted=bool(signal_number))
    leave(-signal_number if signal_number else series.status)
