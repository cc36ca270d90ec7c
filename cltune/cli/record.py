from pathlib import Path

import click

from cltune.cli import options
from cltune.cli.exits import leave


@click.command("record", cls=options.TargetCommand)
@click.option(
    "-o",
    "--output",
    type=options.FILE,
    metavar="DIR",
    required=True,
    help="A new or empty folder, or a capture to replace.",
)
@click.option(
    "-t",
    "--table",
    type=options.FILE,
    metavar="FILE",
    help="Apply this table, and record only the inputs of what it lacks.",
)
@options.max_size
@options.filters
@options.device
@options.quiet
@click.argument("words", metavar="COMMAND [ARGS]...", nargs=-1, required=True, type=click.UNPROCESSED)
def command(
    output: Path, table: Path | None, max_size: float | None, only: tuple[str, ...], skip: tuple[str, ...],
    device: str | None, quiet: bool, words: tuple[str, ...],
) -> None:  # fmt: skip
    """Capture launches, to tune later or elsewhere.

    A capture holds the program's kernel source and input data.
    """
    from cltune.cli.screen import Row, Screen
    from cltune.formats.capture import DEFAULT_CAP_MIB
    from cltune.formats.choice import size_text
    from cltune.formats.phrases import counted
    from cltune.formats.store import Store
    from cltune.sources.command import Orders
    from cltune.sources.recording import record
    from cltune.sources.target import parse_target

    store, screen = Store.for_reading(table) if table else Store(), Screen(use_stderr=True, quiet=quiet)
    orders = Orders(store.rows, store.binaries, DEFAULT_CAP_MIB if max_size is None else max_size, only=only, skip=skip)
    ending, launches = record(parse_target(words), orders, device, output)
    rows = [
        Row((launch.kernel, size_text(launch.global_size), f"{launch.calls:,}", launch.no_inputs or "recorded"))
        for launch in launches
    ]
    screen.table(("kernel", "size", "calls", "inputs"), rows, numeric=["calls"])
    for notice in ending.notices:
        screen.warn(notice)
    screen.say(f"Recorded {counted(len(launches), 'launch')} in {output}.")
    leave(ending.status)
