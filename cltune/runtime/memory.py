"""Where a kernel's memory arguments lie, and views of raw memory."""

import ctypes
import mmap
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray

from cltune.model.ending import UntunableError
from cltune.model.pattern import Reach
from cltune.model.reason import Code, Reason
from cltune.runtime import images, quirks

# By choice: a read that is many rows past the end still falls in this. It takes addresses, and no memory.
_FENCE_BYTES = 64 << 20


class Svm(NamedTuple):
    """An SVM pointer, and as much as is known of the allocation round it."""

    pointer: int
    start: int
    end: int


class Span(NamedTuple):
    """The bytes that one argument covers."""

    root: Any
    """The buffer or image that they are part of. It is None for SVM, which is one address space."""
    start: int
    end: int

    @property
    def space(self) -> int:
        """Spans can overlap only within one space."""
        return 0 if self.root is None else int(self.root.int_ptr)

    @property
    def is_image(self) -> bool:
        return self.root is not None and self.root.type != cl.mem_object_type.BUFFER


def span_of(number: int, argument: Any) -> Span | None:
    """None for an argument that is not memory. An image that was made from a buffer has that buffer's span."""
    try:
        return _span_of(number, argument)
    except cl.Error as error:  # See `quirks.forgets_released_handles`.
        raise UntunableError(Reason(Code.UNKNOWN_ARGUMENT, number, "memory that the driver cannot place")) from error


def _span_of(number: int, argument: Any) -> Span | None:
    if isinstance(argument, Svm):
        return Span(None, argument.start, argument.end)
    if not isinstance(argument, cl.MemoryObjectHolder):
        return None
    memory: Any = argument
    if memory.type == quirks.PIPE:
        raise UntunableError(Reason(Code.UNKNOWN_ARGUMENT, number, "a pipe"))
    if memory.type != cl.mem_object_type.BUFFER:
        backing = images.backing_buffer(memory)
        if backing is None:
            return Span(memory, 0, images.packed_size(images.shape_of(memory)))
        if backing.type != cl.mem_object_type.BUFFER:
            raise UntunableError(Reason(Code.UNKNOWN_ARGUMENT, number, "an image made from another image"))
        memory = backing
    root = memory.associated_memobject or cl.MemoryObject.from_int_ptr(memory.int_ptr)
    return Span(root, memory.offset, memory.offset + memory.size)


def reach_of(argument: Svm | cl.MemoryObjectHolder) -> Reach:
    """Buffers that use the host's memory are in one space with SVM. Raises UntunableError."""
    if isinstance(argument, Svm):
        return Reach(0, argument.start, argument.end, argument.pointer)
    span = span_of(0, argument)
    assert span
    if span.root.flags & cl.mem_flags.USE_HOST_PTR:
        host = span.root.get_host_array((1,), np.uint8).ctypes.data
        return Reach(0, host + span.start, host + span.end, host + span.start)
    return Reach(span.space, span.start, span.end, span.start)


def fenced_bytes(size: int, alignment: int) -> NDArray[np.uint8]:
    """Gives memory that ends as near to a protected stretch as this alignment of its start allows."""
    pages = -(-size // mmap.PAGESIZE) * mmap.PAGESIZE
    whole = np.frombuffer(mmap.mmap(-1, pages + _FENCE_BYTES, mmap.MAP_PRIVATE), np.uint8)
    library = ctypes.CDLL(None, use_errno=True)
    if library.mprotect(ctypes.c_void_p(whole.ctypes.data + pages), ctypes.c_size_t(_FENCE_BYTES), 0):
        raise OSError(ctypes.get_errno(), "memory could not be protected")
    start = (pages - size) // alignment * alignment
    return whole[start : start + size]


def bytes_at(address: int, size: int, owner: object = None) -> NDArray[np.uint8]:
    """An array over memory that something else owns, which it keeps alive. Making it reads nothing."""
    layout = {"data": (address, False), "shape": (size,), "typestr": "|u1", "version": 3}
    return np.asarray(SimpleNamespace(__array_interface__=layout, owner=owner))
