"""Takes samples from trials in shuffled rounds, within a deadline, and remembers them."""

import math
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median
from typing import Protocol

from cltune.model.configuration import Configuration, Size
from cltune.model.device import Limits
from cltune.model.reason import Code, Reason

Clock = Callable[[], float]

# By choice: NVIDIA's timer counts whole microseconds, and over 30 ticks the rounding is below the least gain.
_TICKS_PER_SAMPLE = 30
_MOST_REPEATS = 8
# By choice: a batch cannot be interrupted, so this is how far one may overrun a budget.
_BATCH_NS_UNDER_DEADLINE = 5e6
# By choice: drivers are reported to give zero or reversed times now and then, and not four times in a row.
_TRIES_FOR_A_TRUE_TIME = 4
# Seen on an NVIDIA H200: waking the idle device adds microseconds to a batch's first run. For a kernel that is briefer
# than this, that run is thrown away.
_BRIEF_NS = 150_000
# By choice: on a GPU, the spikes that spoil a brief run's time are lost in a run that is this long.
_STEADY_NS = 10e6
# By choice: a search would take over ten seconds with the usual number of runs this long.
LONG_NS = 100e6


@dataclass(frozen=True)
class Baseline:
    """The program's own configuration and its time, and what else was learnt while making the reference output."""

    global_size: Size
    own: Configuration
    own_ns: int
    limits: Limits
    timer_ns: int
    has_wbsm: bool = False
    time_part: Callable[[Configuration, Size], int | None] = lambda *_: None
    """The time of a run that is cut short at this size, if the kernel allows that."""

    @property
    def is_long(self) -> bool:
        """Each run counts."""
        return self.own_ns >= LONG_NS


class Trials(Protocol):
    """Runs one launch on scratch copies of its inputs."""

    baseline: Baseline

    def time(self, configurations: Sequence[Configuration]) -> list[int | Reason]:
        """Runs each once, in order. Gives nanoseconds, which a faulty timer may make zero or less, or a failure."""

    def mismatch(self, configuration: Configuration) -> Reason | None:
        """None when, from pristine inputs, its output equals that of the program's own choice."""


class OutOfTime(Exception):
    pass


class Sampler:
    def __init__(self, trials: Trials, seconds: float = math.inf, clock: Clock = time.monotonic, seed: int = 0) -> None:
        self.trials, self.baseline, self.clock = trials, trials.baseline, clock
        self._deadline = clock() + seconds
        self.samples: dict[Configuration, list[float]] = defaultdict(list)
        self.samples[self.baseline.own] += [self.baseline.own_ns] * (self.baseline.own_ns > 0)
        self.failures: dict[Configuration, Reason] = {}
        """Those that could not be timed."""
        self._common_step = 0
        self._random = random.Random(seed)
        # Near the timer's resolution, one sample is the mean of several runs.
        repeats = math.ceil(_TICKS_PER_SAMPLE * self.baseline.timer_ns / max(self.baseline.own_ns, 1))
        self.repeats = max(1, min(repeats, _MOST_REPEATS))

    @property
    def rounding_ns(self) -> float:
        """How far rounding may have moved a sample. Some timers are finer than their driver says."""
        return min(self.baseline.timer_ns, self._common_step or math.inf) / self.repeats / 2

    @property
    def seconds_left(self) -> float:
        return self._deadline - self.clock()

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        """Brings the deadline forward for a while."""
        deadline = self._deadline
        self._deadline = min(deadline, self.clock() + seconds)
        try:
            yield
        finally:
            self._deadline = deadline

    def is_steady(self, ns: float) -> bool:
        """Whether one sample of a run that takes this long can be trusted."""
        return ns >= _STEADY_NS and not self.baseline.limits.is_cpu

    def round(self, configurations: Sequence[Configuration]) -> dict[Configuration, float]:
        """One fresh sample of each, in a random order. Those that fail are left out."""
        waiting = [configuration for configuration in configurations if configuration not in self.failures]
        taken: dict[Configuration, float] = {}
        for _ in range(_TRIES_FOR_A_TRUE_TIME):
            runs = waiting * self.repeats
            self._random.shuffle(runs)
            times = self._run(runs)
            for configuration in waiting:
                if times[configuration] and configuration not in self.failures:
                    taken[configuration] = _mean_less_spikes(times[configuration])
                    self.samples[configuration].append(taken[configuration])
            waiting = [
                configuration
                for configuration in waiting
                if configuration not in taken and configuration not in self.failures
            ]
            if not waiting:
                break
        for configuration in waiting:
            if not self.samples[configuration]:
                self.failures[configuration] = Reason(Code.NO_TIME)
        return taken

    def has_tried(self, configuration: Configuration) -> bool:
        return bool(self.samples.get(configuration)) or configuration in self.failures

    def best_sample(self, configuration: Configuration) -> float | None:
        """Noise only ever adds time, so with few samples the least is the best guess."""
        return None if configuration in self.failures else min(self.samples[configuration], default=None)

    def fastest_sample(self) -> float:
        return min(filter(None, map(self.best_sample, list(self.samples))), default=math.inf)

    def _run(self, runs: list[Configuration]) -> dict[Configuration, list[int]]:
        times: dict[Configuration, list[int]] = defaultdict(list)
        while runs := [configuration for configuration in runs if configuration not in self.failures]:
            self.check_deadline()
            count = self._batch_length(runs)
            lead_in = runs[:1] if count > 1 and (self.best_sample(runs[0]) or math.inf) < _BRIEF_NS else []
            for configuration, outcome in zip(
                runs, self.trials.time(lead_in + runs[:count])[len(lead_in) :], strict=False
            ):
                if isinstance(outcome, Reason):
                    self.failures[configuration] = outcome
                elif outcome > 0:
                    times[configuration].append(outcome)
                    self._common_step = math.gcd(self._common_step, outcome)
            runs = runs[count:]
        return times

    def _batch_length(self, runs: list[Configuration]) -> int:
        """A batch cannot be interrupted, so under a deadline it is short. A new size may need a compile."""
        if math.isinf(self._deadline):
            return len(runs)
        total = 0.0
        for count, configuration in enumerate(runs):
            total += self.best_sample(configuration) or math.inf
            if total > _BATCH_NS_UNDER_DEADLINE:
                return max(count, 1)
        return len(runs)

    def check_deadline(self) -> None:
        if self.clock() >= self._deadline:
            raise OutOfTime


def _mean_less_spikes(times: list[int]) -> float:
    limit = 2 * median(times)
    usual = [value for value in times if value <= limit]
    return sum(usual) / len(usual)
