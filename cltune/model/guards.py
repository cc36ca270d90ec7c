"""When a configuration is legal. This is the only place that says so.

The answer depends on a few numbers that only the running driver knows, such as the kernel's work-group limit. So the
rules are written as guards: each names such a fact, and the least value that it must have. The hook, the layer and
`check` all measure the facts and compare.
"""

import math
from enum import StrEnum
from typing import NamedTuple

from cltune.model.configuration import Configuration, Size, divides, size_text
from cltune.model.device import Limits
from cltune.model.reason import Code, Reason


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


_AXES = (Fact.X, Fact.Y, Fact.Z)


class Guard(NamedTuple):
    fact: Fact
    least: int = 1


def guards_for(configuration: Configuration, global_size: Size) -> tuple[Guard, ...]:
    guards, local = [Guard(Fact.ANY_SIZE)], configuration.local
    if not any(local):
        return tuple(guards)
    wide_axes = [axis for axis in range(3) if local[axis] > 1]
    if wide_axes:
        guards.append(Guard(Fact.DIMENSIONS, wide_axes[-1] + 1))
    if 0 in local:
        guards.append(Guard(Fact.SPARE_DIMENSIONS, 3 - local.index(0)))
    guards.append(Guard(Fact.ITEMS, math.prod(filter(None, local))))
    guards += [Guard(_AXES[axis], local[axis]) for axis in wide_axes]
    if configuration.split:  # The program gets one event, which has the times of the last part only.
        guards.append(Guard(Fact.UNTIMED))
    elif not divides(local, global_size):
        guards.append(Guard(Fact.NON_UNIFORM))
    return tuple(guards)


def measure(global_size: Size, limits: Limits, is_timed: bool) -> dict[Fact, int]:
    return {
        Fact.ANY_SIZE: limits.required is None,
        Fact.DIMENSIONS: len(global_size),
        Fact.SPARE_DIMENSIONS: 3 - len(global_size),
        Fact.ITEMS: limits.max_items,
        **dict(zip(_AXES, limits.max_sizes, strict=False)),
        Fact.NON_UNIFORM: limits.non_uniform,
        Fact.UNTIMED: not is_timed,
    }


def failed_guard(guards: tuple[Guard, ...], global_size: Size, limits: Limits, is_timed: bool) -> Reason | None:
    facts = measure(global_size, limits, is_timed)
    fact = next((guard.fact for guard in guards if facts.get(guard.fact, 0) < guard.least), None)
    return None if fact is None else why_guard_failed(fact, facts.get(fact, 0), global_size)


def why_guard_failed(fact: Fact, found: int, global_size: Size) -> Reason:
    match fact:
        case Fact.ANY_SIZE:
            return Reason(Code.REQUIRED_SIZE)
        case Fact.DIMENSIONS | Fact.SPARE_DIMENSIONS:
            return Reason(Code.WRONG_DIMENSIONS, len(global_size))
        case Fact.ITEMS:
            return Reason(Code.TOO_MANY_ITEMS, found)
        case Fact.X | Fact.Y | Fact.Z:
            return Reason(Code.AXIS_TOO_LARGE, fact.value, found)
        case Fact.NON_UNIFORM:
            return Reason(Code.DOES_NOT_DIVIDE, size_text(global_size))
        case Fact.UNTIMED:
            return Reason(Code.EVENT_IS_TIMED)


def why_illegal(
    configuration: Configuration, global_size: Size, limits: Limits, is_timed: bool = False
) -> Reason | None:
    return failed_guard(guards_for(configuration, global_size), global_size, limits, is_timed)


def legal_hint(hint: Size | None, global_size: Size, limits: Limits) -> Size | None:
    """A suite's or an operator's hint, as the local size to launch with. An illegal one lets the driver choose."""
    configuration = Configuration.of(hint)
    guards = guards_for(configuration, global_size)
    if configuration.local == limits.required:
        guards = tuple(guard for guard in guards if guard.fact != Fact.ANY_SIZE)
    return None if failed_guard(guards, global_size, limits, False) else configuration.for_dimensions(len(global_size))
