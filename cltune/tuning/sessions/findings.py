"""What `cltune check` concludes from its session."""

import signal
from dataclasses import dataclass

from cltune.formats.result import Result
from cltune.model.ending import Ending
from cltune.model.outcome import Status
from cltune.model.run import RunOutcome
from cltune.tuning.sessions.check import CheckSession
from cltune.tuning.sessions.entry import Entry

FAILED, PROGRAM_FAILED = 1, 4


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
    results, errors, warnings = session.results(), list[str](), list[str]()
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
    for entry in filter(_was_passed_over, session.entries.values()):
        # After a breakdown nothing is known of a launch, not even whether it should have a row.
        was_asked_for = session.steps_under_load(entry) or entry.outcome.ending == Ending.BROKEN
        if was_asked_for or not entry.outcome.is_lasting:
            (errors if was_asked_for else warnings).append(f"{entry.launch.id} was not checked: {entry.outcome.reason}")
    return Findings(table, results, [*dict.fromkeys(errors)], [*dict.fromkeys(warnings)], bool(run.status))


def _was_passed_over(entry: Entry) -> bool:
    is_left_out = entry.launch.why_fixed or entry.outcome.is_left_out
    return entry.outcome.status == Status.SKIPPED and not is_left_out


def _driver_changes(session: CheckSession) -> list[str]:
    pairs = ((session.store.evidence.get(key.id), entry.launch.device) for key, entry in session.entries.items())
    changes = {
        (now.name, then.driver, now.driver) for then, now in pairs if then and then.row and then.driver != now.driver
    }
    return [
        f"the driver of {device} changed from {old} to {new} since tuning; `cltune run` verifies its rows again"
        for device, old, new in sorted(changes)
    ]
