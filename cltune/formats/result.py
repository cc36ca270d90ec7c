"""The JSON report. Its entries are also the library's `Result`."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import msgspec

from cltune.formats.records import LaunchRecord, specialisation_fields
from cltune.model.configuration import DRIVER, Size, main_axis, three_axes
from cltune.model.outcome import Outcome
from cltune.model.specialisation import Specialisation, Tolerance
from cltune.model.trial_result import TrialResult


class Result(LaunchRecord):
    """What has become of one launch so far."""

    reason_code: str | None = None
    via: Literal["row", "rule"] | None = None
    wrapped: bool = False
    coarsening: int = 1
    coarsening_axis: int = 0
    program_ns: int | None = None
    """Its device time over all its calls, in the real program."""
    pattern: str = ""
    """That of the calls which the fields above describe."""
    other_calls: "list[Result]" = []  # noqa: RUF012  # msgspec copies it.
    """The same for each other pattern. `calls`, `program_ns` and the costs above include theirs."""
    restrict: list[str] = []  # noqa: RUF012
    """The parameters that its wrapper declares `restrict`."""
    constants: dict[str, int] = {}  # noqa: RUF012
    """The arguments that are compiled into its wrapper."""
    fallback_calls: int = 0
    """How many calls its row's wrapper could not serve."""
    params: dict[str, int | str] = {}  # noqa: RUF012
    """The values of its parameters."""
    tolerance: Tolerance | None = None
    """Its output was verified only this closely."""
    params_to_try: str | None = None
    """For a tiled kernel, TOML that may let it be tuned."""
    interleaved: Size | None = None
    """The factor on each axis. `coarsening` is the largest of them."""

    def wrapping(self) -> tuple[str, Size]:
        return "wrapped" if self.wrapped else "", three_axes(self.interleaved or ())


def result_of(
    outcome: Outcome, trial: TrialResult | None, calls: int, specialisation: Specialisation, **more: Any
) -> Result:
    row = outcome.row or DRIVER
    return Result.of(
        outcome, trial, calls, reason_code=outcome.reason and outcome.reason.code.value,
        via=outcome.row and ("rule" if outcome.is_via_rule else "row"),
        wrapped=bool(row.wrapper), coarsening=max(row.factors), coarsening_axis=main_axis(row.factors),
        interleaved=row.interleaved and row.factors[: len(outcome.launch.global_size)],
        pattern=outcome.launch.pattern,
        **specialisation_fields(specialisation), **more,
    )  # fmt: skip


def joined(patterns: Sequence[Result]) -> Result:
    """One launch's results. The pattern that failed a check leads, or else the costliest."""
    lead, *others = sorted(patterns, key=lambda each: (not each.problem, -(each.program_ns or 0), -each.calls))
    sums = {
        name: sum(getattr(each, name) or 0 for each in patterns)
        for name in ("calls", "program_ns", "trials", "device_ns", "tuning_ns")
        if getattr(lead, name) is not None
    }
    return msgspec.structs.replace(lead, other_calls=others, **sums)


def json_report(results: Iterable[Result], **more: Any) -> dict[str, Any]:
    return {"version": 1, "launches": list(map(_as_json, results)), **more}


def _as_json(result: Result) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(msgspec.structs.replace(result, candidates=[], other_calls=[]))
    del fields["candidates"]
    return fields | {"other_calls": list(map(_as_json, result.other_calls))}
