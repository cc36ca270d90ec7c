"""An outcome as flat fields, which the JSON report and the evidence file have in common."""

from typing import Any, Literal, Self

import msgspec

from cltune.formats.fields import Axis, Count, Extent, Factors, stored_factors, stored_reason
from cltune.model.configuration import Configuration, Size
from cltune.model.outcome import Outcome
from cltune.model.specialisation import Specialisation
from cltune.model.trial_result import Candidate, Stage, TrialResult


# A large evidence file has millions of these. None can be in a cycle, so the garbage collector need not visit them.
class Timing(msgspec.Struct, omit_defaults=True, gc=False):
    """One candidate's median time, or why it was dropped."""

    local: Extent | None
    ns: Count | None = None
    wbsm: int = 0
    split: bool = False
    failure: str | None = None
    failure_code: str | None = None
    wrapper: str = ""
    coarsening: int = 1
    axis: Axis = 0
    samples: Count = 0
    """Zero, with no `fastest_ns`, for a failure and in older files."""
    fastest_ns: Count | None = None
    params: dict[str, int | str] | None = None
    factors: Factors | None = None

    @classmethod
    def of(cls, candidate: Candidate, dimensions: int) -> "Timing":
        configuration, ns, failure, samples, fastest_ns, params = candidate
        local = configuration.for_dimensions(dimensions)
        sentence, code = (str(failure), failure.code.value) if failure else (None, None)
        return cls(
            local, ns, configuration.wbsm, configuration.split, sentence, code, configuration.wrapper,
            samples=samples, fastest_ns=fastest_ns, params=dict(params) or None, factors=configuration.interleaved,
        )  # fmt: skip

    def wrapping(self) -> tuple[str, Size]:
        return self.wrapper, stored_factors(self.factors, self.coarsening, self.axis)

    @property
    def candidate(self) -> Candidate:
        configuration = Configuration(Configuration.of(self.local).local, self.wbsm, self.split, *self.wrapping())
        failure = stored_reason(self.failure_code, self.failure)
        return Candidate(
            configuration, self.ns, failure, self.samples, self.fastest_ns, (*(self.params or {}).items(),)
        )


def _with_fatal(trial: TrialResult) -> list[Candidate]:
    """Its candidates, and whatever else crashed or hung. A stage is stored as a wrapper of its name."""
    listed = {candidate.configuration for candidate in trial.candidates}
    fatal = {
        Configuration(wrapper=each.value) if isinstance(each, Stage) else each: why for each, why in trial.fatal.items()
    }
    return [*trial.candidates, *(Candidate(each, None, why) for each, why in fatal.items() if each not in listed)]


def specialisation_fields(specialisation: Specialisation) -> dict[str, Any]:
    if point := specialisation.point:
        return {"params": dict(point.params), "tolerance": point.tolerance}
    constants = {each.name: each.value for each in specialisation.constants}
    return {"restrict": list(specialisation.restrict), "constants": constants}


class LaunchRecord(msgspec.Struct):
    """docs/commands.md explains the fields. They are released, so none may go or move."""

    id: str
    kernel: str
    global_size: Extent = msgspec.field(name="global")
    status: Literal["tuned", "kept", "loaded", "pinned", "skipped", "missing"]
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
    unpinned: bool = False
    problem: str | None = None
    candidates: list[Timing] = []

    @classmethod
    def of(cls, outcome: Outcome, trial: TrialResult | None, calls: int, **more: Any) -> Self:
        launch, dimensions = outcome.launch, len(outcome.launch.global_size)
        configuration = outcome.row or launch.own_configuration
        before_ns, after_ns = outcome.times or (None, None)
        trial = trial or TrialResult(launch)
        return cls(
            launch.id, launch.kernel, launch.global_size, outcome.status.value, calls,
            reason=str(outcome.reason) if outcome.reason else None,
            local=configuration.for_dimensions(dimensions), split=configuration.split, wbsm=configuration.wbsm,
            before_ns=before_ns, after_ns=after_ns, own_local=launch.own_local, program=launch.program_digest,
            device=launch.device.name, driver=launch.device.driver,
            lasting=outcome.is_lasting, unpinned=trial.was_unpinned,
            candidates=[Timing.of(candidate, dimensions) for candidate in _with_fatal(trial)],
            **trial.cost._asdict(), **more,
        )  # fmt: skip

    @property
    def row(self) -> Configuration | None:
        has_row = self.status in ("tuned", "kept", "loaded")
        local = Configuration.of(self.local).local
        return Configuration(local, self.wbsm, self.split, *self.wrapping()) if has_row else None

    def wrapping(self) -> tuple[str, Size]:
        """The row's wrapper and factors, which the report and the evidence spell differently."""
        raise NotImplementedError

    @property
    def speedup(self) -> float | None:
        return self.before_ns / self.after_ns if self.before_ns and self.after_ns else None
