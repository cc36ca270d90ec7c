"""Scratch copies of a launch's arguments that alias and overlap as the real ones do."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import pyopencl as cl

from cltune.errors import UntunableError
from cltune.trials import images
from cltune.trials.copies import BufferCopy, Copy, ImageCopy, SvmCopy
from cltune.trials.launch import Argument, Svm, Unsupported

# The real memory, and up to three copies of it.
_STATES = 4


class _Stretch(NamedTuple):
    root: Any
    """The buffer or image that it is part of; None for SVM, which is one address space."""
    start: int
    end: int


class Scratch:
    def __init__(self, queue: cl.CommandQueue, arguments: list[Argument], events: list[cl.Event]) -> None:
        wanted = [_stretch(number, argument) for number, argument in enumerate(arguments)]
        joined = _joined(filter(None, wanted))
        total = sum(stretch.end - stretch.start for stretch in joined)
        if total * _STATES > queue.device.global_mem_size:
            raise UntunableError(f"too little device memory for scratch copies of {total >> 20} MiB")
        self._queue, self._events = queue, events
        self._copies = {stretch: self._copy_of(stretch) for stretch in joined}
        self.copies = list(self._copies.values())
        self.arguments = [
            argument if stretch is None else self._stand_in(argument, stretch)
            for argument, stretch in zip(arguments, wanted, strict=True)
        ]

    def _copy_of(self, stretch: _Stretch) -> Copy:
        if stretch.root is None:
            return SvmCopy(self._queue, stretch.start, stretch.end, self._events)
        if stretch.root.type == cl.mem_object_type.BUFFER:
            return BufferCopy(self._queue, *stretch, self._events)
        return ImageCopy(self._queue, stretch.root, self._events)

    def _stand_in(self, argument: Any, stretch: _Stretch) -> Any:
        copy = next(copy for whole, copy in self._copies.items() if _overlap(whole, stretch))
        if isinstance(copy, SvmCopy):
            return copy.view(argument.pointer)
        if not isinstance(copy, BufferCopy):
            return copy.work
        view = copy.view(stretch.start, stretch.end)
        if argument.type == cl.mem_object_type.BUFFER:
            return view
        return images.make_image(self._queue.context, images.shape_of(argument), view)


def _stretch(number: int, argument: Argument) -> _Stretch | None:
    if isinstance(argument, Unsupported):
        raise UntunableError(f"argument {number} is {argument.what}")
    if isinstance(argument, Svm):
        return _Stretch(None, argument.start, argument.end)
    if not isinstance(argument, cl.MemoryObjectHolder):
        return None
    memory: Any = argument
    if memory.type == cl.mem_object_type.PIPE:
        raise UntunableError(f"argument {number} is a pipe", lasting=True)
    if memory.type != cl.mem_object_type.BUFFER:
        backing = images.backing_buffer(memory)
        if backing is None:
            return _Stretch(memory, 0, images.packed_size(images.shape_of(memory)))
        if backing.type != cl.mem_object_type.BUFFER:
            raise UntunableError(f"argument {number} is an image made from another image")
        memory = backing
    root = memory.associated_memobject or cl.MemoryObject.from_int_ptr(memory.int_ptr)
    return _Stretch(root, memory.offset, memory.offset + memory.size)


def _overlap(first: _Stretch, second: _Stretch) -> bool:
    return _space(first) == _space(second) and first.start < second.end and second.start < first.end


def _space(stretch: _Stretch) -> int:
    return 0 if stretch.root is None else int(stretch.root.int_ptr)


def _joined(stretches: Iterable[_Stretch]) -> list[_Stretch]:
    joined: list[_Stretch] = []
    for stretch in sorted(stretches, key=lambda stretch: (_space(stretch), stretch.start)):
        if joined and _overlap(joined[-1], stretch):
            joined[-1] = joined[-1]._replace(end=max(joined[-1].end, stretch.end))
        else:
            joined.append(stretch)
    return joined
