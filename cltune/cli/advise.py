from pathlib import Path

import click

from cltune.cli import options


@click.command("advise")
@click.option("-o", "--output", type=options.FILE, metavar="DIR", help="Write the kernels that edits need here.")
@options.json_file
@options.table_either_way
def command(output: Path | None, json_file: Path | None, table: Path | None, named: Path | None) -> None:
    """Show the edits to your program that give a table's gains without cltune.

    Each was built, compared and timed while its launch was tuned.
    """
    import msgspec

    from cltune.cli.outputs import Output
    from cltune.cli.screen import Screen
    from cltune.formats.store import Store
    from cltune.model.configuration import size_text
    from cltune.report.advice import advice_of, needs_retuning
    from cltune.report.kernel_files import kernel_path, write_kernel
    from cltune.report.phrases import counted, duration

    table = options.one_table(table, named)
    store, report = Store.whole(table), Output(json_file, table)
    advice, screen = advice_of(store), Screen(quiet=report.is_standard)
    kernels = [(store.evidence[each.id], edit) for each in advice for edit in each.edits if edit.kernel]
    paths = [kernel_path(output, known) for known, _ in kernels] if output else []
    for path, (known, edit) in zip(paths, kernels, strict=False):
        write_kernel(path, known, edit)
        edit.file = str(path)
    report.write_json({"version": 1, "advice": msgspec.to_builtins(advice)})

    for each in advice:
        time = f"{duration(each.time_ns)} in {counted(each.calls, 'call')}"
        screen.say(f"{each.kernel} at {size_text(each.global_size)} on {each.device}: {time}", "bold")
        for number, edit in enumerate(each.edits):
            screen.say(f"  {'Or for' if number else 'For'} {edit.gain}:", "green")
            for step in edit.steps:
                screen.say(f"    - {step}")
            if edit.file:
                screen.say(f"    Its source is {edit.file}")
    if kernels and not output:
        screen.say("`cltune advise -o DIR` writes the source of each new kernel.")
    if older := sum(map(needs_retuning, store.evidence.values())):
        screen.warn(f"an earlier release tuned {counted(older, 'launch')}; `cltune run --retune` finds all their edits")
    if advice:
        screen.say("Each edit was run on that device, and gave the same output on the tuned calls.")
    elif not store.evidence:
        screen.say(f"{table} gives no advice: its evidence file is missing, and `cltune run --retune` makes one.")
    else:
        screen.say(f"{table} gives no advice: no edit was measured to gain.")
