"""Device memory that belongs to a context control and borrows its queue."""

import weakref
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
import pyopencl as cl
from numpy.typing import DTypeLike, NDArray

from cltune.errors import CltuneError, InputError
from cltune.runtime import quirks
from cltune.runtime.memory import bytes_at

Kind = Literal["buffer", "coarse", "fine"]
# These are OpenCL 2's numbers, which a pyopencl for 1.2 has no names for.
_SVM_NEEDS = {"coarse": 1, "fine": 2}


def supported_kinds(device: cl.Device) -> list[str]:
    return ["buffer", *(kind for kind, bit in _SVM_NEEDS.items() if quirks.svm_capabilities(device) & bit)]


class Allocation:
    """The memory under a region and its sub-regions. It is freed when the last of them goes, or on request."""

    def __init__(self, borrow_queue: Callable[[], cl.CommandQueue], kind: Kind, size: int) -> None:
        queue = borrow_queue()
        if kind not in (kinds := supported_kinds(queue.device)):
            raise InputError(f"{queue.device.name} has no {kind!r} memory; it has {', '.join(kinds)}")
        if not 0 < size <= queue.device.max_mem_alloc_size:
            raise InputError(f"a region has 1 to {queue.device.max_mem_alloc_size} bytes on this device, not {size}")
        self.kind, self.size, self._borrow_queue = kind, size, borrow_queue
        self.regions: weakref.WeakSet[Region] = weakref.WeakSet()
        if kind == "buffer":
            memory = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, size)
        else:
            grain = cl.svm_mem_flags.SVM_FINE_GRAIN_BUFFER if kind == "fine" else 0
            memory = cl.SVMAllocation(queue.context, size, 0, cl.svm_mem_flags.READ_WRITE | grain)
        self._memory = memory
        self._free = weakref.finalize(self, _free, memory, borrow_queue)

    @property
    def memory(self) -> Any:
        if not self._free.alive:
            raise CltuneError("this region was released, or its control was unloaded or cleared; make a new one")
        return self._memory

    @property
    def queue(self) -> cl.CommandQueue:
        return self._borrow_queue()

    def release(self) -> None:
        if self._free.alive:
            for region in list(self.regions):
                region.detach()
            self._free()
            self._memory = None


def _free(memory: Any, borrow_queue: Callable[[], cl.CommandQueue]) -> None:
    if not isinstance(memory, cl.Buffer):  # unlike a buffer, SVM is freed at once, whatever still uses it
        borrow_queue().finish()
    memory.release()


class Region:
    """Made by `ContextControl.region`. Pass it to an operator, or pass its `argument` to a pyopencl kernel."""

    def __init__(self, allocation: Allocation, offset: int, size: int) -> None:
        self._view: Any = None
        self._allocation, self._offset, self.size = allocation, offset, size
        self._mapped: NDArray[np.uint8] | None = None
        allocation.regions.add(self)

    @property
    def kind(self) -> Kind:
        return self._allocation.kind

    @property
    def argument(self) -> Any:
        memory = self._allocation.memory
        if self.size == self._allocation.size:
            return memory
        if self._view is None:
            if self.kind == "buffer":
                self._view = memory.get_sub_region(self._offset, self.size)
            else:
                self._view = cl.SVM(bytes_at(memory.svm_ptr, self._allocation.size)[self._offset :][: self.size])
        return self._view

    def subregion(self, offset: int, size: int) -> "Region":
        """`size` bytes of the same memory, from `offset` on."""
        if offset < 0 or size <= 0 or offset + size > self.size:
            raise InputError(f"{size} bytes from {offset} do not lie within a region of {self.size} bytes")
        alignment = self._allocation.memory and self._allocation.queue.device.mem_base_addr_align // 8
        if self.kind == "buffer" and (self._offset + offset) % alignment:
            raise InputError(f"on this device a buffer's sub-region starts at a multiple of {alignment} bytes")
        return Region(self._allocation, self._offset + offset, size)

    def map(self, dtype: DTypeLike = np.uint8) -> NDArray[Any]:
        """Waits for the queue and gives the contents to read and write. The array is valid until `unmap`."""
        argument, queue = self.argument, self._allocation.queue
        if self._mapped is None:
            access = cl.map_flags.READ | cl.map_flags.WRITE
            if self.kind == "buffer":
                self._mapped, _ = cl.enqueue_map_buffer(queue, argument, access, 0, (self.size,), np.uint8)
            else:
                cl._cl._enqueue_svm_map(queue, True, access, argument)
                self._mapped = bytes_at(argument.svm_ptr, self.size, owner=self._allocation)
        return self._mapped.view(dtype)

    def unmap(self) -> None:
        if self._mapped is not None:
            mapped, self._mapped = self._mapped, None
            if self.kind == "buffer":
                mapped.base.release(self._allocation.queue)  # type: ignore[union-attr]
            else:
                cl._cl._enqueue_svm_unmap(self._allocation.queue, self.argument)

    def release(self) -> None:
        """Frees the memory now, for every region that shares it."""
        self._allocation.release()

    def detach(self) -> None:
        """Drops this region's mapping and view, for an allocation that is about to be freed."""
        self.unmap()
        self._view = None
