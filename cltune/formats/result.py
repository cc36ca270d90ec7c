"""What happened to one launch: an entry of the JSON report and of the evidence file."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

import msgspec

from cltune.formats.choice import Choice, Size
from cltune.formats.site import Site

Status = Literal["tuned", "kept", "loaded", "pinned", "skipped", "missing"]
Count = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
Extent = Annotated[tuple[Count, ...], msgspec.Meta(min_length=1, max_length=3)]


class Timing(msgspec.Struct, omit_defaults=True):
    """One candidate's median time, or why it was dropped."""

    local: Extent | None
    ns: Count | None = None
    wbsm: int = 0
    split: bool = False
    failure: str | None = None

    @property
    def choice(self) -> Choice:
        return Choice.of(self.local, self.wbsm, self.split)


class Result(msgspec.Struct):
    id: str
    kernel: str
    global_size: Extent = msgspec.field(name="global")
    status: Status
    calls: Count = 0
    reason: str | None = None
    local: Extent | None = None
    split: bool = False
    wbsm: int = 0
    trials: Count = 0
    before_ns: Count | None = None
    after_ns: Count | None = None
    own_local: Extent | None = None
    program: str = ""
    device: str = ""
    driver: str = ""
    tuning_ns: Count = 0
    device_ns: Count = 0
    lasting: bool = False
    """The reason holds for as long as the id and the program's digest do."""
    unpinned: bool = False
    problem: str | None = None
    """Why `check` failed this launch."""
    candidates: list[Timing] = []

    @classmethod
    def of(cls, site: Site, status: Status, reason: str | None = None) -> "Result":
        return cls(
            site.id, site.kernel, site.global_size, status, reason=reason, local=site.own_local,
            own_local=site.own_local, program=site.program_digest, device=site.device.name, driver=site.device.driver,
        )  # fmt: skip

    @property
    def choice(self) -> Choice:
        return Choice.of(self.local, self.wbsm, self.split)

    def choose(self, choice: Choice) -> None:
        local: Size | None = choice.for_dimensions(len(self.global_size))
        self.local, self.wbsm, self.split = local, choice.wbsm, choice.split

    @property
    def has_row(self) -> bool:
        return self.status in ("tuned", "kept", "loaded")

    @property
    def speedup(self) -> float | None:
        return self.before_ns / self.after_ns if self.before_ns and self.after_ns else None

    @property
    def saved_ns(self) -> int:
        """Over all its calls."""
        return (self.before_ns - self.after_ns) * self.calls if self.before_ns and self.after_ns else 0


def kernel_time(results: Sequence[Result]) -> tuple[int, int]:
    """Nanoseconds over all their calls, before and after."""
    before = sum((result.before_ns or 0) * result.calls for result in results)
    return before, sum((result.after_ns or 0) * result.calls for result in results)


def json_report(results: Iterable[Result], **more: Any) -> dict[str, Any]:
    launches = [msgspec.to_builtins(msgspec.structs.replace(result, candidates=[])) for result in results]
    for launch in launches:
        del launch["candidates"]
    return {"version": 1, "launches": launches, **more}
