"""The session of `cltune run`: apply the rows that are there, tune what is missing, and save as it goes."""

import math
from collections.abc import Sequence
from dataclasses import replace

from cltune.formats.rules import why_row_is_unusable
from cltune.formats.store import Store
from cltune.model.launch import LaunchKey
from cltune.model.outcome import Cost, Outcome, Status
from cltune.model.plan import Plan
from cltune.model.reason import UNVERIFIABLE, Code, Reason
from cltune.model.selection import Selection
from cltune.trials.executor import Executor
from cltune.tuning.budget import Budget, costliest_first
from cltune.tuning.jobs import JobMaker
from cltune.tuning.listener import Listener
from cltune.tuning.options import TuneOptions
from cltune.tuning.plan import compile_plan
from cltune.tuning.saving import Saver
from cltune.tuning.session import Session
from cltune.tuning.tune_job import TuneJob
from cltune.tuning.workload import HELD_BYTES, Recording, Workload

# By choice: more is held than usual, since launches that are tried early may not be the costliest.
_HELD_BYTES_UNDER_BUDGET = 16 << 30


class TuneSession(Session):
    def __init__(
        self, store: Store, selection: Selection, executor: Executor, listener: Listener, options: TuneOptions
    ) -> None:
        super().__init__(store, selection, executor, listener)
        self.options, self.budget = options, Budget(options.budget_seconds)
        self._saver = Saver(store, listener, self.timing)
        # Under a budget nothing is tried until it is known which launches cost the most.
        has_budget = options.budget_seconds is not None
        held_bytes = _HELD_BYTES_UNDER_BUDGET if has_budget else HELD_BYTES
        self.recording = Recording(True, options.max_bytes, held_bytes, hook_waits=not has_budget)
        self._jobs = JobMaker(self, options)
        self._has_run: set[LaunchKey] = set()

    def plan(self) -> Plan:
        if self.options.retune:
            return Plan({}, self.selection, records=True, is_timing=True)
        # A new shape is to be tuned, so no rule takes it, and a row that has lost its wrapper is tuned again.
        analyst = self.analyst
        outdated = {id_ for id_ in self.store.evidence if analyst.needs_new_verdict(id_) or analyst.is_provisional(id_)}
        plan = compile_plan(self.store, replace(self.selection, uses_rules=False), leave_out=outdated)
        keep = {*plan.keep, *self.analyst.lasting_ids()}
        return replace(plan, records=True, is_timing=True, keep=keep, refusals={})

    def wants_inputs(self, workload: Workload) -> bool:
        launch = workload.launch
        if launch.key in self.outcomes or launch.id in self.store.rows or self.budget.allows_preparing:
            return super().wants_inputs(workload)
        return self.budget.seconds_left > 0 and not launch.why_fixed  # It is analysed when its turn comes.

    def process(self, workloads: Sequence[Workload]) -> None:
        """A budget must not all go to analysing cheap launches, so there each is analysed just before its trials."""
        if math.isinf(self.budget.seconds_left) or not any(workload.time for workload in workloads):
            super().process(workloads)
            return
        self.timing.add(workloads)
        for workload in sorted(workloads, key=lambda each: -(self.timing.ns(each.launch.key) or 0)):
            self.try_each(self.look_up_all([workload]))

    def look_up(self, workload: Workload) -> Outcome:
        launch = workload.launch
        row = None if self.analyst.is_stale(launch) else self.stored_row(launch)
        if (
            row
            and row.wrapper
            and (why_row_is_unusable(row) or (self.options.retune and not self.selection.uses_wrappers))
        ):
            row = None
        if row and launch.source and self.analyst.needs_new_verdict(launch.id):
            if isinstance(rejection := self.analyst.admit(workload), Outcome):
                self._saver.drop_row(rejection)
                return rejection
            self._saver.renew_verdict(launch)
        if row and not (self.options.retune or self.analyst.is_provisional(launch.id)):
            return super().look_up(workload)
        if not (self.options.retune or row) and (lasting := self.analyst.lasting_outcome(launch)):
            return lasting
        if not row and self.budget.seconds_left <= 0:
            return Outcome.skipped(launch, Reason(Code.OVER_BUDGET))

        self.executor.start()
        with self.budget.spending():
            admitted = self.analyst.admit(workload)
        if not isinstance(admitted, Outcome) and not row and math.prod(launch.global_size) == 1:
            self.waiting[launch.key] = admitted
            self.accept(Outcome(launch, Status.KEPT, Reason(Code.ONE_ITEM), launch.own_configuration))
            del self.tried[launch.key]
            return self.outcomes[launch.key]
        if not isinstance(admitted, Outcome):
            self.waiting[launch.key] = admitted
        if row:  # It is retuned, and keeps its row unless the trials find a better one.
            loaded = super().look_up(workload)
            if isinstance(admitted, Outcome) and loaded.row:
                return replace(loaded, reason=Reason(Code.NOT_RETUNED, admitted.reason))
            return loaded
        return admitted if isinstance(admitted, Outcome) else Outcome.until_tried(launch)

    def order(self, workloads: list[Workload]) -> list[Workload]:
        return costliest_first(workloads, self.budget, self.executor)

    def deserves_more(self, workload: Workload) -> bool:
        return self._jobs.deserves_another(workload)

    def run_trials(self, workload: Workload) -> Outcome:
        if not self.budget.allows_a_job:
            return Outcome.skipped(workload.launch, Reason(Code.OVER_BUDGET))
        inputs = workload.fetch_inputs()
        if workload.has_run and not workload.launch.has_given_id:
            self._has_run.add(workload.launch.key)
        with self.budget.spending(is_job=True):
            return self.executor.run(self.job_for(workload), inputs)

    def job_for(self, workload: Workload) -> TuneJob:
        return self._jobs.job_for(workload, self.budget.seconds_left)

    def accept(self, outcome: Outcome) -> None:
        """Saves a new row at once, so that an interrupted run keeps it."""
        launch, earlier = outcome.launch, self.outcomes.get(outcome.launch.key) or Outcome.until_tried(outcome.launch)
        outcome = replace(outcome, cost=Cost.total([earlier.cost, outcome.cost]))
        is_void = bool(earlier.cost.trials and outcome.reason and outcome.reason.code in UNVERIFIABLE)
        if is_void or (outcome.row and outcome.rules != earlier.rules):
            self._saver.drop_rules(earlier.rules)
        if outcome.row or is_void:
            self.with_untried_snapshots.discard(launch.key)
        if is_void and earlier.row:
            self.store.put(launch.id, None, None)
        if outcome.row is None and earlier.row is not None and not is_void:
            reason = earlier.reason if earlier.cost.trials else Reason(Code.NOT_RETUNED, outcome.reason)
            outcome = replace(
                earlier, reason=reason, cost=outcome.cost, candidates=outcome.candidates or earlier.candidates
            )
        elif outcome.reason == Reason(Code.UNREPEATABLE):
            outcome = replace(outcome, is_lasting=True)
        super().accept(outcome)
        self._saver.save_trials(outcome, self.calls[launch.key], self.analyst.is_stale(launch))
        self._jobs.learn_from(outcome)

    def finish(self) -> None:
        for key in self.with_untried_snapshots:
            if (outcome := self.outcomes[key]).status == Status.TUNED:
                self.outcomes[key] = outcome = replace(outcome, reason=Reason(Code.PROVISIONAL), unwrapped=None)
                self._saver.save_trials(outcome, self.calls[key], replaces_stale_row=False)
        if self.options.counts_calls:
            for key, outcome in self.outcomes.items():
                if key in self._has_run and (unwrapped := _without_wrapper(outcome, self.calls[key])):
                    self.outcomes[key] = unwrapped
                    self._saver.save_trials(unwrapped, self.calls[key], replaces_stale_row=False)
        self._saver.save_all(self.outcomes, self.calls)


def _without_wrapper(outcome: Outcome, calls: int) -> Outcome | None:
    """What to store in place of a new wrapped row that these calls do not repay."""
    unwrapped = outcome.unwrapped
    if (
        unwrapped is None
        or outcome.times is None
        or outcome.status != Status.TUNED
        or calls >= unwrapped.calls_to_repay
    ):
        return None
    gain = (outcome.times.before_ns / outcome.times.after_ns) / (unwrapped.times.before_ns / unwrapped.times.after_ns)
    status = Status.KEPT if unwrapped.row == outcome.launch.own_configuration else Status.TUNED
    reason = Reason(Code.WRAPPER_DOES_NOT_PAY, f"{gain:.2f}", f"{unwrapped.calls_to_repay:,}")
    return replace(outcome, status=status, reason=reason, row=unwrapped.row, times=unwrapped.times, unwrapped=None)
