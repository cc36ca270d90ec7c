"""All that a table and its files hold, which is read and written as one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path

from cltune.errors import InputError
from cltune.formats.binaries import binaries_path, read_binary_map, render_binary_map, require_binary_map
from cltune.formats.drafts import real_path
from cltune.formats.evidence import Evidence, read_evidence, render_evidence
from cltune.formats.files import (
    BINARIES,
    EVIDENCE,
    RULES,
    SIDE_SUFFIXES,
    journal_of,
    naming,
    require_writable,
    side_file,
    stored_table,
)
from cltune.formats.locks import lock_path, locked
from cltune.formats.rules import read_rule_book, render_rule_book
from cltune.formats.table import read_table, render_table
from cltune.model.configuration import Configuration
from cltune.model.rule_book import RuleBook


@dataclass
class Contents:
    """`rows` is as the table has them, and `row` adds a row's wrapper."""

    rows: dict[str, Configuration] = field(default_factory=dict)
    book: RuleBook = field(default_factory=RuleBook)
    evidence: dict[str, Evidence] = field(default_factory=dict)
    binaries: dict[str, str] = field(default_factory=dict)
    form: str = field(default="acl", compare=False)
    repeats: list[tuple[int, str]] = field(default_factory=list, compare=False)
    """The line and id of each row of the file that lost to an earlier one."""

    def row(self, launch_id: str) -> Configuration | None:
        """Gives the row with its wrapper, which is UNKNOWN_WRAPPER if the rules file lacks it."""
        row = self.rows.get(launch_id)
        return row and self.book.completed(launch_id, row)

    def copy(self) -> "Contents":
        """Gives contents that do not change with these. The records are shared, since they are only ever replaced."""
        book = RuleBook(**{name: copy(section) for name, section in vars(self.book).items()})
        return Contents(dict(self.rows), book, dict(self.evidence), dict(self.binaries), self.form, self.repeats)


def require_table_path(path: Path) -> None:
    """Fails unless a table and the files that go with it can be written under this name."""
    require_writable(path)
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: is not a regular file, so it cannot hold a table")
    if real_path(path).name.lower().endswith(SIDE_SUFFIXES):
        raise InputError(f"{path}: cltune keeps a file of that name beside a table; name the table otherwise")
    require_writable(side_file(path, EVIDENCE))


def read_contents(table: Path, needs_evidence: bool = True, may_be_new: bool = False) -> Contents:
    """Reads the files as they were at one moment. It takes no lock, since the folder may be read-only."""
    journal = journal_of(table)
    _clear_leftovers(table)
    while True:
        stamp = journal.stamp()
        try:
            contents = _read(table, needs_evidence, may_be_new)
        except InputError:
            if journal.stamp() == stamp:
                raise
        else:
            if journal.stamp() == stamp:
                return contents


def _read(table: Path, needs_evidence: bool, may_be_new: bool) -> Contents:
    path = stored_table(table)
    if may_be_new and not path.exists():
        _require_own_side_files(table)
        return Contents()
    parsed = read_table(path)
    contents = Contents(parsed.rows, read_rule_book(table), form=parsed.form, repeats=parsed.repeats)
    contents.binaries = read_binary_map(binaries_path(table))
    if needs_evidence:
        contents.evidence = read_evidence(table)
    elif contents.rows.keys() - contents.book.rows.keys():  # It tells where an unverified row came from.
        with suppress(InputError):
            contents.evidence = read_evidence(table)
    return contents


def _require_own_side_files(table: Path) -> None:
    """Fails if a new table would replace a file that is not one of cltune's."""
    read_rule_book(table)
    read_evidence(table)
    require_binary_map(binaries_path(table))


@contextmanager
def locked_table(table: Path) -> Iterator[None]:
    """Keeps other writers from the table, and first settles what a killed one left."""
    with locked(table):
        with naming(table, "finish an earlier save"):
            journal_of(table).settle()
        yield


def _clear_leftovers(table: Path) -> None:
    """Settles what a killed writer left. A writer that is alive, or a folder that is read-only, is left alone."""
    journal = journal_of(table)
    if os.path.exists(lock_path(table)) or os.path.exists(journal.path):
        with suppress(InputError, OSError), locked(table, waits=False):
            journal.settle()


def write_contents(table: Path, contents: Contents, form: str | None) -> None:
    """Replaces the table and its files together, inside `locked_table`. With no form, the table's own file stays."""
    files: dict[Path, bytes | None] = {table: render_table(contents.rows, form)} if form else {}
    files[side_file(table, RULES)] = render_rule_book(contents.book) or None
    files[side_file(table, EVIDENCE)] = render_evidence(contents.evidence) if contents.evidence else None
    files[side_file(table, BINARIES)] = render_binary_map(contents.binaries) or None
    with naming(table, "write it"):
        journal_of(table).write(files)
