import os
import shlex
from pathlib import Path

import click

from cltune.cli import options


@click.command("env")
@click.argument("table", type=options.FILE)
def command(table: Path) -> None:
    """Print the variables that apply a table with no Python running.

    \b
      eval "$(cltune env cltune.csv)"; ./app
    """
    from cltune.intercept.environment import table_variables
    from cltune.intercept.loading import layer_variables

    for name, value in (table_variables(table) | layer_variables()).items():
        click.echo(os.fsencode(f"export {name}={shlex.quote(value)}"))  # A file's name need not be UTF-8.
