"""A table and its evidence in memory, and the saving of this process's own changes to them."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from cltune.formats.binaries import binaries_path, extend_binary_map, read_binary_map
from cltune.formats.choice import Choice
from cltune.formats.evidence import evidence_path, read_evidence, render_evidence
from cltune.formats.files import naming, require_writable, write_atomically
from cltune.formats.result import Result
from cltune.formats.table import Table, fitting_form, read_table, render_table

Value = TypeVar("Value")


@contextmanager
def locked(table: Path) -> Iterator[None]:
    real = table.resolve()
    with naming(table, "lock it"), FileLock(real.with_name(f".{real.name}.lock")):
        yield


class Store:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path.absolute() if path else None  # the program may change folder
        self.rows: dict[str, Choice] = {}
        self.evidence: dict[str, Result] = {}
        self.binaries: dict[str, str] = {}
        # Changes that are not on disk yet; None is a deletion.
        self._new_rows: dict[str, Choice | None] = {}
        self._new_evidence: dict[str, Result | None] = {}
        self._new_binaries: dict[str, str] = {}
        self._evidence_is_due = 0.0

    @classmethod
    def for_update(cls, path: Path) -> "Store":
        require_writable(path)
        require_writable(evidence_path(path))
        store = cls(path)
        if path.exists():
            store.rows = read_table(path).rows
        store.evidence = read_evidence(path)
        store.binaries = read_binary_map(binaries_path(path))
        return store

    @classmethod
    def for_reading(cls, path: Path) -> "Store":
        """Without the evidence, which applying does not need."""
        store = cls(path)
        store.rows = read_table(path).rows
        store.binaries = read_binary_map(binaries_path(path))
        return store

    def put(self, launch_id: str, row: Choice | None, evidence: Result | None) -> None:
        """Sets a launch's row and evidence; None deletes. What is unchanged is not written, to spare others' rows."""
        if row != self.rows.get(launch_id):
            self._new_rows[launch_id] = row
            _apply(self.rows, {launch_id: row})
        if evidence != self.evidence.get(launch_id):
            self._new_evidence[launch_id] = evidence
            _apply(self.evidence, {launch_id: evidence})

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
            merge_into(self.path, self._new_rows, {}, {})
            self._new_rows = {}

    def save(self) -> None:
        if self.path and (self._new_rows or self._new_evidence or self._new_binaries or not self.path.exists()):
            merge_into(self.path, self._new_rows, self._new_evidence, self._new_binaries)
        self._new_rows, self._new_evidence, self._new_binaries = {}, {}, {}


def merge_into(
    path: Path, rows: Mapping[str, Choice | None], evidence: Mapping[str, Result | None], binaries: Mapping[str, str]
) -> None:
    """Applies changes to what is on disk now, which another process may have added to."""
    with locked(path):
        table = read_table(path) if path.exists() else Table()
        stored_evidence = read_evidence(path) if evidence else {}
        if _apply(stored_evidence, evidence):
            write_atomically(evidence_path(path), render_evidence(stored_evidence))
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
