"""What the hook in a script's process leaves in the spool. It is on disk at once, so it outlasts any way of ending."""

import mmap
import os
import pickle
import struct
import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cltune.model.configuration import Configuration
from cltune.model.launch import Launch, LaunchKey
from cltune.model.reason import Reason

_COUNT = struct.Struct("Q")
_SLOTS_PER_FILE = 4096
LOST_LINES = 5
"""The word of the spool's `counters` in which the hook and the layer count what they could not write."""


class Seen(NamedTuple):
    launch: Launch
    is_timed: bool
    counter_file: str
    slot: int


class Refusal(NamedTuple):
    key: LaunchKey
    reason: Reason


class RuleApplied(NamedTuple):
    key: LaunchKey
    configuration: Configuration


class Timed(NamedTuple):
    key: LaunchKey
    slot: int
    """Where the layer keeps its times."""


class Links(NamedTuple):
    binaries: Mapping[str, str]


Entry = Seen | Refusal | RuleApplied | Timed | Links


class HookLog:
    """Each process has its own. No file is kept open, since a program may close descriptors that it does not know."""

    def __init__(self, spool: Path) -> None:
        self._spool, self._name, self._lock = spool, f"hook-{os.urandom(8).hex()}", threading.Lock()
        self._counters, self._slots_used = memoryview(b""), 0

    def counter_for(self, launch: Launch, is_timed: bool) -> memoryview | list[int]:
        with self._lock:
            number, slot = divmod(self._slots_used, _SLOTS_PER_FILE)
            name = f"{self._name}.{number}"
            try:
                if slot == 0:
                    self._counters = _mapped_counters(self._spool / name)
            except OSError:
                self._count_loss()
                return [0]
            self._slots_used += 1
            counter = self._counters[slot : slot + 1]
        self.add(Seen(launch, is_timed, name, slot))
        return counter

    def add(self, entry: Entry) -> None:
        try:
            with self._lock, open(self._spool / f"{self._name}.log", "ab") as file:
                file.write(pickle.dumps(entry))
        except OSError:  # A full disk stops the recording, and never the program.
            self._count_loss()

    def _count_loss(self) -> None:
        with suppress(OSError), open(self._spool / "counters", "r+b", buffering=0) as file:
            file.seek(LOST_LINES * _COUNT.size)
            file.write(_COUNT.pack(1))


def _mapped_counters(path: Path) -> memoryview:
    """The zeros are really written, since storing into a hole of a mapped file on a full disk kills the process."""
    path.write_bytes(bytes(_SLOTS_PER_FILE * _COUNT.size))
    with path.open("r+b") as file:
        return memoryview(mmap.mmap(file.fileno(), 0)).cast("Q")


def read_hook_logs(spool: Path) -> Iterator[Entry]:
    """The spool is private to this user, so its pickles are trusted. A killed process may have left half an entry."""
    for path in sorted(spool.glob("hook-*.log"), key=lambda path: path.stat().st_mtime_ns):
        with path.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
            while True:
                yield pickle.load(file)


def calls_of(seen: Seen, spool: Path) -> int:
    with (spool / seen.counter_file).open("rb") as file:
        file.seek(seen.slot * _COUNT.size)
        return int(_COUNT.unpack(file.read(_COUNT.size))[0])
