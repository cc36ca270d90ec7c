"""Trials with no device: they replay or make up timings, and keep their own clock."""

import math
import random

from cltune.model.configuration import DRIVER
from cltune.model.device import Limits
from cltune.model.reason import Code, Reason
from cltune.search.levels import LEVELS
from cltune.search.sampler import Baseline, Sampler
from cltune.search.sweep import SearchOptions, sweep

GPU = Limits(max_items=256, max_sizes=(1024, 1024, 64), multiple=32, compute_units=132, is_cpu=False)


class SimulatedTrials:
    """`timing(choice, trials)` gives one run's nanoseconds, or a failure."""

    def __init__(self, timing, global_size, seed=0, limits=GPU, timer_ns=1, wrong=lambda choice: False, **more):
        self.random, self.runs, self.device_ns = random.Random(seed), [], 0
        self._timing, self._wrong, self._seed = timing, wrong, seed
        own = more.pop("own", DRIVER)
        self.baseline = Baseline(global_size, own, max(1, *self.time([own] * 2)), limits, timer_ns, **more)

    def time(self, choices):
        outcomes = []
        for choice in choices:
            outcome = self._timing(choice, self)
            self.runs.append(choice)
            outcomes.append(outcome if isinstance(outcome, Reason) else round(outcome))
            self.device_ns += 0 if isinstance(outcome, Reason) else abs(outcome)
        return outcomes

    def mismatch(self, choice):
        (outcome,) = self.time([choice])
        return outcome if isinstance(outcome, Reason) else Reason(Code.OUTPUT_DIFFERS) if self._wrong(choice) else None

    def search(self, level="normal", seconds=math.inf, effort=None, **options):
        sampler = Sampler(self, seconds, clock=lambda: self.device_ns / 1e9, seed=self._seed)
        return sweep(sampler, SearchOptions(effort or LEVELS[level], **options))
