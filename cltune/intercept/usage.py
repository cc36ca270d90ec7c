"""Follows which memory the hook's launches use, for the calls that it offers. `layer/offers.c` does the same."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import count

import pyopencl as cl

from cltune.intercept.requests import Call
from cltune.runtime.memory import Svm
from cltune.trials.live import Argument

# By choice: the hook does not see memory being released, so it starts afresh after this many handles.
_MOST_HANDLES = 1 << 16


class MemoryUsage:
    def __init__(self) -> None:
        self._ticks = count(1)
        self._last_use: dict[int, int] = {}
        self._sizes: dict[int, int] = {}

    def stamp(self, notes: Iterable[object]) -> None:
        """Takes the notes of `arguments.py`, of a launch that the driver has just accepted."""
        tick = next(self._ticks)
        for note in notes:
            if type(note) is int:
                if note not in self._sizes:
                    self._meet(note)
                self._last_use[note] = tick
            elif type(note) is Svm:
                self._sizes[note.start], self._last_use[note.start] = note.end - note.start, tick

    def describe(self, number: int, arguments: Sequence[Argument], offset: Sequence[int] | None) -> Call:
        sizes: dict[int, int] = {}
        outline: list[object] = [offset and tuple(offset)]
        for argument in arguments:
            if isinstance(argument, Svm | cl.MemoryObjectHolder):
                handle, size = _handle_and_size(argument)
                sizes[handle] = size
                outline.append((list(sizes).index(handle), size))
            else:
                outline.append(argument.size if isinstance(argument, cl.LocalMemory) else _value_of(argument))
        self._sizes |= sizes  # A handle may have been reused for memory of another size.
        total = sum(sizes.values())
        reuse_bytes = sum(size * self._distance(handle) for handle, size in sizes.items()) // max(total, 1)
        return Call(number, hashlib.sha256(repr(outline).encode()).hexdigest(), total, reuse_bytes)

    def _meet(self, handle: int) -> None:
        if len(self._sizes) >= _MOST_HANDLES:
            self._sizes.clear()
            self._last_use.clear()
        self._sizes[handle] = cl.MemoryObject.from_int_ptr(handle).size

    def _distance(self, handle: int) -> int:
        since = self._last_use.get(handle, 0)
        return sum(self._sizes.get(other, 0) for other, tick in list(self._last_use.items()) if tick > since)


def _handle_and_size(memory: Svm | cl.MemoryObjectHolder) -> tuple[int, int]:
    return (memory.start, memory.end - memory.start) if isinstance(memory, Svm) else (memory.int_ptr, memory.size)


def _value_of(argument: Argument) -> bytes | None:
    return argument if isinstance(argument, bytes) else None
