"""Which local sizes a launch may take, and which look good before any is timed."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cltune.formats.choice import Choice, Size, size_text

Floats = NDArray[np.float64]

# An axis lacks good divisors where the nearest one is further than this from a power of two, in octaves.
_GAP = 1.3
_LARGEST_UNEVEN_GROUP = 1024


@dataclass(frozen=True)
class Limits:
    """What the device reports for one kernel."""

    max_items: int
    max_sizes: Size
    multiple: int
    compute_units: int
    is_cpu: bool
    required: Size | None = None
    non_uniform: bool = False


def illegality(choice: Choice, global_size: Size, limits: Limits) -> str | None:
    """Why the reported limits rule this choice out."""
    local = choice.for_dimensions(len(global_size))
    if local is None:
        return f"the kernel requires {size_text(limits.required)}" if limits.required else None
    if 0 in local or any(extra > 1 for extra in choice.local[len(local) :]):
        return f"it does not fit a launch of {len(local)} dimension(s)"
    if limits.required and Choice.of(local).local != limits.required:
        return f"the kernel requires {size_text(limits.required)}"
    if math.prod(local) > limits.max_items:
        return f"the kernel's limit is {limits.max_items} items"
    if any(size > most for size, most in zip(local, limits.max_sizes, strict=False)):
        return f"the device's limits are {size_text(limits.max_sizes)}"
    if not (choice.split or limits.non_uniform or divides(local, global_size)):
        return f"it does not divide {size_text(global_size)}"
    return None


def divides(local: Size, global_size: Size) -> bool:
    return all(extent % size == 0 for extent, size in zip(global_size, local, strict=False))


def dividing_sizes(global_size: Size, limits: Limits) -> list[Choice]:
    return [Choice.of(size) for size in _combine(_divisors(global_size, limits), limits.max_items)]


def uneven_sizes(global_size: Size, limits: Limits) -> list[Choice]:
    """Sizes that leave a remainder, only where they fill a gap between an axis's divisors."""
    axes = []
    for extent, most, divisors in zip(global_size, limits.max_sizes, _divisors(global_size, limits), strict=False):
        powers = [1 << shift for shift in range(1, min(extent, most).bit_length())]
        gaps = [power for power in powers if min(abs(math.log2(power / size)) for size in divisors) > _GAP]
        axes.append(divisors + gaps)
    return [
        Choice.of(size, split=not limits.non_uniform)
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
    """How much slower than a well-made group each size should be, knowing nothing about the kernel."""
    items = locals_.prod(axis=1)
    extents = np.array(Choice.of(global_size).local, dtype=np.float64)
    groups = np.ceil(extents / locals_).prod(axis=1)
    cost: Floats = 0.03 * (extents % locals_ != 0).sum(axis=1)  # each remainder is more launches
    if limits.is_cpu:  # a group is one thread's loop, vectorised along x
        cost += np.log1p(16 / items) + 0.5 * np.log1p(4 / locals_[:, 0])
        cost += np.log(np.ceil(groups / limits.compute_units) * limits.compute_units / groups)
        return cost
    warps = np.ceil(items / limits.multiple)
    cost += 0.7 * np.log(warps * limits.multiple / items)  # idle lanes
    cost += 0.6 * np.log(np.maximum(1, 4 / warps))  # too small to keep a compute unit busy
    cost += 0.3 * np.log(np.maximum(1, limits.compute_units / groups))  # idle compute units
    return cost
