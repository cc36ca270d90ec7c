"""Merging, filtering and comparing whole tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Generic, TypeVar

from cltune.formats.binaries import binaries_path, extend_binary_map, read_binary_map
from cltune.formats.evidence import Evidence, evidence_path, read_evidence, render_evidence
from cltune.formats.files import naming, write_atomically
from cltune.formats.locks import locked
from cltune.formats.rules import read_rule_book, rules_path, write_rule_book
from cltune.formats.store import Store, require_table_path
from cltune.formats.table import fitting_form, read_table, render_table
from cltune.model.configuration import UNKNOWN_WRAPPER, Configuration
from cltune.model.ids import device_kind_of, target_of
from cltune.model.rule import Rule
from cltune.model.rule_book import RuleBook

Value = TypeVar("Value", Configuration, Rule)


@dataclass(frozen=True)
class Change(Generic[Value]):
    id: str
    old: Value | None
    new: Value | None

    @property
    def action(self) -> str:
        return "added" if self.old is None else "removed" if self.new is None else "changed"


@dataclass
class Merged:
    rows: dict[str, Configuration] = field(default_factory=dict)
    evidence: dict[str, Evidence] = field(default_factory=dict)
    binaries: dict[str, str] = field(default_factory=dict)
    book: RuleBook = field(default_factory=RuleBook)
    notes: list[str] = field(default_factory=list)
    """Conflicts, and what the chosen form cannot hold."""


def save_merged(
    tables: Sequence[Path], output: Path, form: str | None, targets: Sequence[str], ids: Sequence[str]
) -> Merged:
    """Replaces `output`. Of two rows with one id the first wins, as it does for Arm's loader."""
    require_table_path(output)
    with locked(output):
        merged = _merge(tables, targets, ids)
        if output.exists():  # never overwrite what is not a table
            read_table(output)
        form = form or fitting_form(merged.rows)
        if form != "acl-wbsm" and (dropped := sum(bool(row.wbsm) for row in merged.rows.values())):
            merged.notes.append(f"the {form} form has no wbsm column: dropped the value of {dropped} row(s)")
        text = render_table(merged.rows, form)
        if merged.evidence:
            write_atomically(evidence_path(output), render_evidence(merged.evidence))
        else:
            with naming(evidence_path(output), "remove it"):
                evidence_path(output).unlink(missing_ok=True)
        write_rule_book(output, merged.book)
        write_atomically(output, text)
        extend_binary_map(binaries_path(output), merged.binaries)
    return merged


def _merge(tables: Sequence[Path], targets: Sequence[str], ids: Sequence[str]) -> Merged:
    def wanted(launch_id: str) -> bool:
        devices = (target_of(launch_id) or "", device_kind_of(launch_id) or "") if targets else ("",)
        return any(_matches(device, targets) for device in devices) and _matches(launch_id, ids)

    def wants_rule(family: str) -> bool:
        """A rule serves its device's model with any number of compute units, and a kept row's kernel at any shape."""
        stem, _, target = family.rsplit("_", 2)
        models = [glob.partition("_MP")[0] for glob in targets]
        has_kept_row = any(launch_id.startswith(f"{stem}_") for launch_id in merged.rows)
        return _matches(target, models) and (_matches(family, ids) or has_kept_row)

    merged = Merged()
    origins: dict[str, Path] = {}
    entries: list[Evidence] = []
    for path in tables:
        table, book = read_table(path), read_rule_book(path)
        merged.book.wrappers |= book.wrappers
        merged.notes += [f"conflict: {path}:{line}: {id_} again; its first row wins" for line, id_ in table.repeats]
        for launch_id, row in table.rows.items():
            if wanted(launch_id):
                row, first = book.completed(launch_id, row), merged.rows.get(launch_id)
                # A row that has lost its wrapper does nothing, so any other is better.
                if first is None or (first.wrapper and launch_id not in merged.book.rows):
                    merged.rows[launch_id], origins[launch_id] = table.rows[launch_id], path
                    if row.wrapper and launch_id in book.rows:
                        merged.book.rows[launch_id] = book.rows[launch_id]
                elif (first := merged.book.completed(launch_id, first)) != row and row.wrapper != UNKNOWN_WRAPPER:
                    kept = f"{first.label()} from {origins[launch_id]}"
                    merged.notes.append(f"conflict: {launch_id}: kept {kept}, not {row.label()} from {path}")
        for family, rule in book.rules.items():
            known = merged.book.rules.get(family)
            if wants_rule(family) and not (known and known.clauses):
                merged.book.rules[family] = rule
            elif known and rule.clauses and known.clauses != rule.clauses:
                merged.notes.append(f"conflict: rule {family}: kept the first, not the one from {path}")
        entries += read_evidence(path).values()
        merged.binaries |= read_binary_map(binaries_path(path))
    merged.notes += [
        f"{origins[id_]}: {id_} will not apply: its wrapper is not in {rules_path(origins[id_])}"
        for id_, row in merged.rows.items()
        if row.wrapper and id_ not in merged.book.rows
    ]
    for entry in entries:  # evidence follows the row that won
        won = merged.rows.get(entry.id)
        if wanted(entry.id) and (won and merged.book.completed(entry.id, won)) == entry.row:
            merged.evidence.setdefault(entry.id, entry)
    return merged


def _matches(text: str, globs: Sequence[str]) -> bool:
    return not globs or any(text == glob or fnmatchcase(text, glob) for glob in globs)


def changes(old: Path, new: Path) -> tuple[list[Change[Configuration]], list[Change[Rule]]]:
    """Of rows, and of rules."""
    before, after = stores = Store.for_reading(old), Store.for_reading(new)
    rows = (Change(id_, before.row(id_), after.row(id_)) for id_ in sorted(before.rows.keys() | after.rows.keys()))
    old_rules, new_rules = (store.book.working_rules() for store in stores)
    rules = (Change(name, old_rules.get(name), new_rules.get(name)) for name in sorted({*old_rules, *new_rules}))
    return [change for change in rows if change.old != change.new], [each for each in rules if each.old != each.new]
