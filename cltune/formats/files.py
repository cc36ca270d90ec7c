"""Bounded reads and atomic writes, with errors that name the file."""

import hashlib
import os
import re
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cltune.errors import InputError
from cltune.formats.drafts import draft_path, real_path, write_draft
from cltune.formats.journal import Journal

MIB = 1 << 20
SIDE_SUFFIXES = BINARIES, EVIDENCE, RULES = ".binaries", ".evidence.json", ".rules.json"
KEEP_BOTH = "for a table and its files, `cltune resolve TABLE` merges both sides"
_CONFLICT_MARKER = r"(?m)^(?:<{7,}|>{7,})(?: |\r?$)"


@contextmanager
def naming(path: Path, action: str) -> Iterator[None]:
    """Turns an OSError into an error that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot {action}: {error.strerror or error}") from error


def side_file(table: Path, suffix: str) -> Path:
    """The file that goes with a table. It lies beside the table itself, whichever link the table was named by."""
    real = real_path(table) if os.path.islink(table) else table
    # Tables that differ only in their suffix must not share it.
    return real.with_name({".csv": real.stem, "": f"{real.name}.table"}.get(real.suffix, real.name) + suffix)


def journal_of(table: Path) -> Journal:
    """Gives the journal under which a table and its files change together."""
    if "\0" in str(table):
        raise InputError(f"{table}: a file's name cannot hold a NUL")
    if os.path.isdir(table):
        raise InputError(f"{table}: is a folder; name a file")
    return Journal([table, *(side_file(table, suffix) for suffix in SIDE_SUFFIXES)])


def _pending(table: Path) -> dict[Path, Path] | None:
    journal = journal_of(table)
    if not os.path.exists(journal.path):
        return None
    with naming(table, "read it"):
        return journal.pending()


def stored_table(table: Path) -> Path:
    """Gives the file to read for a table. That is its draft, while a save is unfinished."""
    return (_pending(table) or {}).get(table, table)


def stored_side_file(table: Path, suffix: str) -> Path:
    """Gives the file to read for a side file. That too is its draft, while a save is unfinished."""
    current = side_file(table, suffix)
    if (drafts := _pending(table)) is not None:
        return drafts.get(current, current)
    # Earlier releases went by the stem of any table's name, and the first wrote beside a link.
    if any(os.path.exists(side_file(table, each)) for each in SIDE_SUFFIXES) or not os.path.exists(table):
        return current
    names = [
        name for name in (real_path(table), table) if name.suffix == ".csv" or not name.with_suffix(".csv").exists()
    ]
    return next(filter(os.path.exists, (name.with_name(name.stem + suffix) for name in names)), current)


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


def has_conflict_marker(data: bytes) -> bool:
    return re.search(_CONFLICT_MARKER.encode(), data) is not None


def refuse_conflicts(text: str, name: str, remedy: str = "keep one side, and delete the markers") -> None:
    if marker := re.search(_CONFLICT_MARKER, text):
        line = text.count("\n", 0, marker.start()) + 1
        raise InputError(f"{name}:{line}: has the marker of a merge conflict; {remedy}")


def write_atomically(path: Path, data: bytes, is_cache: bool = False) -> None:
    """Readers see the old file or the new one, whenever this process dies. A cache need not outlast a power cut."""
    with naming(path, "write it"):
        if path.exists() and not path.is_file():  # /dev/stdout and the like must not be replaced
            path.write_bytes(data)
            return
        real = real_path(path)
        draft = draft_path(real, uuid.uuid4().hex)
        try:
            write_draft(draft, data, real, is_cache)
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
            tempfile.TemporaryFile(dir=real_path(path).parent).close()


def with_checksum(data: bytes) -> bytes:
    """For what the layer passes to a driver, which may crash on damaged bytes."""
    return hashlib.sha256(data).hexdigest().encode() + b"\n" + data


def checked(data: bytes) -> bytes | None:
    rest = data.partition(b"\n")[2]
    return rest if with_checksum(rest) == data else None
