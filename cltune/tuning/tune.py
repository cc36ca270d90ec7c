"""The session of `cltune run`: apply the rows that are there, tune what is missing, and save as it goes."""

from dataclasses import dataclass, replace
from functools import cached_property

from cltune.formats.store import Store
from cltune.model.outcome import Outcome
from cltune.model.plan import Plan
from cltune.model.reason import Code, Reason
from cltune.model.selection import Selection
from cltune.search.levels import LEVELS
from cltune.search.sweep import SearchOptions
from cltune.trials.executor import Executor
from cltune.tuning.budget import Budget, costliest_first
from cltune.tuning.hints import Families
from cltune.tuning.jobs import TuneJob
from cltune.tuning.listener import Listener
from cltune.tuning.plan import compile_steps
from cltune.tuning.saving import Saver, fatal_configurations
from cltune.tuning.session import Session
from cltune.tuning.workload import Workload


@dataclass(frozen=True)
class TuneOptions:
    level: str = "normal"
    retune: bool = False
    budget_seconds: float | None = None
    wbsm: bool = False
    record_bytes: int = 0


class TuneSession(Session):
    def __init__(
        self, store: Store, selection: Selection, executor: Executor, listener: Listener, options: TuneOptions
    ) -> None:
        super().__init__(store, selection, executor, listener)
        self.options, self.budget = options, Budget(options.budget_seconds)
        self._saver = Saver(store, listener)

    def plan(self) -> Plan:
        if self.options.retune:
            return Plan({}, self.selection, self.options.record_bytes)
        rows = {id_: row for id_, row in self.store.rows.items() if not self.analyst.needs_new_verdict(id_)}
        return Plan(compile_steps(rows), self.selection, self.options.record_bytes, self.analyst.lasting_ids())

    def look_up(self, workload: Workload) -> Outcome:
        launch = workload.launch
        row = None if self.analyst.is_stale(launch) else self.store.rows.get(launch.id)
        if row and launch.source and self.analyst.needs_new_verdict(launch.id):
            if isinstance(rejection := self.analyst.admit(workload), Outcome):
                self._saver.drop_row(rejection)
                return rejection
            self._saver.renew_verdict(launch)
        if row and not self.options.retune:
            return super().look_up(workload)
        if not self.options.retune and (lasting := self.analyst.lasting_outcome(launch)):
            return lasting
        if not row and self.budget.seconds_left <= 0:
            return Outcome.skipped(launch, Reason(Code.OVER_BUDGET))

        self.executor.start()
        with self.budget.spending():
            admitted = self.analyst.admit(workload)
        if not isinstance(admitted, Outcome):
            self.waiting[launch.key] = admitted
        if row:  # It is retuned, and keeps its row unless the trials find a better one.
            return super().look_up(workload)
        return admitted if isinstance(admitted, Outcome) else Outcome.skipped(launch, Reason(Code.NOT_TRIED))

    def order(self, workloads: list[Workload]) -> list[Workload]:
        return costliest_first(workloads, self.budget, self.executor)

    def run_trials(self, workload: Workload) -> Outcome:
        if not self.budget.allows_a_job:
            return Outcome.skipped(workload.launch, Reason(Code.OVER_BUDGET))
        inputs = workload.fetch_inputs()
        with self.budget.spending(is_job=True):
            return self.executor.run(self.job_for(workload), inputs)

    def job_for(self, workload: Workload) -> TuneJob:
        launch, verdict = workload.launch, self.waiting[workload.launch.key]
        hints, effort = self._families.hints(launch.id), LEVELS[self.options.level]
        options = SearchOptions(
            effort.warm_started() if hints.are_close else effort,
            hints.sizes,
            stored=self.outcomes[launch.key].row,
            may_be_uneven=not verdict.why_pinned,
            may_split=not verdict.why_unsplittable and not workload.is_timed,
            wbsm=self.options.wbsm,
        )
        avoid = fatal_configurations(self.store.evidence.get(launch.id), launch)
        return TuneJob(launch, options, bool(verdict.why_pinned), self.budget.seconds_left, avoid)

    def accept(self, outcome: Outcome) -> None:
        """Saves a new row at once, so that an interrupted run keeps it."""
        launch, earlier = outcome.launch, self.outcomes[outcome.launch.key]
        if outcome.row is None and earlier.row is not None:
            reason = Reason(Code.NOT_RETUNED, outcome.reason)
            outcome = replace(earlier, reason=reason, cost=outcome.cost, candidates=outcome.candidates)
        elif outcome.reason == Reason(Code.UNREPEATABLE):
            outcome = replace(outcome, is_lasting=True)
        super().accept(outcome)
        self._saver.save_trials(outcome, self.calls[launch.key], self.analyst.is_stale(launch))
        if outcome.row:
            self._families.add(launch.id)

    def finish(self) -> None:
        self._saver.save_all(self.outcomes, self.calls)

    @cached_property
    def _families(self) -> Families:
        return Families(self.store)
