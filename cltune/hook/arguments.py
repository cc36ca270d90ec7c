"""Notes the arguments that a program sets on its kernels, which OpenCL gives no way to read back."""

import gc
import struct
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
import pyopencl as cl

from cltune.model.arguments import Values
from cltune.model.pattern import UNKNOWN, VALUE, Reach, pattern_of
from cltune.runtime import driver
from cltune.runtime.live import Argument, Unsupported, as_argument, in_pattern, values_of

_UNSEEN = Unsupported("unknown: it was set before cltune was watching, or through a method that was bound before")
_MEMORY, _SCALAR = cl.MemoryObjectHolder, np.number
_set_any, _set_bytes = cl.Kernel.set_arg, driver.set_bytes


class Notes:
    """What was last set for each argument of one kernel. Every pyopencl object that stands for it has the same.

    A memory object is noted as its handle, an `int`. That holds no reference, so the program's memory is freed, or
    returns to its pool, when it would be alone. Turning a note into an argument waits until it is needed.
    """

    __slots__ = ("__weakref__", "is_blind", "pattern", "twin", "values", "watch", "words")

    def __init__(self, count: int) -> None:
        self.watch, self.is_blind, self.words = _by_handle, False, list[Reach | str]([UNKNOWN] * count)
        self.values: dict[int, Any] = {}
        self.pattern: str | None = None
        self.twin: Any = None
        """Has the wrapper's kernel object that gets the same arguments."""

    def forget(self) -> None:
        """After a setter has failed, some of the arguments may have been set, so none is known any more."""
        self.values, self.words, self.pattern, self.twin = {}, [UNKNOWN] * len(self.words), None, None

    def bytes_of(self, numbers: tuple[int, ...]) -> list[object]:
        """Gives what is equal for two calls if these arguments are. It runs at every guarded enqueue."""
        noted = map(self.values.get, numbers)
        return [each.tobytes() if isinstance(each, _SCALAR) else getattr(each, "size", each) for each in noted]

    def numbers(self) -> Values:
        noted = map(self.values.get, range(len(self.words)))
        return values_of(value.tobytes() if isinstance(value, _SCALAR) else value for value in noted)

    def work_out_pattern(self) -> str:
        self.pattern = UNKNOWN if self.is_blind else pattern_of(tuple(self.words))
        return self.pattern


_by_handle: WeakValueDictionary[int, Notes] = WeakValueDictionary()


def start_watch() -> None:
    """Until now arguments may have changed unseen. Through a setter that is bound already, they still can."""
    global _by_handle
    _by_handle = WeakValueDictionary()
    for each in gc.get_objects():
        if (
            type(each).__name__ == "nb_bound_method"
            and isinstance(each.__self__, cl.Kernel)
            and "set_arg" in each.__name__
        ):
            notes_of(each.__self__).is_blind = True


def notes_of(kernel: Any) -> Notes:
    notes: Notes | None = getattr(kernel, "_cltune_arguments", None)
    if notes is None or notes.watch is not _by_handle:
        notes = kernel._cltune_arguments = _by_handle.setdefault(kernel.int_ptr, Notes(kernel.num_args))
    return notes


def arguments_of(kernel: cl.Kernel) -> list[Argument]:
    """Call it only during an enqueue, when the program vouches that the handles are alive."""
    notes = notes_of(kernel)
    return [
        _argument(_UNSEEN if notes.is_blind else notes.values.get(number, _UNSEEN)) for number in range(kernel.num_args)
    ]


def _argument(note: Any) -> Argument:
    return cl.MemoryObject.from_int_ptr(note) if type(note) is int else as_argument(note)


def _packed(form: bytes, value: Any) -> bytes:
    """pyopencl casts a value that does not fit, as C does."""
    try:
        return struct.pack(form, value)
    except (struct.error, OverflowError):
        return np.asarray(value).astype(form.decode()).tobytes()


def _reach(memory: Any) -> Reach | str:
    """Asking the driver takes microseconds, so the answer is kept on those objects that take attributes."""
    reach = in_pattern(memory)
    with suppress(AttributeError):
        memory._cltune_reach = reach
    return reach


def _note_one(notes: Notes, set_one: Callable[..., None], arg_index: int, arg: Any = None) -> None:
    """The names are pyopencl's, since a program may give them as keywords."""
    _note_many(notes, _set_any if arg is None else set_one, (arg_index, arg))


def _note_many(notes: Notes, set_one: Callable[..., None], flat: tuple[Any, ...]) -> None:
    """Also sets each argument on the twin, if there is one."""
    values, words, twin, items = notes.values, notes.words, notes.twin, iter(flat)
    for number in items:
        value, set_on_twin = next(items), set_one
        if isinstance(value, _MEMORY):
            values[number], word = value.int_ptr, getattr(value, "_cltune_reach", None) or _reach(value)
        elif isinstance(value, _SCALAR):  # pyopencl 2026.1 takes tens of microseconds to find out that it is a number.
            values[number], word, set_on_twin = value, VALUE, _set_bytes
        else:  # A number cannot change later, but an array or a struct can.
            values[number] = as_argument(value)
            word = in_pattern(values[number])
        if word != words[number]:
            words[number], notes.pattern = word, None
        if twin is not None:
            set_on_twin(twin.kernel, number, value)


def _note_packed(notes: Notes, _set_one: object, flat: tuple[Any, ...]) -> None:
    """Each argument comes as its index, its format for `struct`, and its value."""
    for start in range(0, len(flat), 3):
        _note_many(notes, _set_bytes, (flat[start], _packed(*flat[start + 1 : start + 3])))


def _noting(name: str) -> Callable[..., None]:
    """pyopencl calls the setters of many at every launch, with the indices and the arguments in one tuple."""
    original = getattr(cl.Kernel, name)
    note: Callable[..., None] = _note_packed if "pack" in name else _note_many if "multi" in name else _note_one
    set_one = original if note is _note_one else _set_bytes if "buf" in name else _set_any

    @wraps(original)
    def setter(kernel: cl.Kernel, /, *given: Any, **named: Any) -> None:
        notes = notes_of(kernel)
        try:
            original(kernel, *given, **named)
            note(notes, set_one, *given, **named)
        except BaseException:
            notes.forget()
            raise

    return setter


_clone: Any = getattr(cl.Kernel, "clone", None)


def _noting_clone(kernel: cl.Kernel) -> cl.Kernel:
    notes, copied = notes_of(kernel), notes_of(clone := _clone(kernel))
    if not notes.is_blind:
        copied.values, copied.words = dict(notes.values), list(notes.words)
    return clone


_SETTERS = [name for name in dir(cl.Kernel) if name == "set_arg" or name.startswith("_set_arg_")]
PATCHES = {(cl.Kernel, name): _noting(name) for name in _SETTERS} | (
    {(cl.Kernel, "clone"): _noting_clone} if _clone else {}
)
