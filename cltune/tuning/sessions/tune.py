"""The session of `cltune run`: apply the rows that are there, tune what is missing, and save as it goes."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from cltune.errors import InputError
from cltune.formats.store import Store
from cltune.model.arguments import Values, common_values
from cltune.model.configuration import Size
from cltune.model.ending import Ending, UntunableError
from cltune.model.launch import Launch, LaunchKey
from cltune.model.outcome import Outcome
from cltune.model.plan import Plan
from cltune.model.reason import Code, Reason
from cltune.model.rule import Rule
from cltune.model.selection import Selection
from cltune.model.trial_result import TrialResult
from cltune.search.levels import LEVELS
from cltune.search.sweep import SearchOptions
from cltune.trials.executor import Executor
from cltune.tuning.gate.repaid import Repaid, Use, repaid
from cltune.tuning.jobs.learning import RuleRequest, rules_to_learn
from cltune.tuning.jobs.tune_job import TuneJob
from cltune.tuning.listener import Listener
from cltune.tuning.plan import compile_plan, compile_rules
from cltune.tuning.sessions.admission import is_trusted, left_alone_before, left_alone_ids, tunes_itself
from cltune.tuning.sessions.budget import Budget, costliest_first
from cltune.tuning.sessions.entry import Entry, Phase, concluded, left_as_it_is, settled, tried, with_choice
from cltune.tuning.sessions.hints import Families
from cltune.tuning.sessions.job_making import JobTerms, job_for, may_split
from cltune.tuning.sessions.saving import Saver
from cltune.tuning.sessions.session import Session
from cltune.tuning.sessions.spaces import require_fit, why_unfit
from cltune.tuning.standing import Standing
from cltune.tuning.workload import CALLS_UNKNOWN, HELD_BYTES, Recording, Wish, Workload

# By choice: a launch does not matter if all its calls take less than both of these.
_LEAST_NS, _LEAST_SHARE = 5e6, 0.01
# By choice: while its program still runs, a launch whose one call is this brief is taken not to matter.
_BRIEF_CALL_NS = 10_000
_OVER_BUDGET = UntunableError(Reason(Code.OVER_BUDGET), Ending.OUT_OF_TIME)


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
    makes_trials = True

    def __init__(
        self, store: Store, selection: Selection, executor: Executor, listener: Listener, options: TuneOptions
    ) -> None:
        super().__init__(store, selection, executor, listener)
        self.options, self.budget = options, Budget(options.budget_seconds)
        self.recording = Recording(True, options.max_bytes, HELD_BYTES)
        self._saver, self._families = Saver(store, listener), Families(store)
        self._learnt: dict[str, Rule] = {}
        self._sharing_compiles: dict[Hashable, dict[LaunchKey, None]] = defaultdict(dict)
        self._by_shape: dict[tuple[str, str, Size, str], set[LaunchKey]] = defaultdict(set)
        self._self_tuning: set[tuple[str, str]] = set()
        self._total_ns = 0

    def plan(self) -> Plan:
        if self.options.retune:
            return Plan({}, self.selection, records=True, is_timing=True)
        # A new shape is to be tuned, so no rule takes it.
        plan = compile_plan(self.store, replace(self.selection, uses_rules=False), is_for_tuning=True)
        keep = {*plan.keep, *left_alone_ids(self.store, self.selection)}
        return replace(plan, records=True, is_timing=True, keep=keep)

    def take_offer(self, workload: Workload, calls: int) -> Wish:
        launch = workload.launch
        if self.told_apart(launch).key in self.entries or launch.id in self.store.rows or self.budget.allows_preparing:
            return super().take_offer(workload, calls)
        is_wanted = self.budget.seconds_left > 0 and not launch.why_fixed  # It is analysed when its turn comes.
        return self.wish_for(launch, calls) if is_wanted else Wish.NONE

    def process(self, workloads: Sequence[Workload]) -> None:
        self._total_ns = sum(workload.time.ns for workload in workloads if workload.time)
        self.tune_all(workloads)

    def tune_all(self, workloads: Sequence[Workload]) -> None:
        self.try_each(costliest_first(self.look_up_all(workloads)))

    def look_up_all(self, workloads: Sequence[Workload]) -> list[Workload]:
        ready = super().look_up_all(workloads)
        for launch in (self.told_apart(each.launch) for each in workloads if not each.launch.has_given_id):
            if launch.key not in self.entries:  # None of its snapshots was like its first call.
                continue
            keys = self._by_shape[launch.program_digest, launch.kernel, launch.global_size, launch.device.kind]
            keys.add(launch.key)
            if tunes_itself(probes := [self.entries[key] for key in keys]):
                self._self_tuning.add((launch.program_digest, launch.kernel))
                for entry in probes:
                    if entry.phase == Phase.WAITING or entry.outcome.row not in (None, entry.launch.own_configuration):
                        self._save(left_as_it_is(entry, Reason(Code.SELF_TUNING)))
        self._require_spaces(ready, is_whole=any(each.calls != CALLS_UNKNOWN for each in workloads))
        return [workload for workload in ready if self.entries[workload.launch.key].phase == Phase.WAITING]

    def keys_affected_by(self, launch: Launch) -> list[LaunchKey]:
        is_self_tuning = (launch.program_digest, launch.kernel) in self._self_tuning
        return list(self.entries) if is_self_tuning else [launch.key]

    def put(self, entry: Entry) -> None:
        super().put(entry)
        self._sharing_compiles[_compile_key(entry.launch)][entry.launch.key] = None

    def _require_spaces(self, ready: Sequence[Workload], is_whole: bool) -> None:
        """A space that was given, and does not fit, is refused before any trial."""
        if is_whole and (problem := self.why_a_space_is_unmatched()):
            raise InputError(problem)
        waiting = (self.entries[each.launch.key] for each in ready)
        for space in dict.fromkeys(each.space for each in waiting if each.space and not each.is_space_remembered):
            entries = [each for each in self.entries.values() if each.space == space and each.verdict.names]
            require_fit(space, entries, is_exhaustive=math.isinf(LEVELS[self.options.level].points))

    def look_up(self, entry: Entry, workload: Workload) -> Entry:
        if entry.stored and entry.stored.standing == Standing.BORROWED:  # It only gives the search a start.
            entry = replace(entry, stored=None, has_stored_point=False)
        launch, stored, retune = entry.launch, entry.stored, self.options.retune or entry.has_new_space
        is_barred = bool(stored and stored.configuration.wrapper and not self.selection.uses_wrappers)
        if (is_trusted(entry) or is_barred) and not retune:
            return super().look_up(entry, workload)
        known = None if stored or retune else self.store.evidence.get(launch.id)
        if before := left_alone_before(entry, known, self.selection):
            return before
        if not is_trusted(entry) and self.budget.seconds_left <= 0:
            return settled(entry, Outcome.of_error(launch, _OVER_BUDGET))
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
        entry = replace(entry, stored=None, is_time_its_own=False)
        if not entry.trial:
            return self.look_up(entry, workload)
        entry = with_choice(entry, Repaid(entry.accepted, None)) if entry.accepted else entry
        return replace(entry, phase=Phase.WAITING, has_outgrown_trial=True)

    def run_trials(self, workload: Workload) -> None:
        if job := self.job_for(workload):
            inputs = workload.fetch_inputs()
            with self.budget.spending(is_job=True):
                result = self.executor.run(job, inputs)
            self.accept(result)

    def job_for(self, workload: Workload) -> TuneJob | None:
        """None if the launch can have no job, and then it has been settled."""
        entry = self.entries[workload.launch.key]
        if entry.space and (problem := why_unfit(entry.space, entry)):
            self.accept(TrialResult.of_error(entry.launch, UntunableError(Reason(Code.UNFIT_SPACE, problem))))
            return None
        if not self.budget.allows_a_job:
            self.accept(TrialResult.of_error(entry.launch, _OVER_BUDGET))
            return None
        return self.new_job(entry, workload)

    def new_job(self, entry: Entry, workload: Workload) -> TuneJob:
        hints, effort = self._families.hints(entry.launch.id), LEVELS[self.options.level]
        terms = JobTerms(
            self.selection,
            SearchOptions(effort.warm_started() if hints.are_close else effort, hints.sizes, wbsm=self.options.wbsm),
            retune=self.options.retune,
            rules=self._rules_for(entry),
            constants=self._constants(entry) or {},
            least_ns=self._least_ns(entry),
            seconds=self.budget.seconds_left,
        )
        return job_for(entry, workload, self.store, terms)

    def _constants(self, entry: Entry) -> Values | None:
        """A value must be the same under each pattern of the launch, and at each of a kernel's many shapes."""
        others = (each.constants for each in (*self.siblings(entry.launch), *self.many_shapes(entry.launch)))
        return entry.constants and common_values(entry.constants, *others)

    def _rules_for(self, entry: Entry) -> RuleRequest:
        """A kernel that was unpinned gets none, since nothing but its trials shows that it works at any size."""
        launch = entry.launch
        is_self_tuning = (launch.program_digest, launch.kernel) in self._self_tuning
        if not self.selection.uses_rules or entry.is_unpinned or entry.has_params or is_self_tuning:
            return RuleRequest()
        known = dict(self._learnt if self.options.retune else self.store.book.rules)
        for family in entry.trial.rules if entry.trial else ():  # If its row is searched again, they are learnt again.
            known.pop(family, None)
        request = rules_to_learn(launch, entry.verdict, known, may_split(entry))
        if self._counted_calls(entry) is None:
            return request
        calls = sum(each.calls for each in self.shapes_of(launch))
        return replace(request, calls_per_load=max(1, calls / entry.contexts))

    def accept(self, result: TrialResult) -> None:
        """Saves a new row at once, so that an interrupted run keeps it."""
        before = self.entries[result.launch.key]
        self.put(entry := tried(before, result))
        self._remember_space(entry)
        self._saver.replace_rules(before.trial if before.accepted else None, entry.trial or result)
        self._choose_repaid(self._sharing_compiles[_compile_key(entry.launch)])
        self._saver.save(self.entries[result.launch.key])
        self._learnt |= result.rules
        self.rule_plan = compile_rules(self.store, self.selection) if result.rules else self.rule_plan
        if entry.outcome.row:
            self._families.add(result.launch.id)

    def finish(self) -> None:
        self.leave_rest_to_rules(lambda entry: entry.phase == Phase.WAITING and not entry.trial)
        for entry in [each for each in self.entries.values() if each.trial]:
            self.put(replace(entry, constants=self._constants(entry)))
        for keys in list(self._sharing_compiles.values()):
            self._choose_repaid(keys)
        for entry in self.entries.values():
            self.put(concluded(entry))
            self._remember_space(entry)
        self._saver.save_all(self.entries.values())

    def _remember_space(self, entry: Entry) -> None:
        """A suite states its own, and so does not need the table to."""
        if entry.space and entry.space == self.selection.space_for(entry.launch.kernel):
            self.store.book.spaces[entry.launch.kernel] = entry.space

    def _choose_repaid(self, keys: Iterable[LaunchKey]) -> None:
        """Asks the gate's last question, of the launches that share a driver's compiles."""
        entries = [self.entries[key] for key in keys]
        choosers = [each for each in entries if each.accepted and each.phase != Phase.SETTLED]
        if not choosers:
            return
        own, choosing = choosers[0].launch.own_configuration, {each.launch.key for each in choosers}
        others = {each.outcome.row or own for each in entries if each.launch.key not in choosing}
        uses = [
            Use(each.accepted, each.launch.global_size, self._counted_calls(each), each.contexts) for each in choosers
        ]
        for entry, choice in zip(choosers, repaid(uses, others, own), strict=True):
            self.put(with_choice(entry, choice))

    def _counted_calls(self, entry: Entry) -> int | None:
        """Gives the calls that must repay a row, or None if the program may make any number."""
        best = entry.accepted[0].configuration if entry.accepted else None
        was_repaid_before = entry.stored and entry.stored.is_current and entry.stored.configuration == best
        is_whole_run = self.options.counts_calls and entry.has_run and not entry.launch.has_given_id
        if was_repaid_before or not (is_whole_run or entry.contexts > 1):
            return None
        return entry.calls or None

    def _save(self, entry: Entry) -> None:
        self.put(entry)
        self._saver.save(entry)

    def _least_ns(self, entry: Entry) -> float:
        """The time of one call, below which this launch does not matter. One with no time in a program always does."""
        if not self.options.counts_calls or (entry.calls and not entry.time):
            return 0
        return min(_LEAST_NS, _LEAST_SHARE * self._total_ns) / entry.calls if entry.calls else _BRIEF_CALL_NS


def _compile_key(launch: Launch) -> Hashable:
    """Equal for launches that a driver compiles once. Given no local size, it chooses one for each shape."""
    return (
        launch.program_digest,
        launch.kernel,
        launch.device,
        launch.own_local,
        None if launch.own_local else launch.global_size,
    )
