from pathlib import Path

import click

from cltune.cli import options


@click.command("resolve")
@click.argument("table", type=options.FILE)
def command(table: Path) -> None:
    """Resolve git's conflicts in a table and its files, keeping both sides.

    Where both sides tuned one launch, the branch that is checked out wins. Afterwards, `git add` the files.
    """
    from cltune.cli.screen import Screen
    from cltune.formats.conflicts import resolve_conflicts
    from cltune.report.phrases import holdings

    (merged, notes), screen = resolve_conflicts(table), Screen()
    for note in notes:
        screen.warn(note)
    screen.say(f"{table} has {holdings(len(merged.rows), len(merged.book.working_rules()))}, and no conflict.")
