"""One command's dealings with one table. This class applies the rows that are there, and tunes nothing.

A target yields workloads, and `process` takes each through the same two steps:

1. `look_up` makes its entry, from the table and from the analysis of its source.
2. `run_trials` tries it, if the first step left it waiting, and `accept` takes the result.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from cltune.formats.evidence import Evidence
from cltune.formats.result import Result, joined, result_of
from cltune.formats.store import Store
from cltune.formats.table import MAX_ID_LENGTH
from cltune.log import log
from cltune.model.arguments import Conditions
from cltune.model.configuration import Configuration, Size
from cltune.model.device import DeviceInfo
from cltune.model.ending import Ending, UntunableError
from cltune.model.ids import device_kind_of
from cltune.model.launch import Launch, LaunchKey
from cltune.model.outcome import Outcome, Status
from cltune.model.plan import Plan, Steps
from cltune.model.reason import Code, Reason, StoredReason
from cltune.model.rule import family_of
from cltune.model.selection import Selection
from cltune.model.trial_result import TrialResult
from cltune.model.verdict import Verdict
from cltune.trials.executor import Executor
from cltune.tuning.listener import Listener
from cltune.tuning.plan import compile_plan, compile_rules
from cltune.tuning.sessions.admission import admitted, analysed, loaded, unpinned_again
from cltune.tuning.sessions.calls import told_apart
from cltune.tuning.sessions.entry import (
    Entry,
    Phase,
    given_by_rule,
    refused,
    seen,
    settled,
    with_evidence,
    with_fallback,
    without_inputs,
)
from cltune.tuning.sessions.shapes import FEW, SnapshotQuota, deserves_trials, kernel_of
from cltune.tuning.sessions.spaces import params_to_try, why_unmatched, why_unusable
from cltune.tuning.standing import Standing, find_row, is_known_as_pinned, steps_of, stored_strides
from cltune.tuning.workload import Recording, Wish, Workload

# By choice: views that overlap at ever new offsets would otherwise each be tuned.
_MOST_PATTERNS = 8


class Session:
    recording = Recording()
    makes_trials = False

    def __init__(self, store: Store, selection: Selection, executor: Executor, listener: Listener) -> None:
        self.store, self.selection, self.executor, self.listener = store, selection, executor, listener
        self.entries: dict[LaunchKey, Entry] = {}
        self.rule_plan = compile_rules(store, selection)
        self.clock_scales: dict[DeviceInfo, float] = {}
        self._by_launch: dict[LaunchKey, dict[LaunchKey, None]] = defaultdict(dict)
        self._asked_for: set[LaunchKey] = set()
        self._strides: dict[LaunchKey, Conditions] = {}
        self._by_kernel: dict[Hashable, list[LaunchKey]] = defaultdict(list)
        self._quota = SnapshotQuota()
        self._verdicts: dict[tuple[str, str, DeviceInfo], Verdict] = {}
        self._with_roles: dict[tuple[str, str, DeviceInfo], Verdict] = {}
        self._warned: set[object] = set()

    def plan(self) -> Plan:
        """What the layer executes while the program runs."""
        return compile_plan(self.store, self.selection)

    def steps_for(self, launch: Launch) -> Steps:
        """What the hook executes for a launch that has just been processed."""
        entry = self.entries[launch.key]
        outcome, stored = entry.outcome, entry.stored
        if outcome.is_open_to_rules or outcome.is_via_rule:
            return self.rule_plan.rule_steps_for(launch)
        if not outcome.row:
            return ()
        if (
            stored
            and stored.row
            and stored.standing != Standing.TYPED
            and not entry.trial
            and outcome.status == Status.LOADED
        ):
            return steps_of(stored.row, self.store.book, self.selection)
        return self.store.book.steps_of((outcome.row, *outcome.fallbacks), launch.global_size, entry.scope)

    def steps_to_give(self, launch: Launch) -> Steps:
        """For a launch that the layer offered, since the plan could not say."""
        entry = self.entries.get(self.told_apart(launch).key)
        steps = self.steps_for(entry.launch) if entry and entry.phase == Phase.SETTLED else ()
        return tuple(step for step in steps if not step.is_of_rule and step.serves(launch))

    def told_apart(self, launch: Launch) -> Launch:
        """Gives a launch that has been looked up as its entry has it."""
        return launch.told_apart_by(self._strides.get(launch.key, ()))

    def keys_affected_by(self, launch: Launch) -> list[LaunchKey]:
        """Those whose steps may have changed when this launch was processed."""
        return [launch.key]

    def take_offer(self, workload: Workload, calls: int) -> Wish:
        """For a launch of a running program, which has had so many calls."""
        self.look_up_all([workload])
        entry = self.entries[self.told_apart(workload.launch).key]
        return Wish.NONE if entry.phase == Phase.SETTLED else self.wish_for(entry.launch, calls)

    def wish_for(self, launch: Launch, calls: int) -> Wish:
        is_always_wanted = launch.id in self.store.rows or not self.selection.uses_rules
        return Wish.ALL if is_always_wanted else self._quota.wish(launch, calls)

    def process(self, workloads: Sequence[Workload]) -> None:
        self.try_each(self.look_up_all(workloads))

    def look_up_all(self, workloads: Sequence[Workload]) -> list[Workload]:
        """Gives those that await trials and can have them."""
        ready = {}
        for whole in workloads:
            for workload in self._note(whole):
                if workload.has_inputs:
                    ready[workload.launch.key] = workload
        return [workload for key, workload in ready.items() if self.entries[key].phase == Phase.WAITING]

    def _note(self, whole: Workload) -> list[Workload]:
        """Makes or updates an entry for each kind of call that it has, and gives their workloads."""
        # The times of a capture are those of another run, on a clock that cannot be checked here.
        if whole.time and whole.has_run:
            whole = replace(whole, time=whole.time.scaled(self._clock_scale(whole.launch.device)))
        first = None
        if whole.launch.key not in self._strides:
            stored = stored_strides(self.store, whole.launch) + self.rule_plan.strides_of(whole.launch)
            first = self._first_entry(replace(whole, launch=whole.launch.told_apart_by(stored)))
            self._strides[whole.launch.key] = first.verdict.roles.strides if first.phase == Phase.WAITING else stored
        parts = self.parts_of(whole)
        for workload in parts:
            self.note_part(workload, first if first and first.launch.key == workload.launch.key else None)
        return parts

    def parts_of(self, whole: Workload) -> list[Workload]:
        return told_apart(whole, self._strides[whole.launch.key])

    def note_part(self, workload: Workload, first: Entry | None = None) -> None:
        """`first` is its first entry, if that has been made already."""
        launch = workload.launch
        entry = self.entries.get(launch.key)
        if not entry:
            entry = first or self._first_entry(workload)
            self._by_kernel[launch.key if workload.case else kernel_of(launch)].append(launch.key)
        self.put(self.with_new_values(seen(entry, workload), workload))
        if workload.by_rule:
            self.rule_applied(launch, workload.by_rule)
        if workload.refusal:
            self.refused(launch, workload.refusal)

    def look_up(self, entry: Entry, workload: Workload) -> Entry:
        launch, stored = entry.launch, entry.stored
        if not stored:  # If a rule applies, the hook or the layer will say so.
            return settled(entry, Outcome.missing(launch, self._why_no_row(launch)))
        if stored.standing == Standing.TYPED and stored.configuration != launch.own_configuration:
            entry = self.analysed(entry, workload)
        entry = loaded(entry, self.selection)
        if stored.standing == Standing.OUTDATED and entry.outcome.status == Status.MISSING:
            self.warn_once(Standing.OUTDATED, f"{launch.id}: {entry.outcome.reason}")
        return entry

    def _why_no_row(self, launch: Launch) -> Reason:
        if launch.id in self.store.rows:
            return Reason(Code.OTHER_CALLS)
        return Reason(Code.RULE_STANDS_ASIDE if self.rule_plan.rule_steps_for(launch) else Code.NO_ROW)

    def with_new_values(self, entry: Entry, workload: Workload) -> Entry:
        """Its constants may no longer be those of its row. The row's guard sees to that, unless it is to be tuned."""
        return entry

    def analysed(self, entry: Entry, workload: Workload) -> Entry:
        launch = entry.launch
        key = launch.program_digest, launch.kernel, launch.device
        if launch.source and key not in self._verdicts:
            self._verdicts[key] = self.executor.analyse(launch, workload.case)
        return analysed(entry, self._verdicts.get(key) or Verdict.pinned(launch.why_no_source), self.selection)

    def admitted(self, entry: Entry, workload: Workload) -> Entry:
        launch = entry.launch
        inputs = workload.inputs
        if launch.source is None and isinstance(inputs, UntunableError) and inputs.ending == Ending.BROKEN:
            return settled(entry, Outcome.of_error(launch, inputs))  # There was no room for its source.
        entry = self._without_unfit_space(self.analysed(entry, workload))
        entry = admitted(unpinned_again(entry), self.selection)
        if entry.phase == Phase.WAITING and not entry.stored and len(self.siblings(launch)) >= _MOST_PATTERNS:
            reason = Reason(Code.TOO_MANY_PATTERNS, _MOST_PATTERNS)
            return settled(entry, Outcome(launch, Status.SKIPPED, reason, is_left_out=True))
        return self.with_roles(entry) if entry.phase == Phase.WAITING and self.makes_trials else entry

    def _without_unfit_space(self, entry: Entry) -> Entry:
        """Remembered parameters may be for an earlier form of the kernel, or for another kernel of its name."""
        if not (entry.space and entry.is_space_remembered and entry.launch.source):
            return entry
        if problem := why_unusable(entry.space, entry):
            text = f"{entry.launch.kernel}: the parameters that the table remembers do not fit: {problem}"
            self.warn_once(text, text)
            return replace(entry, space=None)
        return entry

    def with_roles(self, entry: Entry) -> Entry:
        key = entry.launch.program_digest, entry.launch.kernel, entry.launch.device
        if entry.launch.source and key not in self._with_roles:
            self._with_roles[key] = self.executor.with_roles(entry.launch, entry.verdict)
        return replace(entry, verdict=self._with_roles.get(key, entry.verdict))

    def try_each(self, workloads: Sequence[Workload]) -> None:
        last_of_launch = {each.launch.key.for_any_calls: each for each in workloads}
        for workload in workloads:
            self.show_progress(len(last_of_launch))
            with self.working_on(workload):
                if self.wants_trials(workload):
                    self.run_trials(workload)
            if last_of_launch[workload.launch.key.for_any_calls] is workload:
                del last_of_launch[workload.launch.key.for_any_calls]

    def show_progress(self, left: int) -> None:
        """Counts launches as the report does. Those that need no trials are done already."""
        self.listener.reached(max(0, len(self._asked_for) - left), len(self._asked_for))

    @contextmanager
    def working_on(self, workload: Workload, is_probe: bool = False) -> Iterator[None]:
        self.listener.started(workload.launch, is_probe)
        try:
            yield
        except UntunableError as error:  # Its inputs were not to be had this time, so it goes on waiting.
            self.put(without_inputs(self.entries[workload.launch.key], error))
        finally:
            self.listener.finished()

    def wants_trials(self, workload: Workload) -> bool:
        """While its program runs, a shape that is passed over may yet turn out to be costly."""
        entry = self.entries[workload.launch.key]
        if entry.phase == Phase.SETTLED:  # Its probe, or another launch of its kernel, has ruled it out.
            return False
        if deserves_trials(entry, self.many_shapes(entry.launch), self.has_had_effort):
            return True
        if callable(workload.inputs):  # The library asks only once.
            self.leave_to_rule(entry)
        return False

    def has_had_effort(self, entry: Entry) -> object:
        return entry.trial or entry.outcome.row or entry.outcome.is_lasting

    def shapes_of(self, launch: Launch) -> list[Entry]:
        """The entries that its kernel's rule would serve."""
        return [self.entries[key] for key in self._by_kernel.get(kernel_of(launch), ())]

    def many_shapes(self, launch: Launch) -> list[Entry]:
        """The entries of its kernel, if that has too many shapes for each to get a row."""
        keys = self._by_kernel.get(kernel_of(launch), ()) if self.selection.uses_rules else ()
        return [self.entries[key] for key in keys] if len(keys) > FEW else []

    def leave_to_rule(self, entry: Entry) -> None:
        has_rule = (rule := self.store.book.rules.get(family_of(entry.launch))) and rule.clauses
        reason = Reason(Code.LEFT_TO_RULE, "its rule serves the rest" if has_rule else "it has no rule for the rest")
        self.put(settled(entry, Outcome(entry.launch, Status.SKIPPED, reason, is_left_out=True, is_open_to_rules=True)))

    def leave_rest_to_rules(self, is_left: Callable[[Entry], object]) -> None:
        for keys in self._by_kernel.values():
            shapes = self.many_shapes(self.entries[keys[0]].launch)
            if any(each.outcome.row or each.trial or each.outcome.is_lasting for each in shapes):
                for entry in shapes:
                    if not entry.stored and is_left(entry):
                        self.leave_to_rule(entry)

    def run_trials(self, workload: Workload) -> None:
        """Only a session whose `look_up` leaves launches waiting has trials."""
        raise NotImplementedError

    def put(self, entry: Entry) -> None:
        before = self.entries.get(entry.launch.key)
        self.entries[key := entry.launch.key] = entry
        self._by_launch[key.for_any_calls][key] = None
        if before is None or (before.phase, before.outcome) != (entry.phase, entry.outcome):
            log.debug(
                "%s (%s): %s, %s: %s",
                entry.launch.id,
                entry.launch.pattern,
                entry.phase.name.lower(),
                entry.outcome.status,
                entry.outcome.reason,
            )
        if entry.was_refused and not (before and before.was_refused):  # One wrapper may serve many shapes.
            subject = (before and before.outcome.row and before.outcome.row.wrapper) or entry.launch.id
            self.warn_once(subject, f"{entry.launch.id}: {entry.outcome.reason}; the program's own launch is used")

    def siblings(self, launch: Launch) -> list[Entry]:
        """The entries of its calls with other patterns."""
        return [self.entries[key] for key in self._by_launch[launch.key.for_any_calls] if key != launch.key]

    def warn_once(self, subject: object, text: str) -> None:
        if subject not in self._warned:
            self._warned.add(subject)
            self.listener.warn(text)

    def rule_applied(self, launch: Launch, configuration: Configuration) -> None:
        self.put(given_by_rule(self.entries[launch.key], configuration))

    def refused(self, launch: Launch, cause: Reason) -> None:
        self.put(refused(self.entries[launch.key], cause))

    def reconsider(self) -> None:
        """The store has been given other rows and rules."""
        self.rule_plan = compile_rules(self.store, self.selection)
        for entry in list(self.entries.values()):
            stored = find_row(self.store, entry.launch)
            if entry.outcome.row != (stored and stored.configuration) or entry.outcome.is_open_to_rules:
                self.put(replace(self._first_entry(Workload(entry.launch)), calls=entry.calls))

    def finish(self) -> None:
        """The target has ended, in whatever way."""

    def result_of(self, entry: Entry) -> Result:
        launch, known = entry.launch, self.store.evidence.get(entry.launch.id)
        outcome = with_evidence(with_fallback(entry), known)
        if outcome.status == Status.MISSING and not entry.stored and launch.id not in self.store.rows:
            outcome = self._more_on_missing(outcome, known)
        hint = params_to_try(entry) or (known and not outcome.row and known.params_to_try) or None
        return result_of(
            outcome,
            entry.trial,
            entry.calls,
            self.store.book.specialisation(outcome.row),
            program_ns=entry.ns,
            problem=outcome.problem.value if outcome.problem and self.makes_trials else None,
            fallback_calls=entry.fallback.calls if entry.fallback else 0,
            params_to_try=hint,
        )

    def _more_on_missing(self, outcome: Outcome, known: Evidence | None) -> Outcome:
        """Adds what the store knows of why it has no row."""
        if not outcome.reason or self.rule_plan.rule_steps_for(outcome.launch):
            return outcome
        # A program may build one kernel in several ways, so another's row does not show that this one has changed.
        was_left_alone = known and not known.row and known.program == outcome.launch.program_digest
        if not was_left_alone and self._has_row_for_older_source(outcome.launch):
            changed = StoredReason(outcome.reason.code, "no row: its source changed, or its options did")
            return replace(outcome, reason=changed)
        if not known or known.row or outcome.problem:
            return outcome
        if was_left_alone and is_known_as_pinned(known, self.store):
            return Outcome(outcome.launch, Status.PINNED, known.why)
        return replace(outcome, reason=Reason(Code.NO_ROW_AS_BEFORE, known.status, known.why))

    def why_a_space_is_unmatched(self) -> str | None:
        return why_unmatched(self.selection.spaces, {key.kernel for key in self.entries})

    def _has_row_for_older_source(self, launch: Launch) -> bool:
        digests = self._tuned_sources.get((launch.kernel, launch.global_size, launch.device.kind), ())
        return bool(digests) and launch.program_digest not in digests

    @cached_property
    def _tuned_sources(self) -> dict[tuple[str, Size, str | None], set[str]]:
        digests = defaultdict(set)
        for launch_id, (row, *_) in self.store.book.rows.items():
            digests[row.kernel, row.global_size, device_kind_of(launch_id)].add(row.program_digest)
        return digests

    def results(self) -> list[Result]:
        launches = filter(None, self._by_launch.values())
        return [joined([self.result_of(self.entries[key]) for key in keys]) for keys in launches]

    @property
    def was_busy(self) -> bool:
        """One busy moment among many trials is no busy machine."""
        trials: list[TrialResult] = [entry.trial for entry in self.entries.values() if entry.trial]
        return bool(trials) and 3 * sum(trial.was_busy for trial in trials) >= len(trials)

    def unused_ids(self) -> list[str]:
        """What the store has for the devices seen, and no launch used."""
        endings = tuple({f"_{entry.launch.device.kind}" for entry in self.entries.values()})
        unused = {*self.store.rows, *self.store.evidence} - {key.id for key in self.entries}
        return sorted(launch_id for launch_id in unused if launch_id.endswith(endings))

    def devices_without_rows(self, table: str) -> list[str]:
        """A sentence for each."""
        stored = set(filter(None, map(device_kind_of, self.store.rows)))
        served = [each for each in self.entries.values() if each.stored or self.rule_plan.rule_steps_for(each.launch)]
        lacking = {each.launch.device.kind for each in self.entries.values()} - stored
        others = f", only for {', '.join(sorted(stored))}" if stored else ""
        lacking -= {each.launch.device.kind for each in served}
        return [f"{table} has no row for this device ({kind}){others}" for kind in sorted(lacking)]

    def _first_entry(self, workload: Workload) -> Entry:
        launch = workload.launch
        if not self.selection.wants(launch.kernel):
            return Entry(Outcome(launch, Status.SKIPPED, Reason(Code.FILTERED), is_left_out=True))
        self._asked_for.add(launch.key.for_any_calls)
        if launch.why_fixed:
            return Entry(Outcome.skipped(launch, launch.why_fixed))
        if len(launch.id) > MAX_ID_LENGTH:
            return Entry(Outcome.skipped(launch, Reason(Code.ID_TOO_LONG, MAX_ID_LENGTH)))
        given = self.selection.space_for(launch.kernel) or (workload.case.space if workload.case else None)
        space = given or self.store.book.spaces.get(launch.kernel)
        stored = find_row(self.store, launch)
        has_point = bool(stored and self.store.book.specialisation(stored.configuration).point)
        entry = Entry(Outcome.skipped(launch, Reason(Code.NOT_TRIED)), stored=stored, has_stored_point=has_point)
        if self.selection.uses_wrappers:
            entry = replace(entry, space=space, is_space_remembered=not given)
        try:
            return self.look_up(entry, workload)
        except UntunableError as error:
            return settled(entry, Outcome.of_error(launch, error))

    def _clock_scale(self, device: DeviceInfo) -> float:
        """Where events give no times, the layer has gone by the wall clock."""
        if device not in self.clock_scales:
            try:
                scale = self.executor.clock_scale(device)
            except UntunableError:  # It cannot be checked, and nearly every clock is true.
                scale = 1
            if scale != 1:
                how = (
                    f"disagree with the wall clock, and are multiplied by {scale:.3g}"
                    if scale
                    else "are missing or of no use, so times go by the wall clock"
                )
                self.listener.warn(f"the event times of {device.name} {how}")
            self.clock_scales[device] = scale or 1
        return self.clock_scales[device]
