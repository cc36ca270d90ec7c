"""One stretch of a launch's memory in its three states: pristine, as trials leave it, and as it should end up."""

import copy
import math
from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray

from cltune.model.specialisation import Tolerance
from cltune.runtime import images
from cltune.runtime.memory import bytes_at, fenced_bytes
from cltune.runtime.quirks import SubBuffers

# Bytes after a buffer's work memory, which only a kernel that writes out of bounds changes.
_MARGIN = np.arange(1, 1025, dtype=np.uint32) * np.uint32(0x9E3779B1)
# By choice: about so many numbers are looked at for their distinct values. It is prime, so as not to follow the rows.
_SAMPLE = 65_521


def distinct_values(numbers: NDArray[Any]) -> NDArray[Any]:
    """Gives those of a sample, with the least and the greatest of all."""
    sample = numbers[:: len(numbers) // _SAMPLE + 1]
    return np.unique(np.concatenate([sample, [numbers.min(), numbers.max()]]))


class Copy(ABC):
    """Every command is enqueued on the trial queue, and its event noted in `events`."""

    def __init__(self, queue: cl.CommandQueue, size: int, events: list[cl.Event]) -> None:
        self.queue, self.size, self._events = queue, size, events
        self.pristine = self.expected = self._allocate()
        self.work: Any = None
        self.changed = range(size)
        """A right run changes no other bytes."""
        self._distinct: dict[np.dtype[Any], NDArray[Any]] = {}

    def _allocate(self) -> Any:
        return cl.Buffer(self.queue.context, cl.mem_flags.READ_WRITE, self.size)

    def _copy(self, target: Any, source: Any, **where: Any) -> None:
        self._events.append(cl.enqueue_copy(self.queue, target, source, **where))

    @abstractmethod
    def _load(self, state: Any) -> None:
        """Copies a state into the work memory."""

    @abstractmethod
    def _store(self, state: Any) -> None:
        """Copies the work memory into a state."""

    @abstractmethod
    def renew_work(self) -> None:
        """Allocates other work memory."""

    def twin(self) -> Self:
        """It has work memory of its own, and shares the other states. It is only timed, and never compared."""
        twin = copy.copy(self)
        twin.changed = range(self.size)
        twin.renew_work()
        twin.reset()
        return twin

    def fenced(self) -> Self:
        """A twin whose work memory ends at a protected page, where the kind of memory allows that."""
        return self.twin()

    def filled(self, tile: NDArray[Any] | None) -> Self:
        """It shares the work memory, and starts from this tile repeated, or else from the same contents."""
        other = copy.copy(self)
        if tile is not None:
            other.pristine, data = self._allocate(), tile.view(np.uint8)[: self.size]
            other._fill(data)  # noqa: SLF001
        other.expected = other.pristine
        return other

    def _fill(self, data: NDArray[np.uint8]) -> None:
        cl.enqueue_copy(self.queue, self.pristine, data)
        done = data.size
        while done < self.size:
            self._copy(self.pristine, self.pristine, byte_count=min(done, self.size - done), dst_offset=done)
            done *= 2

    def read(self, state: Any, dtype: np.dtype[Any]) -> NDArray[Any]:
        data = np.empty(self.size, np.uint8)
        cl.enqueue_copy(self.queue, data, state)
        return np.frombuffer(data, dtype, self.size // dtype.itemsize)

    def distinct_values(self, dtype: np.dtype[Any]) -> NDArray[Any]:
        """Gives those of the program's own contents, which are read from the device only once."""
        if dtype not in self._distinct:
            self._distinct[dtype] = distinct_values(self.read(self.pristine, dtype))
        return self._distinct[dtype]

    def is_close(self, dtype: np.dtype[Any], tolerance: Tolerance) -> bool:
        """Whether the work memory is within this of what is expected."""
        found, expected = self.read(self.current(), dtype), self.read(self.expected, dtype)
        with np.errstate(all="ignore"):
            return bool(np.allclose(found, expected, tolerance.rtol, tolerance.atol, equal_nan=True))

    def reset(self) -> None:
        self._load(self.pristine)

    def undo_run(self) -> None:
        """Resets at least the bytes that a right run changes."""
        self.reset()

    def expect_what_it_holds(self) -> None:
        self.expected = self._allocate()
        self._store(self.expected)

    def current(self) -> Any:
        """The work memory as plain bytes on the device."""
        return self.work

    def overrun(self) -> float:
        """How many bytes past the end of the work memory trials have written since this was last asked."""
        return 0


class BufferCopy(Copy):
    def __init__(self, queue: cl.CommandQueue, root: cl.Buffer, start: int, end: int, events: list[cl.Event]) -> None:
        super().__init__(queue, end - start, events)
        self._has_margin = self.size + _MARGIN.nbytes <= queue.device.max_mem_alloc_size
        self._start = start
        self.renew_work()
        if self._has_margin:
            cl.enqueue_copy(queue, self.work, _MARGIN, dst_offset=self.size)
        self._copy(self.pristine, root, byte_count=self.size, src_offset=start)

    def renew_work(self) -> None:
        size = self.size + _MARGIN.nbytes * self._has_margin
        self._take_as_work(cl.Buffer(self.queue.context, cl.mem_flags.READ_WRITE, size))

    def fenced(self) -> Self:
        """A CPU's driver uses the host's memory as it is, so a read past the end then crashes."""
        twin = copy.copy(self)
        memory = fenced_bytes(self.size, self.queue.device.mem_base_addr_align // 8)
        twin._take_as_work(cl.Buffer(self.queue.context, cl.mem_flags.USE_HOST_PTR, hostbuf=memory))  # noqa: SLF001
        return twin

    def _take_as_work(self, buffer: cl.Buffer) -> None:
        self.work = buffer
        self._views = {(self._start, self._start + self.size): buffer}

    def view(self, start: int, end: int, sub_buffers: SubBuffers) -> cl.Buffer:
        if (start, end) not in self._views:
            self._views[start, end] = sub_buffers.make(self.work, start - self._start, end - start)
        return self._views[start, end]

    def undo_run(self) -> None:
        """Copying the rest as well would push the kernel's data out of the device's caches."""
        start = self.changed.start
        self._copy(self.work, self.pristine, byte_count=len(self.changed), src_offset=start, dst_offset=start)

    def _load(self, state: Any) -> None:
        self._copy(self.work, state, byte_count=self.size)

    def _store(self, state: Any) -> None:
        self._copy(state, self.work, byte_count=self.size)

    def overrun(self) -> float:
        found = _MARGIN.copy()
        if self._has_margin:
            cl.enqueue_copy(self.queue, found, self.work, src_offset=self.size)
        if not (words := len(np.trim_zeros(found ^ _MARGIN, "b"))):
            return 0
        cl.enqueue_copy(self.queue, self.work, _MARGIN, dst_offset=self.size)
        return words * _MARGIN.itemsize if words < _MARGIN.size else math.inf


class SvmCopy(Copy):
    def __init__(self, queue: cl.CommandQueue, start: int, end: int, events: list[cl.Event]) -> None:
        super().__init__(queue, end - start, events)
        self.work, self._start = self._allocate(), start
        self._copy(self.pristine, cl.SVM(bytes_at(start, self.size)), is_blocking=False)

    def _allocate(self) -> Any:
        return cl.SVMAllocation(self.queue.context, self.size, 0, cl.svm_mem_flags.READ_WRITE)

    def renew_work(self) -> None:
        self.work = self._allocate()

    def _fill(self, data: NDArray[np.uint8]) -> None:
        cl.enqueue_copy(self.queue, self.pristine, np.resize(data, self.size))

    def view(self, pointer: int) -> "cl.SVM":
        return cl.SVM(bytes_at(self.work.svm_ptr + pointer - self._start, 1))

    def _load(self, state: Any) -> None:
        self._copy(self.work, state, is_blocking=False)

    def _store(self, state: Any) -> None:
        self._copy(state, self.work, is_blocking=False)


class ImageCopy(Copy):
    """Its states are buffers, which can be compared whatever the image's format."""

    def __init__(self, queue: cl.CommandQueue, image: cl.Image, events: list[cl.Event]) -> None:
        shape = images.shape_of(image)
        super().__init__(queue, images.packed_size(shape), events)
        self.work, self._unpacked = images.make_image(queue.context, shape), self._allocate()
        events.append(images.pack(queue, self.pristine, image))

    def renew_work(self) -> None:
        self.work = images.make_image(self.queue.context, images.shape_of(self.work))

    def current(self) -> Any:
        self._store(self._unpacked)
        return self._unpacked

    def _load(self, state: Any) -> None:
        self._events.append(images.unpack(self.queue, self.work, state))

    def _store(self, state: Any) -> None:
        self._events.append(images.pack(self.queue, state, self.work))
