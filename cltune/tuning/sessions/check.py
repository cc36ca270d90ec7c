"""The session of `cltune check`: is each row there, legal, harmless and fast?

A row that has passed its trials then alternates with the program's own configuration, for the rest of the real run.
"""

from dataclasses import replace

from cltune.formats.rules import why_row_is_unusable
from cltune.formats.store import Store
from cltune.model.launch import Launch
from cltune.model.outcome import Outcome, Problem, Status, Times
from cltune.model.plan import Plan, Steps
from cltune.model.reason import Code, Reason
from cltune.model.selection import Selection
from cltune.model.trial_result import Cost, TrialResult
from cltune.model.verdict import Verdict
from cltune.search.in_program import judge
from cltune.trials.executor import Executor
from cltune.tuning.jobs.check_job import CheckJob
from cltune.tuning.listener import Listener
from cltune.tuning.prebuild import wrappers_of
from cltune.tuning.sessions.admission import admitted, is_pinned, left_alone_before, left_alone_ids
from cltune.tuning.sessions.entry import Entry, Phase, settled, tried
from cltune.tuning.sessions.session import Session
from cltune.tuning.standing import Standing, steps_of
from cltune.tuning.workload import HELD_BYTES, Recording, Workload


class CheckSession(Session):
    makes_trials = True

    def __init__(
        self, store: Store, selection: Selection, executor: Executor, listener: Listener, tolerance: float | None,
        max_bytes: int | None,
    ) -> None:  # fmt: skip
        """`tolerance` is a fraction, and None leaves out timing."""
        super().__init__(store, selection, executor, listener)
        self._tolerance = tolerance
        self.recording = Recording(True, max_bytes, HELD_BYTES, tries_at_once=tolerance is not None)

    def plan(self) -> Plan:
        keep = left_alone_ids(self.store, self.selection)
        return Plan({}, self.selection, records=True, keep=keep, is_timing=True, alternates=self._tolerance is not None)

    def steps_for(self, launch: Launch) -> Steps:
        return ()

    def steps_to_give(self, launch: Launch) -> Steps:
        entry = self.entries[self.told_apart(launch).key]
        if not entry.outcome.row or self._tolerance is None or not _may_alternate(entry):
            return ()
        return self.store.book.steps_of([entry.outcome.row], launch.global_size, entry.scope)

    def steps_under_load(self, entry: Entry) -> Steps:
        """Of a row and its fallbacks, it is the first that serves all the calls so far."""
        launch, stored, book = entry.launch, entry.stored, self.store.book
        if not stored:
            return self.rule_plan.rule_steps_for(launch)
        if stored.row and stored.standing != Standing.TYPED:
            steps = steps_of(stored.row, book, self.selection)
        else:
            steps = book.steps_of([stored.configuration], launch.global_size, launch.scope())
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
            return settled(
                entry,
                Outcome(
                    launch, Status.LOADED, Reason(Code.ROW_ILLEGAL, row.label(), cause), row, problem=Problem.ILLEGAL
                ),
            )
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
        if not is_pinned(entry) or entry.has_params or entry.outcome.ending:
            return entry
        if not steps:  # Only a build shows whether a group-indexed kernel can have a row, so it need not have one.
            return settled(entry, Outcome(launch, Status.PINNED, entry.verdict.why_pinned, is_lasting=True))
        is_wrapped = (each.configuration.wrapper or each.configuration == launch.own_configuration for each in steps)
        if entry.verdict.is_wrappable and all(is_wrapped):
            return self.with_roles(
                replace(entry, outcome=Outcome.skipped(launch, Reason(Code.NOT_TRIED)), phase=Phase.WAITING)
            )
        reason = Reason(Code.ROW_OF_PINNED_KERNEL, steps[0].configuration.label(), entry.verdict.why_pinned)
        return settled(entry, Outcome(launch, Status.PINNED, reason, problem=Problem.ILLEGAL))

    def run_trials(self, workload: Workload) -> None:
        entry = self.entries[workload.launch.key]
        steps = self.steps_under_load(entry)
        point = steps[0].specialisation.point if steps else None
        job = CheckJob(
            workload.launch,
            entry.verdict,
            steps,
            wrappers_of(steps, self.store.book),
            self._tolerance,
            is_unpinned=entry.is_unpinned,
            is_timed=entry.is_timed,
            has_params=bool(point),
            output_tolerance=point.tolerance if point else None,
        )
        self.put(checked(entry, self.executor.run(job, workload.fetch_inputs())))

    def refused(self, launch: Launch, cause: Reason) -> None:
        """Its row was refused in the program, after its trials had passed."""
        entry = self.entries[launch.key]
        if row := entry.outcome.row:
            reason = Reason(Code.ROW_ILLEGAL, row.label(), cause)
            self.put(settled(entry, replace(entry.outcome, reason=reason, problem=Problem.ILLEGAL)))

    def finish(self) -> None:
        self.leave_rest_to_rules(
            lambda entry: entry.outcome.problem == Problem.MISSING or (not entry.trial and entry.phase == Phase.WAITING)
        )
        for entry in self.entries.values():
            self.put(judged(entry, self._tolerance or 0))


def checked(entry: Entry, result: TrialResult) -> Entry:
    if not (found := result.checked):
        return tried(entry, result)
    result = replace(result, cost=Cost.total([result.cost, entry.trial.cost if entry.trial else Cost()]))
    outcome = Outcome(
        result.launch,
        Status.LOADED if found.configuration else Status.MISSING,
        result.reason,
        found.configuration,
        found.times,
        is_via_rule=found.is_via_rule,
        problem=found.problem,
    )
    # Later calls must not clear a row that is wrong.
    is_final = not found.configuration or found.problem in (Problem.ILLEGAL, Problem.OUTPUT)
    return replace(entry, outcome=outcome, trial=result, phase=Phase.SETTLED if is_final else Phase.TRIED)


def judged(entry: Entry, tolerance: float) -> Entry:
    """Where the program has made enough calls, they overrule the trials."""
    row, time = entry.outcome.row, entry.time
    if not (row and time and _may_alternate(entry) and (found := judge(time.own_samples, time.row_samples, tolerance))):
        return entry
    loss = f"{found.row_ns / found.own_ns - 1:.0%}"
    reason = Reason(Code.ROW_SLOWER_IN_PROGRAM, row.label(), loss) if found.is_slower else None
    problem = Problem.SLOWER if found.is_slower else None
    times = Times(round(found.own_ns), round(found.row_ns))
    return settled(entry, replace(entry.outcome, reason=reason, times=times, problem=problem))


def _may_alternate(entry: Entry) -> bool:
    found = entry.trial and entry.trial.checked
    return bool(entry.phase != Phase.SETTLED and found and not found.has_false_events)
