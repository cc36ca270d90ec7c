"""A launch with its data, whichever way it came in."""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pyopencl as cl

from cltune.formats.choice import Size
from cltune.formats.site import Site


class Svm(NamedTuple):
    """A pointer, and as much as is known of the allocation round it."""

    pointer: int
    start: int
    end: int


class Unsupported(NamedTuple):
    what: str


Argument: TypeAlias = bytes | cl.LocalMemory | cl.Sampler | cl.MemoryObjectHolder | Svm | Unsupported | None


@dataclass(frozen=True)
class Launch:
    """Its inputs are ready: nothing still writes to them."""

    site: Site
    context: cl.Context
    device: cl.Device
    program: cl.Program
    arguments: list[Argument]
    offset: Size | None = None


def as_argument(value: Any) -> Argument:
    """From what pyopencl's `set_arg` takes. Scalars are copied, since an array or a struct can change later."""
    if value is None or isinstance(value, cl.LocalMemory | cl.Sampler | cl.MemoryObjectHolder | Svm | Unsupported):
        return value
    if isinstance(value, cl.SVMPointer):
        return _svm(value)
    try:
        return bytes(memoryview(value))
    except (TypeError, ValueError):
        return Unsupported(f"a {type(value).__name__}")


def _svm(pointer: cl.SVMPointer) -> Svm | Unsupported | None:
    if not pointer.svm_ptr:
        return None
    whole = pointer.mem if isinstance(pointer, cl.SVM) else None
    while isinstance(whole, np.ndarray) and isinstance(whole.base, np.ndarray):  # a kernel may reach outside a view
        whole = whole.base
    if isinstance(whole, np.ndarray):
        return Svm(pointer.svm_ptr, *np.lib.array_utils.byte_bounds(whole))
    if pointer.size is None:
        return Unsupported("SVM of unknown size")
    return Svm(pointer.svm_ptr, pointer.svm_ptr, pointer.svm_ptr + pointer.size)
