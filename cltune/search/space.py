"""Which local sizes a launch may take, and which look good before any is timed."""

import math

import numpy as np
from numpy.typing import NDArray

from cltune.model.configuration import Configuration, Size, divides, three_axes
from cltune.model.device import Limits

Floats = NDArray[np.float64]

# By choice: a power of two is worth a split only where the nearest divisor is more doublings away than this.
_GAP = 1.3
# By choice: it is the largest group of common GPUs, and it keeps the candidates few on a CPU, which allows far more.
_LARGEST_UNEVEN_GROUP = 1024
# Held by the tests: a GPU runs only so many groups at once, so those of fewer warps leave a compute unit partly idle.
WARPS_TO_KEEP_BUSY = 4


def dividing_sizes(global_size: Size, limits: Limits) -> list[Configuration]:
    return [Configuration.of(size) for size in _combine(_divisors(global_size, limits), limits.max_items)]


def uneven_sizes(global_size: Size, limits: Limits) -> list[Configuration]:
    """Sizes that leave a remainder, only where they fill a gap between an axis's divisors."""
    axes = []
    for extent, most, divisors in zip(global_size, limits.max_sizes, _divisors(global_size, limits), strict=False):
        powers = [1 << shift for shift in range(1, min(extent, most).bit_length())]
        gaps = [power for power in powers if min(abs(math.log2(power / size)) for size in divisors) > _GAP]
        axes.append(divisors + gaps)
    return [
        Configuration.of(size, split=not limits.non_uniform)
        for size in _combine(axes, min(limits.max_items, _LARGEST_UNEVEN_GROUP))
        if not divides(size, global_size) and math.prod(size) >= min(limits.multiple, limits.max_items)
    ]


def _divisors(global_size: Size, limits: Limits) -> list[list[int]]:
    return [
        [size for size in range(1, min(extent, most, limits.max_items) + 1) if extent % size == 0]
        for extent, most in zip(global_size, limits.max_sizes, strict=False)
    ]


def _combine(axes: list[list[int]], max_items: int) -> list[Size]:
    sizes: list[tuple[Size, int]] = [((), 1)]
    for axis in axes:
        sizes = [((*size, more), items * more) for size, items in sizes for more in axis if items * more <= max_items]
    return [size for size, _ in sizes]


def expected_log_cost(locals_: Floats, global_size: Size, limits: Limits) -> Floats:
    """How much slower than a well-made group each size should be, knowing nothing about the kernel.

    The terms follow from how devices schedule groups. Their weights are held by the tests for a GPU, and are by choice
    for a CPU. They only set the order of exploring: measured times overrule them.
    """
    items = locals_.prod(axis=1)
    extents = np.array(three_axes(global_size), dtype=np.float64)
    groups = np.ceil(extents / locals_).prod(axis=1)
    cost: Floats = 0.03 * (extents % locals_ != 0).sum(axis=1)  # each remainder is more launches
    if limits.is_cpu:  # a group is one thread's loop, vectorised along x
        cost += np.log1p(16 / items) + 0.5 * np.log1p(4 / locals_[:, 0])
        cost += np.log(np.ceil(groups / limits.compute_units) * limits.compute_units / groups)
        return cost
    warps = np.ceil(items / limits.multiple)
    cost += 0.7 * np.log(warps * limits.multiple / items)  # idle lanes
    cost += 0.6 * np.log(np.maximum(1, WARPS_TO_KEEP_BUSY / warps))  # too small to keep a compute unit busy
    cost += 0.3 * np.log(np.maximum(1, limits.compute_units / groups))  # idle compute units
    return cost
