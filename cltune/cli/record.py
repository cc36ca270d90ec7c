from dataclasses import replace
from pathlib import Path

import click

from cltune.cli import options
from cltune.cli.exits import leave
from cltune.errors import InputError

_MOST_LINES = 40


@click.command("record", cls=options.TargetCommand)
@click.option(
    "-o",
    "--output",
    type=options.FILE,
    metavar="DIR",
    required=True,
    help="A new or empty folder, or a capture to replace.",
)
@click.option(
    "-t",
    "--table",
    type=options.FILE,
    metavar="FILE",
    help="Apply this table, and record only the inputs of what it lacks.",
)
@click.option("--exact", is_flag=True, help="Record every shape of a kernel that has many.")
@options.max_size
@options.duration
@options.filters
@options.device
@options.quiet
@click.argument("words", metavar="COMMAND [ARGS]...", nargs=-1, required=True, type=click.UNPROCESSED)
def command(
    output: Path, table: Path | None, max_size: float | None, only: tuple[str, ...], skip: tuple[str, ...],
    exact: bool, duration: float | None, device: str | None, quiet: bool, words: tuple[str, ...],
) -> None:  # fmt: skip
    """Capture launches, to tune later or elsewhere.

    A capture holds the program's kernel source and input data.
    """
    from cltune.cli.invocation import steer_program
    from cltune.cli.screen import Row, Screen
    from cltune.formats.files import MIB
    from cltune.formats.store import Store
    from cltune.model.configuration import size_text
    from cltune.model.selection import Selection
    from cltune.report.phrases import counted
    from cltune.targets.command import Command
    from cltune.targets.parsing import parse_target
    from cltune.targets.recording import record
    from cltune.targets.target import ProgramSetup
    from cltune.trials.worker import WorkerExecutor
    from cltune.tuning.plan import compile_plan
    from cltune.tuning.prebuild import due, prebuild, wrappers_of_plan
    from cltune.tuning.sessions.shapes import SnapshotQuota
    from cltune.tuning.workload import Recording

    store, screen = Store.for_reading(table) if table else Store(), Screen(use_stderr=True, quiet=quiet)
    target = parse_target(words)
    if not isinstance(target, Command):
        raise InputError(f"{words[0]}: is not a program; `cltune record` takes a command or a .py file")
    plan = compile_plan(store, Selection(only, skip, uses_rules=False))
    plan = replace(plan, records=True, is_timing=True)
    recording = Recording(True, None if max_size is None else int(max_size * MIB))
    with WorkerExecutor(device) as executor:
        steer_program(device, executor)
        prebuild(due(wrappers_of_plan(plan, store.book)), executor)
    setup, quota = ProgramSetup(plan, store.binaries, recording, duration), SnapshotQuota()
    if not exact:
        setup = replace(setup, take_offer=lambda offered, calls: quota.wish(offered.launch, calls))
    launches = record(target, setup, output)
    rows = [
        Row((launch.kernel, size_text(launch.global_size), f"{launch.calls:,}", launch.no_inputs or "recorded"))
        for launch in launches
        if launch.no_inputs_code != "not_recorded" or len(launches) <= _MOST_LINES
    ]
    screen.table(("kernel", "size", "calls", "inputs"), rows, numeric=["calls"])
    if len(rows) < len(launches):
        screen.say(f"... and {counted(len(launches) - len(rows), 'launch')} with no inputs.", "dim")
    for notice in target.outcome.notices:
        screen.warn(notice)
    screen.say(f"Recorded {counted(len(launches), 'launch')} in {output}.")
    leave(target.outcome.status)
