"""The lock that a process holds while it changes a table and the files that go with it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from cltune.formats.files import naming, real_path


@contextmanager
def locked(table: Path) -> Iterator[None]:
    with naming(table, "lock it"), FileLock(_lock_path(table)):
        yield


def _lock_path(table: Path) -> Path:
    real = real_path(table)
    lock = real.with_name(f".{real.name}.lock")
    _our_locks.add(str(lock))
    return lock


def _is_about_another_lock(record: logging.LogRecord) -> bool:
    return not any(str(argument) in _our_locks for argument in record.args or ())


# filelock logs each step, and those lines do not belong in the log of a program that uses the library.
_our_locks: set[str] = set()
logging.getLogger("filelock").addFilter(_is_about_another_lock)
