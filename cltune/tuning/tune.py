"""The session of `cltune run`: apply the rows that are there, tune what is missing, and save as it goes."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cltune.errors import InputError
from cltune.formats.capture import RecordedInputs
from cltune.formats.store import Store
from cltune.model.configuration import Size
from cltune.model.launch import LaunchKey
from cltune.model.outcome import Outcome, Status, Times
from cltune.model.plan import Plan
from cltune.model.reason import Code, Reason
from cltune.model.rule_book import RuleBook
from cltune.model.selection import Selection
from cltune.model.specialisation import Values, common_values
from cltune.model.trial_result import Candidate, Finding, TrialResult
from cltune.search.levels import LEVELS
from cltune.search.sweep import SearchOptions
from cltune.trials.executor import Executor
from cltune.tuning.admission import incumbent, is_trusted, lasts, left_alone_before, may_wrap, tunes_itself
from cltune.tuning.budget import Budget, costliest_first
from cltune.tuning.entry import Entry, Phase, concluded, is_served_by, left_as_it_is, settled, tried, with_best_finding
from cltune.tuning.hints import Families
from cltune.tuning.learning import RuleRequest, rules_to_learn
from cltune.tuning.listener import Listener
from cltune.tuning.params_job import ParamsJob
from cltune.tuning.plan import compile_plan, compile_rules
from cltune.tuning.saving import Saver, fatal_configurations
from cltune.tuning.session import Session
from cltune.tuning.spaces import require_fit, why_unfit
from cltune.tuning.standing import Standing
from cltune.tuning.tune_job import TuneJob
from cltune.tuning.workload import CALLS_UNKNOWN, HELD_BYTES, Recording, Wish, Workload

# By choice: more is held than usual, since launches that are tried early may not be the costliest.
_HELD_BYTES_UNDER_BUDGET = 16 << 30
# By choice: a launch does not matter if all its calls take less than both of these.
_LEAST_NS, _LEAST_SHARE = 5e6, 0.005
# By choice: while its program still runs, a launch whose one call is this brief is taken not to matter.
_BRIEF_CALL_NS = 10_000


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
        held_bytes = HELD_BYTES if options.budget_seconds is None else _HELD_BYTES_UNDER_BUDGET
        self.recording = Recording(True, options.max_bytes, held_bytes)
        self._saver, self._families, self._learnt = Saver(store, listener), Families(store), RuleBook()
        self._by_shape: dict[tuple[str, str, Size, str], set[LaunchKey]] = defaultdict(set)
        self._self_tuning: set[tuple[str, str]] = set()
        self._total_ns = 0

    def plan(self) -> Plan:
        if self.options.retune:
            return Plan({}, self.selection, records=True, is_timing=True)
        # A new shape is to be tuned, so no rule takes it.
        plan = compile_plan(self.store, replace(self.selection, uses_rules=False), is_for_tuning=True)
        lasting = {known.id for known in self.store.evidence.values() if lasts(known, self.selection)}
        return replace(plan, records=True, is_timing=True, keep={*plan.keep, *(lasting - self.store.rows.keys())})

    def take_offer(self, workload: Workload, calls: int) -> Wish:
        launch = workload.launch
        if launch.key in self.entries or launch.id in self.store.rows or self.budget.allows_preparing:
            return super().take_offer(workload, calls)
        is_wanted = self.budget.seconds_left > 0 and not launch.why_fixed  # It is analysed when its turn comes.
        return self.wish_for(launch, calls) if is_wanted else Wish.NONE

    def process(self, workloads: Sequence[Workload]) -> None:
        """A budget must not all go to analysing cheap launches, so there each is analysed just before its trials."""
        self._total_ns = sum(workload.time.ns for workload in workloads if workload.time)
        if math.isinf(self.budget.seconds_left) or not self._total_ns or self.selection.spaces:
            super().process(workloads)
            return
        for workload in sorted(workloads, key=lambda each: -each.time.ns if each.time else 0):
            self.try_each(self.look_up_all([workload]))

    def look_up_all(self, workloads: Sequence[Workload]) -> list[Workload]:
        ready = super().look_up_all(workloads)
        for launch in (workload.launch for workload in workloads if not workload.launch.has_given_id):
            keys = self._by_shape[launch.program_digest, launch.kernel, launch.global_size, launch.device.kind]
            keys.add(launch.key)
            if tunes_itself(probes := [self.entries[key] for key in keys]):
                self._self_tuning.add((launch.program_digest, launch.kernel))
                for entry in probes:
                    if entry.phase == Phase.WAITING or entry.outcome.row not in (None, entry.launch.own_configuration):
                        self._save(left_as_it_is(entry, Reason(Code.SELF_TUNING)))
        self._require_spaces(ready, is_whole=any(each.calls != CALLS_UNKNOWN for each in workloads))
        return [workload for workload in ready if self.entries[workload.launch.key].phase == Phase.WAITING]

    def _require_spaces(self, ready: Sequence[Workload], is_whole: bool) -> None:
        """A space that does not fit is refused before any trial."""
        if is_whole and (problem := self.why_a_space_is_unmatched()):
            raise InputError(problem)
        for space in dict.fromkeys(filter(None, (self.entries[each.launch.key].space for each in ready))):
            entries = [each for each in self.entries.values() if each.space == space and each.verdict.names]
            require_fit(space, entries, is_exhaustive=math.isinf(LEVELS[self.options.level].points))

    def look_up(self, entry: Entry, workload: Workload) -> Entry:
        if entry.stored and entry.stored.standing == Standing.BORROWED:
            entry = replace(entry, stored=None)
        launch, stored, retune = entry.launch, entry.stored, self.options.retune or entry.has_new_space
        is_barred = bool(stored and stored.configuration.wrapper and not self.selection.uses_wrappers)
        if (is_trusted(entry) or is_barred) and not retune:
            return super().look_up(entry, workload)
        known = None if stored or retune else self.store.evidence.get(launch.id)
        if before := left_alone_before(entry, known, self.selection):
            return before
        if not is_trusted(entry) and self.budget.seconds_left <= 0:
            return settled(entry, Outcome.skipped(launch, Reason(Code.OVER_BUDGET)))
        self.executor.start()
        with self.budget.spending():
            entry = self.admitted(entry, workload)
        if entry.phase == Phase.WAITING and math.prod(launch.global_size) == 1:
            return left_as_it_is(entry, Reason(Code.ONE_ITEM))
        if is_trusted(entry) and not is_barred and (kept := super().look_up(entry, workload).outcome).row:
            # It is retuned, and keeps its row unless the trials find a better one.
            reason = None if entry.phase == Phase.WAITING else Reason(Code.NOT_RETUNED, entry.outcome.reason)
            return replace(entry, outcome=replace(kept, reason=reason))
        return entry

    def with_new_values(self, entry: Entry, workload: Workload) -> Entry:
        row = entry.outcome.row or (entry.stored and entry.stored.configuration)
        if entry.constants is None or self.store.book.specialisation(row).holds_for(entry.constants):
            return entry
        if entry.has_params and not entry.space:  # Only its author's file could give it another row.
            return entry
        if not entry.trial:
            return self.look_up(replace(entry, stored=None), workload)
        entry = with_best_finding(entry, entry.constants, None)
        return replace(entry, phase=Phase.WAITING, stored=None, has_outgrown_trial=True)

    def order(self, workloads: list[Workload]) -> list[Workload]:
        return costliest_first(workloads, self.budget, self.executor)

    def run_trials(self, workload: Workload) -> None:
        entry = self.entries[workload.launch.key]
        served = (each.outcome for each in self.siblings(entry.launch) if is_served_by(entry, each))
        if outcome := next(served, None):
            self.put(settled(entry, Outcome(entry.launch, Status.LOADED, row=outcome.row, fallbacks=outcome.fallbacks)))
        elif entry.space and (problem := why_unfit(entry.space, entry)):
            self.accept(TrialResult(entry.launch, reason=Reason(Code.UNFIT_SPACE, problem)))
        elif not self.budget.allows_a_job:
            self.accept(TrialResult(entry.launch, reason=Reason(Code.OVER_BUDGET)))
        else:
            inputs = workload.fetch_inputs()
            with self.budget.spending(is_job=True):
                result = self.executor.run(self.job_for(workload), inputs)
            self.accept(result)

    def job_for(self, workload: Workload) -> TuneJob:
        launch, entry, book = workload.launch, self.entries[workload.launch.key], self.store.book
        hints, effort = self._families.hints(launch.id), LEVELS[self.options.level]
        stored, verdict = incumbent(entry, self.selection), entry.verdict
        options = SearchOptions(
            effort.warm_started() if hints.are_close else effort,
            hints.sizes,
            stored,
            may_be_uneven=not verdict.why_pinned,
            may_split=not verdict.why_unsplittable and not entry.is_timed,
            wbsm=self.options.wbsm,
        )
        job = TuneJob(
            launch, verdict, options, may_wrap(entry, self.selection), self._rules_for(entry, options.may_split),
            calls=entry.calls or None, has_run=entry.has_run, least_ns=self._least_ns(entry),
            stored_wrapper=book.wrappers.get(stored.wrapper) if stored else None, is_unpinned=entry.is_unpinned,
            constants=self._constants(entry) or {},
            seconds=self.budget.seconds_left, avoid=fatal_configurations(self.store.evidence.get(launch.id), launch),
        )  # fmt: skip
        job = self._with_params(job, entry) if entry.has_params else job
        if entry.has_outgrown_trial:
            return job
        if entry.trial and entry.outcome.row and isinstance(inputs := workload.inputs, RecordedInputs):
            calls = inputs.other_calls + sum(snapshot.calls for snapshot in inputs.snapshots)
            return replace(job, earlier=entry.trial, calls=calls, other_calls=inputs.other_calls)
        is_searched = entry.has_new_space or (self.options.retune and (entry.space or not entry.has_params))
        if stored and entry.stored and entry.stored.standing != Standing.OUTDATED and not is_searched:
            rows = (stored, *(entry.stored.fallbacks or [launch.own_configuration])) if stored.wrapper else ()
            wrappers = {row.wrapper: book.wrappers[row.wrapper] for row in rows if row.wrapper}
            findings = tuple(Finding(row, Times(0, 0)) for row in rows)
            # It only needs verifying.
            earlier = TrialResult(launch, stored, wrappers=wrappers, findings=findings, space=entry.stored.space)
            return replace(job, earlier=earlier)
        return job

    def _with_params(self, job: TuneJob, entry: Entry) -> ParamsJob:
        """The search goes on from the points that were tried before, unless it is to be made again."""
        space, known, tried = entry.space, self.store.evidence.get(entry.launch.id), tuple[Candidate, ...]()
        if (
            space
            and known
            and (known.space, known.program, known.driver)
            == (space.digest, job.launch.program_digest, job.launch.device.driver)
        ):
            is_resumed = entry.trial or not self.options.retune
            tried = tuple(each.candidate for each in known.candidates if each.params and is_resumed)
        stated = space or (entry.stored and entry.stored.point)
        job = replace(job, rules=RuleRequest(), has_params=True, output_tolerance=stated.tolerance if stated else None)
        return ParamsJob(**vars(job), space=space, known=tried)

    def _constants(self, entry: Entry) -> Values | None:
        """A value must be the same under each pattern of the launch, and at each of a kernel's many shapes."""
        others = (each.constants for each in (*self.siblings(entry.launch), *self.many_shapes(entry.launch)))
        return entry.constants and common_values(entry.constants, *others)

    def _rules_for(self, entry: Entry, may_split: bool) -> RuleRequest:
        launch = entry.launch
        if (
            not self.selection.uses_rules
            or entry.is_unpinned
            or (launch.program_digest, launch.kernel) in self._self_tuning
        ):
            return RuleRequest()
        known = self._learnt if self.options.retune else self.store.book
        return rules_to_learn(launch, launch.scope._replace(pattern=entry.pattern), entry.verdict, known, may_split)

    def accept(self, result: TrialResult) -> None:
        """Saves a new row at once, so that an interrupted run keeps it."""
        before = self.entries[result.launch.key]
        entry = tried(before, result)
        self._saver.replace_rules(before.trial, entry.trial or result)
        self._save(entry)
        self._learnt.rules |= result.rules
        self.rule_plan = compile_rules(self.store, self.selection) if result.rules else self.rule_plan
        if entry.outcome.row:
            self._families.add(result.launch.id)

    def finish(self) -> None:
        self.leave_rest_to_rules(lambda entry: entry.phase == Phase.WAITING and not entry.trial)
        calls = Counter[str]()
        for key, entry in self.entries.items():
            calls[key.id] += entry.calls
        for key, entry in self.entries.items():
            is_counted = self.options.counts_calls and entry.has_run and not entry.launch.has_given_id
            constants = self._constants(entry) if entry.trial else None
            self.put(final := concluded(entry, constants, calls[key.id] if is_counted else None))
            for other in self.siblings(entry.launch) if final.outcome.row != entry.outcome.row else ():
                if is_served_by(other, final):
                    self.put(
                        settled(other, replace(other.outcome, row=final.outcome.row, fallbacks=final.outcome.fallbacks))
                    )
        self._saver.save_all(self.entries.values())

    def _save(self, entry: Entry) -> None:
        self.put(entry)
        self._saver.save(entry)

    def _least_ns(self, entry: Entry) -> float:
        """The time of one call, below which this launch does not matter. One with no time in a program always does."""
        if not self.options.counts_calls or (entry.calls and not entry.time):
            return 0
        return min(_LEAST_NS, _LEAST_SHARE * self._total_ns) / entry.calls if entry.calls else _BRIEF_CALL_NS
