from pathlib import Path

import click

from cltune.cli import options


@click.command("advise")
@options.json_file
@options.table_either_way
def command(json_file: Path | None, table: Path | None, named: Path | None) -> None:
    """Show the edits to your source that give a table's gains without cltune."""
    import msgspec

    from cltune.cli.outputs import Output
    from cltune.cli.screen import Screen
    from cltune.formats.store import Store
    from cltune.model.configuration import size_text
    from cltune.report.advice import advice_of
    from cltune.report.phrases import counted, duration, factor

    table = options.one_table(table, named)
    store, output = Store.whole(table), Output(json_file, table)
    advice, screen = advice_of(store.evidence.values()), Screen(quiet=output.is_standard)
    output.write_json({"version": 1, "advice": msgspec.to_builtins(advice)})
    for each in advice:
        time = f"{duration(each.time_ns)} in {counted(each.calls, 'call')}"
        screen.say(f"{each.kernel} at {size_text(each.global_size)} on {each.device}: {time}", "bold")
        for number, edit in enumerate(each.edits):
            times = f"{duration(edit.before_ns)} -> {duration(edit.after_ns)} for each call"
            screen.say(f"  {'Or for' if number else 'For'} {factor(edit.speedup)} ({times}):", "green")
            for step in edit.steps:
                screen.say(f"    - {step}")
    if advice:
        screen.say("Each gain was measured on that device and at that size, with the same output on the tuned calls.")
    else:
        why = (
            "no launch gained"
            if store.evidence
            else "its evidence file is missing, and `cltune run --retune` makes one"
        )
        screen.say(f"{table} gives no advice: {why}.")
