"""What the page needs to draw the sizes that were tried for one launch."""

from collections import defaultdict

from cltune.formats.evidence import Evidence, Found
from cltune.model.configuration import SINGLE, Configuration, Size, factors_text
from cltune.report.phrases import printable

Cell = tuple[int, int, int, int | None, int | None, int, str, str]
"""The local size's x, y and z; the median and the fastest of its samples; their number; marks, as words; its failure.

Older files have only the median, and give zero samples.
"""


def heat_maps(evidence: Evidence) -> list[tuple[str, list[Cell]]]:
    """A title and cells for each wrapper and batch size that was tried. The winner's come first."""
    own, winner = Configuration.of(evidence.own_local), evidence.row
    groups: dict[tuple[str, Size, int], list[Cell]] = defaultdict(list)
    # There may be hundreds of thousands of cells in a page, so they are made of plain tuples.
    for timing in (each for each in evidence.candidates if not each.params):
        x, y, z = local = Configuration.of(timing.local).local
        tried = local, timing.wbsm, timing.split, *timing.wrapping()
        marks = "own " * (tried == own) + "winner " * (tried == winner)
        marks += "wrapped" if timing.wrapper else "split" * timing.split
        failure = printable(timing.failure) if timing.failure else ""
        cell = x, y, z, timing.ns, timing.fastest_ns, timing.samples, marks.strip(), failure
        groups[*timing.wrapping(), timing.wbsm].append(cell)
    first = winner and (winner.wrapper, winner.factors, winner.wbsm)
    built = {each.wrapper: each for each in evidence.found or ()}
    return [
        (_title(*group, built.get(group[0])), groups[group])
        for group in sorted(groups, key=lambda group: (group != first, group))
    ]


def _title(wrapper: str, factors: Size, wbsm: int, built: Found | None) -> str:
    title = "Wrapped" if wrapper else "The kernel as it is"
    if factors != SINGLE:
        title += f", {factors_text(factors)}"
    if built:
        title += ", restrict" * bool(built.restrict) + ", with constants" * bool(built.constants)
    return f"{title}, wbsm {wbsm}" if wbsm else title
