"""A table with the files that go with it, and the saving of this process's own changes to them."""

import time
from collections.abc import Mapping
from pathlib import Path

from cltune.formats.contents import Contents, locked_table, read_contents, require_table_path, write_contents
from cltune.formats.evidence import Evidence
from cltune.formats.table import fitting_form
from cltune.formats.three_way import merge_into
from cltune.model.ids import units_of, without_units
from cltune.model.rule_book import BookChanges, VerifiedRow, apply_changes


class Store(Contents):
    def __init__(self, path: Path | None = None, contents: Contents | None = None) -> None:
        super().__init__(**vars(contents or Contents()))
        self.path = path.absolute() if path else None  # The program may change its folder.
        self._saved = self.copy()
        """What it held when it was read or last saved. The difference from that is this process's own work."""
        self._next_save = 0.0
        self._unit_counts: list[int] | None = None

    @classmethod
    def for_reading(cls, path: Path) -> "Store":
        """Reads what is needed to apply a table. That seldom includes the evidence, which can be large."""
        return cls(path, read_contents(path, needs_evidence=False))

    @classmethod
    def whole(cls, path: Path) -> "Store":
        return cls(path, read_contents(path))

    @classmethod
    def for_update(cls, path: Path) -> "Store":
        require_table_path(path)
        return cls(path, read_contents(path, may_be_new=True))

    def ids_with_other_units(self, launch_id: str) -> list[str]:
        """Those of its rows on the same model of device, with the most compute units first."""
        if self._unit_counts is None:
            self._unit_counts = sorted(set(map(units_of, self.book.rows)), reverse=True)
        ids = (f"{without_units(launch_id)}{units}" for units in self._unit_counts)
        return [each for each in ids if each in self.rows and each != launch_id]

    def put_rows(self, launch_id: str, rows: tuple[VerifiedRow, ...]) -> None:
        """Replaces the rows of this id. With none, it deletes them."""
        apply_changes(self.rows, {launch_id: rows[0].table_row if rows else None})
        if rows != self.book.rows.get(launch_id, ()):
            self.put_in_book(BookChanges({launch_id: rows or None}))

    def put_evidence(self, launch_id: str, evidence: Evidence | None) -> None:
        apply_changes(self.evidence, {launch_id: evidence})

    def drop(self, launch_id: str) -> None:
        self.put_rows(launch_id, ())
        self.put_evidence(launch_id, None)

    def put_in_book(self, changes: BookChanges) -> None:
        self.book.apply(changes)
        if changes.rows:
            self._unit_counts = None

    def link_binaries(self, links: Mapping[str, str]) -> None:
        """Adds links from binaries' keys to program digests."""
        self.binaries |= links

    def add(self, other: "Store") -> None:
        """Adds another store's rows and rules, which replace any of the same name."""
        ids = other.rows.keys() | (other.evidence.keys() - self.rows.keys())
        apply_changes(self.rows, {id_: other.rows.get(id_) for id_ in ids})
        apply_changes(self.evidence, {id_: other.evidence.get(id_) for id_ in ids})
        verified = {id_: other.book.rows.get(id_) for id_ in ids}
        self.put_in_book(BookChanges(verified, dict(other.book.rules), other.book.wrappers))
        self.book.spaces |= other.book.spaces
        self.link_binaries(other.binaries)

    def save_progress(self) -> None:
        """Saves, unless that would take over a tenth of the time, as it can with large files."""
        start = time.monotonic()
        if start >= self._next_save:
            self.save()
            self._next_save = start + 10 * (time.monotonic() - start)

    def save(self) -> None:
        """Merges this process's changes with what is on disk now, which another process may have changed."""
        ours = self.copy()
        if self.path is None or (ours == self._saved and self.path.exists()):
            return
        require_table_path(self.path)
        with locked_table(self.path):
            on_disk = read_contents(self.path, may_be_new=True)
            old_rows = dict(on_disk.rows)
            merge_into(on_disk, self._saved, ours)
            # A table whose rows have not changed keeps its comments and its layout.
            is_unchanged = on_disk.rows == old_rows and self.path.exists()
            write_contents(self.path, on_disk, None if is_unchanged else fitting_form(on_disk.rows, on_disk.form))
        self._saved = ours

    def save_to(self, path: Path) -> None:
        """Adds all that it holds to another table."""
        other = Store.for_update(path)
        other.add(self)
        other.save()
