"""Checks one launch's row, or what its rule gives. It needs no table, so it can run in another process."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from cltune.model.configuration import Configuration
from cltune.model.launch import Launch
from cltune.model.outcome import Outcome, Status, Times
from cltune.model.plan import Steps, choose_step
from cltune.model.reason import Code, Reason
from cltune.model.wrapper import Wrapper
from cltune.search.confirm import lasting_compare
from cltune.search.sampler import Sampler
from cltune.trials.executor import JobTrials


@dataclass(frozen=True)
class CheckJob:
    launch: Launch
    steps: Steps
    """Those that `load` and `env` would give to the hook and the layer."""
    wrappers: Mapping[str, Wrapper]
    is_timed: bool
    why_unsplittable: Reason | None
    tolerance: float | None
    """How much slower than the program's own choice the row may be, as a fraction. None leaves out timing."""
    is_unpinned: bool = False
    seconds: float = math.inf
    avoid: Mapping[Configuration, Reason] = field(default_factory=dict)

    def run(self, trials: JobTrials, seconds_left: float) -> Outcome:
        launch = self.launch
        trials.time_every_snapshot()
        chosen = choose_step(self.steps, launch, trials.baseline.limits, self.is_timed)
        if chosen is None:  # Its baseline could be measured, so nothing keeps it from being tuned.
            return Outcome(launch, Status.MISSING, Reason(Code.RULE_STANDS_ASIDE if self.steps else Code.ROW_IS_DUE))
        step = self.steps[0] if isinstance(chosen, Reason) else chosen
        row = step.configuration
        loaded = Outcome(launch, Status.LOADED, row=row, is_via_rule=step.is_of_rule)
        if row == launch.own_configuration:
            return loaded
        if row.wrapper:
            trials.add_wrapper(self.wrappers[row.wrapper])
        refusal = chosen if isinstance(chosen, Reason) else None
        cause = (self.why_unsplittable if row.split else None) or refusal or trials.mismatch(row)
        if cause and cause.code == Code.OUTPUT_DIFFERS:
            return replace(loaded, reason=Reason(Code.ROW_CHANGES_OUTPUT, row.label()))
        if cause:
            return replace(loaded, reason=Reason(Code.ROW_ILLEGAL, row.label(), cause))
        if self.tolerance is None:
            return loaded
        comparison = lasting_compare(Sampler(trials), row, trials.baseline.own, gain=1 + self.tolerance)
        if comparison is None:
            return loaded
        own_ns, row_ns = comparison.challenger_ns, comparison.incumbent_ns
        reason = Reason(Code.ROW_SLOWER, row.label(), f"{row_ns / own_ns - 1:.0%}") if comparison.won else None
        return replace(
            loaded, reason=reason, times=Times(round(own_ns), round(row_ns)), was_busy=trials.is_machine_busy()
        )
