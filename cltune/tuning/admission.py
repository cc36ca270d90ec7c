"""Whether a launch may have trials at all."""

import math

from cltune.analysis.kernels import ANALYSER
from cltune.formats.evidence import Evidence
from cltune.formats.store import Store
from cltune.model.launch import Launch
from cltune.model.outcome import Outcome, Status
from cltune.model.reason import Code, Reason
from cltune.model.selection import Selection
from cltune.model.verdict import Verdict
from cltune.trials.executor import Executor
from cltune.tuning.workload import Workload

# By choice: a smaller launch is not worth copying its inputs to find out whether a wrapper would help.
FEWEST_ITEMS = 1024


class Analyst:
    """Gives each kernel's verdict, from the executor or from the evidence of an earlier run."""

    def __init__(self, store: Store, selection: Selection, executor: Executor) -> None:
        self._store, self._selection, self._executor = store, selection, executor
        self._verdicts: dict[tuple[str, str, str], Verdict] = {}

    def verdict(self, workload: Workload) -> Verdict:
        launch = workload.launch
        key = launch.program_digest, launch.kernel, launch.device.kind
        if launch.source is None:
            return self._verdict_from_evidence(launch)
        if key not in self._verdicts:
            self._verdicts[key] = self._executor.analyse(launch, workload.case)
        return self._verdicts[key]

    def admit(self, workload: Workload) -> Verdict | Outcome:
        """The verdict if it allows trials, and otherwise the outcome that says why not."""
        launch, verdict = workload.launch, self.verdict(workload)
        if launch.source is None and isinstance(workload.inputs, Reason) and workload.inputs.code == Code.UNWRITABLE:
            return Outcome.skipped(launch, workload.inputs)  # It may well have a source, for which there was no room.
        if self._selection.why_pinned(launch.kernel, verdict):
            if self.may_wrap(launch, verdict) and launch.own_local and math.prod(launch.global_size) >= FEWEST_ITEMS:
                return verdict
            # A later run may be shown the source, or be allowed wrappers, so those are not lasting reasons.
            is_lasting = launch.source is not None and (self._selection.uses_wrappers or not verdict.is_wrappable)
            return Outcome(launch, Status.PINNED, verdict.why_pinned, is_lasting=is_lasting)
        if verdict.why_skipped:
            return Outcome(launch, Status.SKIPPED, verdict.why_skipped, is_lasting=True)
        return verdict

    def may_wrap(self, launch: Launch, verdict: Verdict) -> bool:
        return self._selection.uses_wrappers and verdict.is_wrappable and launch.source is not None

    def lasting_outcome(self, launch: Launch) -> Outcome | None:
        """Why an earlier run left this launch alone, if that still holds."""
        known = self._store.evidence.get(launch.id)
        if (
            known
            and self._lasts(known)
            and (known.program, known.driver) == (launch.program_digest, launch.device.driver)
        ):
            return Outcome(launch, Status(known.status), known.why, is_lasting=True)
        return None

    def lasting_ids(self) -> set[str]:
        """The launches whose inputs need not be recorded again."""
        return {known.id for known in self._store.evidence.values() if self._lasts(known)} - self._store.rows.keys()

    def is_stale(self, launch: Launch) -> bool:
        """Its row was tuned before the kernel was edited. Only a given id outlives such an edit."""
        known = self._store.evidence.get(launch.id)
        return bool(launch.has_given_id and known and known.row and known.program != launch.program_digest)

    def is_provisional(self, launch_id: str) -> bool:
        """Its row is from a run that ended before all of its snapshots were tried."""
        known = self._store.evidence.get(launch_id)
        return bool(known and known.reason_code == Code.PROVISIONAL)

    def needs_new_verdict(self, launch_id: str) -> bool:
        """Its row changes the launch on the word of an earlier analyser."""
        known = self._store.evidence.get(launch_id)
        is_changed = (
            known and Status(known.status) != Status.KEPT and known.row == self._store.row(launch_id) is not None
        )
        return bool(known and is_changed and known.analyser != ANALYSER and not known.unpinned)

    def _lasts(self, known: Evidence) -> bool:
        return known.lasting and known.analyser == ANALYSER and not self._selection.unpins(known.kernel)

    def _verdict_from_evidence(self, launch: Launch) -> Verdict:
        """For a program that was built from its own binary cache, whose source an earlier run has seen."""
        no_source, wanted = Reason(Code.NO_SOURCE), (launch.program_digest, launch.kernel, ANALYSER)
        kinds = f"_{launch.device.kind}", f"_{launch.device.former_name(launch.device.kind)}"
        for known in self._store.evidence.values():
            if (known.program, known.kernel, known.analyser) != wanted or known.unpinned:
                continue
            # Only a bare size other than the program's own shows that a kernel is free, and only on that device.
            is_free = known.row and not known.wrapper and (known.local != known.own_local or known.own_local is None)
            if is_free and known.id.endswith(kinds):
                return Verdict(reads_range=None if known.split else Reason(Code.NOT_UNDERSTOOD, "has no source"))
            if Status(known.status) == Status.PINNED and known.why:
                return Verdict.pinned(known.why)
        return Verdict.pinned(no_source)
