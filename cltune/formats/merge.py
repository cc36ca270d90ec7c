"""Merging, filtering and comparing whole tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Generic, TypeVar

from cltune.errors import InputError
from cltune.formats.contents import Contents, locked_table, read_contents, require_table_path, write_contents
from cltune.formats.drafts import real_path
from cltune.formats.files import SIDE_SUFFIXES, side_file, stored_side_file
from cltune.formats.rules import rules_path
from cltune.formats.store import Store
from cltune.formats.table import fitting_form
from cltune.formats.three_way import lost_rows, lost_rules, merge_into
from cltune.model.configuration import UNKNOWN_WRAPPER, Configuration
from cltune.model.ids import device_kind_of, target_of
from cltune.model.rule import Rule

Value = TypeVar("Value", Configuration, Rule)


@dataclass(frozen=True)
class Change(Generic[Value]):
    id: str
    old: Value | None
    new: Value | None

    @property
    def action(self) -> str:
        return "added" if self.old is None else "removed" if self.new is None else "changed"


def save_merged(
    tables: Sequence[Path], output: Path, form: str | None, targets: Sequence[str], ids: Sequence[str]
) -> tuple[Store, list[str]]:
    """Replaces `output`. Also gives notes on conflicts, and on what the form cannot hold."""
    require_table_path(output)
    written = {real_path(side_file(output, suffix)) for suffix in SIDE_SUFFIXES}
    for table in tables:
        read = {real_path(stored_side_file(table, suffix)) for suffix in SIDE_SUFFIXES}
        if real_path(table) != real_path(output) and read & written:
            raise InputError(f"{output}: would take over {min(read & written).name} from {table}; name another file")
    with locked_table(output):
        merged, notes = merge(tables, targets, ids)
        if real_path(output) not in map(real_path, tables):
            read_contents(output, may_be_new=True)  # What is not a table, or a file of one, is never overwritten.
        form = form or fitting_form(merged.rows)
        if form != "acl-wbsm" and (dropped := sum(bool(row.wbsm) for row in merged.rows.values())):
            notes.append(f"the {form} form has no wbsm column: dropped the value of {dropped} row(s)")
        write_contents(output, merged, form)
    return merged, notes


def merge(tables: Sequence[Path], targets: Sequence[str] = (), ids: Sequence[str] = ()) -> tuple[Store, list[str]]:
    """Merges tables that have no common past, and gives notes on what had to give way.

    Of two rows with one id the first wins, as it does for Arm's loader. Rows and rules for other calls are added.
    """
    parts = {path: _with_wanted_launches(read_contents(path), targets, ids) for path in tables}
    # An id is `KERNEL_DIGEST_SIZE_TARGET_UNITS`.
    kernels = {launch_id.rsplit("_", 3)[0] for part in parts.values() for launch_id in part.rows}
    merged = Store()
    for part in reversed(parts.values()):
        rules = part.book.rules
        part.book.rules = {family: rules[family] for family in rules if _wants_rule(family, targets, ids, kernels)}
        if ids:
            named = {row.kernel for rows in part.book.rows.values() for row in rows}
            part.book.spaces = {kernel: space for kernel, space in part.book.spaces.items() if kernel in named}
        merge_into(merged, Contents(), part)
    return merged, _notes(merged, parts)


def _with_wanted_launches(contents: Contents, targets: Sequence[str], ids: Sequence[str]) -> Contents:
    """Also leaves out what the side files still have for rows that were edited or deleted."""

    def is_wanted(launch_id: str) -> bool:
        devices = (target_of(launch_id) or "", device_kind_of(launch_id) or "") if targets else ("",)
        return any(_matches(device, targets) for device in devices) and _matches(launch_id, ids)

    rows = {id_: row for id_, row in contents.rows.items() if is_wanted(id_)}
    verified = {id_: each for id_, each in contents.book.rows.items() if id_ in rows}
    evidence = {
        id_: each for id_, each in contents.evidence.items() if is_wanted(id_) and each.row == contents.row(id_)
    }
    return replace(contents, rows=rows, book=replace(contents.book, rows=verified), evidence=evidence)


def _wants_rule(family: str, targets: Sequence[str], ids: Sequence[str], kernels: set[str]) -> bool:
    """A rule serves its device's model with any number of compute units, and a kept row's kernel at any shape."""
    kernel, _, target = family.rsplit("_", 2)
    models = [glob.partition("_MP")[0] for glob in targets]
    return _matches(target, models) and (_matches(family, ids) or kernel in kernels)


def _notes(merged: Contents, parts: dict[Path, Contents]) -> list[str]:
    origins: dict[tuple[str, Configuration | None], Path] = {}
    for path, part in parts.items():
        for launch_id in part.rows:
            origins.setdefault((launch_id, part.row(launch_id)), path)
            for verified in part.book.rows.get(launch_id, ()):
                origins.setdefault((launch_id, verified.configuration), path)
    notes = []
    for path, part in parts.items():
        notes += [f"conflict: {path}:{line}: {id_} again; its first row wins" for line, id_ in part.repeats]
        notes += [
            f"conflict: {id_}: kept {kept.label()} from {origins[id_, kept]}, not {lost.label()} from {path}"
            for id_, kept, lost in lost_rows(merged, Contents(), part)
        ]
        notes += [
            f"conflict: rule {family}: kept the first, not the one from {path}"
            for family in lost_rules(merged, Contents(), part)
        ]
    for (launch_id, row), path in origins.items():
        if row and row.wrapper == UNKNOWN_WRAPPER and row == merged.row(launch_id):
            notes.append(f"{path}: {launch_id} will not apply: its wrapper is not in {rules_path(path)}")
    return notes


def _matches(text: str, globs: Sequence[str]) -> bool:
    return not globs or any(text == glob or fnmatchcase(text, glob) for glob in globs)


def changes(old: Path, new: Path) -> tuple[list[Change[Configuration]], list[Change[Rule]]]:
    """Of rows, and of rules."""
    before, after = stores = Store.for_reading(old), Store.for_reading(new)
    rows = (Change(id_, before.row(id_), after.row(id_)) for id_ in sorted(before.rows.keys() | after.rows.keys()))
    old_rules, new_rules = (store.book.working_rules() for store in stores)
    rules = (Change(name, old_rules.get(name), new_rules.get(name)) for name in sorted({*old_rules, *new_rules}))
    return [change for change in rows if change.old != change.new], [each for each in rules if each.old != each.new]
