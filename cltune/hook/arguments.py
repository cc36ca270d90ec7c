"""Notes the arguments that a program sets on its kernels, which OpenCL gives no way to read back."""

import struct
from collections.abc import Callable, Container
from functools import wraps
from typing import Any

import numpy as np
import pyopencl as cl

from cltune.runtime import driver
from cltune.trials.live import Argument, Unsupported, as_argument

_UNSEEN = Unsupported("unknown: it was set before cltune was watching")
_MEMORY, _SCALAR = cl.MemoryObjectHolder, np.number
_set_any, _set_bytes, _set_null = cl.Kernel.set_arg, driver.set_bytes, cl.Kernel._set_arg_null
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

    def forget(self) -> None:
        """After a setter has failed, some of the arguments may have been set, so none is known any more."""
        self.values, self.twin = self.values and {}, None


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


def _note_one(notes: Notes, set_one: Callable[..., None], arg_index: int, arg: Any = None) -> None:
    """The names are pyopencl's, since a program may give them as keywords."""
    _note_many(notes, _set_none if arg is None else set_one, (arg_index, arg))


def _set_none(kernel: cl.Kernel, number: int, _none: None) -> None:
    _set_null(kernel, number)


def _note_many(notes: Any, set_one: Callable[..., None], flat: tuple[Any, ...]) -> None:
    """Also sets each argument on the twin, if there is one."""
    values, twin, items = notes.values, notes.twin, iter(flat)
    for number in items:
        value, set_on_twin = next(items), set_one
        if isinstance(value, _MEMORY):
            values[number] = value.int_ptr
        elif isinstance(value, _SCALAR):  # pyopencl 2026.1 takes tens of microseconds to find out that it is a number.
            values[number], set_on_twin = value, _set_bytes
        else:  # A number cannot change later, but an array or a struct can.
            values[number] = as_argument(value)
        if twin is not None:
            set_on_twin(twin.kernel, number, value)


def _noting_one(name: str) -> Callable[..., Any]:
    original = getattr(cl.Kernel, name)

    @wraps(original)
    def setter(kernel: cl.Kernel, /, *given: Any, **named: Any) -> None:
        notes = notes_of(kernel)
        try:
            original(kernel, *given, **named)
        except BaseException:
            notes.forget()
            raise
        if notes.values is not None:
            _note_one(notes, original, *given, **named)

    return setter


def _noting_many(name: str) -> Callable[..., Any]:
    """pyopencl calls these at every launch, with the indices and the arguments in one tuple."""
    original = getattr(cl.Kernel, name)
    is_packed, set_one = "pack" in name, _set_bytes if "buf" in name else _set_any

    @wraps(original)
    def setter(kernel: cl.Kernel, flat: tuple[Any, ...], /) -> None:
        notes = getattr(kernel, "_cltune_arguments", None)
        if notes is None or notes.watch is not _watch:
            notes = notes_of(kernel)
        try:
            original(kernel, flat)
        except BaseException:
            notes.forget()
            raise
        if notes.values is None:
            return
        if not is_packed:
            _note_many(notes, set_one, flat)
            return
        for start in range(0, len(flat), 3):
            notes.values[flat[start]] = flat[start + 1 : start + 3]
        if notes.twin is not None:
            original(notes.twin.kernel, flat)

    return setter


_clone = cl.Kernel.clone


def _noting_clone(kernel: cl.Kernel) -> cl.Kernel:
    clone, values = _clone(kernel), notes_of(kernel).values
    notes_of(clone).values = None if values is None else dict(values)
    return clone


_OF_ONE = ("set_arg", "_set_arg_null", "_set_arg_buf", "_set_arg_svm")
_OF_MANY = ("_set_arg_multi", "_set_arg_buf_multi", "_set_arg_buf_pack_multi")
PATCHES = {(cl.Kernel, name): _noting_one(name) for name in _OF_ONE}
PATCHES |= {(cl.Kernel, name): _noting_many(name) for name in _OF_MANY}
PATCHES[cl.Kernel, "clone"] = _noting_clone
