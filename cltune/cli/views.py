"""The tables of launches that end a run and a profile. The costliest come first, and a long tail is one line."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from cltune.cli.screen import Row, Screen
from cltune.formats.result import Result
from cltune.log import is_log_shown
from cltune.model.configuration import size_text
from cltune.model.reason import Code
from cltune.report import phrases
from cltune.report.phrases import counted, duration, percent

_STYLES = {"tuned": "green", "pinned": "dim", "skipped": "yellow", "missing": "yellow"}
_NUMERIC = ("calls", "time", "share", "per call", "before", "after", "speed-up")
# By choice: the tail starts after the first number of lines once it is under this share of the time, or else after
# the second.
_FEWEST_LINES, _MOST_LINES, _TAIL_SHARE = 12, 40, 0.02
# By choice: a kernel with this share of the time is worth its author's attention.
_COSTLY_SHARE = 0.01
# By choice: a shorter reason is easier to read where it stands.
_LONG_REASON = 40


def show_launches(screen: Screen, results: Sequence[Result]) -> None:
    results = _asked_for(results)
    if not results:
        return
    _say_devices(screen, results)
    if total_ns := sum(result.program_ns or 0 for result in results):
        headings = (*phrases.HEADINGS[:3], "time", "share", *phrases.HEADINGS[3:])

        def cells(result: Result) -> Sequence[str]:
            plain = phrases.cells(result)
            return *plain[:3], duration(result.program_ns), percent(result.program_ns, total_ns), *plain[3:]

        _show_by_cost(screen, headings, results, cells)
    else:
        _show_by_cost(screen, phrases.HEADINGS, results, phrases.cells)
    screen.say(phrases.total(results), "bold")
    for result in results:
        if tried := phrases.points_tried(result):
            screen.say(f"{result.kernel} {size_text(result.global_size)}: {tried}")


def show_applied(screen: Screen, results: Sequence[Result]) -> None:
    """Says one line, after a table of the launches that need attention, if there are any."""
    results = _asked_for(results)
    if is_log_shown():
        show_launches(screen, results)
    elif results:
        _show_by_cost(screen, phrases.HEADINGS, list(filter(_needs_attention, results)), phrases.cells)
        aside = sum(result.reason_code == Code.RULE_STANDS_ASIDE for result in results)
        remark = f" A rule expects no gain at {aside:,} of the missing." if aside else ""
        screen.say(phrases.total(results) + remark, "bold")


def _needs_attention(result: Result) -> bool:
    is_as_expected = result.status in ("loaded", "pinned") or result.reason_code == Code.RULE_STANDS_ASIDE
    return not is_as_expected or bool(result.fallback_calls) or any(map(_needs_attention, result.other_calls))


def _asked_for(results: Sequence[Result]) -> Sequence[Result]:
    """Leaves out what --only and --skip did, unless that is everything."""
    return [result for result in results if result.reason_code != Code.FILTERED] or results


def show_params_to_try(screen: Screen, results: Sequence[Result]) -> None:
    times = Counter[str]()
    for result in results:
        times[result.kernel] += result.program_ns or 0
    costliest_last = sorted(results, key=lambda each: each.program_ns or 0)
    entries = {each.kernel: each.params_to_try for each in costliest_last if each.params_to_try}
    if costly := [text for kernel, text in reversed(entries.items()) if times[kernel] >= _COSTLY_SHARE * times.total()]:
        screen.say("These kernels seem to tie a size to their group. If so, save the lines as params.toml,")
        screen.say("and run again with `cltune run --params params.toml`:")
        for line in "\n".join(costly).splitlines():
            screen.say(f"    {line}", "cyan")


def show_profile(screen: Screen, first_lines: Sequence[str], results: Sequence[Result], table: str | None) -> None:
    for line in first_lines:
        screen.say(line, "bold")
    if not results:
        return
    _say_devices(screen, results)
    total_ns = sum(result.program_ns or 0 for result in results)

    def cells(result: Result) -> Sequence[str]:
        ns = result.program_ns
        local = size_text(result.own_local) if result.own_local else "driver"
        name, size, calls = phrases.cells(result)[:3]
        times = duration(ns), percent(ns, total_ns), duration(ns and ns / max(result.calls, 1))
        return name, size, local, calls, *times, phrases.outcome(result) if table else _prospect(result)

    headings = "kernel", "size", "local size", "calls", "time", "share", "per call", "outcome"
    _show_by_cost(
        screen,
        headings,
        _asked_for(results),
        cells,
        lambda each: _style(each) if table or each.status != "missing" else "",
        counts_statuses=bool(table),  # With no table, nothing is missing.
    )


def _prospect(result: Result) -> str:
    """Says what `run` can do for a launch that has no row."""
    if result.reason_code == Code.NEEDS_WRAPPER:
        return f"may be pinned: {result.reason}"
    return "can be tuned" if result.reason_code == Code.NO_ROW else phrases.outcome(result)


def _style(result: Result) -> str:
    if result.reason_code == Code.LEFT_TO_RULE:
        return "dim"
    return "red" if result.problem else _STYLES.get(result.status, "")


def _say_devices(screen: Screen, results: Sequence[Result]) -> None:
    screen.say("On " + ", ".join(dict.fromkeys(result.device for result in results)), "bold")


def _show_by_cost(
    screen: Screen,
    headings: Sequence[str],
    results: Sequence[Result],
    cells: Callable[[Result], Sequence[str]],
    style: Callable[[Result], str] = _style,
    counts_statuses: bool = True,
) -> None:
    total_ns = sum(result.program_ns or 0 for result in results)
    # With no times, a short list keeps the program's order, and a long one goes by work-items.
    cost = (lambda each: each.program_ns or 0) if total_ns else lambda each: each.calls * math.prod(each.global_size)
    ranked = sorted(results, key=cost, reverse=True) if total_ns or len(results) > _MOST_LINES else list(results)
    count = _lines_before_tail(list(map(cost, ranked))) if total_ns or len(results) > _MOST_LINES else len(ranked)
    left = (place for place, each in enumerate(ranked) if each.reason_code == Code.LEFT_TO_RULE)
    hidden = set(list(left)[1:])  # One line speaks for the shapes that were left to a rule.
    ranked = [ranked[place] for place in sorted(range(len(ranked)), key=hidden.__contains__)]
    count = len(ranked) if is_log_shown() else min(count, len(ranked) - len(hidden))
    shown = [*ranked[:count], *(result for result in ranked[count:] if result.problem)]
    _table_with_notes(screen, headings, shown, cells, style)
    if tail := [result for result in ranked[count:] if not result.problem]:
        ns = sum(result.program_ns or 0 for result in tail)
        time = f" with {duration(ns)} ({percent(ns, total_ns)})" if total_ns else ""
        statuses = f" ({phrases.statuses(tail)})" if counts_statuses else ""
        screen.say(f"... and {counted(len(tail), 'launch')}{statuses}{time}; -v and --json list them.", "dim")


def _table_with_notes(
    screen: Screen,
    headings: Sequence[str],
    results: Sequence[Result],
    cells: Callable[[Result], Sequence[str]],
    style: Callable[[Result], str],
) -> None:
    """A long reason that several launches share is said once, under the table."""
    lines = [(result.reason or "", cells(result), style(result)) for result in results]
    counts = Counter(reason for reason, line, _ in lines if len(reason) > _LONG_REASON and reason in line[-1])
    shared = [reason for reason, count in counts.items() if count > 1]
    marks = {reason: f"[{number}]" for number, reason in enumerate(shared, 1)}
    rows = [
        Row((*first, outcome.replace(reason, f"see {marks[reason]}") if reason in marks else outcome), colour)
        for reason, (*first, outcome), colour in lines
    ]
    screen.table(headings, rows, _NUMERIC)
    for reason, mark in marks.items():
        screen.say(f"{mark} {reason}")


def _lines_before_tail(costs: Sequence[int]) -> int:
    rest = total = sum(costs)
    for count, cost in enumerate(costs[:-3]):  # A tail of three lines is not worth folding.
        if count == _MOST_LINES or (count >= _FEWEST_LINES and rest <= _TAIL_SHARE * total):
            return count
        rest -= cost
    return len(costs)
