"""The search among wrappers. A build costs a hundred trials, so it tries few wrappers, and each at few sizes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

from cltune.model.configuration import Configuration, Size, three_axes
from cltune.search.explore import explore, take_first_samples
from cltune.search.host_costs import launch_overhead
from cltune.search.levels import Effort
from cltune.search.pilots import Pilots
from cltune.search.race import race, ranking
from cltune.search.sampler import Baseline, Sampler

# By choice: below this, a launch is mostly the cost of launching, which a wrapper only adds to.
BRIEFEST_NS = 12_000
# By choice: a group of more items than this has not been seen to help, and fewer sizes keep the search short.
_LARGEST_GROUP = 1024
_HINTS = 3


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


def explore_wrappers(
    sampler: Sampler,
    wrappers: Sequence[Configuration],
    effort: Effort,
    pilots: Pilots,
    allows: Callable[[Configuration], bool],
) -> None:
    """Each starts from the sizes that lead so far, since what suits the kernel's memory accesses changes little."""
    overhead = launch_overhead(sampler.baseline)
    for wrapped in wrappers:
        leaders = [each.local for each in ranking(sampler, overhead) if any(each.local) and allows(each)]
        hints: list[Size] = list(dict.fromkeys(leaders))[:_HINTS]
        own_effort = effort.for_a_wrapper(has_hints=len(hints) == _HINTS)
        space = list(filter(allows, padded_sizes(wrapped, sampler.baseline, hints[:1])))
        explore(sampler, space, hints, own_effort, own_effort.candidates, pilots)


def standing_for(group: Size, wrapper: Configuration) -> Configuration:
    """Gives it the local size at which each of its groups stands for one of this size."""
    return wrapper._replace(local=tuple(size // factor for size, factor in zip(group, wrapper.factors, strict=True)))


def sample_in_groups(sampler: Sampler, wrappers: Sequence[Configuration]) -> None:
    """A wrapper that keeps the program's groups has one local size, which its factors leave of the program's."""
    take_first_samples(sampler, [standing_for(sampler.baseline.own.local, each) for each in wrappers])


def race_wrappers(
    sampler: Sampler, wrappers: Sequence[Configuration], effort: Effort, allows: Callable[[Configuration], bool]
) -> list[Configuration]:
    """Gives their configurations, fastest first."""
    overhead, names = launch_overhead(sampler.baseline), {each.wrapper for each in wrappers}
    ranked = [each for each in ranking(sampler, overhead) if each.wrapper in names and allows(each)]
    return race(sampler, ranked, overhead, replace(effort, rounds=effort.rounds // 2))
