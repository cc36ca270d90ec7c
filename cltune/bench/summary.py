"""What a bench found, as words and as JSON."""

import signal
from collections.abc import Iterator, Sequence
from typing import Any

from cltune.bench.intervals import CONFIDENCE, LEAST_DIFFERENCE, Difference, Interval, Speedup
from cltune.bench.outputs import MOST_LINES, Match, OutputComparison
from cltune.bench.runs import Coverage, Run
from cltune.bench.series import Series
from cltune.report.phrases import counted, duration, factor

_MOST_LISTED, _ROUGH = 5, 1.2
_WIDEST_SHOWN = 1000
"""An interval whose ends differ by more than this factor says nothing."""


def table(series: Series) -> list[tuple[str, ...]]:
    """The headings, and then the rows if there are any times."""
    columns = [
        (name, _time(times.alone), _time(times.with_table), f"{factor(times.speedup.estimate)} ({_range(times)})")
        for name, times in (("wall time", series.wall), ("kernel time", series.kernel))
        if times
    ]
    return list(zip(("", "alone", "with the table", "speed-up"), *columns, strict=True)) if columns else [()]


def findings(series: Series) -> Iterator[str]:
    if series.wall:
        runs = counted(len(series.pairs), "run")
        yield f"{runs} each way, after one to warm up. The intervals are at {CONFIDENCE:.1%} confidence."
    for name, times in (("Wall time", series.wall), ("Kernel time", series.kernel)):
        if times:
            yield f"{name}: {_judgement(times)}."
    if series.pairs and series.output.match in (Match.SAME, Match.NOT_COMPARED):
        yield _same_output(series.output)
    yield from (f"{path} is the same." for path, match in series.files.items() if match == Match.SAME)
    if series.with_table and not series.other_ending and not series.failure_alone:
        yield "The exit status is the same."
    if series.coverage.changed:
        launches, applied, changed, _ = series.coverage
        yield f"The table applied to {applied:,} of {counted(launches, 'launch')}, and changed {changed:,}."


def warnings(series: Series) -> Iterator[str]:
    if series.with_table:
        yield from _coverage_warnings(series.coverage)
    if series.wall and series.coverage.launches and not series.kernel:
        yield "kernel time is not compared, since in some runs the driver gave no times"
    for path, match in series.files.items() if series.pairs and not series.failure_alone else ():
        if match == Match.NOT_COMPARED:
            yield f"{path} was not compared, since it differs between runs alone"
    if series.output.match == Match.SOMETIMES_DIFFERS:
        yield f"{_other_output(series)}. That line may also vary alone, only seldom; more --runs would tell"


def errors(series: Series) -> Iterator[str]:
    if failure := series.failure_alone:
        yield f"the program failed without the table: it {_ending(failure)}"
        yield from _last_errors(failure)
    if other := series.other_ending:
        yield f"the exit status differs: with the table it {_ending(other)}; alone it {_ending(series.alone[0])}"
        yield from _last_errors(other)
    if series.output.match == Match.DIFFERS:
        yield _other_output(series)
    yield from (f"{path} differs with the table" for path, match in series.files.items() if match == Match.DIFFERS)


def conclusion(series: Series) -> str:
    if series.failure_alone:
        return "The program itself failed."
    if series.changes_results:
        return "The table changes what the program does."
    if not series.wall or (series.wall.verdict == Difference.NO_DIFFERENCE and _is_too_wide(series.wall.speedup)):
        return "There were too few runs to compare times."
    if series.wall.verdict != Difference.NO_DIFFERENCE:
        return f"With the table, the program is {_change(series.wall)}."
    if series.kernel and series.kernel.verdict != Difference.NO_DIFFERENCE:
        return f"With the table, kernels are {_change(series.kernel)}, but that does not show in the wall time."
    return "No difference."


def as_json(series: Series, words: Sequence[str], was_interrupted: bool) -> dict[str, Any]:
    output, coverage, arms = series.output, series.coverage, {"alone": series.alone, "with_table": series.with_table}
    return {
        "version": 1,
        "command": list(words),
        "verdict": series.verdict,
        "passed": not series.status and not was_interrupted,
        "interrupted": was_interrupted,
        "runs": len(series.pairs),
        "confidence": CONFIDENCE,
        "wall": _times_as_json(series.wall),
        "kernel": _times_as_json(series.kernel),
        "output": {"match": output.match, "line": output.line, "ignored_lines": list(output.ignored_lines)},
        "files": {str(path): match for path, match in series.files.items()},
        "same_status": series.other_ending is None if series.with_table else None,
        "launches": coverage.launches,
        "applied": coverage.applied,
        "changed": coverage.changed,
        "samples": {
            name: [{"wall_ns": run.wall_ns, "kernel_ns": run.kernel_ns, "status": run.status} for run in runs[1:]]
            for name, runs in arms.items()
        },
        "warnings": list(warnings(series)),
        "errors": list(errors(series)),
    }


