"""The session of `cltune check`: is each row there, legal, harmless and fast?

A row that has passed its trials then alternates with the program's own configuration, for the rest of the real run.
"""

from dataclasses import replace
from glob import escape

from cltune.formats.rules import why_row_is_unusable
from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.model.launch import Launch
from cltune.model.outcome import Cost, Outcome, Status, Times
from cltune.model.plan import Plan, Step, Steps
from cltune.model.reason import UNVERIFIABLE, Code, Reason
from cltune.model.selection import Selection
from cltune.model.verdict import Verdict
from cltune.search.in_program import judge
from cltune.trials.executor import Executor
from cltune.tuning.check_job import CheckJob
from cltune.tuning.listener import Listener
from cltune.tuning.prebuild import wrappers_of
from cltune.tuning.session import Session
from cltune.tuning.workload import HELD_BYTES, Recording, Workload


class CheckSession(Session):
    def __init__(
        self,
        store: Store,
        selection: Selection,
        executor: Executor,
        listener: Listener,
        tolerance: float | None,
        max_bytes: int | None,
    ) -> None:
        """`tolerance` is a fraction, and None leaves out timing. A kernel that was tuned unpinned is checked so too."""
        unpinned = {escape(known.kernel) for known in store.evidence.values() if known.unpinned and known.row}
        super().__init__(store, replace(selection, unpin=(*selection.unpin, *sorted(unpinned))), executor, listener)
        self._tolerance, alternates = tolerance, tolerance is not None
        self.recording = Recording(True, max_bytes, HELD_BYTES, hook_waits=alternates, layer_waits=alternates)

    def plan(self) -> Plan:
        plan = Plan({}, self.selection) if self._tolerance is None else replace(super().plan(), alternates=True)
        return replace(plan, records=True, is_timing=True, keep=self.analyst.lasting_ids(), refusals={})

    def steps_for(self, launch: Launch) -> Steps:
        return self._steps_under_load(launch) if self._tolerance is not None and launch.key in self.tried else ()

    def accept(self, outcome: Outcome) -> None:
        earlier = self.outcomes[outcome.launch.key]
        if earlier.row and not outcome.row and not (outcome.reason and outcome.reason.code in UNVERIFIABLE):
            outcome = earlier  # The second look had no answer.
        super().accept(replace(outcome, cost=Cost.total({earlier.cost, outcome.cost})))
        if outcome.reason and outcome.reason.code != Code.ROW_SLOWER:  # Such a row must not run in the program.
            self.tried.pop(outcome.launch.key, None)

    def rule_applied(self, launch: Launch, configuration: Configuration) -> None:
        """Its trials say what a rule gives."""

    def refuse(self, launch: Launch, cause: Reason) -> None:
        outcome = self.outcomes[launch.key]
        if outcome.row and self.tried.pop(launch.key, None) and cause.code == Code.REFUSED:
            self.outcomes[launch.key] = replace(outcome, reason=Reason(Code.ROW_ILLEGAL, outcome.row.label(), cause))

    def finish(self) -> None:
        """Where the program has made enough calls, they overrule the trials."""
        for key in self.tried.keys() & self.timing.launches.keys():
            outcome, time = self.outcomes[key], self.timing.launches[key]
            if outcome.row and (found := judge(time.own_samples, time.row_samples, self._tolerance or 0)):
                loss = f"{found.row_ns / found.own_ns - 1:.0%}"
                reason = Reason(Code.ROW_SLOWER_IN_PROGRAM, outcome.row.label(), loss) if found.is_slower else None
                times = Times(round(found.own_ns), round(found.row_ns))
                self.outcomes[key] = replace(outcome, reason=reason, times=times)

    def look_up(self, workload: Workload) -> Outcome:
        launch, row = workload.launch, self.stored_row(workload.launch)
        is_stale = launch.id in self.store.rows and (row is None or self.analyst.is_stale(launch))
        if row is not None and row == launch.own_configuration and not is_stale:
            return self.loaded(launch, row)
        if row and row.wrapper and not self.selection.uses_wrappers:
            return Outcome.skipped(launch, Reason(Code.NO_WRAP))
        if row and (reason := why_row_is_unusable(row)):
            return Outcome(launch, Status.LOADED, Reason(Code.ROW_ILLEGAL, row.label(), reason), row)
        steps = self._steps_under_load(launch)
        if not steps and not is_stale and (lasting := self.analyst.lasting_outcome(launch)):
            return lasting
        admitted, verdict = self.analyst.admit(workload), self.analyst.verdict(workload)
        if launch.source is None and steps and all(step.is_of_rule or step.configuration.wrapper for step in steps):
            # A binary cannot be analysed, but its source was when these steps were made, and they serve no other.
            admitted = verdict = Verdict()
        is_wrapped = verdict.is_wrappable and all(step.configuration.wrapper for step in steps)
        if self.selection.why_pinned(launch.kernel, verdict):
            if steps and not is_wrapped:
                reason = Reason(Code.ROW_OF_PINNED_KERNEL, steps[0].configuration.label(), verdict.why_pinned)
                return Outcome(launch, Status.PINNED, reason)
            # Only a build shows whether a group-indexed kernel can have a row, so it is not failed for having none.
            admitted = verdict if steps else Outcome(launch, Status.PINNED, verdict.why_pinned, is_lasting=True)
        if is_stale:
            return Outcome(launch, Status.MISSING, Reason(Code.ROW_IS_STALE))
        if isinstance(admitted, Outcome):
            return admitted
        self.waiting[launch.key] = admitted
        return Outcome.until_tried(launch)

    def run_trials(self, workload: Workload) -> Outcome:
        launch, verdict = workload.launch, self.waiting[workload.launch.key]
        steps = self._steps_under_load(launch)
        is_unpinned = self.selection.is_unpinned(launch.kernel, verdict)
        wrappers = wrappers_of(steps, self.store.book.wrappers)
        job = CheckJob(
            launch, steps, wrappers, workload.is_timed, verdict.why_unsplittable, self._tolerance, is_unpinned
        )
        outcome = self.executor.run(job, workload.fetch_inputs())
        is_untimed = outcome.row and not outcome.times and not outcome.reason
        return self.copy_stored_times(outcome) if is_untimed else outcome

    def _steps_under_load(self, launch: Launch) -> Steps:
        row = self.stored_row(launch)
        return (Step.of_row(row, launch.global_size),) if row else self.rule_plan.rule_steps_for(launch)
