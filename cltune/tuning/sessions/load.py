"""The sessions of `cltune load` and `cltune profile`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from cltune.errors import InputError
from cltune.formats.evidence import read_evidence
from cltune.model.ending import UntunableError
from cltune.model.ids import spelled_size
from cltune.model.outcome import Outcome, Status
from cltune.model.plan import Plan
from cltune.model.program_time import LaunchTime
from cltune.model.reason import Code, Reason
from cltune.tuning.prebuild import prebuild, wrappers_of
from cltune.tuning.sessions.admission import is_pinned
from cltune.tuning.sessions.entry import Entry, Phase, settled
from cltune.tuning.sessions.session import Session
from cltune.tuning.standing import is_typed
from cltune.tuning.workload import Wish, Workload


class LoadSession(Session):
    def plan(self) -> Plan:
        """An operator's row, and one that was typed, apply only once the layer has shown cltune the kernel."""
        store = self.store
        typed = (is_typed(store, launch_id) for launch_id in store.rows)
        return replace(super().plan(), records=any(typed) or not all(map(spelled_size, store.rows)))

    def process(self, workloads: Sequence[Workload]) -> None:
        super().process(workloads)
        for workload in workloads:
            if workload.has_inputs and not workload.has_run and self.selection.wants(workload.launch.kernel):
                for part in self.parts_of(workload):
                    self.run_described(part)

    def run_described(self, workload: Workload) -> None:
        """A recorded launch ran when it was recorded, so it runs again only to try its steps."""
        entry, steps = self.entries[workload.launch.key], self.steps_for(workload.launch)
        if not (workload.case or steps):
            return
        prebuild(wrappers_of(steps, self.store.book), self.executor)
        try:
            ran = self.executor.run_once(workload.launch, workload.fetch_inputs(), steps)
        except UntunableError as error:
            self.put(settled(entry, Outcome.of_error(workload.launch, error)))
            return
        self.put(settled(entry, replace(entry.outcome, launch=ran.launch)))
        fallback = ran.fallback and ran.fallback._replace(calls=ran.fallback.calls if workload.case else entry.calls)
        told = Workload(workload.launch, has_run=False, by_rule=ran.by_rule, refusal=ran.refusal, fallback=fallback)
        self.note_part(told)

    def finish(self) -> None:
        """The evidence is read only now, so that the program starts at once."""
        try:
            self.store.evidence = read_evidence(self.store.path) if self.store.path else {}
        except InputError as error:  # The table is applied without it.
            self.listener.warn(str(error))


class ProfileSession(LoadSession):
    """A launch that could be tuned, and that has no row, is `missing`."""

    def plan(self) -> Plan:
        return replace(super().plan(), records=True, is_timing=True)

    def look_up(self, entry: Entry, workload: Workload) -> Entry:
        entry = super().look_up(entry, workload)
        if entry.outcome.status != Status.MISSING or self.rule_plan.rule_steps_for(entry.launch):
            return entry
        admitted = self.admitted(entry, workload)
        if admitted.phase != Phase.WAITING:
            return admitted
        if entry.stored or admitted.has_params or not is_pinned(admitted):
            return entry
        return settled(entry, Outcome.missing(entry.launch, Reason(Code.NEEDS_WRAPPER, admitted.verdict.why_pinned)))

    def take_offer(self, workload: Workload, calls: int) -> Wish:
        """Only a row needs an answer while the program waits, and the analysis would count as its time."""
        return super().take_offer(workload, calls) if workload.launch.id in self.store.rows else Wish.NONE

    def run_described(self, workload: Workload) -> None:
        """No program runs a suite, so one timed run stands for each of its calls."""
        super().run_described(workload)
        with suppress(UntunableError):
            if workload.time is None:
                ns = self.executor.estimate(workload.launch, workload.fetch_inputs())
                self.put(replace(self.entries[workload.launch.key], time=LaunchTime(ns * workload.calls)))
