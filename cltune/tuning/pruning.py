"""Drops the rows that a run did not use, if it has seen enough to tell."""

from cltune.model.configuration import Configuration
from cltune.model.reason import Code, Reason
from cltune.model.run import RunOutcome
from cltune.tuning.session import Session

_OUT_OF_TIME = (Reason(Code.OVER_BUDGET), Reason(Code.NOT_RETUNED, Reason(Code.OVER_BUDGET)))


def why_not_prune(session: Session, run: RunOutcome) -> str | None:
    if run.status and not run.was_interrupted:
        return "the program failed"
    if session.selection.only or session.selection.skip or run.is_filtered:
        return "the run was filtered"
    if not session.outcomes:
        return "no launch was seen"
    if not run.is_complete or any(outcome.reason in _OUT_OF_TIME for outcome in session.outcomes.values()):
        return "the run was not complete"
    return None


def prune(session: Session) -> dict[str, Configuration]:
    """Gives the rows that it dropped."""
    store, unused = session.store, session.unused_ids()
    dropped = {launch_id: store.rows[launch_id] for launch_id in unused if launch_id in store.rows}
    for launch_id in unused:
        store.put(launch_id, None, None)
    store.save()
    return dropped
