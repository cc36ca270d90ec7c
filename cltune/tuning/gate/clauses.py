"""Where a rule's clause holds. The gate tries a clause at such a shape, and one that has none is not stored."""

import math
from collections.abc import Iterator

from cltune.model.configuration import Size, three_axes
from cltune.model.device import Limits
from cltune.model.guards import EXTENTS, LARGEST_X_DIVISOR, Fact, measure, x_divisor
from cltune.model.plan import Step
from cltune.model.rule import Clause

# By choice: this many work-items fill any device.
_PLENTY = 1 << 24


def holds_at(clause: Clause, shape: Size, own_local: Size | None, limits: Limits) -> bool:
    """A template's numbers are taken to be as the clause needs them."""
    step = Step.of_clause(clause)
    facts = measure(step.at_shape(shape), shape, own_local, limits, is_timed=False)
    return all(guard.holds(facts) for guard in step.guards if guard.fact in facts)


def is_possible(clause: Clause, dimensions: int, own_local: Size | None, limits: Limits) -> bool:
    return any(holds_at(clause, shape, own_local, limits) for shape in _likely_shapes(clause, dimensions, own_local))


def _likely_shapes(clause: Clause, dimensions: int, own_local: Size | None) -> Iterator[Size]:
    """Tries widths from the least that its bounds allow, and makes up the work-items along the last axis."""
    least = {guard.fact: guard.bound for guard in sorted(clause.conditions) if not guard.is_upper}
    most = {guard.fact: guard.bound for guard in sorted(clause.conditions, reverse=True) if guard.is_upper}
    must_divide = clause.configuration.local if Fact.DIVIDES in least else (1, 1, 1)
    steps = list(map(math.lcm, three_axes(own_local or ()), must_divide))[:dimensions]
    smallest = [_rounded_up(least.get(fact, 1), step) for fact, step in zip(EXTENTS, steps, strict=False)]
    items = most.get(Fact.WORK_ITEMS, max(least.get(Fact.WORK_ITEMS, 1), _PLENTY))
    widest = most.get(Fact.EXTENT_X, items) // steps[0] * steps[0]
    span = 2 * LARGEST_X_DIVISOR * steps[0]
    if dimensions == 1:
        top = min(widest, items // steps[0] * steps[0])
        yield from ((width,) for width in range(top, max(top - span, 0), -steps[0]))
        return
    for width in range(smallest[0], min(widest, smallest[0] + span) + 1, steps[0]):
        if x_divisor(width) > most.get(Fact.X_DIVISOR, width):
            continue
        first = (width, *smallest[1:-1])
        last = items // math.prod(first) // steps[-1] * steps[-1]
        yield from ((*first, max(extent, smallest[-1])) for extent in (last, last + steps[-1]))


def _rounded_up(number: int, step: int) -> int:
    return -(-number // step) * step
