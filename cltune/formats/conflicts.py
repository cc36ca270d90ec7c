"""Resolves git's conflicts in a table and its files, by merging the three versions that git keeps of each."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from cltune.errors import InputError
from cltune.formats.contents import Contents, locked_table, read_contents, require_table_path, write_contents
from cltune.formats.drafts import real_path
from cltune.formats.evidence import MAX_BYTES
from cltune.formats.files import SIDE_SUFFIXES, has_conflict_marker, naming, read_bytes, side_file, stored_side_file
from cltune.formats.locks import private_folder
from cltune.formats.table import fitting_form
from cltune.formats.three_way import lost_rows, lost_rules, merge_into

_STAGES = {1: "base", 2: "ours", 3: "theirs"}

Versions = Mapping[str, bytes | None]
"""A file's bytes in each stage, by the stage's name. None stands for no file."""


def resolve_conflicts(table: Path) -> tuple[Contents, list[str]]:
    """Replaces the table and its files with their merge. Also gives a note for each change that had to give way."""
    require_table_path(table)
    with locked_table(table):
        versions = {"": _versions(table)}
        versions |= {suffix: _versions(stored_side_file(table, suffix)) for suffix in SIDE_SUFFIXES}
        if all(each["base"] == each["ours"] == each["theirs"] for each in versions.values()):
            return read_contents(table), []
        base, ours, theirs = (_read_stage(table, stage, versions) for stage in _STAGES.values())
        merged = theirs.copy()
        merge_into(merged, base, ours)
        write_contents(table, merged, fitting_form(merged.rows, ours.form))
    return merged, _notes(merged, base, ours, "HEAD") + _notes(merged, base, theirs, "the other side")


def _versions(path: Path) -> Versions:
    """A file with no conflict is the same in every stage, since it has the changes of both sides already."""
    text = read_bytes(path, MAX_BYTES) if os.path.exists(path) else None
    has_markers = bool(text and has_conflict_marker(text))
    try:
        staged = _staged_versions(real_path(path))
    except InputError as error:
        if has_markers:
            raise InputError(f"{path}: has the markers of a merge conflict, and {error}") from error
        staged = None
    if staged is None and has_markers:
        raise InputError(
            f"{path}: has the markers of a merge conflict, but git has no conflict for it. If you have added it, "
            f"`git checkout --merge {path}` brings the conflict back; if you have committed it, merge again"
        )
    # With no markers, and unlike both sides, it has been resolved already and only waits for `git add`.
    if staged and (has_markers or text in (staged["ours"], staged["theirs"])):
        return staged
    return dict.fromkeys(_STAGES.values(), text)


def _staged_versions(path: Path) -> Versions | None:
    """Gives None if git has no conflict for this file."""
    entries = _git(path.parent, "--literal-pathspecs", "ls-files", "--unmerged", "-z", "--", path.name)
    stages = {int(entry.split()[2]) for entry in entries.split(b"\0") if entry}  # Each is `MODE HASH STAGE NAME`.
    if not stages:
        return None
    versions = {name: _show(f":{stage}", path) if stage in stages else None for stage, name in _STAGES.items()}
    # Of several common ancestors git makes one, which can have conflicts of its own. Any real one serves.
    if has_conflict_marker(versions["base"] or b""):
        ancestor = _git(path.parent, "merge-base", "HEAD", "MERGE_HEAD").decode().strip()
        versions["base"] = _show(ancestor, path)
    return versions


def _show(revision: str, path: Path) -> bytes:
    """Gives the file as git would check it out, with the user's line endings and filters."""
    return _git(path.parent, "cat-file", "--filters", f"{revision}:./{path.name}")


def _git(folder: Path, *words: str) -> bytes:
    try:
        return subprocess.run(["git", *words], cwd=folder, capture_output=True, check=True).stdout
    except OSError as error:
        raise InputError(f"git cannot be run: {error.strerror}") from error
    except subprocess.CalledProcessError as error:
        raise InputError(f"git says: {error.stderr.decode(errors='replace').strip()}") from error


def _read_stage(table: Path, stage: str, versions: Mapping[str, Versions]) -> Contents:
    """Reads one stage as a table of its own. `versions` is by the suffix of each file, and the table's is empty."""
    with naming(table, "copy git's versions of it into the temporary folder"), private_folder() as folder:
        copy = folder / f"{stage}.csv"
        copy.touch()
        for suffix, of_file in versions.items():
            if (data := of_file[stage]) is not None:
                (side_file(copy, suffix) if suffix else copy).write_bytes(data)
        try:
            return read_contents(copy)
        except InputError as error:
            cause = str(error).replace(f"{folder}{os.sep}", "")
            raise InputError(f"{table}: one of git's versions of it cannot be read: {cause}") from error


def _notes(merged: Contents, base: Contents, side: Contents, name: str) -> list[str]:
    notes = [
        f"conflict: {launch_id}: kept {kept.label()}, not {lost.label()} from {name}"
        for launch_id, kept, lost in lost_rows(merged, base, side)
    ]
    notes += [f"conflict: rule {family}: did not keep the one from {name}" for family in lost_rules(merged, base, side)]
    notes += [
        f"conflict: {launch_id}: kept, since it was tuned again while {name} dropped it"
        for launch_id in base.rows
        if launch_id in merged.rows and launch_id not in side.rows
    ]
    return notes
