from pathlib import Path

import click

from cltune.cli import options


@click.command("save")
@click.option(
    "-o",
    "--output",
    type=options.FILE,
    metavar="FILE",
    required=True,
    help="It is replaced, unless it is also a TABLE.",
)
@click.option(
    "--format", "form", type=click.Choice(["acl", "acl-wbsm", "acl-legacy"]),
    help="Which of Arm's forms to write.  [default: acl, or acl-wbsm if a row needs it]",
)  # fmt: skip
@click.option(
    "--target", "--device", "targets", metavar="GLOB", multiple=True, help="Keep only this device target, such as g76."
)
@click.option("--id", "--only", "ids", metavar="GLOB", multiple=True, help="Keep only ids like this.")
@options.quiet
@click.argument("tables", metavar="TABLE...", type=options.FILE, nargs=-1, required=True)
def command(
    output: Path,
    form: str | None,
    targets: tuple[str, ...],
    ids: tuple[str, ...],
    quiet: bool,
    tables: tuple[Path, ...],
) -> None:
    """Merge, filter and convert tables, with their evidence and rules.

    Of two rows with one id the first wins, as it does for Arm's loader, and the conflict is reported.
    """
    from cltune.cli.screen import Screen
    from cltune.formats.merge import save_merged
    from cltune.report.phrases import holdings

    (merged, notes), screen = save_merged(tables, output, form, targets, ids), Screen(quiet=quiet)
    for note in notes:
        screen.warn(note)
    screen.say(f"Wrote {holdings(len(merged.rows), len(merged.book.working_rules()))} to {output}.")
