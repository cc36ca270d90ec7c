"""When a configuration is legal. This is the only place that says so.

The answer depends on a few numbers that only the running driver knows, such as the kernel's work-group limit. So the
rules are written as guards: each names such a fact, and the least or the most that it may be. The hook, the layer and
`check` all measure the facts and compare.
"""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from cltune.model.configuration import Configuration, Size, divides, largest_divisor, size_text, three_axes
from cltune.model.device import Limits
from cltune.model.reason import Code, Reason
from cltune.model.wrapper import group_span


class Fact(StrEnum):
    """A fact that is true or false measures 1 or 0. The layer measures the same ones, by these names."""

    ANY_SIZE = "any_size"
    """The kernel has no `reqd_work_group_size`."""
    DIMENSIONS = "dimensions"
    SPARE_DIMENSIONS = "spare_dimensions"
    """How many of the three dimensions the launch does not use."""
    ITEMS = "items"
    """The most work-items that a group of this kernel may have."""
    X = "x"
    Y = "y"
    Z = "z"
    NON_UNIFORM = "non_uniform"
    UNTIMED = "untimed"
    """The program cannot read this launch's times from its event."""
    DIVIDES = "divides"
    """The configuration's local size divides the global size."""
    OWN_DIVIDES = "own_divides"
    """The program gave no local size, or one that divides the global size."""
    WORK_ITEMS = "work_items"
    EXTENT_X = "extent_x"
    EXTENT_Y = "extent_y"
    EXTENT_Z = "extent_z"
    X_DIVISOR = "x_divisor"
    """The largest divisor, up to 1024, of the global size along x. Where it is small, drivers choose badly."""
    X_REMAINDER = "x_remainder"
    """The global size along x, modulo 256. Where it is 0, drivers choose as well as they can."""
    GROUP_X = "group_x"
    """The configuration's local size along x, once it has been fitted to the shape."""
    UNITS = "units"
    """The device's compute units."""
    GROUPS_PER_UNIT = "groups_per_unit"
    """How many groups the configuration gives each compute unit. It is endless if the program's own makes no more."""
    NOT_CPU = "not_cpu"


_AXES = (Fact.X, Fact.Y, Fact.Z)
EXTENTS = (Fact.EXTENT_X, Fact.EXTENT_Y, Fact.EXTENT_Z)
LARGEST_X_DIVISOR = 1024
ROUND_WIDTH = 256
# By choice: a driver that is given no local size is taken to spread its groups down to this size.
_DRIVERS_GROUP = 32
_ENDLESS = 2**63 - 1
GUARD_PATTERN = rf"\A({'|'.join(Fact)}|n[0-9]{{1,3}})([<>])=([0-9]{{1,18}})\Z"


class Guard(NamedTuple):
    fact: str
    """A `Fact`, or else n0, n1 and so on for the numbers of the program's template."""
    bound: int = 1
    is_upper: bool = False

    @classmethod
    def parse(cls, text: str) -> "Guard":
        fact, sign, bound = re.split("([<>])=", text)
        return cls(fact, int(bound), sign == "<")

    def __str__(self) -> str:
        return f"{self.fact}{'<' if self.is_upper else '>'}={self.bound}"

    def holds(self, facts: Mapping[str, int]) -> bool:
        found = facts.get(self.fact)
        return found is not None and (found <= self.bound if self.is_upper else found >= self.bound)


def guards_for(configuration: Configuration, global_size: Size | None) -> tuple[Guard, ...]:
    """With no global size they are for a rule, whose own conditions must say whether its size has to divide."""
    local, is_wrapped = configuration.local, bool(configuration.wrapper)
    # A wrapper has no required size, and the kernel's limit on items is not the wrapper's.
    guards = [Guard(Fact.OWN_DIVIDES)] if is_wrapped or global_size is None else []
    guards += [] if is_wrapped else [Guard(Fact.ANY_SIZE)]
    if not any(local):
        return tuple(guards)
    wide_axes = [axis for axis in range(3) if local[axis] > 1]
    if wide_axes:
        guards.append(Guard(Fact.DIMENSIONS, wide_axes[-1] + 1))
    if 0 in local:
        guards.append(Guard(Fact.SPARE_DIMENSIONS, 3 - local.index(0)))
    guards += [] if is_wrapped else [Guard(Fact.ITEMS, math.prod(filter(None, local)))]
    guards += [Guard(_AXES[axis], local[axis]) for axis in wide_axes]
    if configuration.split:  # The program gets one event, which has the times of the last part only.
        guards.append(Guard(Fact.UNTIMED))
    elif not is_wrapped and global_size is not None and not divides(local, global_size):
        guards.append(Guard(Fact.NON_UNIFORM))
    return tuple(guards)


