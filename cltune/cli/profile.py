from pathlib import Path
from typing import Any

import click

from cltune.cli import options
from cltune.cli.exits import leave


@click.command("profile", cls=options.TargetCommand, epilog=options.TARGETS)
@click.option("-t", "--table", type=options.FILE, metavar="FILE", help="Apply this table, and show what it missed.")
@options.duration
@options.driving
def command(table: Path | None, **shared: Any) -> None:
    """Run TARGET once, and show where its time goes. Nothing is tuned."""
    from cltune.cli.invocation import Invocation
    from cltune.cli.views import show_profile
    from cltune.formats.result import json_report
    from cltune.formats.store import Store
    from cltune.report.profile import first_lines, totals_of
    from cltune.tuning.sessions.load import ProfileSession

    store = Store.for_reading(table) if table else Store()
    with Invocation("Profiling", table, **shared) as invocation:
        session = ProfileSession(store, invocation.selection, invocation.executor, invocation.progress)
        run = invocation.drive(session, needs_layer=True)
    results, name = session.results(), str(table) if table else None
    totals = totals_of(results, run.times, next(iter(session.clock_scales.values()), 1))
    invocation.json.write_json(json_report(results, **totals._asdict()))
    show_profile(invocation.screen, first_lines(totals, results, name) if results or run.times else [], results, name)
    for notice in (*run.notices, *(session.devices_without_rows(name) if name else ())):
        invocation.screen.warn(notice)
    leave(run.status)
