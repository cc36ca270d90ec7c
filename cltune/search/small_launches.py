"""Rules for a launch with too few work-items to fill a GPU.

Small groups can win there, because they spread the work over more compute units. A larger launch fills those anyway,
and the same groups then leave most lanes idle. So such a clause holds only among the sizes that were timed.
"""

import math
from collections.abc import Sequence

from cltune.model.configuration import Configuration, Size
from cltune.model.guards import Fact, Guard
from cltune.model.rule import Clause
from cltune.search.factors import fewest_items
from cltune.search.gains import CLEAR_WIN, Probe, SetUp, gains_of
from cltune.search.sampler import Baseline
from cltune.search.space import WARPS_TO_KEEP_BUSY

# By choice: the smallest launch that a clause serves has about this many times fewer work-items than the tuned one.
_REACH = 4
_SINGLE_ITEM = Configuration.of((1,))


def suits_only_small_launches(configuration: Configuration, baseline: Baseline) -> bool:
    limits = baseline.limits
    has_small_groups = math.prod(configuration.local) < WARPS_TO_KEEP_BUSY * limits.multiple
    return not limits.is_cpu and has_small_groups and math.prod(baseline.global_size) < fewest_items(1, baseline)


def clauses_for_small_launch(
    winners: Sequence[Configuration], probe: Probe, baseline: Baseline, set_up: SetUp
) -> list[Clause]:
    """The fastest comes first. Where less than a warp wins, so may a single item, which divides every shape."""
    if not winners:
        return []
    bare = [each for each in winners if not (each.wrapper or each.split)]
    spreads = any(math.prod(each.local) < baseline.limits.multiple for each in bare)
    candidates = list(dict.fromkeys([*winners, _SINGLE_ITEM] if spreads else winners))
    at_least = gains_of(probe(_smaller(baseline, bare)), candidates)
    candidates = [each for each, gain in at_least.items() if gain.ratio >= CLEAR_WIN]
    at_most = gains_of(probe(baseline.global_size), candidates) if candidates else {}
    clauses = []
    for each, most in sorted(at_most.items(), key=lambda pair: pair[1].ns):
        least, ratio = at_least[each], min(at_least[each].ratio, most.ratio)
        fewest = max(least.items, least.fewest_items(set_up(each)))
        items = Guard(Fact.WORK_ITEMS, fewest), Guard(Fact.WORK_ITEMS, most.items, is_upper=True)
        if ratio >= CLEAR_WIN:
            clauses.append(Clause(each, (Guard(Fact.DIVIDES), *items) if each in bare else items, round(ratio, 2)))
    return clauses


def _smaller(baseline: Baseline, dividing: Sequence[Configuration]) -> Size:
    """It is shorter on the longest axis, where the program's own size and these still divide it."""
    size = baseline.global_size
    axis = size.index(max(size))
    step = math.lcm(*(each.local[axis] or 1 for each in (baseline.own, *dividing)))
    return (*size[:axis], min(size[axis], max(size[axis] // _REACH // step, 1) * step), *size[axis + 1 :])
