"""What a specialised wrapper tells the compiler: that its buffers are distinct, and what its whole numbers are."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

Values = Mapping[int, bytes]
"""By-value arguments, by their index."""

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
class Specialisation:
    restrict: tuple[str, ...] = ()
    """The names of parameters. A scope's pattern says which share memory, so these need no guard of their own."""
    constants: tuple[Constant, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.restrict or self.constants)

    def holds_for(self, values: Values | None) -> bool:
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


def common_values(*calls: Values | None) -> Values | None:
    """Those that all these calls share. None stands for calls of which nothing is known yet."""
    known = [values.items() for values in calls if values is not None]
    return dict(set(known[0]).intersection(*known[1:])) if known else None
