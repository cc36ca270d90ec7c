"""The search among wrappers. A build costs a hundred trials, so it tries few wrappers, and each at few sizes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

from cltune.model.configuration import Configuration, Size, along, main_axis, three_axes
from cltune.model.wrapper import Variant
from cltune.search.explore import explore
from cltune.search.host_costs import launch_overhead
from cltune.search.levels import Effort
from cltune.search.pilots import Pilots
from cltune.search.race import race, ranking
from cltune.search.sampler import Baseline, Sampler

# Seen on an NVIDIA H100, over 14 benchmark launches and those of gputools and tinygrad: coarsening by 4 was nearly
# always within a few percent of the better of 2 and 8. Each axis was the best one for some kernel.
COARSENING = 4
# By choice: below this, a launch is mostly the cost of launching, which a wrapper only adds to.
BRIEFEST_NS = 12_000
# By choice: about how many work-items keep one compute unit busy. Coarsening a launch with fewer leaves units idle.
_ITEMS_PER_UNIT = 512
# By choice: a group of more items than this has not been seen to help, and fewer sizes keep the search short.
_LARGEST_GROUP = 1024
_HINTS = 3


def fewest_items(coarsening: int, baseline: Baseline) -> int:
    return coarsening * _ITEMS_PER_UNIT * baseline.limits.compute_units


def variants_to_try(
    baseline: Baseline, leader: Configuration, padded: Variant, most: int, loops_gain: bool
) -> list[Variant]:
    """The likeliest first. `leader` is the best configuration without a wrapper.

    On a GPU the last axis is usually the best to coarsen, unless the kernel likes groups that are long on another axis
    than x, as a transpose does. A CPU vectorises along x, so there x comes last. Where the gain
    is expected inside the kernel's loops, no coarsening comes first.
    """
    size = baseline.global_size
    order = (0, 2, 1) if max(leader.local) > leader.local[0] else (2, 0, 1) if len(size) == 3 else (1, 0)
    axes = [axis for axis in order if axis < len(size) and size[axis] >= 2 * COARSENING]
    if math.prod(size) < fewest_items(COARSENING, baseline):
        axes = []
    coarsened = [padded._replace(factors=along(axis, COARSENING)) for axis in axes]
    if baseline.limits.is_cpu:
        return [padded, *sorted(coarsened, key=lambda variant: -main_axis(variant.factors))][:most]
    if loops_gain:
        return [padded, *coarsened][:most]
    return [*coarsened[:1], padded, *coarsened[1:]][:most] if any(baseline.own.local) else [*coarsened, padded][:most]


def padded_sizes(wrapped: Configuration, baseline: Baseline, hints: Sequence[Size] = ()) -> list[Configuration]:
    """Powers of two that reach at most one step past the launch's edge. They fill a warp, unless a hint does not."""
    limits, extents = baseline.limits, three_axes(baseline.global_size)
    most_items, axes = min(limits.max_items, _LARGEST_GROUP), []
    for extent, factor, most in zip(extents, wrapped.factors, limits.max_sizes, strict=True):
        real_extent = -(-extent // factor)
        axes.append([1 << shift for shift in range(min(2 * real_extent - 1, most).bit_length())])
    sizes = [size for size in product(*axes) if math.prod(size) <= most_items]
    least_items = min(limits.multiple, max(map(math.prod, sizes)), *(math.prod(hint) // 2 + 1 for hint in hints))
    return [wrapped._replace(local=size) for size in sizes if math.prod(size) >= least_items]


def explore_wrappers(sampler: Sampler, wrappers: Sequence[Configuration], effort: Effort, pilots: Pilots) -> None:
    """Each starts from the sizes that lead so far, since what suits the kernel's memory accesses changes little."""
    overhead = launch_overhead(sampler.baseline)
    for wrapped in wrappers:
        leaders = [each.local for each in ranking(sampler, overhead) if any(each.local)]
        hints: list[Size] = list(dict.fromkeys(leaders))[:_HINTS]
        own_effort = effort.for_a_wrapper(has_hints=len(hints) == _HINTS)
        space = padded_sizes(wrapped, sampler.baseline, hints[:1])
        explore(sampler, space, hints, own_effort, own_effort.candidates, pilots)


def race_wrappers(
    sampler: Sampler, wrappers: Sequence[Configuration], effort: Effort, allows: Callable[[Configuration], bool]
) -> list[Configuration]:
    """Gives their configurations, fastest first."""
    overhead, names = launch_overhead(sampler.baseline), {each.wrapper for each in wrappers}
    ranked = [each for each in ranking(sampler, overhead) if each.wrapper in names and allows(each)]
    return race(sampler, ranked, overhead, replace(effort, rounds=effort.rounds // 2))
