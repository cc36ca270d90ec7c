"""What a kernel does with its arguments, as the analysis found it."""

import re
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from cltune.model.arguments import Conditions, Lane, Layout, Values
from cltune.model.specialisation import GENERAL, Constant, Specialisation
from cltune.model.wrapper import MOST_COPIED_NODES

_COPIES_IN_A_TILE = 8
# By choice: this covers the strides of large volumes, and a larger number may be a key or a seed.
_LARGEST_COMPILED_SIZE = 1 << 24


class Number(NamedTuple):
    """A number among the by-value arguments."""

    lane: Lane
    name: str
    """As the kernel's source would name it."""
    element: str

    @property
    def is_whole(self) -> bool:
        return not self.element.startswith("f")

    def as_constant(self, values: Values) -> Constant | None:
        """None if its value is not known."""
        value = self.lane.read(values)
        if value is None:
            return None
        if not self.element.startswith("i"):
            value %= 1 << 8 * self.lane.size
        return Constant(self.lane.argument, self.name, value, self.lane.size, self.lane.offset)


@dataclass(frozen=True)
class Roles:
    layouts: tuple[Layout, ...] = ()
    """For each parameter, the numbers that it holds or points to."""
    restrictable: tuple[tuple[int, str], ...] = ()
    """The index and the name of each pointer that a compiler must take to overlap another."""
    stores_in_loop: bool = False
    """Unless its pointers are known to differ, it must then go through memory at every turn."""
    strides: Conditions = ()
    """Each compares two lanes that scale different ids into one address. Their order decides which axis is fast."""
    sizes: tuple[Number, ...] = ()
    """Those that are worth compiling in: they bound a loop, scale an address in one, or divide."""
    loop_bounds: tuple[Number, ...] = ()
    steering: tuple[Number, ...] = ()
    """The other sizes that reach a condition or an address."""
    index_buffers: frozenset[int] = frozenset()
    """The parameters whose contents reach an address."""
    count_buffers: frozenset[int] = frozenset()
    """Those whose contents bound a loop."""
    tested_buffers: frozenset[int] = frozenset()
    """Those whose contents reach any condition."""
    counts_image_size: bool = False
    """The size of an image bounds a loop."""
    shared_loads: frozenset[frozenset[int]] = frozenset()
    """For each load in a loop, the axes along which work-items read the same address."""
    nodes: int = 0
    """How much syntax it reaches."""

    @property
    def may_be_tiled(self) -> bool:
        """It is short, and two axes each share a load that the other does not."""
        return self.nodes * _COPIES_IN_A_TILE <= MOST_COPIED_NODES and any(
            first - second and second - first for first, second in combinations(self.shared_loads, 2)
        )

    def specialisations(self, pattern: str, values: Values) -> list[Specialisation]:
        """Those that are worth a build for calls with this pattern and these values. The strongest comes first."""
        words = pattern.split(",")
        overlapped = set(map(int, re.findall("=([0-9]+)", pattern)))
        restrict = tuple(name for at, name in self.restrictable if words[at : at + 1] == ["m"] and at not in overlapped)
        known = filter(None, (size.as_constant(values) for size in self.sizes))
        # Made-up inputs give a zero another value, so it could not be verified as a constant.
        constants = tuple(each for each in known if 0 < abs(each.value) <= _LARGEST_COMPILED_SIZE)
        found = [Specialisation(restrict, constants)] if constants else []
        if restrict and (self.stores_in_loop or self.may_be_tiled):
            found.append(Specialisation(restrict))
        return [*found, GENERAL]
