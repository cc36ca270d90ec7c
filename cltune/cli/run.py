from pathlib import Path
from typing import Any

import click

from cltune.cli import options
from cltune.cli.exits import leave


@click.command("run", cls=options.TargetCommand, epilog=options.TARGETS)
@click.option("-t", "--table", type=options.FILE, metavar="FILE", default="cltune.csv", show_default=True)
@click.option("--level", default="normal", show_default=True, help="rapid, normal or exhaustive (or 1, 2, 3).")
@click.option("--retune", is_flag=True, help="Search again; a row changes only for a size confirmed faster.")
@click.option("--budget", type=options.Amount(), metavar="SECONDS", help="Spend at most this long on tuning.")
@click.option("--prune", is_flag=True, help="After a complete run, drop this device's rows that nothing used.")
@click.option("--wbsm", is_flag=True, help="Search Arm's work-group batch size modifier too, where there is one.")
@click.option("--scheduler", metavar="ADDRESS", help="Tune a capture or a suite on the workers of a Dask cluster.")
@options.max_size
@options.driving
def command(
    table: Path, level: str, retune: bool, budget: float | None, prune: bool, wbsm: bool, scheduler: str | None,
    only: tuple[str, ...], skip: tuple[str, ...], unpin: tuple[str, ...], **shared: Any,
) -> None:  # fmt: skip
    """Tune what the table lacks, and save it."""
    from cltune.ci.cluster import drive_on_cluster
    from cltune.ci.pruning import why_not_prune
    from cltune.cli.invocation import Invocation
    from cltune.cli.progress import ProgressBar
    from cltune.cli.views import show_launches
    from cltune.formats.phrases import counted, duration
    from cltune.formats.result import json_report
    from cltune.formats.store import Store
    from cltune.policy.base import Settings
    from cltune.policy.tuning import Tuning
    from cltune.search.levels import level_name
    from cltune.sources.driving import drive

    settings = Settings(level_name(level), retune, budget, only, skip, unpin, wbsm)
    invocation = Invocation(table, **shared)
    screen, target = invocation.screen, invocation.target
    with ProgressBar(screen, "Tuning") as progress:
        policy = Tuning(Store.for_update(table), settings, progress)
        if scheduler:
            ending = drive_on_cluster(scheduler, target, policy, invocation.options)
        else:
            ending = drive(target, policy, invocation.options)
    obstacle = why_not_prune(target, policy, ending) if prune else None
    pruned = policy.prune() if prune and not obstacle else {}

    invocation.json.write_json(json_report(policy.results, pruned=list(pruned), tuning_ns=policy.spent_ns))
    show_launches(screen, policy.results)
    for launch_id, row in pruned.items():
        screen.say(f"Pruned {launch_id} ({row.label()})")
    for notice in ending.notices + ([f"nothing was pruned, since {obstacle}"] if obstacle else []):
        screen.warn(notice)
    trials = sum(result.trials for result in policy.results)
    effort = f"{counted(trials, 'trial')} in {duration(policy.spent_ns)}" if trials else "No trials"
    screen.say(f"{effort}; {table} has {counted(len(policy.store.rows), 'row')}.")
    leave(ending.status)
