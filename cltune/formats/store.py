"""A table with the files that go with it, and the saving of this process's own changes to them."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from cltune.errors import InputError
from cltune.formats.binaries import binaries_path, read_binary_map, render_binary_map
from cltune.formats.evidence import Evidence, read_evidence, render_evidence
from cltune.formats.files import (
    BINARIES,
    EVIDENCE,
    RULES,
    SIDE_SUFFIXES,
    naming,
    real_path,
    remove_drafts,
    require_writable,
    side_file,
    write_atomically,
)
from cltune.formats.locks import locked
from cltune.formats.rules import read_rule_book, render_rule_book
from cltune.formats.table import Table, fitting_form, read_table, render_table
from cltune.model.configuration import Configuration
from cltune.model.ids import units_of, without_units
from cltune.model.rule_book import BookChanges, RuleBook, VerifiedRow, apply_changes


def require_table_path(path: Path) -> None:
    """Fails unless a table and the files that go with it can be written under this name."""
    require_writable(path)
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: is not a regular file, so it cannot hold a table")
    if real_path(path).name.lower().endswith(SIDE_SUFFIXES):
        raise InputError(f"{path}: cltune keeps a file of that name beside a table; name the table otherwise")
    require_writable(side_file(path, EVIDENCE))


@dataclass
class _Changes:
    """Those that are not on disk yet. None deletes."""

    rows: dict[str, Configuration | None] = field(default_factory=dict)
    evidence: dict[str, Evidence | None] = field(default_factory=dict)
    binaries: dict[str, str] = field(default_factory=dict)
    book: BookChanges = field(default_factory=BookChanges)


class Store:
    """`rows` is as the table has them, and `row` adds a row's wrapper."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path.absolute() if path else None  # The program may change its folder.
        self.rows: dict[str, Configuration] = {}
        self.evidence: dict[str, Evidence] = {}
        self.binaries: dict[str, str] = {}
        self.book, self.form = RuleBook(), "acl"
        self._new, self._next_save = _Changes(), 0.0
        self._unit_counts: list[int] | None = None

    @classmethod
    def for_reading(cls, path: Path, table: Table | None = None) -> "Store":
        """The evidence can be large, and applying needs it only to tell where an unverified row came from."""
        store = cls(path)
        store._read(path, table or read_table(path))
        if store.rows.keys() - store.book.rows.keys():
            with suppress(InputError):
                store.evidence = read_evidence(path)
        return store

    @classmethod
    def whole(cls, path: Path) -> "Store":
        store = cls(path)
        store._read(path, read_table(path))
        store.evidence = read_evidence(path)
        return store

    @classmethod
    def for_update(cls, path: Path) -> "Store":
        require_table_path(path)
        return cls.whole(path) if path.exists() else cls(path)

    def _read(self, path: Path, table: Table) -> None:
        self.rows, self.form = table.rows, table.form
        self.binaries, self.book = read_binary_map(binaries_path(path)), read_rule_book(path)

    def row(self, launch_id: str) -> Configuration | None:
        """Its wrapper is UNKNOWN_WRAPPER if the rules file lacks it."""
        row = self.rows.get(launch_id)
        return row and self.book.completed(launch_id, row)

    def ids_with_other_units(self, launch_id: str) -> list[str]:
        """Those of its rows on the same model of device, with the most compute units first."""
        if self._unit_counts is None:
            self._unit_counts = sorted(set(map(units_of, self.book.rows)), reverse=True)
        ids = (f"{without_units(launch_id)}{units}" for units in self._unit_counts)
        return [each for each in ids if each in self.rows and each != launch_id]

    def put_rows(self, launch_id: str, rows: tuple[VerifiedRow, ...]) -> None:
        """With none, it deletes. What is unchanged is not written, to spare other processes' rows."""
        row = rows[0].table_row if rows else None
        if (row, rows) != (self.rows.get(launch_id), self.book.rows.get(launch_id, ())):
            self._change(_Changes({launch_id: row}, book=BookChanges({launch_id: rows or None})))

    def put_evidence(self, launch_id: str, evidence: Evidence | None) -> None:
        if evidence != self.evidence.get(launch_id):
            self._change(_Changes(evidence={launch_id: evidence}))

    def drop(self, launch_id: str) -> None:
        self.put_rows(launch_id, ())
        self.put_evidence(launch_id, None)

    def put_in_book(self, changes: BookChanges) -> None:
        self._change(_Changes(book=changes))

    def link_binaries(self, links: Mapping[str, str]) -> None:
        """From binaries' keys to program digests."""
        self._change(_Changes(binaries={key: to for key, to in links.items() if self.binaries.get(key) != to}))

    def add(self, other: "Store") -> None:
        """Its rows and rules replace any of the same name."""
        ids = other.rows.keys() | (other.evidence.keys() - self.rows.keys())
        book = BookChanges({id_: other.book.rows.get(id_) for id_ in ids}, dict(other.book.rules), other.book.wrappers)
        evidence = {id_: other.evidence.get(id_) for id_ in ids}
        self._change(_Changes({id_: other.rows.get(id_) for id_ in ids}, evidence, other.binaries, book))

    def _change(self, changes: _Changes) -> None:
        apply_changes(self.rows, changes.rows)
        apply_changes(self.evidence, changes.evidence)
        self.binaries |= changes.binaries
        self.book.apply(changes.book)
        self._unit_counts = None if changes.book.rows else self._unit_counts
        self._new.rows |= changes.rows
        self._new.evidence |= changes.evidence
        self._new.binaries |= changes.binaries
        self._new.book.add(changes.book)

    def save_progress(self) -> None:
        """The files can be large, so saving them takes at most a tenth of the time."""
        start = time.monotonic()
        if start >= self._next_save:
            self.save()
            self._next_save = start + 10 * (time.monotonic() - start)

    def save(self) -> None:
        """Applies the changes to what is on disk now, which another process may have added to."""
        new = self._new
        if self.path and (new.rows or new.evidence or new.binaries or new.book or not self.path.exists()):
            with locked(self.path):
                on_disk = Store.for_update(self.path)
                before = on_disk.evidence.copy(), on_disk.rows.copy()
                on_disk._change(new)  # noqa: SLF001
                on_disk.write(self.path, fitting_form(on_disk.rows, on_disk.form), *before, keeps_layout=True)
        self._new = _Changes()

    def save_to(self, path: Path) -> None:
        """Adds all that it holds to another table."""
        other = Store.for_update(path)
        other.add(self)
        other.save()

    def write(
        self,
        path: Path,
        form: str,
        old_evidence: Mapping[str, Evidence],
        old_rows: Mapping[str, Configuration],
        keeps_layout: bool = False,
    ) -> None:
        """The caller holds the lock. Wherever this is killed, each row of the table has its wrapper and its evidence.

        So a row that changes leaves the table before the other files are written, and comes back after them.
        """
        table = render_table(self.rows, form)
        evidence = render_evidence(self.evidence) if self.evidence else b""
        beside = {EVIDENCE: evidence, RULES: render_rule_book(self.book), BINARIES: render_binary_map(self.binaries)}
        stored = {id_: known.row for id_, known in old_evidence.items()}
        lasting = {
            id_: row
            for id_, row in old_rows.items()
            if self.rows.get(id_) == row and not (row.wrapper and stored.get(id_) != self.row(id_))
        }
        if lasting != old_rows:
            write_atomically(path, render_table(lasting, fitting_form(lasting, form)))
        remove_drafts(path)
        for suffix, data in beside.items():
            _replace(side_file(path, suffix), data)
        if not (keeps_layout and path.exists() and lasting == old_rows == self.rows):
            write_atomically(path, table)


def _replace(path: Path, data: bytes) -> None:
    remove_drafts(path)
    with naming(path, "write it"):
        if not data:
            path.unlink(missing_ok=True)
        elif not path.exists() or path.read_bytes() != data:
            write_atomically(path, data)
