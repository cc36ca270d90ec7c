"""Rules for a CPU whose driver chooses the groups.

Such a driver does well where it makes them wide, and no wrapper beats that. But it makes them narrow at some widths
that it could have used whole, and always where the width has no large divisor. So one clause fits a wide group to the
shape, and the next ones take the widths that allow none.
"""

import math
from collections.abc import Mapping, Sequence

from cltune.model.configuration import Configuration, Size, fitted, largest_divisor
from cltune.model.guards import EXTENTS, Fact, Guard
from cltune.model.rule import Clause
from cltune.model.wrapper import group_span
from cltune.search.gains import CLEAR_WIN, Gain, Probe, SetUp, gains_of
from cltune.search.sampler import Baseline

# Seen on Intel's runtime 2026.2 and PoCL 3.1: neither chose a larger group, so a fitted one is never the narrower.
_MOST_ITEMS = 4096
# By choice: with this many such groups for each core, none is left idle for long.
GROUPS_PER_CORE = 4
# By choice: each of these widths stands for those below it, which run no faster.
_NARROW = (1, 4, 8, 32, 64)
# By choice: narrow groups are slow to time, and this many work-items show the same as more do.
_PROBE_ITEMS = 1 << 19
# By choice: two groups that differ only in their height differ by this much from one timing to the next.
_LEVEL = 1.1


def clauses_for_widths(
    baseline: Baseline, probe: Probe, padded: Configuration | None, set_up: SetUp, driver_fills_only_x: bool
) -> list[Clause]:
    """`padded` serves any width, as a wrapper or a split does."""
    limits, shape = baseline.limits, _round_shape(baseline.global_size)
    most_items = min(_MOST_ITEMS, limits.max_items, *limits.max_sizes)
    least_items = GROUPS_PER_CORE * most_items * limits.compute_units
    if not shape[0]:
        return []
    sampler, wide = probe(shape), fitted(min(most_items, math.prod(shape) // limits.compute_units), shape)
    is_tall = len(shape) > 1 and not driver_fills_only_x
    narrow = [Configuration.of((x, largest_divisor(shape[1], most_items // x) if is_tall else 1)) for x in _NARROW]
    gains = gains_of(sampler, [*filter(None, [wide, padded]), *narrow])
    if not all(each in gains for each in narrow):
        return []
    clauses = []
    if padded and padded in gains:
        for group in narrow:
            gain = gains[padded]._replace(own_ns=gains[group].ns)
            if gain.ratio < CLEAR_WIN:
                break
            items = Guard(Fact.WORK_ITEMS, max(min(least_items, gain.items), gain.fewest_items(set_up(padded))))
            spans = zip(EXTENTS, group_span(padded), strict=True) if padded.wrapper else ()
            extents = [Guard(fact, 2 * span) for fact, span in spans if span > 1]  # Most of its groups must be full.
            divisor = Guard(Fact.X_DIVISOR, group.local[0], is_upper=True)
            clauses.append(Clause(padded, (divisor, items, *extents), round(gain.ratio, 2)))
    if wide in gains and math.prod(baseline.global_size) >= least_items and _is_wide_best(gains, wide, narrow):
        conditions = Guard(Fact.GROUP_X, _NARROW[max(len(clauses), 1) - 1] + 1), Guard(Fact.WORK_ITEMS, least_items)
        gain_of_wide = round(gains[wide].ratio, 2)
        clauses.append(Clause(Configuration.of((most_items,)), conditions, gain_of_wide, is_fitted=True))
    return clauses[::-1]


def _is_wide_best(gains: Mapping[Configuration, Gain], wide: Configuration, narrow: Sequence[Configuration]) -> bool:
    """It must be level with the driver and with the narrower groups, and clearly beat the narrowest."""
    rivals = [gains[wide].own_ns, *(gains[each].ns for each in narrow[:-1])]
    is_level = gains[wide].ns <= _LEVEL * min(rivals)
    return is_level and gains[narrow[0]].ns >= CLEAR_WIN * gains[wide].ns


def _round_shape(size: Size) -> Size:
    """It lies inside this one, and every narrow group divides it."""
    width = min(size[0], _PROBE_ITEMS if len(size) == 1 else _MOST_ITEMS) // 64 * 64
    if len(size) == 1:
        return (width,)
    last = max(1, min(size[-1], _PROBE_ITEMS // max(1, width * math.prod(size[1:-1]))))
    return (width, *size[1:-1], last)
