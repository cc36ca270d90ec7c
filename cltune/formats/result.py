"""The JSON report. Its entries are also the library's `Result`."""

from collections.abc import Iterable
from typing import Any

import msgspec

from cltune.formats.records import LaunchRecord
from cltune.model.outcome import Outcome


class Result(LaunchRecord):
    """What has become of one launch so far."""

    reason_code: str | None = None


def result_of(outcome: Outcome, calls: int, problem: str | None = None) -> Result:
    return Result.of(outcome, calls, problem=problem, reason_code=outcome.reason and outcome.reason.code.value)


def json_report(results: Iterable[Result], **more: Any) -> dict[str, Any]:
    launches = [msgspec.to_builtins(msgspec.structs.replace(result, candidates=[])) for result in results]
    for launch in launches:
        del launch["candidates"]
    return {"version": 1, "launches": launches, **more}
