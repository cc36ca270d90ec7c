"""cltune's files in a folder that may also hold the user's. The file `checksums` there shows which are cltune's."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from cltune.errors import InputError
from cltune.formats.drafts import draft_path, is_draft, real_path, write_draft
from cltune.formats.files import MIB, checked, read_bytes, with_checksum
from cltune.formats.journal import file_digest
from cltune.formats.locks import lock_path, locked
from cltune.formats.stand_in import behind_stand_in, remove_stand_in

_CHECKSUMS = "checksums"
_MAX_BYTES = 64 * MIB

_Claim = tuple[str, str]
"""A file's digest, and its name within the folder."""


class File(NamedTuple):
    data: bytes
    mode: int = 0o644
    """Any user must be able to read it, whatever the umask is."""


def is_unused(folder: Path) -> bool:
    """Tells whether the folder is missing, or empty but for what a killed writer left."""
    lock = lock_path(folder / _CHECKSUMS).name
    return not folder.exists() or all(name == lock or is_draft(name) for name in os.listdir(folder))


def has_own_files(folder: Path) -> bool:
    return bool(_claims(folder))


def own_names(folder: Path) -> set[str]:
    """Gives the names of the files that cltune wrote there, and that have not changed since."""
    return {
        name
        for digest, name in _claims(folder)
        if _is_inside(folder, name) and (folder / name).is_file() and file_digest(folder / name) == digest
    }


@contextmanager
def locked_folder(folder: Path) -> Iterator[Path]:
    """Makes the folder if it is new, keeps other writers from it, and gives its real path."""
    real = real_path(folder)
    real.parent.mkdir(parents=True, exist_ok=True)
    _make_folder(real)
    # Beside the folder, a lock that a kill leaves is not shipped with it.
    with locked(real if os.access(real.parent, os.W_OK) else real / _CHECKSUMS):
        remove_stand_in(real)
        yield real


def replace_own_files(folder: Path, files: Mapping[str, File]) -> None:
    """Makes these all of cltune's files in the folder. The caller is in `locked_folder`.

    Where the folder cannot change all at once, the files are written in the order given, before any is deleted.
    """
    own = own_names(folder)
    for name in files:
        if name not in own and (os.path.lexists(folder / name) or not _is_inside(folder, name)):
            raise InputError(
                f"{folder / name}: is not a file that cltune wrote, or has been changed since, so it is not replaced; "
                "move it away, or name a new folder"
            )
    old_claims = {claim for claim in _claims(folder) if claim[1] in own}
    new_claims = {(hashlib.sha256(file.data).hexdigest(), name) for name, file in files.items()}
    with behind_stand_in(folder) as working:
        _write_claims(working, old_claims | new_claims)
        for name, file in files.items():
            _write(working, name, file)
        for name in own - files.keys():
            (working / name).unlink()
        _write_claims(working, new_claims)


def _claims(folder: Path) -> set[_Claim]:
    path = folder / _CHECKSUMS
    text = checked(read_bytes(path, _MAX_BYTES)) if path.is_file() else None
    lines = (line.partition("  ") for line in os.fsdecode(text or b"").splitlines())
    return {(digest, name) for digest, _, name in lines}


def _write_claims(folder: Path, claims: set[_Claim]) -> None:
    text = "".join(f"{digest}  {name}\n" for digest, name in sorted(claims, key=lambda claim: claim[::-1]))
    _write(folder, _CHECKSUMS, File(with_checksum(os.fsencode(text))))


def _is_inside(folder: Path, name: str) -> bool:
    """Tells whether the name stays in the folder, and passes through no link."""
    path = real_path(folder / name)
    return path == real_path(folder) / name and path.is_relative_to(real_path(folder))


def _write(folder: Path, name: str, file: File) -> None:
    for parent in reversed(Path(name).parents):
        _make_folder(folder / parent)
    # Every file has the same draft, so the first write of the next command clears one that a kill left.
    draft = draft_path(folder / _CHECKSUMS, "new")
    draft.unlink(missing_ok=True)
    try:
        write_draft(draft, file.data, folder / name)
        draft.chmod(file.mode)
        draft.replace(folder / name)
    finally:
        draft.unlink(missing_ok=True)


def _make_folder(folder: Path) -> None:
    """Makes a folder that any user can enter. One that exists keeps its mode."""
    if not folder.exists():
        folder.mkdir(exist_ok=True)
        folder.chmod(folder.stat().st_mode | 0o755)
