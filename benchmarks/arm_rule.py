"""Arm Compute Library's tuner: one run of each candidate, in order, and the strictly fastest wins."""

from itertools import product
from math import prod

import pyopencl as cl

from benchmarks.rig import Rig
from cltune.model.configuration import DRIVER, Configuration, Size, three_axes

_TOPS = (64, 32, 32)


def candidates(level: str, global_size: Size) -> list[Size]:
    extents = three_axes(global_size)
    axes = []
    for axis, (extent, top) in enumerate(zip(extents, _TOPS, strict=True)):
        values = range(1, min(extent, top) + 1)
        remainders = (0, 1) if axis < 2 and extents[2] > 16 else (0,)
        rapid = [n for n in values if n in ((1, 2, 8) if axis == 0 else (1, 2))]
        normal = [n for n in values if n & (n - 1) == 0 or extent % n in remainders]
        axes.append({"rapid": rapid, "normal": normal, "exhaustive": list(values)}[level])
    return [size[::-1] for size in product(*reversed(axes)) if size != (1, 1, 1)]


def tune(rig: Rig, level: str) -> tuple[Configuration, list[int]]:
    """The pick, and the time of each run."""
    best, times = DRIVER, rig.time([DRIVER])
    for local in candidates(level, rig.size):
        if prod(local) <= rig.max_items:
            try:
                (ns,) = rig.time([Configuration(local)])
            except cl.LogicError:  # it does not divide the global size, which a Mali would allow
                continue
            best = Configuration(local) if ns < min(times) else best
            times.append(ns)
    return best, times
