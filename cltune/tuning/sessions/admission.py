"""Whether a launch may have trials, and whether its row may apply."""

import math
from collections.abc import Collection
from dataclasses import replace

from cltune.formats.evidence import Evidence
from cltune.formats.rules import why_row_is_unusable
from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.model.ids import device_kind_of
from cltune.model.outcome import Outcome, Problem, Status
from cltune.model.pattern import may_share_memory
from cltune.model.reason import Code, Reason
from cltune.model.selection import Selection
from cltune.model.verdict import ANALYSER, Verdict
from cltune.tuning.sessions.entry import Entry, Phase, refused, settled
from cltune.tuning.standing import Standing, allowed, space_of

# By choice: a smaller launch is not worth copying its inputs to find out whether a wrapper would help.
_FEWEST_ITEMS = 1024
# By choice: a program that gives one shape this many local sizes is timing them, even with no profiling queue.
_SIZES_OF_A_SWEEP = 4


def analysed(entry: Entry, verdict: Verdict, selection: Selection) -> Entry:
    is_unpinned = selection.unpins(entry.launch.kernel) and bool(verdict.why_pinned) and not entry.has_params
    return replace(entry, verdict=verdict, is_unpinned=is_unpinned)


def unpinned_again(entry: Entry) -> Entry:
    """A kernel whose row was tuned under --unpin is tried so again. Its trials verify each size."""
    was_unpinned = bool(
        entry.stored and entry.stored.was_unpinned and entry.verdict.why_pinned and not entry.has_params
    )
    return replace(entry, is_unpinned=entry.is_unpinned or was_unpinned)


def admitted(entry: Entry, selection: Selection) -> Entry:
    """For one that has been analysed. It waits for trials, or is settled with the reason why it can have none."""
    launch, verdict = entry.launch, entry.verdict
    is_large = launch.own_local and math.prod(launch.global_size) >= _FEWEST_ITEMS
    is_worth_wrapping = may_wrap(entry, selection) and (is_large or entry.has_params)
    if is_pinned(entry) and not is_worth_wrapping:
        # A later run may be shown the source, or be allowed wrappers, so those are not lasting reasons.
        is_lasting = launch.source is not None and (selection.uses_wrappers or not verdict.is_wrappable)
        return settled(entry, Outcome(launch, Status.PINNED, verdict.why_pinned, is_lasting=is_lasting))
    if verdict.why_skipped:
        return settled(entry, Outcome(launch, Status.SKIPPED, verdict.why_skipped, is_lasting=True))
    return replace(entry, outcome=Outcome.skipped(launch, Reason(Code.NOT_TRIED)), phase=Phase.WAITING)


def is_pinned(entry: Entry) -> bool:
    return bool(entry.verdict.why_pinned) and not entry.is_unpinned


def may_wrap(entry: Entry, selection: Selection) -> bool:
    is_possible = entry.verdict.is_wrappable or (entry.has_params and bool(entry.verdict.names))
    return selection.uses_wrappers and is_possible and bool(entry.launch.source) and not entry.is_unpinned


def loaded(entry: Entry, selection: Selection) -> Entry:
    """For one that has a stored row. If that is typed and changes the launch, it has been analysed."""
    launch, stored = entry.launch, entry.stored
    assert stored
    row, *fallbacks = allowed(stored.row, selection) if stored.row else (stored.configuration,)
    origin = Reason(Code.BORROWED, device_kind_of(stored.id)) if stored.standing == Standing.BORROWED else None
    applied = settled(entry, Outcome(launch, Status.LOADED, origin, row, fallbacks=tuple(fallbacks)))
    if stored.standing == Standing.STALE:
        return settled(entry, Outcome.missing(launch, Reason(Code.ROW_IS_STALE), Problem.MISSING))
    if row == launch.own_configuration:
        return applied
    if row.wrapper and not selection.uses_wrappers:
        return settled(entry, Outcome(launch, Status.SKIPPED, Reason(Code.NO_WRAP), is_left_out=True))
    if cause := why_row_is_unusable(row):
        return refused(applied, cause)
    if stored.standing == Standing.OUTDATED:
        return settled(entry, Outcome.missing(launch, Reason(Code.ROW_OUTDATED), Problem.MISSING))
    if stored.standing != Standing.TYPED:
        return applied
    if is_pinned(entry):
        return settled(entry, Outcome(launch, Status.PINNED, entry.verdict.why_pinned))
    if may_share_memory(launch.pattern) and not launch.has_given_id:
        return settled(entry, Outcome.missing(launch, Reason(Code.OTHER_CALLS)))
    cause = entry.verdict.why_unsplittable if row.split else None
    return refused(applied, cause) if cause else applied


def is_trusted(entry: Entry) -> bool:
    """Whether `run` takes its stored row as it is. One that was typed for a given id may be from Arm's own tuner."""
    launch, stored = entry.launch, entry.stored
    if stored and stored.standing == Standing.TYPED:
        return launch.has_given_id or stored.configuration == launch.own_configuration
    return bool(stored and stored.standing == Standing.VERIFIED)


def incumbent(entry: Entry, selection: Selection) -> Configuration | None:
    """Its stored row, if that can be proposed to the gate."""
    stored = entry.stored
    if not stored or stored.standing == Standing.STALE:
        return None
    row = stored.configuration
    if not row.wrapper:
        return None if is_pinned(entry) else row
    # An earlier release may have compiled in what is no size. A point is written anew from its parameters.
    is_sound = entry.has_stored_point or (stored.is_current and not why_row_is_unusable(row))
    return row if is_sound and may_wrap(entry, selection) else None


def lasts(known: Evidence, selection: Selection) -> bool:
    """Whether the reason why an earlier run left a launch alone may still hold."""
    return known.lasting and known.analyser == ANALYSER and not selection.unpins(known.kernel)


def left_alone_ids(store: Store, selection: Selection) -> set[str]:
    """Gives the launches that need not be looked at again."""
    lasting = (known for known in store.evidence.values() if lasts(known, selection))
    return {known.id for known in lasting if not space_of(known.kernel, store, selection)} - store.rows.keys()


def left_alone_before(entry: Entry, known: Evidence | None, selection: Selection) -> Entry | None:
    launch = entry.launch
    if known and not entry.space and lasts(known, selection) and known.is_current_for(launch):
        return settled(entry, Outcome(launch, Status(known.status), known.why, is_lasting=True))
    return None


def tunes_itself(entries: Collection[Entry]) -> bool:
    """Takes those of one kernel at one shape. A row would make the program's own probes look alike."""
    sizes = len({entry.launch.own_local for entry in entries if entry.has_run})
    return sizes >= (2 if any(entry.is_timed for entry in entries) else _SIZES_OF_A_SWEEP)
