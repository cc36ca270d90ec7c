"""A table and its evidence in memory, and the saving of this process's own changes to them."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import msgspec

from cltune.errors import InputError
from cltune.formats.binaries import SUFFIX as BINARIES_SUFFIX
from cltune.formats.binaries import binaries_path, extend_binary_map, read_binary_map
from cltune.formats.evidence import SUFFIX as EVIDENCE_SUFFIX
from cltune.formats.evidence import Evidence, evidence_path, read_evidence, render_evidence
from cltune.formats.files import real_path, require_writable, write_atomically
from cltune.formats.locks import locked
from cltune.formats.rules import SUFFIX as RULES_SUFFIX
from cltune.formats.rules import read_rule_book, write_rule_book
from cltune.formats.table import Table, fitting_form, read_table, render_table
from cltune.model.configuration import Configuration
from cltune.model.ids import SHARED_TARGET, device_target, target_of
from cltune.model.launch import Launch
from cltune.model.rule import family_of, template_family_of
from cltune.model.rule_book import BookChanges, RuleBook

Value = TypeVar("Value")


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
        # The ids and families that `inherit` filled in, each with the former name that is on disk.
        self._inherited: dict[str, str] = {}
        self._reserved_targets: frozenset[str] | None = None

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
        if (former := self._inherited.get(launch_id)) and former in self.rows and row in (None, self.rows[former]):
            self.put(former, row, _renamed(evidence, former))  # It is the same row, or else one that must not apply.
            self._copy_row(former, launch_id)
            return
        self._forget(launch_id)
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
        dropped = [name for name, rule in changes.rules.items() if rule is None and name in self._inherited]
        changes = replace(changes, rules=changes.rules | {self._inherited[name]: None for name in dropped})
        for name in (*changes.rows, *changes.rules):
            self._forget(name)
        self.book.apply(changes)
        self._new_in_book.add(changes)

    def inherit(self, launch: Launch) -> None:
        """Gives a launch what it lacks and the table has under its device's former target.

        The copies are never saved. Only a changed row or rule is, and then the former one stays, since other devices
        may have had that target too.
        """
        device = launch.device
        if device.former_target == device.target or device.former_target in self.reserved_targets():
            return
        for family in filter(None, (family_of(launch), template_family_of(launch))):
            if family not in self.book.rules and (former := device.former_name(family)) in self.book.rules:
                self.book.rules[family], self._inherited[family] = self.book.rules[former], former
        self._forget(launch.id)
        former = device.former_name(launch.id)
        is_known = former in self.rows or (former in self.evidence and launch.id not in self.evidence)
        if is_known and launch.id not in self.rows:
            self._inherited[launch.id] = former
            self._copy_row(former, launch.id)

    def forget_inherited(self) -> set[str]:
        """Leaves only what is stored under its own name, and gives the names that it took away."""
        names, self._reserved_targets = set(self._inherited), None
        for name in names:
            self._forget(name)
        return names

    def reserved_targets(self) -> frozenset[str]:
        """Those that no device inherits from, since the evidence shows that they mean the device that has them now."""
        if self._reserved_targets is None:
            evidence = self.evidence
            if self.path and not evidence and any(f"_{SHARED_TARGET}" in n for n in (*self.rows, *self.book.rules)):
                with suppress(InputError):  # A table applies without its evidence.
                    evidence = read_evidence(self.path)
            names = {known.device for known in evidence.values() if target_of(known.id) == SHARED_TARGET}
            targets = frozenset(device_target("", name) for name in names)
            self._reserved_targets = targets if targets == {SHARED_TARGET} else frozenset()
        return self._reserved_targets

    def _copy_row(self, former: str, launch_id: str) -> None:
        _apply(self.rows, {launch_id: self.rows.get(former)})
        _apply(self.book.rows, {launch_id: self.book.rows.get(former)})
        _apply(self.evidence, {launch_id: _renamed(self.evidence.get(former), launch_id)})

    def _forget(self, name: str) -> None:
        if self._inherited.pop(name, None):
            for entries in (self.rows, self.evidence, self.book.rows, self.book.rules):
                entries.pop(name, None)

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

    def save_to(self, path: Path) -> None:
        """Adds all that it holds to another table."""
        require_table_path(path)
        book = BookChanges(self._stored(self.book.rows), self._stored(self.book.rules), self.book.wrappers)
        merge_into(path, self._stored(self.rows), self._stored(self.evidence), self.binaries, book)

    def _stored(self, entries: Mapping[str, Value]) -> dict[str, Value | None]:
        return {name: entry for name, entry in entries.items() if name not in self._inherited}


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


def _renamed(evidence: Evidence | None, launch_id: str) -> Evidence | None:
    return evidence and msgspec.structs.replace(evidence, id=launch_id)


def _apply(entries: dict[str, Value], changes: Mapping[str, Value | None]) -> bool:
    """Says whether anything changed."""
    changed = any(entries.get(key) != value for key, value in changes.items())
    for key, value in changes.items():
        if value is None:
            entries.pop(key, None)
        else:
            entries[key] = value
    return changed
