import os
import shlex
from pathlib import Path

import click

from cltune.cli import options


@click.command("env", cls=options.DeviceCommand)
@options.means
@click.option(
    "--counts", type=options.FILE, help="Have the program add up in this file which launches got a row or a rule."
)
@click.option("--unset", is_flag=True, help="Print what undoes these variables.")
@options.table_either_way
def command(
    exact: bool, no_wrap: bool, counts: Path | None, unset: bool, table: Path | None, named: Path | None
) -> None:
    """Print the variables that apply a table with no Python running.

    \b
      eval "$(cltune env)"; ./app; eval "$(cltune env --unset)"
    """
    from cltune.cli.screen import Screen
    from cltune.formats.store import Store
    from cltune.model.plan import Plan
    from cltune.model.selection import Selection
    from cltune.spool.environment import counts_variables, table_variables, variables_without_table
    from cltune.spool.loading import layer_variables, variables_without_layer
    from cltune.trials.worker import WorkerExecutor
    from cltune.tuning.plan import changes_a_launch, compile_plan, withheld, without_pinned_launches
    from cltune.tuning.prebuild import prebuild, wrappers_of_plan

    if unset:
        _print(variables_without_table() | variables_without_layer())
        return
    table = options.one_table(table, named)
    store, layer = Store.whole(table) if counts else Store.for_reading(table), layer_variables()
    counting = counts_variables(counts) if counts else {}
    plan = compile_plan(store, Selection(uses_rules=not exact, uses_wrappers=not no_wrap))
    plan = without_pinned_launches(plan, store)
    if not (counts or plan.rules or plan.templates) and not changes_a_launch(store):
        plan = Plan()  # Even to look a launch up costs microseconds at each new shape.
    for notice in withheld(store):
        Screen().warn(notice)
    with WorkerExecutor(None) as executor:
        prebuild(wrappers_of_plan(plan, store.book), executor)
    _print(table_variables(table, plan) | counting | layer)


def _print(variables: dict[str, str]) -> None:
    for name, value in variables.items():  # A file's name need not be UTF-8.
        click.echo(os.fsencode(f"export {name}={shlex.quote(value)}" if value else f"unset {name}"))
