"""What `cltune check` concludes from its session."""

import signal
from dataclasses import dataclass

from cltune.formats.result import Result, result_of
from cltune.model.outcome import Outcome, Status
from cltune.model.reason import Code
from cltune.model.run import RunOutcome
from cltune.tuning.check import CheckSession

FAILED, PROGRAM_FAILED = 1, 4

_PROBLEMS = {
    Code.ROW_IS_DUE: "missing",
    Code.ROW_IS_STALE: "missing",
    Code.ROW_ILLEGAL: "illegal",
    Code.ROW_OF_PINNED_KERNEL: "illegal",
    Code.ROW_CHANGES_OUTPUT: "output",
    Code.ROW_SLOWER: "slower",
    Code.ROW_SLOWER_IN_PROGRAM: "slower",
}


@dataclass(frozen=True)
class Findings:
    table: str
    results: list[Result]
    errors: list[str]
    """Those that belong to no one launch."""
    warnings: list[str]
    program_failed: bool

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if result.problem]

    @property
    def status(self) -> int:
        return PROGRAM_FAILED if self.program_failed else FAILED if self.failures or self.errors else 0


def assess(table: str, session: CheckSession, run: RunOutcome) -> Findings:
    results = [
        result_of(outcome, session.calls[key], _problem_of(outcome), session.timing.ns(key))
        for key, outcome in session.outcomes.items()
    ]
    errors, warnings = list[str](), list[str]()
    if run.was_interrupted:
        errors.append("the check was interrupted, so it is not complete")
    elif run.status == -signal.SIGINT:
        errors.append("the program was interrupted, so the check is not complete; --duration ends it without failing")
    elif run.status:
        how = f"status {run.status}" if run.status > 0 else f"signal {-run.status}"
        errors.append(f"the program itself failed ({how}), so the check is not complete")
    (warnings if results else errors).extend(run.notices)  # A check that saw nothing has not passed.
    has_problems = any(result.problem for result in results)
    (errors if has_problems else warnings).extend(session.devices_without_rows(table))
    if run.is_complete and not run.status:
        warnings += [f"nothing used the row {id_}" for id_ in session.unused_ids() if id_ in session.store.rows]
    warnings += _driver_changes(session)
    warnings += [
        f"{outcome.launch.id} was not checked: {outcome.reason}"
        for outcome in session.outcomes.values()
        if _was_wrongly_passed_over(outcome, has_row=outcome.launch.id in session.store.rows)
    ]
    return Findings(table, results, errors, warnings, bool(run.status))


def _problem_of(outcome: Outcome) -> str | None:
    return _PROBLEMS.get(outcome.reason.code) if outcome.reason else None


def _was_wrongly_passed_over(outcome: Outcome, has_row: bool) -> bool:
    if outcome.status != Status.SKIPPED or outcome.reason is None or outcome.reason.code == Code.FILTERED:
        return False
    can_never_be_tuned = outcome.is_lasting or outcome.launch.why_fixed or outcome.reason.code == Code.UNREPEATABLE
    return has_row or not can_never_be_tuned


def _driver_changes(session: CheckSession) -> list[str]:
    launches = (outcome.launch for outcome in session.outcomes.values())
    pairs = ((session.store.evidence.get(launch.id), launch.device) for launch in launches)
    changes = {
        (now.name, then.driver, now.driver) for then, now in pairs if then and then.row and then.driver != now.driver
    }
    return [
        f"the driver of {device} changed from {old} to {new} since tuning; consider `cltune run --retune`"
        for device, old, new in sorted(changes)
    ]
