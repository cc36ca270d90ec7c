"""Merging, filtering and comparing whole tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from cltune.formats.binaries import binaries_path, extend_binary_map, read_binary_map
from cltune.formats.evidence import Evidence, evidence_path, read_evidence, render_evidence
from cltune.formats.files import naming, write_atomically
from cltune.formats.store import locked, require_table_path
from cltune.formats.table import fitting_form, read_table, render_table
from cltune.model.configuration import Configuration
from cltune.model.ids import device_kind_of, target_of


class Change(NamedTuple):
    id: str
    old: Configuration | None
    new: Configuration | None

    @property
    def action(self) -> str:
        return "added" if self.old is None else "removed" if self.new is None else "changed"


@dataclass
class Merged:
    rows: dict[str, Configuration] = field(default_factory=dict)
    evidence: dict[str, Evidence] = field(default_factory=dict)
    binaries: dict[str, str] = field(default_factory=dict)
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
        write_atomically(output, text)
        extend_binary_map(binaries_path(output), merged.binaries)
    return merged


def _merge(tables: Sequence[Path], targets: Sequence[str], ids: Sequence[str]) -> Merged:
    def wanted(launch_id: str) -> bool:
        devices = (target_of(launch_id) or "", device_kind_of(launch_id) or "") if targets else ("",)
        return any(_matches(device, targets) for device in devices) and _matches(launch_id, ids)

    merged = Merged()
    origins: dict[str, Path] = {}
    entries: list[Evidence] = []
    for path in tables:
        table = read_table(path)
        merged.notes += [f"conflict: {path}:{line}: {id_} again; its first row wins" for line, id_ in table.repeats]
        for launch_id, row in table.rows.items():
            if wanted(launch_id):
                origin = origins.setdefault(launch_id, path)
                if (first := merged.rows.setdefault(launch_id, row)) != row:
                    merged.notes.append(
                        f"conflict: {launch_id}: kept {first.label()} from {origin}, not {row.label()} from {path}"
                    )
        entries += read_evidence(path).values()
        merged.binaries |= read_binary_map(binaries_path(path))
    for entry in entries:  # evidence follows the row that won
        if wanted(entry.id) and merged.rows.get(entry.id) == entry.row:
            merged.evidence.setdefault(entry.id, entry)
    return merged


def _matches(text: str, globs: Sequence[str]) -> bool:
    return not globs or any(text == glob or fnmatchcase(text, glob) for glob in globs)


def changes(old: Path, new: Path) -> list[Change]:
    before, after = read_table(old).rows, read_table(new).rows
    every = (Change(id_, before.get(id_), after.get(id_)) for id_ in sorted(before.keys() | after.keys()))
    return [change for change in every if change.old != change.new]
