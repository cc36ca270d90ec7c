"""A table and its evidence in memory, and the saving of this process's own changes to them."""

import logging
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from cltune.errors import InputError
from cltune.formats.binaries import SUFFIX as BINARIES_SUFFIX
from cltune.formats.binaries import binaries_path, extend_binary_map, read_binary_map
from cltune.formats.evidence import SUFFIX as EVIDENCE_SUFFIX
from cltune.formats.evidence import Evidence, evidence_path, read_evidence, render_evidence
from cltune.formats.files import naming, real_path, require_writable, write_atomically
from cltune.formats.rules import SUFFIX as RULES_SUFFIX
from cltune.formats.rules import read_rule_book, write_rule_book
from cltune.formats.table import Table, fitting_form, read_table, render_table
from cltune.model.configuration import Configuration
from cltune.model.rule_book import BookChanges, RuleBook

Value = TypeVar("Value")


@contextmanager
def locked(table: Path) -> Iterator[None]:
    with naming(table, "lock it"), FileLock(_lock_path(table)):
        yield


def _lock_path(table: Path) -> Path:
    real = real_path(table)
    lock = real.with_name(f".{real.name}.lock")
    _our_locks.add(str(lock))
    return lock


def _is_about_another_lock(record: logging.LogRecord) -> bool:
    return not any(str(argument) in _our_locks for argument in record.args or ())


# filelock logs each step, and those lines do not belong in the log of a program that uses the library.
_our_locks: set[str] = set()
logging.getLogger("filelock").addFilter(_is_about_another_lock)


def require_table_path(path: Path) -> None:
    """Fails unless a table and the files that go with it can be written under this name."""
    require_writable(path)
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: is not a regular file, so it cannot hold a table")
    if real_path(path).name.lower().endswith((BINARIES_SUFFIX, EVIDENCE_SUFFIX, RULES_SUFFIX)):
        raise InputError(f"{path}: cltune keeps a file of that name beside a table; name the table otherwise")
    require_writable(evidence_path(path))


class Store:
    """A table with the files that go with it. `rows` is as the table has them, and `row` adds a row's wrapper."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path.absolute() if path else None  # the program may change folder
        self.rows: dict[str, Configuration] = {}
        self.evidence: dict[str, Evidence] = {}
        self.binaries: dict[str, str] = {}
        self.book = RuleBook()
        self._new_in_book = BookChanges()
        # Changes that are not on disk yet; None is a deletion.
        self._new_rows: dict[str, Configuration | None] = {}
        self._new_evidence: dict[str, Evidence | None] = {}
        self._new_binaries: dict[str, str] = {}
        self._evidence_is_due = 0.0

    @classmethod
    def for_update(cls, path: Path) -> "Store":
        require_table_path(path)
        store = cls(path)
        if path.exists():
            store.rows = read_table(path).rows
        store.evidence = read_evidence(path)
        store.binaries, store.book = read_binary_map(binaries_path(path)), read_rule_book(path)
        return store

    @classmethod
    def for_reading(cls, path: Path) -> "Store":
        """Without the evidence, which applying does not need."""
        store = cls(path)
        store.rows = read_table(path).rows
        store.binaries, store.book = read_binary_map(binaries_path(path)), read_rule_book(path)
        return store

    def put(self, launch_id: str, row: Configuration | None, evidence: Evidence | None) -> None:
        """Sets a launch's row and evidence; None deletes. What is unchanged is not written, to spare others' rows."""
        if launch_id in self.book.rows and not (row and row.wrapper):
            self.put_in_book(BookChanges(rows={launch_id: None}))
        if row != self.rows.get(launch_id):
            self._new_rows[launch_id] = row
            _apply(self.rows, {launch_id: row})
        if evidence != self.evidence.get(launch_id):
            self._new_evidence[launch_id] = evidence
            _apply(self.evidence, {launch_id: evidence})

    def row(self, launch_id: str) -> Configuration | None:
        """Its wrapper is UNKNOWN_WRAPPER if the rules file lacks it."""
        row = self.rows.get(launch_id)
        return row and self.book.completed(launch_id, row)

    def put_in_book(self, changes: BookChanges) -> None:
        self.book.apply(changes)
        self._new_in_book.add(changes)

    def link_binaries(self, links: Mapping[str, str]) -> None:
        """From binaries' keys to program digests."""
        self.binaries.update(links)
        self._new_binaries.update(links)

    def save_progress(self) -> None:
        """Every row at once. The evidence can be large, so saving it takes at most a tenth of the time."""
        start = time.monotonic()
        if start >= self._evidence_is_due:
            self.save()
            self._evidence_is_due = start + 10 * (time.monotonic() - start)
        elif self.path:
            merge_into(self.path, self._new_rows, {}, {}, self._new_in_book)
            self._new_rows, self._new_in_book = {}, BookChanges()

    def save(self) -> None:
        changes = self._new_rows, self._new_evidence, self._new_binaries, self._new_in_book
        if self.path and (any(changes) or not self.path.exists()):
            merge_into(self.path, *changes)
        self._new_rows, self._new_evidence, self._new_binaries, self._new_in_book = {}, {}, {}, BookChanges()


def merge_into(
    path: Path,
    rows: Mapping[str, Configuration | None],
    evidence: Mapping[str, Evidence | None],
    binaries: Mapping[str, str],
    in_book: BookChanges,
) -> None:
    """Applies changes to what is on disk now, which another process may have added to."""
    with locked(path):
        table = read_table(path) if path.exists() else Table()
        stored_evidence = read_evidence(path) if evidence else {}
        if _apply(stored_evidence, evidence):
            write_atomically(evidence_path(path), render_evidence(stored_evidence))
        if in_book:  # It is written first, so that no row is ever without its wrapper.
            book = read_rule_book(path)
            book.apply(in_book)
            write_rule_book(path, book)
        if _apply(table.rows, rows) or not path.exists():
            write_atomically(path, render_table(table.rows, fitting_form(table.rows, table.form)))
        extend_binary_map(binaries_path(path), binaries)


def _apply(entries: dict[str, Value], changes: Mapping[str, Value | None]) -> bool:
    """Says whether anything changed."""
    changed = any(entries.get(key) != value for key, value in changes.items())
    for key, value in changes.items():
        if value is None:
            entries.pop(key, None)
        else:
            entries[key] = value
    return changed
