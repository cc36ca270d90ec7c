from pathlib import Path

import click

from cltune.cli import options


@click.command("report")
@click.option("-o", "--output", type=options.FILE, metavar="FILE.html", required=True)
@options.table_either_way
def command(output: Path, table: Path | None, named: Path | None) -> None:
    """Write one self-contained page about a table: where the time goes, and what was tried."""
    from cltune.cli.outputs import Output
    from cltune.cli.screen import Screen
    from cltune.report.page import render_page

    table = options.one_table(table, named)
    page = Output(output, table)
    page.write(render_page(table))
    Screen(quiet=page.is_standard).say(f"Wrote {output}.")
