from pathlib import Path
from typing import Any

import click

from cltune.cli import options
from cltune.cli.exits import leave


@click.command("run", cls=options.TargetCommand, epilog=options.TARGETS)
@options.table
@click.option("--level", default="normal", show_default=True, help="rapid, normal or exhaustive (or 1, 2, 3).")
@click.option("--retune", is_flag=True, help="Search again; a row changes only for a size confirmed faster.")
@click.option("--budget", type=options.Amount(), metavar="SECONDS", help="Spend at most this long on tuning.")
@click.option("--prune", is_flag=True, help="After a complete run, drop this device's rows that nothing used.")
@click.option("--params", type=options.FILE, metavar="FILE", help="Search the macros and sizes in this TOML file.")
@click.option("--wbsm", is_flag=True, help="Search Arm's work-group batch size modifier too, where there is one.")
@click.option("--scheduler", metavar="ADDRESS", help="Tune a capture or a suite on the workers of a Dask cluster.")
@options.max_size
@options.duration
@options.driving
def command(
    table: Path, level: str, retune: bool, budget: float | None, prune: bool, wbsm: bool, scheduler: str | None,
    **shared: Any,
) -> None:  # fmt: skip
    """Tune what the table lacks, and save it."""
    from cltune.cli.invocation import Invocation
    from cltune.cli.outputs import WrittenFiles
    from cltune.cli.scheduler import drive_on_cluster
    from cltune.cli.views import show_launches, show_params_to_try
    from cltune.formats.result import json_report
    from cltune.formats.store import Store
    from cltune.report.phrases import BUSY, counted, duration, holdings
    from cltune.search.levels import level_name
    from cltune.tuning.sessions import pruning
    from cltune.tuning.sessions.budgeted import BudgetedSession
    from cltune.tuning.sessions.tune import TuneOptions, TuneSession

    level, watch = level_name(level), WrittenFiles(table, shared["json_file"])
    with Invocation("Tuning", table, **shared) as invocation:
        store, tune_options = Store.for_update(table), TuneOptions(level, retune, budget, wbsm, invocation.max_bytes)
        if scheduler:
            session, run = drive_on_cluster(scheduler, invocation, store, tune_options)
        else:
            kind = TuneSession if budget is None else BudgetedSession
            session = kind(store, invocation.selection, invocation.executor, invocation.progress, tune_options)
            run = invocation.drive(session)
    obstacle = pruning.why_not_prune(session, run) if prune else None
    pruned, pruned_rules = pruning.prune(session) if prune and not obstacle else ({}, [])

    screen, results, spent_ns = invocation.screen, session.results(), session.budget.spent_ns
    more = {"pruned": list(pruned), "pruned_rules": pruned_rules, "tuning_ns": spent_ns, "busy": session.was_busy}
    invocation.json.write_json(json_report(results, **more))
    show_launches(screen, results)
    show_params_to_try(screen, results)
    if any(result.reason_code == "row_not_applied" for result in results):
        screen.say("`cltune run --retune` replaces the rows that were not applied.", "yellow")
    if session.was_busy:
        screen.say(
            f"{BUSY} Close wins were measured for longer; `cltune run --retune` on an idle machine may do better.",
            "yellow",
        )
    for launch_id, row in pruned.items():
        screen.say(f"Pruned {launch_id} ({row.label()})")
    for family in pruned_rules:
        screen.say(f"Pruned the rule {family}")
    for notice in (*run.notices, *([f"nothing was pruned, since {obstacle}"] if obstacle else [])):
        screen.warn(notice)
    trials = sum(result.trials for result in results)
    effort = f"{counted(trials, 'trial')} in {duration(spent_ns)}" if trials else "No trials"
    screen.say(f"{effort}; {table} has {holdings(len(store.rows), len(store.book.working_rules()))}.")
    if written := watch.names():
        screen.say(f"Wrote {', '.join(written)}.")
    leave(run.status)
