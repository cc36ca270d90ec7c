"""Which factors to build wrappers for. Large ones pay only where the copies share loads."""

import math
from itertools import combinations

from cltune.model.configuration import SINGLE, Configuration, Size, along, divides, three_axes
from cltune.model.roles import Roles
from cltune.model.wrapper import MOST_COPIED_NODES
from cltune.search.sampler import Baseline

# Seen on an NVIDIA H100, over 14 benchmark launches and those of gputools and tinygrad: where copies share no load,
# 4 was nearly always within a few percent of the better of 2 and 8. Each axis was the best one for some kernel.
_USUAL = 4
# By choice: about how many work-items keep one compute unit busy. Interleaving a launch with fewer leaves units idle.
_ITEMS_PER_UNIT = 512
# By choice: copies that share loads overlap their waits, so this many times fewer real work-items will do.
_OVERLAP = 5
# From `benchmarks/interleaving.py`, the likeliest first. A tile's factors are for its two axes.
_TILES = ((4, 4), (4, 8), (2, 4), (1, 4), (2, 2), (1, 2))
_CPU_TILES = ((2, 4), (1, 8), (4, 4), (1, 4))
_IN_GROUPS: tuple[Size, ...] = (
    (1, 4, 1),
    (2, 2, 1),
    (1, 8, 1),
    (2, 4, 1),
    (1, 2, 1),
    (4, 1, 1),
    (2, 1, 1),
    (8, 1, 1),
    (1, 1, 2),
)
_WARP = 32
# By choice: where interleaving can gain several times over, a launch gets this many more builds.
_MORE_BUILDS = 2


def fewest_items(copies: int, baseline: Baseline) -> int:
    return copies * _ITEMS_PER_UNIT * baseline.limits.compute_units


def factors_to_try(baseline: Baseline, roles: Roles, leader: Configuration, most: int, loops_gain: bool) -> list[Size]:
    """The likeliest first. `leader` is the best configuration without a wrapper."""
    size = three_axes(baseline.global_size)
    shares = [_is_short(roles, 2 * _USUAL) and each for each in _sharing_axes(roles, size)]
    items = math.prod(size) * (_OVERLAP if any(shares) else 1)

    def fits(factors: Size) -> bool:
        has_room = all(factor == 1 or extent >= 2 * factor for extent, factor in zip(size, factors, strict=True))
        return has_room and items >= fewest_items(math.prod(factors), baseline)

    tiles = [each for each in _tiles(baseline, roles) if fits(each) and _is_short(roles, math.prod(each))]
    if tiles and any(shares):
        is_safe = math.prod(size) >= fewest_items(math.prod(tiles[0]), baseline)
        first = [tiles[0], SINGLE] if is_safe else [SINGLE, tiles[0]]
        return [*first, *tiles[1:]][: most + _MORE_BUILDS * (most > 1)]
    axes = [axis for axis in _axes_in_order(baseline, leader) if fits(along(axis, _USUAL))]
    sharing = [axis for axis in axes if shares[axis]]
    usual = [along(axis, _USUAL) for axis in dict.fromkeys(sharing + axes)]
    deeper = list(filter(fits, (along(axis, 2 * _USUAL) for axis in sharing[: most > 1])))
    if baseline.limits.is_cpu or loops_gain:
        return [SINGLE, *usual][:most] + deeper
    return ([*usual[:1], SINGLE, *usual[1:]] if any(baseline.own.local) else [*usual, SINGLE])[:most] + deeper


def factors_in_groups(baseline: Baseline, roles: Roles, most: int) -> list[Size]:
    """For a kernel that keeps its groups. What is left of a group still fills a warp, or a CPU's vector."""
    own = baseline.own.local
    least_items = min(baseline.limits.multiple, _WARP, math.prod(own) // 2)
    fitting = [each for each in _IN_GROUPS if divides(each, own) and math.prod(own) >= least_items * math.prod(each)]
    return [each for each in fitting if _is_short(roles, math.prod(each))][: most + _MORE_BUILDS * (most > 1)]


def _is_short(roles: Roles, copies: int) -> bool:
    return roles.nodes * copies <= MOST_COPIED_NODES


def _axes_in_order(baseline: Baseline, leader: Configuration) -> Size:
    """On a GPU the last axis is usually the best, unless the kernel likes groups that are long on another axis than x,
    as a transpose does. A CPU vectorises along x, so there x comes last.
    """
    if baseline.limits.is_cpu:
        return 2, 1, 0
    return (0, 2, 1) if max(leader.local) > leader.local[0] else (2, 0, 1) if len(baseline.global_size) == 3 else (1, 0)


def _sharing_axes(roles: Roles, size: Size) -> list[bool]:
    """For each axis, whether the work-items along it make the same load in a loop."""
    return [extent > 1 and any(axis in axes for axes in roles.shared_loads) for axis, extent in enumerate(size)]


def _tiles(baseline: Baseline, roles: Roles) -> list[Size]:
    """For two axes that each share a load which the other does not, as the rows and the columns of a product do."""
    long_axes = [axis for axis, extent in enumerate(baseline.global_size) if extent > 1]
    for pair in combinations(long_axes, 2):
        if {axes & {*pair} for axes in roles.shared_loads} >= {frozenset([axis]) for axis in pair}:
            tiles = (dict(zip(pair, tile, strict=True)) for tile in (_CPU_TILES if baseline.limits.is_cpu else _TILES))
            return [tuple(tile.get(axis, 1) for axis in range(3)) for tile in tiles]
    return []
