"""Bounded reads and atomic writes, with errors that name the file."""

import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cltune.errors import InputError

MIB = 1 << 20
_CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7})(?: |\r?$)", re.MULTILINE)


@contextmanager
def naming(path: Path, action: str) -> Iterator[None]:
    """Turns an OSError into an error that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot {action}: {error.strerror or error}") from error


def real_path(path: Path) -> Path:
    """Unlike `Path.resolve`, it leaves a loop of links for the read or the write to report."""
    return Path(os.path.realpath(path))


def side_file(table: Path, suffix: str) -> Path:
    """The file that goes with a table. It lies beside the table itself, whichever link the table was named by."""
    beside_name = table.with_name(table.stem + suffix)
    if not os.path.islink(table):
        return beside_name
    real = real_path(table)
    beside_table = real.parent / (real.stem + suffix)
    # Earlier releases wrote it beside the link.
    return beside_name if os.path.exists(beside_name) and not os.path.exists(beside_table) else beside_table


def read_bytes(path: Path, limit: int) -> bytes:
    if "\0" in str(path):
        raise InputError(f"{path}: a file's name cannot hold a NUL")
    with naming(path, "read it"), path.open("rb") as file:
        # A pipe has no size, so the read is bounded too.
        if os.fstat(file.fileno()).st_size <= limit and len(data := file.read(limit + 1)) <= limit:
            return data
    raise InputError(f"{path}: larger than the limit of {limit // MIB} MiB for this kind of file")


def read_text(path: Path, limit: int, encoding: str = "utf-8-sig") -> str:
    data = read_bytes(path, limit)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from error


def refuse_conflicts(text: str, name: str) -> None:
    if marker := _CONFLICT_MARKER.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        raise InputError(f"{name}:{line}: has the marker of a merge conflict; keep one side, and delete the markers")


def write_atomically(path: Path, data: bytes) -> None:
    """Readers see the old file or the new one, whenever this process dies."""
    with naming(path, "write it"):
        if path.exists() and not path.is_file():  # /dev/stdout and the like must not be replaced
            path.write_bytes(data)
            return
        real = real_path(path)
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
    with naming(path, "write it"):
        with suppress(FileNotFoundError):
            path.stat()  # It fails for a loop of links, or for a name that is too long.
        if path.is_dir():
            raise InputError(f"{path}: is a folder; name a file")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"{path}: cannot write it: the file is read-only")
        if path.is_file() or not path.exists():
            draft = _draft_beside(real_path(path))
            draft.touch()
            draft.unlink()


def _draft_beside(path: Path) -> Path:
    return path.with_name(f".cltune-{uuid.uuid4().hex}.tmp")
