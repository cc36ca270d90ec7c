"""Gives a slow candidate up early. A run cannot be interrupted, so where it would be long, a small part runs first."""

import math

from cltune.model.configuration import Configuration, Size
from cltune.model.reason import Code, Reason
from cltune.model.wrapper import group_span
from cltune.search.sampler import Sampler

# All by choice. For a launch that takes this long, a pilot runs this share of it.
_SLOW_NS, _PART = 20e6, 16
# The part must have this many work-items for each compute unit, or its time would say little of the whole.
_ITEMS_PER_UNIT = 8192
# A candidate is given up if its part takes this many times as long as the fastest part.
_HOPELESS = 2


class Pilots:
    def __init__(self, sampler: Sampler) -> None:
        self._sampler, self._fastest = sampler, math.inf
        self.slowness: dict[Configuration, float] = {}
        """Of those that were given up, against the fastest."""

    def start_afresh(self) -> None:
        """A new search must not give up its first candidates against the leader of another."""
        self._fastest = math.inf

    @property
    def given_up(self) -> dict[Configuration, Reason]:
        return {each: Reason(Code.GIVEN_UP, f"{slowness:.1f}") for each, slowness in self.slowness.items()}

    def screen(self, candidates: list[Configuration]) -> list[Configuration]:
        """Gives those that are worth a whole run."""
        rates = {each: rate for each in candidates if (rate := self._ns_per_item(each))}
        self._fastest = min([self._fastest, *rates.values()])
        for each, rate in rates.items():
            if rate > _HOPELESS * self._fastest and not self._sampler.has_tried(each):
                self.slowness[each] = rate / self._fastest
        return [each for each in candidates if each not in self.slowness]

    def _ns_per_item(self, configuration: Configuration) -> float | None:
        baseline = self._sampler.baseline
        part = _part(baseline.global_size, group_span(configuration))
        is_telling = math.prod(part) >= _ITEMS_PER_UNIT * baseline.limits.compute_units
        if baseline.own_ns < _SLOW_NS or not is_telling or 4 * math.prod(part) > math.prod(baseline.global_size):
            return None
        self._sampler.check_deadline()
        ns = None if configuration == baseline.own else baseline.time_part(configuration, part)
        return ns and ns / math.prod(part)


def _part(size: Size, span: Size) -> Size:
    """It is cut along the last axis that has enough groups."""
    axis = max((axis for axis in range(len(size)) if size[axis] >= 4 * span[axis]), default=0)
    extent = min(size[axis], -(-size[axis] // _PART // span[axis]) * span[axis] or span[axis])
    return (*size[:axis], extent, *size[axis + 1 :])
