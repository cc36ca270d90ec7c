"""Bounded reads and atomic writes, with errors that name the file."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cltune.errors import InputError

MIB = 1 << 20


@contextmanager
def naming(path: Path, action: str) -> Iterator[None]:
    """Turns an OSError into an error that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot {action}: {error.strerror or error}") from error


def read_bytes(path: Path, limit: int) -> bytes:
    with naming(path, "read it"), path.open("rb") as file:
        # A pipe has no size, so the read is bounded too.
        if os.fstat(file.fileno()).st_size <= limit and len(data := file.read(limit + 1)) <= limit:
            return data
    raise InputError(f"{path}: larger than the limit of {limit // MIB} MiB for this kind of file")


def read_text(path: Path, limit: int) -> str:
    data = read_bytes(path, limit)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from error


def write_atomically(path: Path, data: bytes) -> None:
    """Readers see the old file or the new one, whenever this process dies."""
    with naming(path, "write it"):
        if path.exists() and not path.is_file():  # /dev/stdout and the like must not be replaced
            path.write_bytes(data)
            return
        real = path.resolve()
        draft = _draft_beside(real)
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)


def require_writable(path: Path) -> None:
    """Fails now, and not after the work whose result goes there."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder; name a file")
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"{path}: cannot write it: the file is read-only")
    if path.is_file() or not path.exists():
        with naming(path, "write it"):
            draft = _draft_beside(path.resolve())
            draft.touch()
            draft.unlink()


def _draft_beside(path: Path) -> Path:
    return path.with_name(f".cltune-{uuid.uuid4().hex}.tmp")
