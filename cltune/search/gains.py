"""Times a rule's candidates against the program's own configuration, at one shape."""

import math
from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

from cltune.model.configuration import Configuration, Size
from cltune.search.host_costs import launch_overhead
from cltune.search.sampler import Sampler

# By choice: a rule is used on shapes that were never timed, so it must win by more than a row must.
WIN = 1.05
CLEAR_WIN = 1.25
# By choice: a rule that wins at most widths may lose this much at the few where the driver is at its best.
_LEVEL = 1.03
# By choice: slow kernels vary little, so they get fewer rounds.
_ROUNDS, _ROUNDS_IF_SLOW, _SLOW_NS = 7, 3, 1e6
# By choice: a smaller gain is lost in the noise of launching.
_LEAST_GAIN_NS = 500

SetUp = Callable[[Configuration], float]
"""Gives each call's share of what a process pays once for a configuration."""
Probe = Callable[[Size], Sampler]
"""Gives trials of the same launch at a smaller global size."""


class Gain(NamedTuple):
    """One configuration against the program's own, at one shape."""

    own_ns: float
    ns: float
    overhead_ns: float
    items: int

    @property
    def ratio(self) -> float:
        return self.own_ns / self.ns

    @property
    def is_level(self) -> bool:
        """On the device, it is at least about as fast as the program's own."""
        return self.ns - self.overhead_ns <= _LEVEL * self.own_ns

    def fewest_items(self, set_up_ns: float) -> int:
        """Below this, the device does not gain what a call costs the host, with its share of loading and compiling."""
        cost_ns = self.overhead_ns + set_up_ns + _LEAST_GAIN_NS
        return math.ceil(self.items * cost_ns / max(self.own_ns - self.ns + self.overhead_ns, 0.02 * self.own_ns))


NO_GAIN = Gain(0, 1, 0, 1)


def gains_of(sampler: Sampler, candidates: Sequence[Configuration]) -> dict[Configuration, Gain]:
    """On fresh samples. A candidate that fails is left out."""
    baseline, overhead = sampler.baseline, launch_overhead(sampler.baseline)
    samples: dict[Configuration, list[float]] = {each: [] for each in (baseline.own, *candidates)}
    for number in range(_ROUNDS if candidates else 0):
        fastest = min(min(taken, default=math.inf) for taken in samples.values())
        if (number >= _ROUNDS_IF_SLOW and fastest > _SLOW_NS) or (number and sampler.is_steady(fastest)):
            break
        # What is far behind after two samples is not worth more.
        wanted = [each for each, taken in samples.items() if number < 2 or min(taken, default=0) < 3 * fastest]
        for each, ns in sampler.round(wanted).items():
            samples[each].append(ns)
    own = samples.pop(baseline.own)
    items = math.prod(baseline.global_size)
    return {
        each: Gain(median(own), median(taken) + overhead(each), overhead(each), items)
        for each, taken in samples.items()
        if own and taken and each not in sampler.failures
    }
