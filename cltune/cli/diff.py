from pathlib import Path

import click

from cltune.cli import options


@click.command("diff")
@options.json_file
@click.argument("old", type=options.FILE)
@click.argument("new", type=options.FILE)
def command(json_file: Path | None, old: Path, new: Path) -> None:
    """Show what changed between two tables."""
    from cltune.cli.outputs import Output
    from cltune.cli.screen import Row, Screen
    from cltune.formats.merge import changes

    output, found = Output(json_file, old, new), changes(old, new)
    screen = Screen(quiet=output.is_standard)
    entries = [
        {"id": c.id, "change": c.action, "old": c.old and c.old._asdict(), "new": c.new and c.new._asdict()}
        for c in found
    ]
    output.write_json({"version": 1, "changes": entries})
    styles = {"added": "green", "removed": "red", "changed": "yellow"}
    rows = [
        Row((c.action, c.id, *(row.label() if row else "" for row in (c.old, c.new))), styles[c.action]) for c in found
    ]
    screen.table(("change", "id", "old", "new"), rows)
    counts = ", ".join(f"{sum(change.action == action for change in found):,} {action}" for action in styles)
    screen.say(f"{counts}." if found else "No change: the tables have the same rows.")
