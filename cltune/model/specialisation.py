"""What a specialised wrapper tells the compiler: that its buffers are distinct, and what its numbers or macros are."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from cltune.model.pattern import LOCAL

Values = Mapping[int, bytes]
"""By-value arguments, by their index. A `__local` argument's value is its size, in eight bytes."""
Params = tuple[tuple[str, int], ...]

MAX_CONSTANT_BYTES = 8


@dataclass(frozen=True)
class Constant:
    index: int
    name: str
    value: int
    size: int

    @property
    def data(self) -> bytes:
        return (self.value % (1 << 8 * self.size)).to_bytes(self.size, "little")


@dataclass(frozen=True)
class Tolerance:
    """As in `numpy.isclose`. It applies only to floats."""

    rtol: float = 0
    atol: float = 0


@dataclass(frozen=True)
class Point:
    """One choice of a kernel's parameters. Its wrapper is the kernel itself, built with these macros."""

    params: Params
    global_size: tuple[int, ...]
    local_bytes: tuple[tuple[int, int], ...] = ()
    """The index and the size of each `__local` argument."""
    bounds: tuple[Constant, ...] = ()
    """The arguments that its loops use, and the program's own local sizes. A tile may suit only these values."""
    tolerance: Tolerance | None = None


@dataclass(frozen=True)
class Specialisation:
    restrict: tuple[str, ...] = ()
    """The names of parameters. A scope's pattern says which share memory, so these need no guard of their own."""
    constants: tuple[Constant, ...] = ()
    """With a point they are not compiled in, but it was verified only for them."""
    point: Point | None = None

    def __bool__(self) -> bool:
        return bool(self.restrict or self.constants or self.point)

    @property
    def required(self) -> tuple[Constant, ...]:
        """A call must pass these, or it takes the fallback."""
        return self.constants + (self.point.bounds if self.point else ())

    def serves(self, values: Values) -> bool:
        """Takes those of one call."""
        return all(values.get(each.index) == each.data for each in self.required)

    def holds_for(self, values: Values | None) -> bool:
        """Takes those that all of a launch's calls share."""
        return all((values or {}).get(each.index) == each.data for each in self.constants)


GENERAL = Specialisation()


@dataclass(frozen=True)
class Prospects:
    """Where knowing a kernel's arguments may help its compiler. Parameters are given by index, with their names."""

    pointers: tuple[tuple[int, str], ...] = ()
    stores_in_loop: bool = False
    """Unless its pointers are known to differ, it must then go through memory at every turn."""
    counts: tuple[tuple[int, str, str], ...] = ()
    """The whole numbers that its loops use or that it divides by, each also with NumPy's name for its type."""

    def specialisations(self, pattern: str, values: Values) -> list[Specialisation]:
        """Those that are worth a build for calls with this pattern and these values. The strongest comes first."""
        words, reached = pattern.split(","), set(map(int, re.findall("=([0-9]+)", pattern)))
        restrict = tuple(name for at, name in self.pointers if words[at : at + 1] == ["m"] and at not in reached)
        constants = tuple(
            Constant(index, name, int.from_bytes(value, "little", signed=element[0] == "i"), len(value))
            for index, name, element in self.counts
            # Made-up inputs give a zero another value, so it could not be verified as a constant.
            if any(value := values.get(index, b"")) and len(value) == int(element[1:])
        )
        found = [Specialisation(restrict, constants)] if constants else []
        found += [Specialisation(restrict)] if restrict and self.stores_in_loop else []
        return [*found, GENERAL]


def values_among(arguments: Iterable[object]) -> Values:
    numbered = enumerate(arguments)
    return {index: each for index, each in numbered if isinstance(each, bytes) and 0 < len(each) <= MAX_CONSTANT_BYTES}


def size_value(local_bytes: int) -> bytes:
    return local_bytes.to_bytes(MAX_CONSTANT_BYTES, "little")


def local_bytes_among(values: Values, pattern: str) -> dict[int, int]:
    """The size of each `__local` argument, by its index."""
    places = {at for at, word in enumerate(pattern.split(",")) if word == LOCAL}
    return {at: int.from_bytes(data, "little") for at, data in values.items() if at in places}


def common_values(*calls: Values | None) -> Values | None:
    """Those that all these calls share. None stands for calls of which nothing is known yet."""
    known = [values.items() for values in calls if values is not None]
    return dict(set(known[0]).intersection(*known[1:])) if known else None
