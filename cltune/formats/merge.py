"""Merging, filtering and comparing whole tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Generic, TypeVar

from cltune.errors import InputError
from cltune.formats.binaries import binaries_path, read_binary_map
from cltune.formats.evidence import Evidence, read_evidence
from cltune.formats.files import SIDE_SUFFIXES, real_path, side_file, stored_side_file
from cltune.formats.locks import locked
from cltune.formats.rules import read_rule_book, rules_path
from cltune.formats.store import Store, require_table_path
from cltune.formats.table import fitting_form, read_table
from cltune.model.configuration import UNKNOWN_WRAPPER, Configuration
from cltune.model.ids import device_kind_of, target_of
from cltune.model.rule import Rule
from cltune.model.rule_book import VerifiedRow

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
    with locked(output):
        merged, notes = merge(tables, targets, ids)
        old_rows = read_table(output).rows if output.exists() else {}  # What is not a table is never overwritten.
        form = form or fitting_form(merged.rows)
        if form != "acl-wbsm" and (dropped := sum(bool(row.wbsm) for row in merged.rows.values())):
            notes.append(f"the {form} form has no wbsm column: dropped the value of {dropped} row(s)")
        merged.write(output, form, merged.evidence, old_rows)
    return merged, notes


def merge(tables: Sequence[Path], targets: Sequence[str] = (), ids: Sequence[str] = ()) -> tuple[Store, list[str]]:
    """Of two rows with one id the first wins, as it does for Arm's loader. Rows and rules for other calls are added."""

    def wanted(launch_id: str) -> bool:
        devices = (target_of(launch_id) or "", device_kind_of(launch_id) or "") if targets else ("",)
        return any(_matches(device, targets) for device in devices) and _matches(launch_id, ids)

    def wants_rule(family: str) -> bool:
        """A rule serves its device's model with any number of compute units, and a kept row's kernel at any shape."""
        stem, _, target = family.rsplit("_", 2)
        models = [glob.partition("_MP")[0] for glob in targets]
        has_kept_row = any(launch_id.startswith(f"{stem}_") for launch_id in merged.rows)
        return _matches(target, models) and (_matches(family, ids) or has_kept_row)

    merged, notes = Store(), list[str]()
    origins: dict[str, Path] = {}
    entries: list[Evidence] = []
    for path in tables:
        table, book = read_table(path), read_rule_book(path)
        merged.book.wrappers |= book.wrappers
        notes += [f"conflict: {path}:{line}: {id_} again; its first row wins" for line, id_ in table.repeats]
        for launch_id in filter(wanted, table.rows):
            row, first = book.completed(launch_id, table.rows[launch_id]), merged.row(launch_id)
            known, verified = merged.book.rows.get(launch_id, ()), book.rows.get(launch_id, ())
            # A row that has lost its wrapper does nothing, so any other is better.
            if first is None or first.wrapper == UNKNOWN_WRAPPER:
                merged.rows[launch_id], origins[launch_id], known = table.rows[launch_id], path, ()
            elif (
                first != row
                and row.wrapper != UNKNOWN_WRAPPER
                and (not verified or _more(known, verified[:1]) == known)
            ):
                kept = f"{first.label()} from {origins[launch_id]}"
                notes.append(f"conflict: {launch_id}: kept {kept}, not {row.label()} from {path}")
            if verified and (known or merged.rows[launch_id] == table.rows[launch_id]):
                merged.book.rows[launch_id] = _more(known, verified) if known else verified
        for family, rule in book.rules.items():
            earlier = merged.book.rules.get(family)
            if wants_rule(family):
                merged.book.rules[family] = rule.with_news(earlier) if earlier and earlier.clauses else rule
            if earlier and not {*rule.clauses} <= {*merged.book.rules[family].clauses}:
                notes.append(f"conflict: rule {family}: kept the first, not the one from {path}")
        entries += read_evidence(path).values()
        merged.binaries |= read_binary_map(binaries_path(path))
    notes += [
        f"{origins[id_]}: {id_} will not apply: its wrapper is not in {rules_path(origins[id_])}"
        for id_ in merged.rows
        if (found := merged.row(id_)) and found.wrapper == UNKNOWN_WRAPPER
    ]
    for entry in entries:  # evidence follows the row that won
        if wanted(entry.id) and merged.row(entry.id) == entry.row:
            merged.evidence.setdefault(entry.id, entry)
    return merged, notes


def _more(known: tuple[VerifiedRow, ...], others: tuple[VerifiedRow, ...]) -> tuple[VerifiedRow, ...]:
    """Adds those that are for other calls of the same launch."""
    return known + tuple(
        row
        for row in others
        if known and (row.program_digest, row.analyser) == (known[0].program_digest, known[0].analyser)
        if not any(each.scope.for_any_driver == row.scope.for_any_driver for each in known)
    )


def _matches(text: str, globs: Sequence[str]) -> bool:
    return not globs or any(text == glob or fnmatchcase(text, glob) for glob in globs)


def changes(old: Path, new: Path) -> tuple[list[Change[Configuration]], list[Change[Rule]]]:
    """Of rows, and of rules."""
    before, after = stores = Store.for_reading(old), Store.for_reading(new)
    rows = (Change(id_, before.row(id_), after.row(id_)) for id_ in sorted(before.rows.keys() | after.rows.keys()))
    old_rules, new_rules = (store.book.working_rules() for store in stores)
    rules = (Change(name, old_rules.get(name), new_rules.get(name)) for name in sorted({*old_rules, *new_rules}))
    return [change for change in rows if change.old != change.new], [each for each in rules if each.old != each.new]
