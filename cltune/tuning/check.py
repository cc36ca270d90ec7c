"""The session of `cltune check`: is each row there, legal, harmless and fast?

A row that has passed its trials then alternates with the program's own configuration, for the rest of the real run.
"""

from dataclasses import replace

from cltune.formats.rules import why_row_is_unusable
from cltune.formats.store import Store
from cltune.model.launch import Launch
from cltune.model.outcome import Outcome, Status, Times
from cltune.model.plan import Plan, Steps
from cltune.model.reason import Code, Reason
from cltune.model.selection import Selection
from cltune.model.trial_result import TrialResult
from cltune.model.verdict import Verdict
from cltune.search.in_program import judge
from cltune.trials.executor import Executor
from cltune.tuning.admission import admitted, is_pinned, lasts, left_alone_before
from cltune.tuning.check_job import CheckJob
from cltune.tuning.entry import Entry, Phase, settled, tried
from cltune.tuning.listener import Listener
from cltune.tuning.prebuild import wrappers_of
from cltune.tuning.session import Session
from cltune.tuning.standing import Standing
from cltune.tuning.workload import HELD_BYTES, Recording, Workload

_PROBLEMS = {
    **dict.fromkeys((Code.ROW_IS_DUE, Code.ROW_IS_STALE, Code.ROW_OUTDATED), "missing"),
    **dict.fromkeys((Code.ROW_ILLEGAL, Code.ROW_OF_PINNED_KERNEL), "illegal"),
    **dict.fromkeys((Code.ROW_SLOWER, Code.ROW_SLOWER_IN_PROGRAM), "slower"),
    Code.ROW_CHANGES_OUTPUT: "output",
}