def measure(
    configuration: Configuration, global_size: Size, own_local: Size | None, limits: Limits, is_timed: bool
) -> dict[str, int]:
    return {
        Fact.ANY_SIZE: limits.required is None,
        Fact.DIMENSIONS: len(global_size),
        Fact.SPARE_DIMENSIONS: 3 - len(global_size),
        Fact.ITEMS: limits.max_items,
        **dict(zip(_AXES, limits.max_sizes, strict=False)),
        Fact.NON_UNIFORM: limits.non_uniform,
        Fact.UNTIMED: not is_timed,
        Fact.DIVIDES: divides(configuration.local, global_size),
        Fact.OWN_DIVIDES: divides(own_local or (), global_size),
        Fact.WORK_ITEMS: math.prod(global_size),
        **dict(zip(EXTENTS, three_axes(global_size), strict=True)),
        Fact.X_DIVISOR: x_divisor(global_size[0]),
        Fact.X_REMAINDER: global_size[0] % ROUND_WIDTH,
        Fact.GROUP_X: configuration.local[0],
        Fact.UNITS: limits.compute_units,
        Fact.GROUPS_PER_UNIT: _groups_per_unit(configuration, global_size, own_local, limits.compute_units),
        Fact.NOT_CPU: not limits.is_cpu,
    }


def _groups_per_unit(configuration: Configuration, global_size: Size, own_local: Size | None, units: int) -> int:
    own_groups = math.prod(global_size) // (math.prod(own_local) if own_local else _DRIVERS_GROUP)
    groups = math.prod(
        -(-extent // (span or 1)) for extent, span in zip(global_size, group_span(configuration), strict=False)
    )
    return _ENDLESS if groups >= own_groups else groups // units


def x_divisor(extent: int) -> int:
    return largest_divisor(extent, LARGEST_X_DIVISOR)


def failed_guard(guards: Iterable[Guard], facts: Mapping[str, int], global_size: Size) -> Reason | None:
    fact = next((guard.fact for guard in guards if not guard.holds(facts)), None)
    return None if fact is None else why_guard_failed(fact, facts.get(fact, 0), global_size)


def why_guard_failed(fact: str, found: int, global_size: Size) -> Reason:
    match fact:
        case Fact.ANY_SIZE:
            return Reason(Code.REQUIRED_SIZE)
        case Fact.DIMENSIONS | Fact.SPARE_DIMENSIONS:
            return Reason(Code.WRONG_DIMENSIONS, len(global_size))
        case Fact.ITEMS:
            return Reason(Code.TOO_MANY_ITEMS, found)
        case Fact.X | Fact.Y | Fact.Z:
            return Reason(Code.AXIS_TOO_LARGE, str(fact), found)
        case Fact.NON_UNIFORM:
            return Reason(Code.DOES_NOT_DIVIDE, size_text(global_size))
        case Fact.UNTIMED:
            return Reason(Code.EVENT_IS_TIMED)
        case Fact.OWN_DIVIDES:
            return Reason(Code.UNEVEN_GROUPS)
        case Fact.NOT_CPU:
            return Reason(Code.ROW_OUTDATED)
    return Reason(Code.RULE_STANDS_ASIDE)


def why_illegal(
    configuration: Configuration,
    global_size: Size,
    limits: Limits,
    is_timed: bool = False,
    own_local: Size | None = None,
) -> Reason | None:
    facts = measure(configuration, global_size, own_local, limits, is_timed)
    return failed_guard(guards_for(configuration, global_size), facts, global_size)


def legal_hint(hint: Size | None, global_size: Size, limits: Limits) -> Size | None:
    """A suite's or an operator's hint, as the local size to launch with. An illegal one lets the driver choose."""
    configuration = Configuration.of(hint)
    if configuration.local == limits.required:
        limits = replace(limits, required=None)
    return None if why_illegal(configuration, global_size, limits) else configuration.for_dimensions(len(global_size))
