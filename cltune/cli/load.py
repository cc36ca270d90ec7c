from pathlib import Path
from typing import Any

import click

from cltune.cli import options
from cltune.cli.exits import leave


@click.command(
    "load",
    cls=options.TargetCommand,
    options_metavar="[OPTIONS] [TABLE]",
    epilog=options.TARGETS.replace("nothing, or builtin:NAME", "builtin:, builtin:NAME  "),
)
@options.table
@options.driving
def command(table: Path, **shared: Any) -> None:
    """Run TARGET with a table, tuning nothing; or just show the table."""
    if not shared["words"]:
        _show(table, shared["json_file"], shared["quiet"])
        return
    from cltune.cli.invocation import Invocation
    from cltune.cli.views import show_applied
    from cltune.formats.result import json_report
    from cltune.formats.store import Store
    from cltune.tuning.sessions.load import LoadSession

    store = Store.for_reading(table)
    with Invocation("Running", table, **shared) as invocation:
        session = LoadSession(store, invocation.selection, invocation.executor, invocation.progress)
        run = invocation.drive(session)
    results = session.results()
    invocation.json.write_json(json_report(results))
    show_applied(invocation.screen, results)
    for notice in (*run.notices, *session.devices_without_rows(str(table))):
        invocation.screen.warn(notice)
    leave(run.status)


def _show(path: Path, json_file: Path | None, quiet: bool) -> None:
    from cltune.cli.outputs import Output
    from cltune.cli.screen import Row, Screen
    from cltune.formats.rules import rule_as_json, why_row_is_unusable
    from cltune.formats.store import Store
    from cltune.report.phrases import holdings
    from cltune.report.rules import rule_lines
    from cltune.tuning.plan import withheld

    store, output = Store.for_reading(path), Output(json_file, path)
    book = store.book
    wrapped = {launch_id: book.completed(launch_id, row) for launch_id, row in store.rows.items() if row.wrapper}
    rows = store.rows | wrapped
    screen, rules = Screen(quiet=quiet or output.is_standard), book.working_rules()
    if json_file:
        rows_json = [{"id": launch_id, **row.as_json()} for launch_id, row in rows.items()]
        rules_json = [{"id": family, **rule_as_json(rule)} for family, rule in rules.items()]
        output.write_json({"version": 1, "rows": rows_json, **({"rules": rules_json} if rules else {})})
    if not screen.quiet:
        screen.table(("id", "local size"), [Row((launch_id, row.label())) for launch_id, row in rows.items()])
        for family, rule in sorted(book.rules.items()):
            screen.say(f"At a global size with no row, for {family}:", "bold")
            for sentence in rule_lines(rule, book):
                screen.say(f"  {sentence}")
    screen.say(f"{path} is valid: {holdings(len(rows), len(rules))}.")
    for launch_id, row in wrapped.items():
        if reason := why_row_is_unusable(row):
            screen.warn(f"{launch_id}: its row will not apply: {reason}")
    for notice in withheld(store):
        screen.warn(f"under `cltune env`, {notice}")
    for line, launch_id in store.repeats:
        screen.warn(f"{path}:{line}: {launch_id} again; its first row wins")