class CheckSession(Session):
    def __init__(
        self, store: Store, selection: Selection, executor: Executor, listener: Listener, tolerance: float | None,
        max_bytes: int | None,
    ) -> None:  # fmt: skip
        """`tolerance` is a fraction, and None leaves out timing."""
        super().__init__(store, selection, executor, listener)
        self._tolerance = tolerance
        self.recording = Recording(True, max_bytes, HELD_BYTES, tries_at_once=tolerance is not None)

    def plan(self) -> Plan:
        keep = {
            known.id for known in self.store.evidence.values() if lasts(known, self.selection)
        } - self.store.rows.keys()
        return Plan({}, self.selection, records=True, keep=keep, is_timing=True, alternates=self._tolerance is not None)

    def steps_for(self, launch: Launch) -> Steps:
        return ()

    def steps_to_give(self, launch: Launch) -> Steps:
        entry = self.entries[launch.key]
        rows = (
            [entry.outcome.row] if entry.outcome.row and self._tolerance is not None and _may_alternate(entry) else []
        )
        return self.store.book.steps_of(rows, launch.global_size, launch.scope)

    def steps_under_load(self, entry: Entry) -> Steps:
        """Of a row and its fallbacks, it is the first that serves all the calls so far."""
        launch, stored = entry.launch, entry.stored
        if not stored:
            return self.rule_plan.rule_steps_for(launch)
        rows, scope = (stored.configuration, *stored.fallbacks), launch.scope._replace(driver=stored.driver)
        steps = self.store.book.steps_of(rows, launch.global_size, scope)
        return tuple(step for step in steps if step.serves(launch) and step.specialisation.holds_for(entry.constants))[
            :1
        ]

    def has_had_effort(self, entry: Entry) -> object:
        """Rows do not count, so that a kernel's rule is checked too."""
        return entry.trial and not entry.stored

    def look_up(self, entry: Entry, workload: Workload) -> Entry:
        launch, stored, steps = entry.launch, entry.stored, self.steps_under_load(entry)
        row = stored and stored.configuration
        if row and (cause := why_row_is_unusable(row)) and self.selection.uses_wrappers:
            return settled(entry, Outcome(launch, Status.LOADED, Reason(Code.ROW_ILLEGAL, row.label(), cause), row))
        is_withheld = stored and stored.standing in (Standing.OUTDATED, Standing.STALE)
        if row and (
            is_withheld or row == launch.own_configuration or (row.wrapper and not self.selection.uses_wrappers)
        ):
            return super().look_up(entry, workload)
        if not steps and (before := left_alone_before(entry, self.store.evidence.get(launch.id), self.selection)):
            return before
        if steps and launch.source is None and not (stored and stored.standing == Standing.TYPED):
            # A binary cannot be analysed, but its source was when these steps were made, and they serve no other.
            return admitted(replace(entry, verdict=Verdict()), self.selection)
        entry = self.admitted(entry, workload)
        if not is_pinned(entry) or entry.has_params or entry.code == Code.UNWRITABLE:
            return entry
        if not steps:  # Only a build shows whether a group-indexed kernel can have a row, so it need not have one.
            return settled(entry, Outcome(launch, Status.PINNED, entry.verdict.why_pinned, is_lasting=True))
        is_wrapped = (each.configuration.wrapper or each.configuration == launch.own_configuration for each in steps)
        if entry.verdict.is_wrappable and all(is_wrapped):
            return replace(entry, outcome=Outcome.skipped(launch, Reason(Code.NOT_TRIED)), phase=Phase.WAITING)
        reason = Reason(Code.ROW_OF_PINNED_KERNEL, steps[0].configuration.label(), entry.verdict.why_pinned)
        return settled(entry, Outcome(launch, Status.PINNED, reason))

    def run_trials(self, workload: Workload) -> None:
        entry = self.entries[workload.launch.key]
        steps = self.steps_under_load(entry)
        point = steps[0].specialisation.point if steps else None
        job = CheckJob(
            workload.launch, entry.verdict, steps, wrappers_of(steps, self.store.book), entry.is_timed, self._tolerance,
            is_unpinned=entry.is_unpinned, has_params=bool(point),
            output_tolerance=point.tolerance if point else None,
        )  # fmt: skip
        self.put(checked(entry, self.executor.run(job, workload.fetch_inputs())))

    def refused(self, launch: Launch, cause: Reason) -> None:
        entry = self.entries[launch.key]
        if row := entry.outcome.row:
            reason = (
                Reason(Code.ROW_ILLEGAL, row.label(), cause) if cause.code == Code.REFUSED else entry.outcome.reason
            )
            self.put(settled(entry, replace(entry.outcome, reason=reason)))

    def finish(self) -> None:
        self.leave_rest_to_rules(
            lambda entry: entry.code == Code.ROW_IS_DUE or (not entry.trial and entry.phase == Phase.WAITING)
        )
        for entry in self.entries.values():
            self.put(judged(entry, self._tolerance or 0))

    def problem_of(self, entry: Entry) -> str | None:
        return entry.code and _PROBLEMS.get(entry.code)


def checked(entry: Entry, result: TrialResult) -> Entry:
    entry = tried(entry, result)
    if entry.outcome.row:
        entry = replace(entry, outcome=replace(entry.outcome, status=Status.LOADED))
    if entry.code in (Code.RULE_STANDS_ASIDE, Code.ROW_IS_DUE):
        return settled(entry, replace(entry.outcome, status=Status.MISSING))
    # Later calls must not clear a row that is wrong.
    return settled(entry, entry.outcome) if entry.code in (Code.ROW_ILLEGAL, Code.ROW_CHANGES_OUTPUT) else entry


def judged(entry: Entry, tolerance: float) -> Entry:
    """Where the program has made enough calls, they overrule the trials."""
    row, time = entry.outcome.row, entry.time
    if not (row and time and _may_alternate(entry) and (found := judge(time.own_samples, time.row_samples, tolerance))):
        return entry
    loss = f"{found.row_ns / found.own_ns - 1:.0%}"
    reason = Reason(Code.ROW_SLOWER_IN_PROGRAM, row.label(), loss) if found.is_slower else None
    return settled(entry, replace(entry.outcome, reason=reason, times=Times(round(found.own_ns), round(found.row_ns))))


def _may_alternate(entry: Entry) -> bool:
    return bool(entry.phase != Phase.SETTLED and entry.trial and not entry.trial.has_false_events)
