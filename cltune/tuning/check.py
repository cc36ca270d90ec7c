"""The session of `cltune check`: is each row there, legal, harmless and fast? The program runs as it would alone."""

from dataclasses import replace
from glob import escape

from cltune.formats.rules import why_row_is_unusable
from cltune.formats.store import Store
from cltune.model.launch import Launch
from cltune.model.outcome import Outcome, Status
from cltune.model.plan import Plan, Step, Steps
from cltune.model.reason import Code, Reason
from cltune.model.selection import Selection
from cltune.model.verdict import Verdict
from cltune.trials.executor import Executor
from cltune.tuning.check_job import CheckJob
from cltune.tuning.listener import Listener
from cltune.tuning.prebuild import wrappers_of
from cltune.tuning.session import Session
from cltune.tuning.workload import Workload


class CheckSession(Session):
    def __init__(
        self,
        store: Store,
        selection: Selection,
        executor: Executor,
        listener: Listener,
        tolerance: float | None,
        record_bytes: int,
    ) -> None:
        """`tolerance` is a fraction, and None leaves out timing. A kernel that was tuned unpinned is checked so too."""
        unpinned = {escape(known.kernel) for known in store.evidence.values() if known.unpinned and known.row}
        super().__init__(store, replace(selection, unpin=(*selection.unpin, *sorted(unpinned))), executor, listener)
        self._tolerance, self._record_bytes = tolerance, record_bytes

    def plan(self) -> Plan:
        return Plan({}, self.selection, self._record_bytes, self.analyst.lasting_ids())

    def steps_for(self, launch: Launch) -> Steps:
        return ()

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
        if verdict.why_pinned and not self.selection.unpins(launch.kernel):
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
        is_unpinned = bool(verdict.why_pinned) and self.selection.unpins(launch.kernel)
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
