"""Drafts: hidden files that are written whole, and then take the place of the file that they lie beside."""

import os
import re
import shutil
import zlib
from contextlib import suppress
from pathlib import Path


def real_path(path: Path) -> Path:
    """Follows links. Unlike `Path.resolve`, it leaves a loop of them for the read or the write to report."""
    return Path(os.path.realpath(path))


def draft_path(path: Path, label: str) -> Path:
    """Names a draft of this file. The name is short, however long the file's own is."""
    real = real_path(path)
    return real.parent / f".cltune-{zlib.crc32(os.fsencode(real.name)):08x}-{label}.tmp"


def is_draft(name: str) -> bool:
    return re.fullmatch(r"\.cltune-[0-9a-f]{8}-\w+\.tmp", name) is not None


def write_draft(draft: Path, data: bytes, original: Path, is_cache: bool = False) -> None:
    """Writes a new file with the original's mode. A cache need not outlast a power cut."""
    with draft.open("xb") as file:
        file.write(data)
        if not is_cache:
            file.flush()
            os.fsync(file.fileno())
    if original.exists():
        shutil.copymode(original, draft)


def remove_drafts(path: Path) -> None:
    """Deletes the drafts of this file. The caller holds a lock that keeps other writers from it."""
    pattern = draft_path(path, "*")
    for draft in pattern.parent.glob(pattern.name):
        with suppress(OSError):
            draft.unlink()
