"""How results are put into words, the same on the terminal and in every kind of report."""

from collections import Counter
from collections.abc import Iterable, Sequence

from cltune.formats.evidence import Found
from cltune.formats.records import LaunchRecord
from cltune.formats.result import Result
from cltune.model.configuration import Configuration, size_text
from cltune.model.guards import EXTENTS, LARGEST_X_DIVISOR, ROUND_WIDTH, Fact
from cltune.model.reason import Code
from cltune.model.rule import Clause

HEADINGS = ("kernel", "size", "calls", "before", "after", "speed-up", "outcome")
BUSY = "The machine was busy with other work during the trials."
NO_RULE = "It has no rule, so at a global size with no row the program's own launch runs."
# One generated name must not push every row of a table off the screen. The JSON report has it whole.
_WIDEST_NAME = 80
_MOST_CONSTANTS = 3
_MOST_OTHER_CALLS = 2
_POINT_FAILURES: dict[str, str] = {
    Code.BUILD_FAILED: "did not build", Code.TOO_MUCH_LOCAL: "exceeded local memory", Code.CRASHED: "crashed",
    Code.CONTEXT_LOST: "crashed", Code.HUNG: "hung", Code.OUTPUT_DIFFERS: "changed the output",
    Code.REFUSED: "refused by the driver", Code.OTHER_CODE: "could not be verified without a tolerance",
    Code.UNPROVEN: "may not hold for other calls", Code.FALSE_TIME: "had a false time",
}  # fmt: skip


