from pathlib import Path

import click

from cltune.cli import options


@click.command("bundle", cls=options.DeviceCommand)
@click.option("-o", "--output", type=options.FILE, metavar="DIR", required=True, help="A new folder, or a bundle.")
@options.means
@options.quiet
@options.table_either_way
def command(output: Path, exact: bool, no_wrap: bool, quiet: bool, table: Path | None, named: Path | None) -> None:
    """Put a table into a folder that ships with your program.

    \b
      cltune bundle -o tuning; tuning/run ./app

    The folder needs no Python, and can be moved. Run this on each kind of machine, with the same folder.
    """
    from cltune.cli.screen import Screen
    from cltune.errors import InputError
    from cltune.formats.store import Store
    from cltune.model.ids import device_kind_of
    from cltune.model.selection import Selection
    from cltune.report.phrases import counted
    from cltune.spool.bundle import built_wrappers, require_bundle_folder, write_bundle
    from cltune.spool.loading import layer_library
    from cltune.trials.worker import WorkerExecutor
    from cltune.tuning.plan import compile_plan, withheld, without_pinned_launches
    from cltune.tuning.prebuild import prebuild, wrappers_of_plan
    from cltune.tuning.worth import why_plan_is_idle

    table, screen = options.one_table(table, named), Screen(quiet=quiet)
    store = Store.whole(table)
    layer_library()  # Both of these fail now, and not after the builds.
    require_bundle_folder(output)
    plan = compile_plan(store, Selection(uses_rules=not exact, uses_wrappers=not no_wrap))
    wrappers = wrappers_of_plan(plan, store.book)
    with WorkerExecutor(None) as executor:
        prebuild(wrappers, executor)
    if why := why_plan_is_idle(store, plan, built_wrappers(output, wrappers)):
        raise InputError(f"{table}: a bundle of it would apply nothing, so none is written: {why}")
    for notice in withheld(store):
        screen.warn(notice)
    plan = without_pinned_launches(plan, store)
    contents = write_bundle(output, plan, set(filter(None, map(device_kind_of, store.rows))), store.binaries)
    built = counted(len(contents.wrappers - contents.unbuilt), "built wrapper")
    screen.say(f"Wrote {output}, for {', '.join(contents.devices)}, with {built}.")
    screen.say(f"It needs glibc {contents.glibc} or later. Run a program with: {output / 'run'} COMMAND")
    if contents.unbuilt:
        screen.warn(
            f"{counted(len(contents.unbuilt), 'wrapper')} could not be built here, and plain sizes will stand in; "
            "run this again, with the same folder, on a machine that has their device"
        )
