"""The session of `cltune run`: apply the rows that are there, tune what is missing, and save as it goes."""

from dataclasses import dataclass, replace
from functools import cached_property

from cltune.formats.rules import why_row_is_unusable
from cltune.formats.store import Store
from cltune.model.launch import LaunchKey
from cltune.model.outcome import Outcome, Status
from cltune.model.plan import Plan
from cltune.model.reason import Code, Reason
from cltune.model.rule_book import RuleBook
from cltune.model.selection import Selection
from cltune.search.levels import LEVELS
from cltune.search.sweep import SearchOptions
from cltune.trials.executor import Executor
from cltune.tuning.budget import Budget, costliest_first
from cltune.tuning.hints import Families
from cltune.tuning.learning import RuleRequest, rules_to_learn
from cltune.tuning.listener import Listener
from cltune.tuning.plan import compile_plan
from cltune.tuning.saving import Saver, fatal_configurations
from cltune.tuning.session import Session
from cltune.tuning.tune_job import TuneJob
from cltune.tuning.workload import Workload


@dataclass(frozen=True)
class TuneOptions:
    level: str = "normal"
    retune: bool = False
    budget_seconds: float | None = None
    wbsm: bool = False
    record_bytes: int = 0
    counts_calls: bool = True
    """The calls that are seen are all that the program makes, so they must repay the loading of a wrapper."""


class TuneSession(Session):
    def __init__(
        self, store: Store, selection: Selection, executor: Executor, listener: Listener, options: TuneOptions
    ) -> None:
        super().__init__(store, selection, executor, listener)
        self.options, self.budget = options, Budget(options.budget_seconds)
        self._saver = Saver(store, listener)
        self._has_run: set[LaunchKey] = set()
        self._learnt_now = RuleBook()

    def plan(self) -> Plan:
        if self.options.retune:
            return Plan({}, self.selection, self.options.record_bytes)
        # A new shape is to be tuned, so no rule takes it, and a row that has lost its wrapper is tuned again.
        outdated = set(filter(self.analyst.needs_new_verdict, self.store.evidence))
        plan = compile_plan(self.store, replace(self.selection, uses_rules=False), leave_out=outdated)
        keep = {*plan.keep, *self.analyst.lasting_ids()}
        return replace(plan, record_bytes=self.options.record_bytes, keep=keep, refusals={})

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
        return admitted if isinstance(admitted, Outcome) else Outcome.until_tried(launch)

    def order(self, workloads: list[Workload]) -> list[Workload]:
        return costliest_first(workloads, self.budget, self.executor)

    def run_trials(self, workload: Workload) -> Outcome:
        if not self.budget.allows_a_job:
            return Outcome.skipped(workload.launch, Reason(Code.OVER_BUDGET))
        inputs = workload.fetch_inputs()
        if workload.has_run and not workload.launch.has_given_id:
            self._has_run.add(workload.launch.key)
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
        is_unpinned = bool(verdict.why_pinned) and self.selection.unpins(launch.kernel)
        rules = RuleRequest()
        if self.selection.uses_rules and not is_unpinned:
            rules = rules_to_learn(launch, verdict, self._rules_not_to_relearn(), workload.is_timed)
        return TuneJob(
            launch, options, verdict,
            may_wrap=self.analyst.may_wrap(launch, verdict) and not is_unpinned,
            rules=rules,
            calls=workload.calls or None,
            has_run=workload.has_run,
            stored_wrapper=self.store.book.wrappers.get(options.stored.wrapper) if options.stored else None,
            is_unpinned=is_unpinned,
            seconds=self.budget.seconds_left,
            avoid=fatal_configurations(self.store.evidence.get(launch.id), launch),
        )  # fmt: skip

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
        self._learnt_now.rules |= outcome.rules
        if outcome.row:
            self._families.add(launch.id)

    def finish(self) -> None:
        if self.options.counts_calls:
            for key, outcome in self.outcomes.items():
                if key in self._has_run and (unwrapped := _without_wrapper(outcome, self.calls[key])):
                    self.outcomes[key] = unwrapped
                    self._saver.save_trials(unwrapped, self.calls[key], replaces_stale_row=False)
        self._saver.save_all(self.outcomes, self.calls)

    def _rules_not_to_relearn(self) -> RuleBook:
        return self._learnt_now if self.options.retune else self.store.book

    @cached_property
    def _families(self) -> Families:
        return Families(self.store)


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
