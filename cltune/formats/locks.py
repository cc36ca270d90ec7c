"""The locks that a process holds while it changes a file, and while it uses a temporary folder."""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from cltune.errors import InputError
from cltune.formats.drafts import real_path, remove_drafts
from cltune.formats.files import naming, write_atomically

_IN_USE = "in-use"


@contextmanager
def locked(path: Path, waits: bool = True) -> Iterator[None]:
    """Keeps other writers from this file. The lock's own file lies beside it, and only for so long."""
    lock = _lock_at(lock_path(path))
    with naming(path, "lock it"):
        try:
            lock.acquire(blocking=waits)
        except Timeout as error:
            raise InputError(f"{path}: another cltune is writing it") from error
    try:
        yield
    finally:
        # filelock notices when the file that it has locked is gone, and tries again. On Windows it deletes it.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


def lock_path(path: Path) -> Path:
    real = real_path(path)
    return real.parent / f".{real.name}.lock"


def write_output(path: Path, data: bytes) -> None:
    """Replaces a file in the user's project, and clears what a killed writer of it left."""
    if path.exists() and not path.is_file():
        write_atomically(path, data)
        return
    with locked(path):
        remove_drafts(path)
        write_atomically(path, data)


def _lock_at(path: Path) -> BaseFileLock:
    _our_locks.add(str(path))
    return FileLock(path)


def _is_about_another_lock(record: logging.LogRecord) -> bool:
    return not any(str(argument) in _our_locks for argument in record.args or ())


# filelock logs each step, and those lines do not belong in the log of a program that uses the library.
_our_locks: set[str] = set()
logging.getLogger("filelock").addFilter(_is_about_another_lock)


@contextmanager
def private_folder(parent: Path | None = None) -> Iterator[Path]:
    """A temporary folder for a program's inputs. If this process is killed, the next to make one there removes it."""
    parent, prefix = (parent, ".cltune-") if parent else (Path(tempfile.gettempdir()), "cltune-")
    for lock in parent.glob(f"{prefix}*/{_IN_USE}"):
        with suppress(OSError), _lock_at(lock).acquire(blocking=False):  # A lock that is held raises TimeoutError.
            shutil.rmtree(lock.parent)
    with tempfile.TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=True) as name:
        lock = Path(name, "locking").absolute()
        with _lock_at(lock):
            yield lock.rename(lock.with_name(_IN_USE)).parent  # No other process sees the lock until it is held.
