from pathlib import Path

import click

from cltune.cli import options


@click.command("resolve")
@options.table_either_way
def command(table: Path | None, named: Path | None) -> None:
    """Resolve git's conflicts in a table and its files, keeping the changes of both sides.

    Where both sides tuned one launch, HEAD wins. Afterwards, `git add` the files.
    """
    from cltune.cli.screen import Screen
    from cltune.formats.conflicts import resolve_conflicts
    from cltune.report.phrases import holdings

    table = options.one_table(table, named)
    (merged, notes), screen = resolve_conflicts(table), Screen()
    for note in notes:
        screen.warn(note)
    screen.say(f"{table} has {holdings(len(merged.rows), len(merged.book.working_rules()))}, and no conflict.")
