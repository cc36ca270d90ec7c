"""Drops the rows that a run did not use, if it has seen enough to tell."""

from cltune.model.configuration import Configuration
from cltune.model.ending import Ending
from cltune.model.rule import family_of, template_family_of
from cltune.model.rule_book import BookChanges
from cltune.model.run import RunOutcome
from cltune.tuning.sessions.session import Session


def why_not_prune(session: Session, run: RunOutcome) -> str | None:
    if run.status and not run.was_interrupted:
        return "the program failed"
    if session.selection.only or session.selection.skip or run.is_filtered:
        return "the run was filtered"
    if not session.entries:
        return "no launch was seen"
    if not run.is_complete or any(entry.outcome.ending == Ending.OUT_OF_TIME for entry in session.entries.values()):
        return "the run was not complete"
    return None


def prune(session: Session) -> tuple[dict[str, Configuration], list[str]]:
    """Gives the rows that it dropped, and the rules' families. A launched kernel keeps its rule and its parameters."""
    store, unused = session.store, session.unused_ids()
    dropped = {launch_id: row for launch_id in unused if (row := store.row(launch_id))}
    for launch_id in unused:
        store.drop(launch_id)
    launches = [entry.launch for entry in session.entries.values()]
    used = {family for launch in launches for family in (family_of(launch), template_family_of(launch))}
    endings = tuple({f"_{launch.device.target}" for launch in launches})
    families = sorted(family for family in store.book.rules.keys() - used if family.endswith(endings))
    working = [family for family in families if store.book.rules[family].clauses]
    store.put_in_book(BookChanges(rules=dict.fromkeys(families)))
    kernels = {launch.kernel for launch in launches} | {rows[0].kernel for rows in store.book.rows.values()}
    store.book.spaces = {kernel: space for kernel, space in store.book.spaces.items() if kernel in kernels}
    store.save()
    return dropped, working