def _times_as_json(times: Speedup | None) -> dict[str, Any] | None:
    if not times:
        return None
    arms = {"alone_ns": times.alone, "with_table_ns": times.with_table}
    return {
        "verdict": times.verdict,
        "speedup": times.speedup._asdict(),
        **{name: {key: round(ns) for key, ns in arm._asdict().items()} for name, arm in arms.items()},
    }


def _is_too_wide(interval: Interval) -> bool:
    return interval.high > _WIDEST_SHOWN * interval.low


def _time(time: Interval) -> str:
    ends = "too few runs" if _is_too_wide(time) else f"{duration(time.low)} to {duration(time.high)}"
    return f"{duration(time.estimate)} ({ends})"


def _range(times: Speedup) -> str:
    speedup = times.speedup
    return "too few runs" if _is_too_wide(speedup) else f"{factor(speedup.low)} to {factor(speedup.high)}"


def _change(times: Speedup) -> str:
    speedup = times.speedup.estimate
    return f"{factor(speedup)} faster" if speedup > 1 else f"{factor(1 / speedup)} slower"


def _judgement(times: Speedup) -> str:
    if times.verdict != Difference.NO_DIFFERENCE:
        return f"{_change(times)} with the table"
    if times.is_noise:
        is_rough = times.speedup.high > _ROUGH * times.speedup.low
        advice = ", which is large enough to hide a real one; more --runs would narrow it" if is_rough else ""
        return f"no difference; {factor(times.speedup.estimate)} is within the noise{advice}"
    return f"no difference of {LEAST_DIFFERENCE:.0%} or more"


def _same_output(output: OutputComparison) -> str:
    ignored = output.ignored_lines
    if output.match == Match.NOT_COMPARED:
        cause = "all of it differs between runs alone" if ignored else "the program prints nothing"
        return f"Standard output was not compared, since {cause}."
    if not ignored:
        return "Standard output is the same."
    names = [f"{line:,}" if line <= MOST_LINES else f"all after {MOST_LINES:,}" for line in ignored[:_MOST_LISTED]]
    listed = ", ".join(names) + (f" and {len(ignored) - len(names):,} more" if len(ignored) > len(names) else "")
    lines, differ = ("line", "differs") if len(ignored) == 1 else ("lines", "differ")
    return f"Standard output is the same, apart from {lines} {listed}, which also {differ} between runs alone."


def _other_output(series: Series) -> str:
    output = series.output
    texts = {"alone": output.alone, "with the table": output.with_table}
    shown = "".join(f"; {arm}: {text!r}" for arm, text in texts.items() if text is not None)
    runs = f"{output.differing_runs} of {counted(len(series.with_table), 'run')}"
    return f"standard output differs in {runs} with the table, at line {output.line}{shown}"


def _coverage_warnings(coverage: Coverage) -> Iterator[str]:
    if not coverage.launches:
        yield "the table applied to nothing, since no kernel launch was seen; `cltune profile` says why"
    elif not coverage.applied:
        yield f"the table applied to nothing: no row or rule was used for {counted(coverage.launches, 'launch')}"
    elif not coverage.changed:
        yield "the table changed nothing: each row that applied holds the program's own choice"
    for launch_id, reason in coverage.refusals[:_MOST_LISTED]:
        yield f"{launch_id}: {reason}"
    if len(coverage.refusals) > _MOST_LISTED:
        yield f"{len(coverage.refusals) - _MOST_LISTED:,} more were refused; `cltune load` lists them"


def _ending(run: Run) -> str:
    if run.status < 0:
        return f"was ended by signal {-run.status} ({signal.strsignal(-run.status)})"
    return f"exited with status {run.status}"


def _last_errors(run: Run) -> list[str]:
    return [f"  | {line}" for line in run.last_errors.splitlines()[-_MOST_LISTED:]]