def printable(text: str) -> str:
    """Spells out control characters, which a terminal would obey and XML forbids."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def duration(ns: float | None) -> str:
    if ns is None:
        return ""
    scale, unit = next(
        (pair for pair in ((1e9, "s"), (1e6, "ms"), (1e3, "us")) if abs(ns) >= 0.9995 * pair[0]), (1, "ns")
    )
    value = ns / scale
    return f"{value:.{0 if abs(value) >= 99.95 or scale == 1 else 1 if abs(value) >= 9.995 else 2}f} {unit}"


def factor(ratio: float | None) -> str:
    return "" if ratio is None else f"{ratio:.{2 if ratio < 10 else 1}f}x"


def percent(part: float | None, whole: float | None) -> str:
    if part is None or not whole:
        return ""
    share = 100 * part / whole
    if 0 < share < 0.05 or 99.95 <= share < 100:
        return "<0.1%" if share < 1 else ">99.9%"
    # A small share has a decimal, so the large one beside it has one too.
    return f"{share:.{1 if 0 < share < 9.95 or 90.05 < share < 100 else 0}f}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("ch") else "s")


def listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def holdings(rows: int, rules: int) -> str:
    return counted(rows, "row") + (f" and {counted(rules, 'rule')}" if rules else "")


def clause_text(clause: Clause, dimensions: int) -> str:
    least = {guard.fact: guard.bound for guard in clause.conditions if not guard.is_upper}
    most = {guard.fact: guard.bound for guard in clause.conditions if guard.is_upper}
    what, items = f"the local size {clause.configuration.label(dimensions)}", least.get(Fact.WORK_ITEMS, 1)
    if clause.is_fitted:
        what = f"the widest group of up to {clause.configuration.local[0]:,} work-items that divides the global size"
    amount = f"{items:,} to {most[Fact.WORK_ITEMS]:,}" if Fact.WORK_ITEMS in most else f"at least {items:,}"
    conditions = {
        f"the launch has {amount} work-items in all": True,
        f"the global size is at least {size_text([least.get(f, 1) for f in EXTENTS[:dimensions]])}": least.keys()
        & EXTENTS,
        f"the global size is at most {most.get(Fact.EXTENT_X)} along x": Fact.EXTENT_X in most,
        f"no number from {most.get(Fact.X_DIVISOR, 0) + 1} to {LARGEST_X_DIVISOR} divides the global size along x": (
            Fact.X_DIVISOR in most
        ),
        f"that group is at least {least.get(Fact.GROUP_X)} wide": Fact.GROUP_X in least,
        f"the global size along x is no multiple of {ROUND_WIDTH}": Fact.X_REMAINDER in least,
        f"each compute unit gets {least.get(Fact.GROUPS_PER_UNIT)} groups or more": Fact.GROUPS_PER_UNIT in least,
        "that local size divides the global size": Fact.DIVIDES in least,
    }
    return f"{what} if {', and '.join(text for text, applies in conditions.items() if applies)}"


def outcome(result: Result) -> str:
    """The chosen size, or the reason it was left alone. Calls with other arguments may have fared otherwise."""
    others = Counter[str]()
    for each in result.other_calls:
        if each.row != result.row:
            others[_outcome(each)] += each.calls
    named = (f"; {counted(calls, 'other call')} {text}" for text, calls in others.most_common(_MOST_OTHER_CALLS))
    return _outcome(result) + "".join(named)


def _outcome(result: Result) -> str:
    if result.problem:
        return f"FAILED: {result.reason}"
    if result.row is None:
        return f"{result.status}: {result.reason}"
    status = f"{result.status} by rule" if result.via == "rule" else result.status
    fallen = f"{counted(result.fallback_calls, 'call')} took its fallback" if result.fallback_calls else None
    row = row_text(result.row, len(result.global_size), result)
    return f"{status}: {row}" + (f" ({remark})" if (remark := result.reason or fallen) else "")


def row_text(row: Configuration, dimensions: int, built: Result | Found | None) -> str:
    """With what is compiled into its wrapper."""
    if not built:
        return row.label(dimensions)
    if built.params:
        within = f", within rtol={built.tolerance.rtol:g} atol={built.tolerance.atol:g}" if built.tolerance else ""
        return f"{size_text(row.local[:dimensions])}, {' '.join(f'{n}={v}' for n, v in built.params.items())}{within}"
    values = [f"{name}={value}" for name, value in built.constants.items()]
    shown = values if len(values) <= _MOST_CONSTANTS else [counted(len(values), "constant")]
    return ", ".join([row.label(dimensions), *["restrict"] * bool(built.restrict), *shown])


def points_tried(result: LaunchRecord) -> str | None:
    """Counts the points of its parameters, and each cause of their failing."""
    if not (codes := [each.failure_code for each in result.candidates if each.params]):
        return None
    causes = Counter(_POINT_FAILURES.get(code, "failed otherwise") for code in codes if code)
    failed = "".join(f", {count:,} {cause}" for cause, count in causes.most_common())
    return f"{counted(len(codes), 'point')} tried: {codes.count(None):,} passed{failed}."


def cells(result: Result) -> tuple[str, ...]:
    times = duration(result.before_ns), duration(result.after_ns), factor(result.speedup)
    kernel = result.kernel if len(result.kernel) <= _WIDEST_NAME else f"{result.kernel[: _WIDEST_NAME - 3]}..."
    return kernel, size_text(result.global_size), f"{result.calls:,}", *times, outcome(result)


def kernel_time(results: Sequence[LaunchRecord]) -> tuple[int, int]:
    """Nanoseconds over all their calls, before and after."""
    before = sum((result.before_ns or 0) * result.calls for result in results)
    return before, sum((result.after_ns or 0) * result.calls for result in results)


def statuses(results: Sequence[LaunchRecord]) -> str:
    return ", ".join(
        f"{count:,} {status}"
        for status, count in Counter("failed" if r.problem else r.status for r in results).most_common()
    )


def total(results: Sequence[Result]) -> str:
    text = f"Total: {counted(len(results), 'launch')}" + (f" ({statuses(results)})." if results else ".")
    timed = [result for result in results if result.speedup]
    if program_ns := sum(result.program_ns or 0 for result in results):
        changed = [result for result in timed if result.before_ns != result.after_ns]
        rest_ns = program_ns - sum(result.program_ns or 0 for result in changed)
        before, after = (ns + rest_ns for ns in kernel_time(changed))
        text += f" Kernel time in this run: {duration(program_ns)}."
        gain = f" Without and with the table, by the times above: {duration(before)} -> {duration(after)}"
        return f"{text}{gain} ({factor(before / after)})." if changed and after else text
    before, after = kernel_time(timed)
    if after:
        which = "Kernel time" if len(timed) == len(results) else f"Kernel time of the {len(timed):,} timed"
        text += f" {which}, by the trials: {duration(before)} -> {duration(after)} ({factor(before / after)})."
    return text
