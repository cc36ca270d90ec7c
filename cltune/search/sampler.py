"""Takes samples from a bench in shuffled rounds, within a deadline, and remembers them."""

import math
import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Protocol

from cltune.formats.choice import Choice, Size
from cltune.search.space import Limits

Clock = Callable[[], float]

_TICKS_PER_SAMPLE = 30
_MOST_REPEATS = 8
_BATCH_NS_UNDER_DEADLINE = 5e6
_TRIES_FOR_A_TRUE_TIME = 4
# Waking an idle device adds microseconds to a batch's first run, so for a kernel this brief that run is thrown away.
_BRIEF_NS = 150_000


@dataclass(frozen=True)
class Facts:
    """What a bench found out while it made the reference output."""

    global_size: Size
    own: Choice
    own_ns: int
    limits: Limits
    timer_ns: int
    has_wbsm: bool = False


class Bench(Protocol):
    facts: Facts

    def time(self, choices: Sequence[Choice]) -> list[int | str]:
        """Runs each once, in order. Gives nanoseconds, which a faulty timer may make zero or less, or a failure."""

    def mismatch(self, choice: Choice) -> str | None:
        """None when, from pristine inputs, its output equals that of the program's own choice."""


class OutOfTime(Exception):
    pass


class Sampler:
    def __init__(self, bench: Bench, seconds: float = math.inf, clock: Clock = time.monotonic, seed: int = 0) -> None:
        self.bench, self.facts, self.clock = bench, bench.facts, clock
        self.deadline = clock() + seconds
        self.samples: dict[Choice, list[float]] = defaultdict(list)
        self.failures: dict[Choice, str] = {}
        self._verified: set[Choice] = set()
        self._common_step = 0
        self._random = random.Random(seed)
        # Near the timer's resolution, one sample is the mean of several runs.
        repeats = math.ceil(_TICKS_PER_SAMPLE * self.facts.timer_ns / max(self.facts.own_ns, 1))
        self.repeats = max(1, min(repeats, _MOST_REPEATS))

    @property
    def rounding_ns(self) -> float:
        """How far rounding may have moved a sample. Some timers are finer than their driver says."""
        return min(self.facts.timer_ns, self._common_step or math.inf) / self.repeats / 2

    def round(self, choices: Sequence[Choice]) -> dict[Choice, float]:
        """One fresh sample of each, in a random order. Those that fail are left out."""
        waiting = [choice for choice in choices if choice not in self.failures]
        taken: dict[Choice, float] = {}
        for _ in range(_TRIES_FOR_A_TRUE_TIME):
            runs = waiting * self.repeats
            self._random.shuffle(runs)
            times = self._run(runs)
            for choice in waiting:
                if times[choice] and choice not in self.failures:
                    taken[choice] = _mean_less_spikes(times[choice])
                    self.samples[choice].append(taken[choice])
            waiting = [choice for choice in waiting if choice not in taken and choice not in self.failures]
            if not waiting:
                break
        for choice in waiting:
            if not self.samples[choice]:
                self.failures[choice] = "the driver's timer gave no usable time"
        return taken

    def verify(self, choice: Choice) -> bool:
        if choice not in self._verified and choice not in self.failures:
            self._check_deadline()
            if problem := self.bench.mismatch(choice):
                self.failures[choice] = problem
            self._verified.add(choice)
        return choice not in self.failures

    def best_sample(self, choice: Choice) -> float | None:
        """Noise only ever adds time, so with few samples the least is the best guess."""
        return None if choice in self.failures else min(self.samples[choice], default=None)

    def fastest_sample(self) -> float:
        return min(filter(None, map(self.best_sample, list(self.samples))), default=math.inf)

    def _run(self, runs: list[Choice]) -> dict[Choice, list[int]]:
        times: dict[Choice, list[int]] = defaultdict(list)
        while runs := [choice for choice in runs if choice not in self.failures]:
            self._check_deadline()
            count = self._batch_length(runs)
            lead_in = runs[:1] if count > 1 and (self.best_sample(runs[0]) or math.inf) < _BRIEF_NS else []
            for choice, outcome in zip(runs, self.bench.time(lead_in + runs[:count])[len(lead_in) :], strict=False):
                if isinstance(outcome, str):
                    self.failures[choice] = outcome
                elif outcome > 0:
                    times[choice].append(outcome)
                    self._common_step = math.gcd(self._common_step, outcome)
            runs = runs[count:]
        return times

    def _batch_length(self, runs: list[Choice]) -> int:
        """A batch cannot be interrupted, so under a deadline it is short. A new size may need a compile."""
        if math.isinf(self.deadline):
            return len(runs)
        total = 0.0
        for count, choice in enumerate(runs):
            total += self.best_sample(choice) or math.inf
            if total > _BATCH_NS_UNDER_DEADLINE:
                return max(count, 1)
        return len(runs)

    def _check_deadline(self) -> None:
        if self.clock() >= self.deadline:
            raise OutOfTime


def _mean_less_spikes(times: list[int]) -> float:
    limit = 2 * median(times)
    usual = [value for value in times if value <= limit]
    return sum(usual) / len(usual)
