"""Bounds what one parse may cost. clang cannot be interrupted, so passing a limit ends the process."""

import resource
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

SECONDS = 10
"""Many times what clang needs for a source at the cap on tokens."""
BYTES = 2 << 30

are_enforced = False
"""Only the worker process sets this, since only it may end so."""


@contextmanager
def limited() -> Iterator[None]:
    if not are_enforced:
        yield
        return
    before = resource.getrlimit(resource.RLIMIT_AS)
    with suppress(ValueError, OSError):  # The limit is lower already, or the system has none.
        resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + BYTES, before[1]))
    signal.alarm(SECONDS)
    try:
        yield
    finally:
        signal.alarm(0)
        resource.setrlimit(resource.RLIMIT_AS, before)
