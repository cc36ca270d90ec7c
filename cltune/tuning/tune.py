"""The session of `cltune run`: apply the rows that are there, tune what is missing, and save as it goes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cltune.formats.capture import RecordedInputs
from cltune.formats.rules import why_row_is_unusable
from cltune.formats.store import Store
from cltune.model.launch import LaunchKey
from cltune.model.outcome import Cost, Outcome, Status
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
from cltune.tuning.workload import HELD_BYTES, Recording, Workload

# By choice: more is held than usual, since launches that are tried early may not be the costliest.
_HELD_BYTES_UNDER_BUDGET = 16 << 30
# By choice: a brief launch with no more calls than this is not worth a second search.
_FEW_CALLS = 100


@dataclass(frozen=True)
class TuneOptions:
    level: str = "normal"
    retune: bool = False
    budget_seconds: float | None = None
    wbsm: bool = False
    max_bytes: int | None = None
    """The most that is recorded of a command's inputs."""
    counts_calls: bool = True
    """The calls that are seen are all that the program makes, so they must repay the loading of a wrapper."""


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
        self._jobs: dict[LaunchKey, TuneJob] = {}
        """The first job of each launch."""
        self._has_run: set[LaunchKey] = set()
        self._learnt_now = RuleBook()

    def plan(self) -> Plan:
        if self.options.retune:
            return Plan({}, self.selection, records=True, is_timing=True)
        # A new shape is to be tuned, so no rule takes it, and a row that has lost its wrapper is tuned again.
        outdated = set(filter(self.analyst.needs_new_verdict, self.store.evidence))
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
        if row and not self.options.retune:
            return super().look_up(workload)
        if not self.options.retune and (lasting := self.analyst.lasting_outcome(launch)):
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
            return super().look_up(workload)
        return admitted if isinstance(admitted, Outcome) else Outcome.until_tried(launch)

    def order(self, workloads: list[Workload]) -> list[Workload]:
        return costliest_first(workloads, self.budget, self.executor)

    def deserves_more(self, workload: Workload) -> bool:
        return workload.has_news or self._was_underrated(workload)

    def run_trials(self, workload: Workload) -> Outcome:
        if not self.budget.allows_a_job:
            return Outcome.skipped(workload.launch, Reason(Code.OVER_BUDGET))
        inputs = workload.fetch_inputs()
        if workload.has_run and not workload.launch.has_given_id:
            self._has_run.add(workload.launch.key)
        with self.budget.spending(is_job=True):
            return self.executor.run(self.job_for(workload), inputs)

    def job_for(self, workload: Workload) -> TuneJob:
        key, inputs = workload.launch.key, workload.inputs
        if key not in self._jobs:
            self._jobs[key] = self._first_job(workload)
            return self._jobs[key]
        assert isinstance(inputs, RecordedInputs)
        is_fresh = self._was_underrated(workload) and not inputs.other_calls
        return replace(
            self._jobs[key], earlier=None if is_fresh else self.outcomes[key], other_calls=inputs.other_calls,
            calls=inputs.other_calls + sum(snapshot.calls for snapshot in inputs.snapshots),
            least_ns=0 if is_fresh else self.timing.least_ns(key, workload.calls), seconds=self.budget.seconds_left,
            avoid=fatal_configurations(self.store.evidence.get(key.id), workload.launch),
        )  # fmt: skip

    def _was_underrated(self, workload: Workload) -> bool:
        """Its search was short, and its calls have since added up to a time that matters."""
        outcome = self.outcomes[workload.launch.key]
        least_ns = self.timing.least_ns(workload.launch.key, workload.calls)
        return bool(
            outcome.was_brief and outcome.times and outcome.times.before_ns >= least_ns and workload.calls > _FEW_CALLS
        )

    def _first_job(self, workload: Workload) -> TuneJob:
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
            least_ns=self.timing.least_ns(launch.key, workload.calls) if self.options.counts_calls else 0,
            is_unpinned=is_unpinned,
            seconds=self.budget.seconds_left,
            avoid=fatal_configurations(self.store.evidence.get(launch.id), launch),
        )  # fmt: skip

    def accept(self, outcome: Outcome) -> None:
        """Saves a new row at once, so that an interrupted run keeps it."""
        launch, earlier = outcome.launch, self.outcomes.get(outcome.launch.key) or Outcome.until_tried(outcome.launch)
        outcome = replace(outcome, cost=Cost.total([earlier.cost, outcome.cost]))
        if outcome.row and outcome.rules != earlier.rules:
            self._saver.drop_rules(earlier.rules)
        if outcome.row is None and earlier.cost.trials and earlier.row is not None:
            outcome = replace(earlier, cost=outcome.cost)
        elif outcome.row is None and earlier.row is not None:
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
