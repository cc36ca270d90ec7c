"""Notes the arguments that a program sets on its kernels, which OpenCL gives no way to read back."""

import struct
from collections.abc import Callable, Container
from functools import wraps
from typing import Any

import numpy as np
import pyopencl as cl

from cltune.trials.live import Argument, Unsupported, as_argument

_UNSEEN = Unsupported("unknown: it was set before cltune was watching")
_MEMORY, _SCALAR = cl.MemoryObjectHolder, np.number
_set_any, _set_bytes = cl.Kernel.set_arg, cl.Kernel._set_arg_buf
_watch = object()
_followed: Container[str] | None = None


class Notes:
    """What was last set for each argument of one kernel object.

    A memory object is noted as its handle, an `int`. That holds no reference, so the program's memory is freed, or
    returns to its pool, when it would be alone. Turning a note into an argument waits until it is needed.
    """

    __slots__ = ("twin", "values", "watch")

    def __init__(self, is_followed: bool) -> None:
        self.watch = _watch
        self.values: dict[int, Any] | None = {} if is_followed else None
        self.twin: Any = None
        """Has the wrapper's kernel object that gets the same arguments."""


def watch(kernels: Container[str] | None, is_new: bool) -> None:
    """Follows the kernels of these names, or all. After a break in the watch, arguments may have changed unseen."""
    global _watch, _followed
    if is_new or (_followed is not None and kernels != _followed):
        _watch = object()
    _followed = kernels


def notes_of(kernel: Any) -> Notes:
    notes: Notes | None = getattr(kernel, "_cltune_arguments", None)
    if notes is None or notes.watch is not _watch:
        notes = kernel._cltune_arguments = Notes(_followed is None or kernel.function_name in _followed)
    return notes


def arguments_of(kernel: cl.Kernel) -> list[Argument]:
    """Call it only during an enqueue, when the program vouches that the handles are alive."""
    values = notes_of(kernel).values or {}
    return [_argument(values.get(number, _UNSEEN)) for number in range(kernel.num_args)]


def _argument(note: Any) -> Argument:
    if type(note) is int:
        return cl.MemoryObject.from_int_ptr(note)
    if type(note) is not tuple:
        return as_argument(note)
    try:
        return struct.pack(*note)
    except struct.error:
        return Unsupported(f"{note[1]!r}, which does not fit its type")


def _note_one(values: dict[int, Any], arg_index: int, arg: Any = None) -> None:
    """The names are pyopencl's, since a program may give them as keywords."""
    _note_many(values, (arg_index, arg))


def _note_many(values: dict[int, Any], flat: tuple[Any, ...]) -> None:
    items = iter(flat)
    for number in items:
        value = next(items)
        if isinstance(value, _MEMORY):
            values[number] = value.int_ptr
        else:  # A number cannot change later, but an array or a struct can.
            values[number] = value if isinstance(value, _SCALAR) else as_argument(value)


def _note_packed(values: dict[int, Any], flat: tuple[Any, ...]) -> None:
    for start in range(0, len(flat), 3):
        values[flat[start]] = flat[start + 1 : start + 3]


def _pass_one(kernel: cl.Kernel, arg_index: int, arg: Any) -> None:
    _pass_many(kernel, (arg_index, arg))


def _pass_many(kernel: cl.Kernel, flat: tuple[Any, ...]) -> None:
    """pyopencl 2026.1 takes tens of microseconds to find out that an argument is a number, so it is told."""
    items = iter(flat)
    for number in items:
        value = next(items)
        (_set_bytes if isinstance(value, _SCALAR) else _set_any)(kernel, number, value)


def _noting(name: str, note: Callable[..., None]) -> Callable[..., Any]:
    original = getattr(cl.Kernel, name)
    pass_on = _PASSERS.get(name, original)

    @wraps(original)
    def setter(kernel: cl.Kernel, /, *given: Any, **named: Any) -> None:
        notes = getattr(kernel, "_cltune_arguments", None)
        if notes is None or notes.watch is not _watch:  # This runs at every launch, so it saves a call.
            notes = notes_of(kernel)
        try:
            original(kernel, *given, **named)
        except BaseException:  # Some of the arguments may have been set, so none is known any more.
            notes.values, notes.twin = notes.values and {}, None
            raise
        if notes.values is not None:
            note(notes.values, *given, **named)
            if notes.twin is not None:
                pass_on(notes.twin.kernel, *given, **named)

    return setter


_PASSERS: dict[str, Callable[..., None]] = {"set_arg": _pass_one, "_set_arg_multi": _pass_many}
_NOTERS: dict[str, Callable[..., None]] = {
    "set_arg": _note_one,
    "_set_arg_null": _note_one,
    "_set_arg_buf": _note_one,
    "_set_arg_svm": _note_one,
    "_set_arg_multi": _note_many,
    "_set_arg_buf_multi": _note_many,
    "_set_arg_buf_pack_multi": _note_packed,
}
_clone = cl.Kernel.clone


def _noting_clone(kernel: cl.Kernel) -> cl.Kernel:
    clone, values = _clone(kernel), notes_of(kernel).values
    notes_of(clone).values = None if values is None else dict(values)
    return clone


PATCHES = {(cl.Kernel, name): _noting(name, note) for name, note in _NOTERS.items()}
PATCHES[cl.Kernel, "clone"] = _noting_clone
