"""The shapes and the groups that a rule is tried on.

A probe is a shape just inside the tuned one, so that the same inputs serve. When the program gives no local size, what
matters is the largest divisor of the size along x. A driver builds its groups from that, so it does well where the
divisor is large and very badly where it is small.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

from cltune.model.configuration import Configuration, Size, largest_divisor
from cltune.model.guards import LARGEST_X_DIVISOR, ROUND_WIDTH, x_divisor
from cltune.search.sampler import LONG_NS, Baseline

# By choice: the divisors that are probed, from the worst case up. The last two leave a third and a half of a warp idle.
DIVISORS = (1, 4, 12, 43, 67)
# By choice: with this divisor the driver does fairly well, as it does at most widths.
_FAIR_DIVISOR = 127
# By choice: so many work-items or groups show the same as more do, and a driver's bad choice is slow to time.
_PROBE_ITEMS, _PROBE_GROUPS = 1 << 22, 1 << 19
# By choice: this many work-items for each compute unit fill a device several times over, also when coarsened.
_FILLING_ITEMS = 1 << 14
# By choice: a rule takes some twenty runs to learn, which is too much for runs that are longer than this.
_LONGEST_NS = 500e6


def odd_shape(baseline: Baseline) -> Size:
    """It leaves a remainder on every axis, and where it can it is a shape at which the driver still does well."""
    size, own = baseline.global_size, baseline.own.for_dimensions(len(baseline.global_size))
    if own:
        return tuple(extent - group if extent > 2 * group else extent for extent, group in zip(size, own, strict=True))
    primes = (
        width
        for width in range(min(size[0], LARGEST_X_DIVISOR), ROUND_WIDTH, -1)
        if largest_divisor(width, ROUND_WIDTH) == 1
    )
    width = width_with_divisor(size[0], _FAIR_DIVISOR) or next(primes, size[0] - (size[0] > 2))
    return (width, *(extent - (extent > 2) for extent in size[1:]))


@lru_cache(maxsize=256)
def width_with_divisor(most: int, divisor: int) -> int | None:
    """The widest size along x that has this `x_divisor`, and that is too wide to be one group."""
    widths = range(most - most % divisor, LARGEST_X_DIVISOR, -divisor)
    return next((width for width in widths if x_divisor(width) == divisor), None)


def shrunk(shape: Size, divisor: int) -> Size:
    """Takes the excess off the last axis, or off x if that is the only one."""
    items = min(_PROBE_ITEMS, divisor * _PROBE_GROUPS)
    excess = math.prod(shape) // items
    if excess < 2:
        return shape
    if len(shape) == 1:
        return (width_with_divisor(items, divisor) or shape[0],)
    return (*shape[:-1], max(shape[-1] // excess, 1))


def affordable_shape(baseline: Baseline, groups: Sequence[Configuration]) -> Size | None:
    """Where each run is long, a rule is learnt on a part of the last axis that these groups divide.

    None if no part that fills the device is brief enough.
    """
    *first, last = size = baseline.global_size
    if not baseline.is_long:
        return size
    step = math.lcm(*(each.local[len(first)] or 1 for each in groups))
    filling = _FILLING_ITEMS * baseline.limits.compute_units / math.prod(first)
    part = min(last, step * math.ceil(max(last * LONG_NS / 2 / baseline.own_ns, filling) / step))
    return (*first, part) if baseline.own_ns * part / last <= _LONGEST_NS else None


def groups_along_x(width: int) -> list[Configuration]:
    """For each divisor that no probe has, the smallest group along x that divides and is at least that large."""
    dividing = [size for size in range(1, ROUND_WIDTH + 1) if width % size == 0]
    unprobed = [divisor for divisor in DIVISORS if not width_with_divisor(width, divisor)]
    chosen = (next((size for size in dividing if size >= divisor), None) for divisor in unprobed)
    return [Configuration.of((size,)) for size in dict.fromkeys(filter(None, chosen))]
