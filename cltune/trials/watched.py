"""Trials that say what they are about to run, so that a crash or a hang can be laid to one configuration."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cltune.model.configuration import Configuration
from cltune.model.reason import Code, Reason
from cltune.search.sampler import Trials

FATAL_CODES = (Code.CRASHED, Code.HUNG, Code.CONTEXT_LOST)

# By choice: a run has hung after 100 times the time of the program's own, plus five seconds, plus time for PoCL to
# compile each new size.
_HANG_FACTOR = 100
_HANG_SECONDS = 5
_COMPILE_SECONDS = 2
# By choice: after this many fatal sizes the driver is taken to fail on large groups in general.
_FATAL_SIZES_TO_GIVE_UP = 3


class Announcement(NamedTuple):
    configurations: tuple[Configuration, ...]
    seconds: float
    """If nothing more is heard within this time, they have hung."""


class WatchedTrials:
    def __init__(
        self,
        trials: Trials,
        announce: Callable[[Announcement], None],
        avoid: Mapping[Configuration, Reason],
        is_pinned: bool,
        is_careful: bool,
        set_up_seconds: float,
    ) -> None:
        """When `is_careful`, each configuration has its first run alone. A slow set-up shows a slow machine."""
        self.baseline = trials.baseline
        self._trials, self._announce, self._avoid = trials, announce, avoid
        self._is_pinned, self._is_careful = is_pinned, is_careful or is_pinned
        self._patience = _HANG_SECONDS + 3 * set_up_seconds
        self._survivors = {self.baseline.own}
        self._max_items = math.inf
        if len(avoid) >= _FATAL_SIZES_TO_GIVE_UP and not is_pinned:  # Each further loss then halves the limit.
            self._max_items = min(math.prod(fatal.local) or math.inf for fatal in avoid) / 2

    def time(self, configurations: Sequence[Configuration]) -> list[int | Reason]:
        new = set(configurations) - self._survivors
        if new and len(configurations) > 1 and (self._is_careful or any(map(self._why_avoided, new))):
            return [self.time([configuration])[0] for configuration in configurations]
        if new and (failure := self._why_avoided(configurations[0])):
            return [failure]
        # Most sizes of a pinned kernel are simply wrong, and must not lead the search.
        if new and self._is_pinned and (failure := self.mismatch(configurations[0])):
            return [failure]
        self._about_to_run(configurations)
        times = self._trials.time(configurations)
        self._survivors |= new
        return times

    def mismatch(self, configuration: Configuration) -> Reason | None:
        if failure := self._why_avoided(configuration):
            return failure
        self._about_to_run([configuration])
        return self._trials.mismatch(configuration)

    def _why_avoided(self, configuration: Configuration) -> Reason | None:
        if configuration not in self._avoid and math.prod(configuration.local) > self._max_items:
            return None if configuration in self._survivors else Reason(Code.NEAR_FATAL_SIZE)
        return self._avoid.get(configuration)

    def _about_to_run(self, configurations: Sequence[Configuration]) -> None:
        running = len(configurations) * _HANG_FACTOR * self.baseline.own_ns / 1e9
        compiling = _COMPILE_SECONDS * len(set(configurations) - self._survivors)
        self._announce(Announcement(tuple(dict.fromkeys(configurations)), self._patience + running + compiling))
