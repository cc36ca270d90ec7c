"""The session of `cltune check`: is each row there, legal, harmless and fast? The program runs as it would alone."""

from dataclasses import replace
from glob import escape

from cltune.formats.store import Store
from cltune.model.launch import Launch
from cltune.model.outcome import Outcome, Status
from cltune.model.plan import Plan, Step
from cltune.model.reason import Code, Reason
from cltune.model.selection import Selection
from cltune.trials.executor import Executor
from cltune.tuning.jobs import CheckJob
from cltune.tuning.listener import Listener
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

    def step_for(self, launch: Launch) -> Step | None:
        return None

    def look_up(self, workload: Workload) -> Outcome:
        launch, row = workload.launch, self.store.rows.get(workload.launch.id)
        is_stale = row is not None and self.analyst.is_stale(launch)
        if row is not None and row == launch.own_configuration and not is_stale:
            return self.loaded(launch, row)
        if row is None and (lasting := self.analyst.lasting_outcome(launch)):
            return lasting
        admitted = self.analyst.admit(workload)
        if row and isinstance(admitted, Outcome) and admitted.status == Status.PINNED:
            return replace(admitted, reason=Reason(Code.ROW_OF_PINNED_KERNEL, row.label(), admitted.reason))
        if is_stale:
            return Outcome(launch, Status.MISSING, Reason(Code.ROW_IS_STALE))
        if isinstance(admitted, Outcome):
            return admitted
        self.waiting[launch.key] = admitted
        return Outcome.skipped(launch, Reason(Code.NOT_TRIED))

    def run_trials(self, workload: Workload) -> Outcome:
        launch, verdict = workload.launch, self.waiting[workload.launch.key]
        row, is_pinned = self.store.rows.get(launch.id), bool(verdict.why_pinned)
        job = CheckJob(launch, row, workload.is_timed, verdict.why_unsplittable, self._tolerance, is_pinned)
        outcome = self.executor.run(job, workload.fetch_inputs())
        is_untimed = outcome.row and not outcome.times and not outcome.reason
        return self.copy_stored_times(outcome) if is_untimed else outcome
