"""Which stored row applies to a call, and how far it can be trusted. The plan and every session ask here."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from cltune.formats.evidence import Evidence
from cltune.formats.store import Store
from cltune.model.arguments import Conditions
from cltune.model.configuration import Configuration
from cltune.model.guards import Fact, Guard
from cltune.model.launch import Launch
from cltune.model.outcome import Status
from cltune.model.plan import Steps
from cltune.model.rule_book import RuleBook, VerifiedRow
from cltune.model.selection import Selection
from cltune.model.space import Space
from cltune.model.verdict import ANALYSER

EARLIER_ANALYSER = "clang-2"
"""It compared less strictly. On a GPU, that matters only to wrappers, since every local size runs the same code."""
ONLY_OFF_A_CPU = Guard(Fact.NOT_CPU)
_TYPED = "typed"


class Standing(Enum):
    VERIFIED = auto()
    TO_VERIFY = auto()
    """It applies, and `run` verifies it again: the driver or cltune has changed, or some calls went untried."""
    BORROWED = auto()
    """It is from the same model of device with other compute units, and applies until `run` tunes this one."""
    TYPED = auto()
    """Nothing but the table speaks of it, so it applies only once its kernel has been analysed."""
    OUTDATED = auto()
    """An earlier release tuned it, and today's gate might refuse it. It is withheld."""
    STALE = auto()
    """Its id was given by a user, and the kernel has changed since. It is withheld."""


class StoredRow(NamedTuple):
    id: str
    configuration: Configuration
    standing: Standing
    row: VerifiedRow | None = None
    """What the rules file says of it."""
    was_unpinned: bool = False

    @property
    def is_current(self) -> bool:
        """Whether it has passed today's gate."""
        return bool(self.row and self.row.analyser == ANALYSER)


def recorded_rows(store: Store, launch_id: str) -> tuple[VerifiedRow, ...]:
    """Gives those that say which calls they are for. If a user has edited the table, its size counts as typed."""
    shown, rows = store.row(launch_id), store.book.rows.get(launch_id, ())
    if not shown or not rows or rows[0].analyser not in (ANALYSER, EARLIER_ANALYSER, _TYPED):
        return ()
    if rows[0].configuration == shown:
        return rows
    return () if shown.wrapper else (replace(rows[0], configuration=shown, fallbacks=(), analyser=_TYPED), *rows[1:])


def applying_rows(store: Store, launch_id: str) -> list[VerifiedRow]:
    """Gives what may be applied without seeing the kernel. A call takes the first whose scope covers it."""
    parts = filter(None, map(_applying_part, recorded_rows(store, launch_id)))
    return sorted(parts, key=lambda row: (row.analyser != ANALYSER, -len(row.scope.conditions)))


def _applying_part(row: VerifiedRow) -> VerifiedRow | None:
    if row.is_own or row.analyser == ANALYSER:
        return row
    plain = replace(row, configuration=row.configurations[-1], fallbacks=())
    return plain if row.analyser == EARLIER_ANALYSER and not (plain.is_own or plain.configuration.wrapper) else None


def allowed(row: VerifiedRow, selection: Selection) -> tuple[Configuration, ...]:
    """Without wrappers, a wrapped row gives way to its last fallback, if that changes anything."""
    if selection.uses_wrappers or row.configurations[-1] == Configuration.of(row.own_local):
        return row.configurations
    return row.configurations[-1:]


def steps_of(row: VerifiedRow, book: RuleBook, selection: Selection) -> Steps:
    """Takes one of `applying_rows`."""
    configurations = allowed(row, selection)
    if configurations[0].wrapper and not selection.uses_wrappers:
        return ()
    steps = book.steps_of(configurations, row.global_size, row.scope)
    if row.is_own or row.analyser == ANALYSER:
        return steps
    return tuple(step._replace(guards=(ONLY_OFF_A_CPU, *step.guards)) for step in steps)


def space_of(kernel: str, store: Store, selection: Selection) -> Space | None:
    """Gives its parameters. Those of this command come before those that the table remembers."""
    return selection.space_for(kernel) or store.book.spaces.get(kernel)


def is_known_as_pinned(known: Evidence, store: Store) -> bool:
    """Whether `run` has found that the launch can have no row, so that none is missing."""
    is_lasting = known.lasting and known.analyser == ANALYSER
    return Status(known.status) == Status.PINNED and is_lasting and known.kernel not in store.book.spaces


def stored_strides(store: Store, launch: Launch) -> Conditions:
    """The conditions by which its rows tell its calls apart."""
    ids = [launch.id] if launch.id in store.rows else store.ids_with_other_units(launch.id)
    return tuple(each for id_ in ids for row in recorded_rows(store, id_) for each in row.scope.conditions)


def is_typed(store: Store, launch_id: str) -> bool:
    if rows := recorded_rows(store, launch_id):
        return any(row.analyser == _TYPED for row in rows)
    row, known = store.row(launch_id), store.evidence.get(launch_id)
    return not (row and (row.wrapper or (known and known.row == row)))


def find_row(store: Store, launch: Launch) -> StoredRow | None:
    """None if the table has no row for calls like this launch's."""
    launch_id = launch.id if launch.id in store.rows else launch.device.former_id(launch.id)
    if not (shown := store.row(launch_id)):
        return _borrowed_row(store, launch)
    known = store.evidence.get(launch_id)
    was_unpinned = bool(known and known.unpinned and known.program == launch.program_digest)
    if not (rows := recorded_rows(store, launch_id)):
        standing = Standing.TYPED if is_typed(store, launch_id) else Standing.OUTDATED
        return StoredRow(launch_id, shown, standing, None, was_unpinned)
    if not any(row.fits(launch) for row in rows):
        return StoredRow(launch_id, shown, Standing.STALE)
    found = _first_for(launch, applying_rows(store, launch_id))
    if found and _applies_on(launch, found):
        is_trusted = found.is_own or (found.analyser, found.scope.driver) == (ANALYSER, launch.device.driver)
        standing = Standing.VERIFIED if is_trusted else Standing.TO_VERIFY
    elif found := _first_for(launch, rows):
        standing = Standing.TYPED if found.analyser == _TYPED else Standing.OUTDATED
    else:
        return None
    return StoredRow(launch_id, found.configuration, standing, found, was_unpinned)


def _borrowed_row(store: Store, launch: Launch) -> StoredRow | None:
    for launch_id in store.ids_with_other_units(launch.id):
        lent = [row for row in applying_rows(store, launch_id) if row.most_units >= launch.device.compute_units]
        if (found := _first_for(launch, lent)) and _applies_on(launch, found):
            return StoredRow(launch_id, found.configuration, Standing.BORROWED, found)
    return None


def _first_for(launch: Launch, rows: Sequence[VerifiedRow]) -> VerifiedRow | None:
    return next((row for row in rows if row.fits(launch) and launch.is_in(row.scope)), None)


def _applies_on(launch: Launch, row: VerifiedRow) -> bool:
    return row.is_own or row.analyser == ANALYSER or not launch.device.is_cpu
