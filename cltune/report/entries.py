"""A table and its evidence as the page's launches, and their totals for each device."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cltune.formats.evidence import Evidence
from cltune.formats.files import RULES
from cltune.model.configuration import UNKNOWN_WRAPPER, Configuration, Size
from cltune.model.ids import device_kind_of, family_and_shape
from cltune.report.phrases import printable, row_text

STATUSES = ("tuned", "kept", "pinned", "skipped", "unmeasured")


class ListedLaunch(NamedTuple):
    """One launch. page.js reads the fields by name."""

    id: str
    kernel: str
    size: Size
    device: str
    status: str
    row: str
    reason: str
    calls: int | None = None
    time: int | None = None
    """Nanoseconds over all its calls."""
    is_estimate: bool = False
    """`time` comes from the trials, since the program's own was not measured."""
    before: int | None = None
    after: int | None = None
    tuning: int = 0
    payback: int | None = None


class StatusShare(NamedTuple):
    status: str
    launches: int
    time: int


class DeviceTotals(NamedTuple):
    """One device's. A sum over several devices would be the time of no real run."""

    device: str
    drivers: list[str]
    parts: list[StatusShare]
    time: int
    estimated: int
    untimed: int
    speedup: float | None
    tuning: int


def device_names(launch_ids: Iterable[str], evidence: Iterable[Evidence]) -> dict[str | None, str]:
    """By device kind. Two kinds that share a name, as one processor under two runtimes may, get the kind added."""
    names = {kind: printable(kind or "Unnamed device") for kind in map(device_kind_of, launch_ids)}
    names |= {device_kind_of(each.id): printable(each.device) for each in evidence if each.device}
    uses = Counter(names.values())
    return {kind: f"{name} ({printable(kind)})" if kind and uses[name] > 1 else name for kind, name in names.items()}


def entries_of(
    rows: Mapping[str, Configuration], evidence: Mapping[str, Evidence], names: Mapping[str | None, str]
) -> dict[str, ListedLaunch]:
    """By launch id, the costliest first."""
    entries = {}
    for launch_id in {**evidence, **rows}:
        kind, row, known = device_kind_of(launch_id), rows.get(launch_id), evidence.get(launch_id)
        device = names[kind]
        entries[launch_id] = _measured(known, row, device) if known else _bare(launch_id, rows[launch_id], device)
    return dict(sorted(entries.items(), key=lambda item: -(item[1].time or 0)))


def time_of(known: Evidence) -> int | None:
    """Its time over all its calls: in the program if that was measured, and else by the trials."""
    if isinstance(known.program_ns, int):
        return known.program_ns
    return known.before_ns * known.calls if known.before_ns else None


def _bare(launch_id: str, row: Configuration, device: str) -> ListedLaunch:
    _, size = family_and_shape(launch_id) or ("", ())
    label, name = row.label(len(size) or 3), printable(launch_id)
    return ListedLaunch(name, name, size, device, "unmeasured", label, _missing_wrapper(row))


def _measured(known: Evidence, row: Configuration | None, device: str) -> ListedLaunch:
    reason, times = known.reason or "", known.times
    if row == known.row:
        status = {"loaded": "tuned", "missing": "skipped"}.get(known.status, known.status)
    elif row:  # Trials of some other size than the row's say nothing about the row.
        status, reason, times = "unmeasured", _missing_wrapper(row) or "the row was changed after tuning", None
    else:
        status, reason, times = "skipped", "its row was taken out of the table", None
    before, after = times or (None, None)
    found = next((each for each in known.found or () if row and row.wrapper and each.wrapper == row.wrapper), None)
    label = row_text(row, len(known.global_size), found) if row else ""
    return ListedLaunch(
        printable(known.id), printable(known.kernel), known.global_size, device, status,
        printable(label), printable(reason), known.calls,
        time_of(known), bool(known.before_ns) and not isinstance(known.program_ns, int), before, after, known.tuning_ns,
        math.ceil(known.tuning_ns / (before - after)) if before and after and before > after else None,
    )  # fmt: skip


def _missing_wrapper(row: Configuration) -> str:
    return f"its wrapper is not in the file *{RULES}" if row.wrapper == UNKNOWN_WRAPPER else ""


def totals_of(entries: Mapping[str, ListedLaunch], evidence: Mapping[str, Evidence]) -> list[DeviceTotals]:
    launches: dict[str, list[ListedLaunch]] = defaultdict(list)
    drivers: dict[str, set[str]] = defaultdict(set)
    for launch_id, entry in entries.items():
        launches[entry.device].append(entry)
        if (known := evidence.get(launch_id)) and known.driver:
            drivers[entry.device].add(printable(known.driver))
    return [_totals(device, sorted(drivers[device]), launches[device]) for device in sorted(launches)]


def _totals(device: str, drivers: list[str], entries: Sequence[ListedLaunch]) -> DeviceTotals:
    counts, times = Counter(entry.status for entry in entries), Counter[str]()
    before = after = 0
    for entry in entries:
        times[entry.status] += entry.time or 0
        # Only the trials have both times, and so the speed-up rests on them wherever there were any.
        before += entry.before * entry.calls if entry.before and entry.calls else entry.time or 0
        after += entry.after * entry.calls if entry.after and entry.calls else entry.time or 0
    return DeviceTotals(
        device,
        drivers,
        [StatusShare(status, counts[status], times[status]) for status in STATUSES if counts[status]],
        times.total(),
        estimated=sum(entry.is_estimate for entry in entries),
        untimed=sum(entry.time is None for entry in entries),
        speedup=before / after if after and any(entry.after for entry in entries) else None,
        tuning=sum(entry.tuning for entry in entries),
    )
