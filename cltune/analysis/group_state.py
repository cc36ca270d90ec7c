"""What is known of each work-item of one group at one place in a kernel, and the arithmetic on that."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cltune.analysis.datatypes import DataType

Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]


class Pointer(NamedTuple):
    space: str
    base: int
    """The identity of the variable or the parameter that it points into."""
    offsets: Numbers | None
    """In bytes."""

    def moved(self, count: "Value", size: int) -> "Pointer":
        if self.offsets is None or not isinstance(count, np.ndarray):
            return self._replace(offsets=None)
        return self._replace(offsets=self.offsets + count * size)


Value = Numbers | Pointer | None
"""It has a number for each work-item. None is any value."""


class Mode(Enum):
    READ = auto()
    WRITE = auto()
    ATOMIC = auto()


@dataclass(frozen=True, eq=False)
class Access:
    mode: Mode
    pointer: Pointer
    size: int
    mask: Mask


class State(NamedTuple):
    mask: Mask
    """The work-items that may be here."""
    values: dict[object, Value]
    accesses: frozenset[Access] = frozenset()
    """Those that may have been made since the last barrier."""

    def only(self, mask: Mask | bool) -> "State":
        return State(self.mask & mask, dict(self.values), self.accesses)


def joined(first: State, second: State) -> State:
    """The state where two paths meet."""
    if not first.mask.any() or not second.mask.any():
        return (first if first.mask.any() else second).only(True)
    values = {
        key: _either(first.values.get(key), second.values.get(key), first.mask, second.mask)
        for key in first.values.keys() | second.values.keys()
    }
    return State(first.mask | second.mask, values, first.accesses | second.accesses)


def _either(first: Value, second: Value, in_first: Mask, in_second: Mask) -> Value:
    if first is second:
        return first
    if isinstance(first, Pointer) and isinstance(second, Pointer) and first.base == second.base:
        offsets = _either(first.offsets, second.offsets, in_first, in_second)
        return first._replace(offsets=offsets if isinstance(offsets, np.ndarray) else None)
    if isinstance(first, np.ndarray) and isinstance(second, np.ndarray):
        return None if ((first != second) & in_first & in_second).any() else np.where(in_first, first, second)
    return None


def _remainder(first: Numbers, second: Numbers) -> Numbers:
    return np.fmod(first, np.where(second, second, 1))


def _quotient(first: Numbers, second: Numbers) -> Numbers:
    """It rounds towards zero, as in C."""
    return np.asarray((first - _remainder(first, second)) // np.where(second, second, 1))


OPERATIONS: dict[str, Callable[..., Numbers]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": _quotient, "%": _remainder,
    "&": operator.and_, "|": operator.or_, "^": operator.xor, "<<": operator.lshift, ">>": operator.rshift,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne,
    "min": np.minimum, "max": np.maximum, "clamp": np.clip, "abs": np.abs, "mul24": operator.mul,
    "mad24": lambda first, second, third: first * second + third,
}  # fmt: skip
"""By operator, and by the name of a built-in."""
_SHIFTS, _BITS_OF_AN_INT = ("<<", ">>"), 32


def computed(operation: str, operands: list[Value], mask: Mask) -> Value:
    numbers = [each for each in operands if isinstance(each, np.ndarray)]
    if operation not in OPERATIONS or len(numbers) < len(operands):
        return None
    if operation in _SHIFTS and (mask & ((numbers[1] < 0) | (numbers[1] >= _BITS_OF_AN_INT))).any():
        return None
    return np.asarray(OPERATIONS[operation](*numbers), np.int64)


def converted(value: Value, to: DataType, mask: Mask) -> Value:
    """Only pointers and whole numbers are followed."""
    if not isinstance(value, np.ndarray):
        return value if to.is_address else None
    if to.spelling in ("bool", "_Bool"):
        return np.asarray(value != 0, np.int64)
    if not is_whole(to) or (to.element == "u8" and (mask & (value < 0)).any()):
        return None
    return np.asarray(value.astype(to.element), np.int64)


def is_whole(own: DataType) -> bool:
    return own.element.startswith(("i", "u")) and own.width == 1 and not (own.is_struct or own.is_array)
