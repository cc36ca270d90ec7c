"""A bench with no device: it replays or makes up timings, and keeps its own clock."""

import math
import random

from cltune.formats.choice import DRIVER
from cltune.search.levels import LEVELS
from cltune.search.sampler import Facts, Sampler
from cltune.search.space import Limits
from cltune.search.sweep import Brief, sweep

GPU = Limits(max_items=256, max_sizes=(1024, 1024, 64), multiple=32, compute_units=132, is_cpu=False)


class SimulatedBench:
    """`timing(choice, bench)` gives one run's nanoseconds, or a failure."""

    def __init__(self, timing, global_size, seed=0, limits=GPU, timer_ns=1, wrong=lambda choice: False, **facts):
        self.random, self.runs, self.device_ns = random.Random(seed), [], 0
        self._timing, self._wrong, self._seed = timing, wrong, seed
        own = facts.pop("own", DRIVER)
        self.facts = Facts(global_size, own, max(1, *self.time([own] * 2)), limits, timer_ns, **facts)

    def time(self, choices):
        outcomes = []
        for choice in choices:
            outcome = self._timing(choice, self)
            self.runs.append(choice)
            outcomes.append(outcome if isinstance(outcome, str) else round(outcome))
            self.device_ns += 0 if isinstance(outcome, str) else abs(outcome)
        return outcomes

    def mismatch(self, choice):
        (outcome,) = self.time([choice])
        return outcome if isinstance(outcome, str) else "differs" if self._wrong(choice) else None

    def search(self, level="normal", seconds=math.inf, effort=None, **brief):
        sampler = Sampler(self, seconds, clock=lambda: self.device_ns / 1e9, seed=self._seed)
        return sweep(sampler, Brief(effort or LEVELS[level], **brief))
