"""How far a stored row can be trusted."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.model.launch import Launch
from cltune.model.rule_book import VerifiedRow
from cltune.model.specialisation import Point
from cltune.model.verdict import ANALYSER


class Standing(Enum):
    VERIFIED = auto()
    TO_VERIFY = auto()
    """It applies, and `run` verifies it again: the driver has changed, it was edited, or some calls went untried."""
    BORROWED = auto()
    """It is from the same model of device with other compute units, and applies until `run` tunes this one."""
    TYPED = auto()
    """Nothing but the table speaks of it, so it applies only once its kernel has been analysed."""
    OUTDATED = auto()
    """It was tuned, but nothing says for which calls, or an earlier analysis allowed it. It is withheld."""
    STALE = auto()
    """Its id was given by a user, and the kernel has changed since. It is withheld."""


class StoredRow(NamedTuple):
    id: str
    configuration: Configuration
    standing: Standing
    pattern: str = ""
    was_unpinned: bool = False
    fallbacks: tuple[Configuration, ...] = ()
    driver: str = ""
    point: Point | None = None
    space: str = ""


def verified_rows(store: Store, launch_id: str) -> tuple[VerifiedRow, ...]:
    """Those of this id that today's analysis allowed."""
    row, rows = store.row(launch_id), store.book.rows.get(launch_id, ())
    if not row or not rows or rows[0].analyser != ANALYSER:
        return ()
    first, own = rows[0], Configuration.of(rows[0].own_local)
    if first.configuration == row:
        return rows
    # The table was edited. A plain size that was verified shows that the kernel may have another.
    is_free = first.configuration != own and not first.configuration.wrapper
    if row == own or (is_free and not row.wrapper and row.split <= first.configuration.split):
        return (first.to_verify(row), *rows[1:])
    return ()


def unverified_standing(store: Store, launch_id: str) -> Standing:
    row, known = store.row(launch_id), store.evidence.get(launch_id)
    was_tuned = row and (row.wrapper or (known and known.row == row))
    return Standing.OUTDATED if was_tuned else Standing.TYPED


def find_row(store: Store, launch: Launch) -> StoredRow | None:
    """None if the table has no row for calls like this launch's."""
    launch_id = launch.id if launch.id in store.rows else launch.device.former_id(launch.id)
    if not (row := store.row(launch_id)):
        return _borrowed_row(store, launch)
    known = store.evidence.get(launch_id)
    was_unpinned = bool(known and known.unpinned and known.program == launch.program_digest)
    if not (rows := verified_rows(store, launch_id)):
        return StoredRow(launch_id, row, unverified_standing(store, launch_id), was_unpinned=was_unpinned)
    if not (fitting := [each for each in rows if each.fits(launch)]):
        return StoredRow(launch_id, row, Standing.STALE)
    if not (found := _closest(fitting, launch)):
        return None
    is_current = found.scope.driver == launch.device.driver or found.is_own
    return _stored(store, launch_id, found, Standing.VERIFIED if is_current else Standing.TO_VERIFY, was_unpinned)


def _borrowed_row(store: Store, launch: Launch) -> StoredRow | None:
    for launch_id in store.ids_with_other_units(launch.id):
        rows = (row for row in verified_rows(store, launch_id) if row.most_units >= launch.device.compute_units)
        if found := _closest([row for row in rows if row.fits(launch)], launch):
            return _stored(store, launch_id, found, Standing.BORROWED)
    return None


def _closest(rows: Sequence[VerifiedRow], launch: Launch) -> VerifiedRow | None:
    covering = (each for each in rows if each.scope.covers(launch.scope))
    return min(covering, key=lambda each: each.scope.pattern.count("?"), default=None)


def _stored(
    store: Store, launch_id: str, row: VerifiedRow, standing: Standing, was_unpinned: bool = False
) -> StoredRow:
    scope, point = row.scope, store.book.specialisation(row.configuration).point
    return StoredRow(
        launch_id,
        row.configuration,
        standing,
        scope.pattern,
        was_unpinned,
        row.fallbacks,
        scope.driver,
        point,
        row.space,
    )
