"""The JSON report. Its entries are also the library's `Result`."""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec

from cltune.formats.records import LaunchRecord
from cltune.model.configuration import DRIVER
from cltune.model.outcome import Outcome


class Result(LaunchRecord):
    """What has become of one launch so far."""

    reason_code: str | None = None
    via: Literal["row", "rule"] | None = None
    wrapped: bool = False
    coarsening: int = 1
    coarsening_axis: int = 0
    program_ns: int | None = None
    """Its device time over all its calls, in the real program."""

    def wrapping(self) -> tuple[str, int, int]:
        return "wrapped" if self.wrapped else "", self.coarsening, self.coarsening_axis


def result_of(outcome: Outcome, calls: int, problem: str | None = None, program_ns: int | None = None) -> Result:
    row = outcome.row or DRIVER
    return Result.of(
        outcome, calls, problem=problem, reason_code=outcome.reason and outcome.reason.code.value,
        via=outcome.row and ("rule" if outcome.is_via_rule else "row"),
        wrapped=bool(row.wrapper), coarsening=row.coarsening, coarsening_axis=row.axis, program_ns=program_ns,
    )  # fmt: skip


def json_report(results: Iterable[Result], **more: Any) -> dict[str, Any]:
    launches = [msgspec.to_builtins(msgspec.structs.replace(result, candidates=[])) for result in results]
    for launch in launches:
        del launch["candidates"]
    return {"version": 1, "launches": launches, **more}
