"""Writes the hook's recorded memory into the spool. Equal contents share a file."""

import hashlib
import os
from pathlib import Path
from typing import Any

import numpy as np

# Hashing all of a large buffer takes longer than writing it, so only this many of its bytes name it.
_BYTES_HASHED = 1 << 16


def store_once(folder: Path, data: Any) -> str:
    """Gives the file's name. It raises OSError when there is no room, and then leaves nothing behind."""
    content = np.frombuffer(data, np.uint8)
    step = content.size // _BYTES_HASHED | 1
    name = hashlib.sha256(b"%d %b" % (content.size, content[::step].tobytes())).hexdigest()
    if (folder / name).exists():
        if step == 1 or _is_equal(folder / name, content):
            return name
        name = os.urandom(32).hex()
    draft = folder / os.urandom(32).hex()
    try:
        draft.write_bytes(content.data)
        draft.replace(folder / name)
    finally:
        draft.unlink(missing_ok=True)
    return name


def _is_equal(path: Path, content: Any) -> bool:
    """Piece by piece, so that it needs little memory."""
    with path.open("rb") as file:
        pieces = (content[start : start + (1 << 22)] for start in range(0, content.size, 1 << 22))
        return all(file.read(piece.size) == piece.tobytes() for piece in pieces)
