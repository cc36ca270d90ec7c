"""Trials that say what they are about to run, so that a crash or a hang can be laid to one configuration."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cltune.model.configuration import Configuration
from cltune.model.reason import Code, Reason
from cltune.model.trial_result import Suspect
from cltune.search.sampler import Trials

# By choice: a compile has hung after this long.
BUILD_SECONDS = 120
# By choice: a run has hung after 100 times the time of the program's own, plus five seconds, plus time for PoCL to
# compile each new size.
_HANG_FACTOR = 100
_HANG_SECONDS = 5
_COMPILE_SECONDS = 2
# By choice: after this many fatal sizes the driver is taken to fail on large groups in general.
_FATAL_SIZES_TO_GIVE_UP = 3


class Announcement(NamedTuple):
    suspects: tuple[Suspect, ...]
    seconds: float
    """If nothing more is heard within this time, they have hung."""


class Watch(NamedTuple):
    announce: Callable[[Announcement], None]
    avoid: Mapping[Suspect, Reason]
    is_unpinned: bool
    is_careful: bool
    """Each configuration has its first run alone."""
    set_up_seconds: float
    """A slow set-up shows a slow machine."""


class WatchedTrials:
    def __init__(self, trials: Trials, watch: Watch) -> None:
        self.baseline, self.watch, self._trials = trials.baseline, watch, trials
        self._survivors = {self.baseline.own}
        self.first_run_ns: list[float] = []
        """For each batch with new configurations, how much longer than its events each of those took."""
        fatal = {each: reason for each, reason in watch.avoid.items() if isinstance(each, Configuration)}
        self._fatal_wrappers = {each.wrapper: reason for each, reason in fatal.items() if each.wrapper}
        self._max_items = math.inf
        fatal_sizes = [math.prod(each.local) or math.inf for each in fatal if not each.wrapper]
        if len(fatal_sizes) >= _FATAL_SIZES_TO_GIVE_UP and not watch.is_unpinned:
            self._max_items = min(fatal_sizes) / 2  # Each further loss halves it again.

    def time(self, configurations: Sequence[Configuration]) -> list[int | Reason]:
        new = set(configurations) - self._survivors
        if (
            new
            and len(configurations) > 1
            and (self.watch.is_careful or self.watch.is_unpinned or any(map(self.why_avoided, new)))
        ):
            return [self.time([configuration])[0] for configuration in configurations]
        if new and (failure := self.why_avoided(configurations[0])):
            return [failure]
        # Most sizes of a pinned kernel are simply wrong, and must not lead the search.
        if new and self.watch.is_unpinned and (failure := WatchedTrials.mismatch(self, configurations[0])):
            return [failure]
        self.about_to_run(configurations)
        start = time.perf_counter_ns()
        times = self._trials.time(configurations)
        if new:
            extra_ns = time.perf_counter_ns() - start - sum(ns for ns in times if isinstance(ns, int))
            self.first_run_ns.append(extra_ns / len(new))
        self._survivors |= new
        return times

    def mismatch(self, configuration: Configuration) -> Reason | None:
        if failure := self.why_avoided(configuration):
            return failure
        self.about_to_run([configuration])
        return self._trials.mismatch(configuration)

    def why_avoided(self, configuration: Configuration) -> Reason | None:
        if configuration.wrapper in self._fatal_wrappers:  # At one fatal size, a wrapper is given up whole.
            return self._fatal_wrappers[configuration.wrapper]
        if configuration not in self.watch.avoid and math.prod(configuration.local) > self._max_items:
            return None if configuration in self._survivors else Reason(Code.NEAR_FATAL_SIZE)
        return self.watch.avoid.get(configuration)

    def about_to_run(self, configurations: Sequence[Configuration]) -> None:
        patience = _HANG_SECONDS + 3 * self.watch.set_up_seconds
        running = len(configurations) * _HANG_FACTOR * self.baseline.own_ns / 1e9
        compiling = _COMPILE_SECONDS * len(set(configurations) - self._survivors)
        self.watch.announce(Announcement(tuple(dict.fromkeys(configurations)), patience + running + compiling))
