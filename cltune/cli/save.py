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
    "--format", "form", type=click.Choice(["acl", "acl-wbsm", "acl-legacy", "c"]),
    help="One of Arm's forms, or a C header.  [default: c for *.h or *.hpp; else acl, or acl-wbsm if needed]",
)  # fmt: skip
@click.option(
    "--target", "--device", "targets", metavar="GLOB", multiple=True, help="Keep only this device target, such as g76."
)
@click.option("--id", "--only", "ids", metavar="GLOB", multiple=True, help="Keep only ids like this.")
@options.quiet
@click.argument("tables", metavar="[TABLE]...", type=options.FILE, nargs=-1)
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
    from cltune.formats.header import write_header
    from cltune.formats.merge import merge, save_merged
    from cltune.report.phrases import counted, holdings
    from cltune.tuning.header_plan import plan_header

    tables, screen = tables or (options.DEFAULT_TABLE,), Screen(quiet=quiet)
    if form == "c" or (not form and output.suffix.lower() in (".h", ".hh", ".hpp", ".hxx")):
        merged, notes = merge(tables, targets, ids)
        plan = plan_header(merged)
        write_header(output, plan.steps, plan.devices)
        notes += plan.notes
        written = counted(sum(bool(step.local and step.units) for step in plan.steps), "local size")
        if clauses := sum(not step.global_size for step in plan.steps):
            written += f" and {counted(clauses, 'clause')} of rules"
    else:
        merged, notes = save_merged(tables, output, form, targets, ids)
        written = holdings(len(merged.rows), len(merged.book.working_rules()))
    for note in notes:
        screen.warn(note)
    screen.say(f"Wrote {written} to {output}.")
