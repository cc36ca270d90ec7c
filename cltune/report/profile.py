"""A profile's totals, and its first lines."""

from collections.abc import Sequence
from typing import NamedTuple

from cltune.formats.result import Result
from cltune.model.program_time import RunTime
from cltune.model.reason import Code
from cltune.report.phrases import counted, duration, percent

# By choice: below these shares, of the wall time and of the kernel time, tuning is not worth a user's while.
_WORTHWHILE = 0.05


class Totals(NamedTuple):
    """Its names are keys of the JSON report. A suite or a capture has only the kernels' times."""

    wall_ns: int | None
    kernel_ns: int
    build_ns: int | None
    transfer_ns: int | None
    tunable_ns: int
    applied_ns: int


def totals_of(results: Sequence[Result], run: RunTime | None, clock_scale: float) -> Totals:
    def ns(*statuses: str) -> int:
        return sum(result.program_ns or 0 for result in results if not statuses or result.status in statuses)

    tunable_ns = ns("loaded", "missing") + _ns_for_reason(results, Code.ROW_NOT_APPLIED)
    if run is None:
        return Totals(None, ns(), None, None, tunable_ns, ns("loaded"))
    transfer_ns = run.transfer_host_ns + round(run.transfer_device_ns * clock_scale)
    kernel_ns = ns() + round(run.unaccounted_ns * clock_scale)
    return Totals(run.wall_ns, kernel_ns, run.build_ns, transfer_ns, tunable_ns, ns("loaded"))


def first_lines(totals: Totals, results: Sequence[Result], table: str | None) -> list[str]:
    wall_ns, kernel_ns, build_ns, transfer_ns, tunable_ns, applied_ns = totals
    parts = ("kernels", kernel_ns), ("builds", build_ns), ("transfers", transfer_ns)
    shares = ", ".join(f"{name} {duration(ns)} ({percent(ns, wall_ns)})" for name, ns in parts)
    lines = [f"Wall time {duration(wall_ns)}: {shares}." if wall_ns else f"Kernel time {duration(kernel_ns)}."]
    if not kernel_ns:
        return lines
    of_wall = f", which is {percent(tunable_ns, wall_ns)} of the wall time" if wall_ns else ""
    lines.append(f"cltune could tune {percent(tunable_ns, kernel_ns)} of the kernel time{of_wall}.")
    doubtful_ns = _ns_for_reason(results, Code.NEEDS_WRAPPER)
    if doubtful_ns >= _WORTHWHILE * kernel_ns:
        share = percent(doubtful_ns, kernel_ns)
        lines.append(f"That includes {share} in kernels that depend on their groups, and that `run` may pin.")
    hidden_ns = _ns_for_reason(results, Code.NO_SOURCE)
    is_hidden = hidden_ns >= _WORTHWHILE * kernel_ns
    if is_hidden:
        lines.append(f"It cannot tell of another {percent(hidden_ns, kernel_ns)}, whose source it has not seen.")
    if table:
        applied = sum(result.status == "loaded" for result in results)
        missed = sum(result.status == "missing" or result.reason_code == Code.ROW_NOT_APPLIED for result in results)
        lines.append(
            f"{table} applied to {counted(applied, 'launch')} ({percent(applied_ns, kernel_ns)} of the kernel time), "
            f"and missed {missed:,} ({percent(tunable_ns - applied_ns, kernel_ns)})."
        )
    elif wall_ns and not is_hidden and tunable_ns < _WORTHWHILE * wall_ns:
        is_kernels = tunable_ns < _WORTHWHILE * kernel_ns
        lines.append("Tuning can gain little" + ("." if is_kernels else " in this run, whose time goes elsewhere."))
    return lines


def _ns_for_reason(results: Sequence[Result], code: Code) -> int:
    return sum(result.program_ns or 0 for result in results if result.reason_code == code)
