"""A launch's inputs as objects on a device of this process."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pyopencl as cl

from cltune.model.arguments import Values, size_value, values_among
from cltune.model.configuration import Size
from cltune.model.ending import UntunableError
from cltune.model.pattern import LOCAL, SAMPLER, UNKNOWN, VALUE, Reach
from cltune.model.reason import Code, Reason
from cltune.model.wrapper import Extra
from cltune.runtime import quirks
from cltune.runtime.memory import Svm, bytes_at, reach_of


class Unsupported(NamedTuple):
    what: str


Argument: TypeAlias = bytes | cl.LocalMemory | cl.Sampler | cl.MemoryObjectHolder | Svm | Unsupported | None


@dataclass(frozen=True)
class LiveInputs:
    """They are ready: nothing still writes to them."""

    context: cl.Context
    device: cl.Device
    program: cl.Program
    arguments: list[Argument]
    offset: Size | None = None
    owner: object = None
    """Whatever must stay alive for the arguments to be valid."""


def require_supported(arguments: list[Argument]) -> None:
    for number, argument in enumerate(arguments):
        if isinstance(argument, Unsupported):
            raise UntunableError(Reason(Code.UNKNOWN_ARGUMENT, number, argument.what))


def set_arguments(kernel: cl.Kernel, arguments: list[Any]) -> None:
    for number, argument in enumerate(arguments):
        kernel.set_arg(number, cl.SVM(bytes_at(argument.pointer, 1)) if isinstance(argument, Svm) else argument)


def with_extra(arguments: list[Any], extra: Extra) -> list[Any]:
    """A wrapper's arguments."""
    if isinstance(extra, bytes):
        return [*arguments, extra]
    replaced = {index: point_argument(each) for index, each in extra}
    return [replaced.get(index, argument) for index, argument in enumerate(arguments)]


def point_argument(size_or_value: int | bytes) -> cl.LocalMemory | bytes:
    return size_or_value if isinstance(size_or_value, bytes) else cl.LocalMemory(size_or_value)


def values_of(arguments: Iterable[object]) -> Values:
    return values_among(size_value(each.size) if isinstance(each, cl.LocalMemory) else each for each in arguments)


def as_argument(value: Any) -> Argument:
    """From what pyopencl's `set_arg` takes. Scalars are copied, since an array or a struct can change later."""
    if value is None or isinstance(value, cl.LocalMemory | cl.Sampler | cl.MemoryObjectHolder | Svm | Unsupported):
        return value
    if isinstance(value, quirks.SVM_POINTER):
        return _svm(value)
    try:
        return bytes(memoryview(value))
    except (TypeError, ValueError):
        return Unsupported(f"a {type(value).__name__}")


def in_pattern(argument: Argument) -> Reach | str:
    if argument is None or isinstance(argument, bytes):
        return VALUE
    if isinstance(argument, Svm | cl.MemoryObjectHolder):
        with suppress(UntunableError, cl.Error):
            return reach_of(argument)
    return LOCAL if isinstance(argument, cl.LocalMemory) else SAMPLER if isinstance(argument, cl.Sampler) else UNKNOWN


def _svm(pointer: Any) -> Svm | Unsupported | None:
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
