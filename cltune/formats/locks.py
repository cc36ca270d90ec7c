"""The locks that a process holds while it changes a table, and while it uses a temporary folder."""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

from cltune.formats.files import naming, real_path

_IN_USE = "in-use"


@contextmanager
def locked(table: Path) -> Iterator[None]:
    with naming(table, "lock it"), _lock_at(lock_path(table)):
        yield


def lock_path(table: Path) -> Path:
    return (real := real_path(table)).parent / f".{real.name}.lock"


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
