from pathlib import Path
from typing import Any

import click

from cltune.cli import options
from cltune.cli.exits import leave


@click.command("check", cls=options.TargetCommand, options_metavar="[OPTIONS] [TABLE]", epilog=options.TARGETS)
@click.option(
    "--tolerance", type=options.Percentage(), metavar="PERCENT", default="5", show_default=True,
    help="How much slower than the program's own choice a row may be.",
)  # fmt: skip
@click.option("--no-timing", is_flag=True, help="Check everything but speed, for noisy runners.")
@click.option("--junit", type=options.FILE, metavar="FILE", help="Write JUnit XML.")
@click.option("--markdown", type=options.FILE, metavar="FILE", help="Write a Markdown summary.")
@options.max_size
@options.duration
@options.table
@options.driving
def command(
    table: Path, tolerance: float, no_timing: bool, junit: Path | None, markdown: Path | None,
    **shared: Any,
) -> None:  # fmt: skip
    """The CI gate: is the table still complete and fast?

    Exits 1 if it is not, and 4 if the program itself failed. It changes no table.
    """
    from cltune.cli.invocation import Invocation
    from cltune.cli.views import show_launches
    from cltune.formats.result import json_report
    from cltune.formats.store import Store
    from cltune.report.phrases import BUSY
    from cltune.report.summaries import as_junit, as_markdown, conclusion
    from cltune.tuning.sessions.check import CheckSession
    from cltune.tuning.sessions.findings import assess

    store = Store.whole(table)
    with Invocation("Checking", table, junit, markdown, **shared) as invocation:
        fraction = None if no_timing else tolerance / 100
        session = CheckSession(
            store, invocation.selection, invocation.executor, invocation.progress, fraction, invocation.max_bytes
        )
        run = invocation.drive(session)
    findings, screen = assess(str(table), session, run), invocation.screen
    more = {"passed": not findings.status, "errors": findings.errors, "warnings": findings.warnings}
    invocation.json.write_json(json_report(findings.results, **more, busy=session.was_busy))
    for output, render in zip(invocation.outputs, (as_junit, as_markdown), strict=True):
        output.write(render(findings))
    show_launches(screen, findings.results)
    if session.was_busy:
        screen.say(BUSY, "yellow")
    for warning in findings.warnings:
        screen.warn(f"warning: {warning}")
    for error in [f"{result.id}: {result.reason}" for result in findings.failures] + findings.errors:
        screen.warn(error, "red")
    screen.say(conclusion(findings), "bold red" if findings.status else "bold green")
    leave(run.status if run.was_interrupted else findings.status)
