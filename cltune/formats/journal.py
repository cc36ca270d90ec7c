"""Changes several files together, so that a kill or a full disk leaves all the old ones or all the new ones.

Each new file is written as a draft, and then a journal lists them. The change has happened once the journal is whole.
Until the drafts have been moved into place, readers take them for the files.
"""

import hashlib
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from cltune.formats.drafts import draft_path, real_path, remove_drafts, write_draft


class _Change(msgspec.Struct):
    """The digests of a file before and after. None stands for no file."""

    old: str | None
    new: str | None


class Journal:
    """Its methods raise OSError. Those that write need the caller to hold a lock."""

    def __init__(self, files: Sequence[Path]) -> None:
        self._files = files
        self.path = draft_path(files[0], "journal")

    def write(self, contents: Mapping[Path, bytes | None]) -> None:
        """Gives these files their new contents, and deletes those that get None."""
        changes: dict[int, _Change] = {}
        try:
            for file, data in contents.items():
                change = _Change(file_digest(file), None if data is None else hashlib.sha256(data).hexdigest())
                if change.old == change.new:
                    continue
                changes[self._files.index(file)] = change
                if data is not None:
                    write_draft(_draft_of(file), data, file)
            if changes:
                write_draft(self.path, msgspec.json.encode(changes), self._files[0])
        finally:
            self.settle()

    def settle(self) -> None:
        """Finishes a change that has happened, and clears away one that has not."""
        for file, draft in (self.pending() or {}).items():
            if draft.exists():
                draft.replace(real_path(file))
            else:
                file.unlink()
        for file in self._files:
            remove_drafts(file)  # The journal is named as a draft of the first.

    def pending(self) -> dict[Path, Path] | None:
        """Gives the draft of each file that is not new yet, or None if no change is under way.

        The draft of a file that is to be deleted does not exist.
        """
        try:
            changes = msgspec.json.decode(self.path.read_bytes(), type=dict[int, _Change])
        except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError):
            return None
        drafts = {}
        for place, file in enumerate(self._files):
            if place not in changes:
                continue
            digest = file_digest(file)
            if digest == changes[place].new:
                continue
            # What an editor or git has put there since the kill is newer than the drafts.
            if digest != changes[place].old or file_digest(_draft_of(file)) != changes[place].new:
                return None
            drafts[file] = _draft_of(file)
        return drafts

    def stamp(self) -> list[tuple[int, int] | None]:
        """Gives a value that differs after any step that a reader could notice."""
        return [file_stamp(path) for path in (self.path, *self._files)]


def file_digest(path: Path) -> str | None:
    """Gives the SHA-256 of a file, or None if there is none."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except FileNotFoundError:
        return None


def file_stamp(path: Path) -> tuple[int, int] | None:
    """Gives a value that differs once a regular file has been written or replaced."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return (status.st_ino, status.st_mtime_ns) if os.path.isfile(path) else None


def _draft_of(file: Path) -> Path:
    return draft_path(file, "new")
