"""Notes the arguments that a program sets on its kernels, which OpenCL gives no way to read back."""

import struct
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple

import pyopencl as cl

from cltune.trials.live import Argument, Unsupported, as_argument

_UNSEEN = Unsupported("unknown: it was set before cltune was watching")
_watch = object()


class _Handle(NamedTuple):
    """Holds no reference, so that the program's memory is freed, or returns to its pool, when it would be alone."""

    pointer: int


def start_watch() -> None:
    """Forgets earlier notes: the arguments may have changed since, unseen."""
    global _watch
    _watch = object()


def arguments_of(kernel: cl.Kernel) -> list[Argument]:
    """Call it only during an enqueue, when the program vouches that the handles are alive."""
    notes = _notes(kernel)
    noted = [notes.get(number, _UNSEEN) for number in range(kernel.num_args)]
    return [cl.MemoryObject.from_int_ptr(note.pointer) if isinstance(note, _Handle) else note for note in noted]


def _notes(kernel: cl.Kernel) -> dict[int, Any]:
    watch, notes = getattr(kernel, "_cltune_arguments", (None, {}))
    if watch is not _watch:
        notes = {}
        kernel._cltune_arguments = (_watch, notes)
    return notes


def _packed(code: bytes, value: Any) -> Argument:
    try:
        return struct.pack(code, value)
    except struct.error:
        return Unsupported(f"{value!r}, which does not fit its type")


def _noting(name: str, pairs: Callable[..., Iterable[tuple[int, Any]]]) -> Callable[..., Any]:
    original = getattr(cl.Kernel, name)

    @wraps(original)
    def setter(kernel: cl.Kernel, /, *given: Any, **named: Any) -> None:
        original(kernel, *given, **named)
        notes = _notes(kernel)
        for number, value in pairs(*given, **named):
            is_memory = isinstance(value, cl.MemoryObjectHolder)
            notes[number] = _Handle(value.int_ptr) if is_memory else as_argument(value)

    return setter


def _one(arg_index: int, arg: Any = None) -> list[tuple[int, Any]]:
    """The names are pyopencl's, since a program may give them as keywords."""
    return [(arg_index, arg)]


def _many(flat: tuple[Any, ...]) -> Iterable[tuple[int, Any]]:
    return zip(flat[::2], flat[1::2], strict=True)


def _many_packed(flat: tuple[Any, ...]) -> Iterable[tuple[int, Any]]:
    return zip(flat[::3], map(_packed, flat[1::3], flat[2::3]), strict=True)


_PAIRS: dict[str, Callable[..., Iterable[tuple[int, Any]]]] = {
    "set_arg": _one,
    "_set_arg_null": _one,
    "_set_arg_buf": _one,
    "_set_arg_svm": _one,
    "_set_arg_multi": _many,
    "_set_arg_buf_multi": _many,
    "_set_arg_buf_pack_multi": _many_packed,
}
_clone = cl.Kernel.clone


def _noting_clone(kernel: cl.Kernel) -> cl.Kernel:
    clone = _clone(kernel)
    _notes(clone).update(_notes(kernel))
    return clone


PATCHES = {(cl.Kernel, name): _noting(name, pairs) for name, pairs in _PAIRS.items()}
PATCHES[cl.Kernel, "clone"] = _noting_clone
