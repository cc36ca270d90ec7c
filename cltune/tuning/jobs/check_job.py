"""Takes one launch's row, or what its rule gives, through the gate."""

from collections.abc import Mapping
from dataclasses import dataclass

from cltune.model.configuration import Configuration
from cltune.model.ending import UntunableError
from cltune.model.outcome import Problem, Times
from cltune.model.plan import Steps, choose_step
from cltune.model.reason import Code, Reason
from cltune.model.trial_result import Checked, TrialResult
from cltune.model.wrapper import Wrapper
from cltune.search.confirm import lasting_compare
from cltune.search.sampler import Sampler
from cltune.trials.executor import Job, JobTrials
from cltune.tuning.gate.faster import ProgramTimes
from cltune.tuning.gate.gate import Gate


@dataclass(frozen=True)
class CheckJob(Job):
    steps: Steps
    """Those that `load` would execute."""
    wrappers: Mapping[str, Wrapper]
    tolerance: float | None
    """How much slower than the program's own choice the row may be, as a fraction. None leaves out timing."""

    def run(self, trials: JobTrials, seconds_left: float) -> TrialResult:
        launch = self.launch
        chosen = choose_step(self.steps, launch, trials.baseline.limits, self.is_timed)
        if chosen is None and self.steps:
            return TrialResult(launch, reason=Reason(Code.RULE_STANDS_ASIDE), checked=Checked(None))
        if chosen is None:  # Its baseline could be measured, so nothing keeps it from being tuned.
            return TrialResult(launch, reason=Reason(Code.ROW_IS_DUE), checked=Checked(None, Problem.MISSING))
        step = self.steps[0] if isinstance(chosen, Reason) else chosen
        row = step.at_shape(launch.global_size)
        checked, reason = Checked(row), None
        if isinstance(chosen, Reason):
            checked, reason = Checked(row, Problem.ILLEGAL), Reason(Code.ROW_ILLEGAL, row.label(), chosen)
        elif row != launch.own_configuration:
            checked, reason = self._through_gate(row, trials)
        checked = checked._replace(is_via_rule=step.is_of_rule)
        return TrialResult(
            launch, reason=reason, checked=checked, was_busy=bool(checked.times) and trials.is_machine_busy()
        )

    def _through_gate(self, row: Configuration, trials: JobTrials) -> tuple[Checked, Reason | None]:
        """A row has won once. So here it need not win again, but must not lose by more than the tolerance."""
        if row.wrapper:
            trials.add_wrapper(self.wrappers[row.wrapper])
        gate, sampler = Gate(self, trials, Sampler, ProgramTimes()), Sampler(trials)
        if refusal := gate.why_refused(row):
            if refusal.code == Code.OUTPUT_DIFFERS:
                return Checked(row, Problem.OUTPUT), Reason(Code.ROW_CHANGES_OUTPUT, row.label())
            return Checked(row, Problem.ILLEGAL), Reason(Code.ROW_ILLEGAL, row.label(), refusal)
        has_false_events = gate.faster.has_false_time(row, sampler.round([row]).get(row, 0))
        if has_false_events:
            trials.use_wall_clock()
        if self.tolerance is None:
            return Checked(row, has_false_events=has_false_events), None
        comparison = lasting_compare(Sampler(trials), row, trials.baseline.own, gain=1 + self.tolerance)
        if comparison is None:
            raise UntunableError(Reason(Code.NO_TIME))
        own_ns, row_ns = comparison.challenger_ns, comparison.incumbent_ns
        checked = Checked(row, None, Times(round(own_ns), round(row_ns)), has_false_events=has_false_events)
        if not comparison.won:
            return checked, None
        return checked._replace(problem=Problem.SLOWER), Reason(
            Code.ROW_SLOWER, row.label(), f"{row_ns / own_ns - 1:.0%}"
        )
