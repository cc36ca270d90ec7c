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
    from cltune.formats.rules import rule_as_json
    from cltune.formats.store import Store
    from cltune.report.rules import rule_lines

    output, (of_rows, of_rules) = Output(json_file, old, new), changes(old, new)
    screen = Screen(quiet=output.is_standard)
    entries = [
        {"id": c.id, "change": c.action, "old": c.old and c.old.as_json(), "new": c.new and c.new.as_json()}
        for c in of_rows
    ]
    rules = [
        {"id": c.id, "change": c.action, "old": c.old and rule_as_json(c.old), "new": c.new and rule_as_json(c.new)}
        for c in of_rules
    ]
    output.write_json({"version": 1, "changes": entries, **({"rule_changes": rules} if rules else {})})
    lines = [(c.action, c.id, *(row.label() if row else "" for row in (c.old, c.new))) for c in of_rows]
    styles = {"added": "green", "removed": "red", "changed": "yellow"}
    screen.table(("change", "id", "old", "new"), [Row(line, styles[line[0]]) for line in lines])
    books = [Store.for_reading(table).book for table in (old, new) if of_rules]
    for change in of_rules:
        screen.say(f"{change.action} rule {change.id}", styles[change.action])
        for side, rule, book in zip(("old", "new"), (change.old, change.new), books, strict=True):
            for sentence in rule_lines(rule, book) if rule else ():
                screen.say(f"  {side}: {sentence}")
    actions = [change.action for change in of_rows] + [change.action for change in of_rules]
    counts = ", ".join(f"{actions.count(action):,} {action}" for action in styles)
    screen.say(f"{counts}." if actions else "No change: the tables have the same rows and rules.")
