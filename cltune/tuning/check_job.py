"""Checks one launch's row, or what its rule gives. It needs no table, so it can run in another process."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from cltune.model.outcome import Times
from cltune.model.plan import Steps, choose_step
from cltune.model.reason import Code, Reason
from cltune.model.trial_result import TrialResult
from cltune.model.wrapper import Wrapper
from cltune.search.confirm import lasting_compare
from cltune.search.sampler import Sampler
from cltune.trials.executor import Job, JobTrials


@dataclass(frozen=True)
class CheckJob(Job):
    steps: Steps
    """Those that `load` would execute."""
    wrappers: Mapping[str, Wrapper]
    is_timed: bool
    tolerance: float | None
    """How much slower than the program's own choice the row may be, as a fraction. None leaves out timing."""

    def run(self, trials: JobTrials, seconds_left: float) -> TrialResult:
        launch = self.launch
        trials.time_every_snapshot()
        chosen = choose_step(self.steps, launch, trials.baseline.limits, self.is_timed)
        if chosen is None:  # Its baseline could be measured, so nothing keeps it from being tuned.
            return TrialResult(launch, reason=Reason(Code.RULE_STANDS_ASIDE if self.steps else Code.ROW_IS_DUE))
        step = self.steps[0] if isinstance(chosen, Reason) else chosen
        row = step.at_shape(launch.global_size)
        result = TrialResult(launch, row, is_via_rule=step.is_of_rule)
        if row == launch.own_configuration:
            return result
        if row.wrapper:
            trials.add_wrapper(self.wrappers[row.wrapper])
        refusal = chosen if isinstance(chosen, Reason) else None
        cause = (self.verdict.why_unsplittable if row.split else None) or refusal or trials.mismatch(row)
        if cause == Reason(Code.NO_TIME):
            trials.use_wall_clock()
            result = replace(result, has_false_events=True)
        elif cause == Reason(Code.OUTPUT_DIFFERS):
            return replace(result, reason=Reason(Code.ROW_CHANGES_OUTPUT, row.label()))
        elif cause:
            return replace(result, reason=Reason(Code.ROW_ILLEGAL, row.label(), cause))
        if self.tolerance is None:
            return result
        comparison = lasting_compare(Sampler(trials), row, trials.baseline.own, gain=1 + self.tolerance)
        if comparison is None:
            return TrialResult(launch, reason=Reason(Code.NO_TIME))
        own_ns, row_ns = comparison.challenger_ns, comparison.incumbent_ns
        reason = Reason(Code.ROW_SLOWER, row.label(), f"{row_ns / own_ns - 1:.0%}") if comparison.won else None
        return replace(
            result, reason=reason, times=Times(round(own_ns), round(row_ns)), was_busy=trials.is_machine_busy()
        )
