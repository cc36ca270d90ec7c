"""What the page needs to draw how a launch's time varies with each of its parameters."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cltune.formats.evidence import Evidence
from cltune.formats.records import Timing
from cltune.report.phrases import points_tried, printable

# By choice: a space can have thousands of points that fail for one cause.
_MOST_NAMED = 3


class ValueCell(NamedTuple):
    value: int | str
    ns: int | None
    points: int
    marks: str


def parameter_plots(evidence: Evidence) -> dict[str, object] | None:
    points = [each for each in evidence.candidates if each.params]
    if not points:
        return None
    own = evidence.own_params or {}
    chosen = next((each for each in points if _time_of(each) and _is_row(each, evidence)), None)
    names = dict.fromkeys(name for point in points for name in point.params or ())
    return {
        "summary": points_tried(evidence),
        "rowTime": chosen and _time_of(chosen),
        "lines": [(printable(name), _cells(name, points, chosen, own)) for name in names],
        "failures": _failures(points),
    }


def _is_row(point: Timing, evidence: Evidence) -> bool:
    return point.params == evidence.own_params if evidence.status == "kept" else point.wrapper == evidence.wrapper


def _cells(name: str, points: Sequence[Timing], chosen: Timing | None, own: Mapping[str, int]) -> list[ValueCell]:
    """The row's value shows the row's own time, and any other the time of its fastest point."""
    by_value = defaultdict[int | str, list[Timing]](list, {own[name]: []} if name in own else {})
    for point in points:
        if point.params and name in point.params:
            by_value[point.params[name]].append(point)
    cells = []
    for value, alike in sorted(by_value.items()):
        is_chosen = any(point is chosen for point in alike)
        times = [_time_of(point) for point in alike if point is chosen or not is_chosen]
        marks = ["winner"] * is_chosen + ["own"] * (own.get(name) == value)
        cells.append(ValueCell(value, min(filter(None, times), default=None), len(alike), " ".join(marks)))
    return cells


def _time_of(point: Timing) -> int | None:
    return None if point.failure else point.fastest_ns or point.ns


def _failures(points: Sequence[Timing]) -> list[str]:
    by_cause = defaultdict[str, list[str]](list)
    for point in points:
        if point.failure:
            by_cause[point.failure].append(" ".join(f"{name}={value}" for name, value in (point.params or {}).items()))
    lines = []
    for cause, names in by_cause.items():
        more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
        lines.append(printable(f"Failed at {', '.join(names[:_MOST_NAMED])}{more}: {cause}"))
    return lines
