"""Trials over several snapshots of one launch. A configuration must match the output of each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cltune.model.configuration import Configuration, Size
from cltune.model.reason import Reason
from cltune.trials.device_trials import DeviceTrials

# By choice: a snapshot that stands for less than this share of the launch's time is verified, but not timed.
_LEAST_SHARE = 0.03


class Part(NamedTuple):
    trials: DeviceTrials
    calls: int
    """How many of the program's calls this snapshot stands for."""

    @property
    def total_ns(self) -> int:
        return self.calls * self.trials.baseline.own_ns


class MixedTrials:
    """At first it times only the costliest snapshot, which is quicker and mostly finds the same winner."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self._parts = sorted(parts, key=lambda part: -part.total_ns)
        self.costliest = self._parts[0].trials
        self._timed, self._calls = self._parts[:1], self._parts[0].calls
        self.baseline, self._untimed_ns = self.costliest.baseline, 0

    def time_every_snapshot(self) -> bool:
        """From now on a time is the mean over the program's calls. Says whether that is a change."""
        calls, total_ns = sum(part.calls for part in self._parts), sum(part.total_ns for part in self._parts)
        is_change, self._calls = calls != self._calls, calls
        self._timed = [part for part in self._parts if part.total_ns >= _LEAST_SHARE * total_ns]
        self._untimed_ns = total_ns - sum(part.total_ns for part in self._timed)
        self.baseline = replace(self.baseline, own_ns=total_ns // calls)
        return is_change

    def reshaped(self, global_size: Size, is_mixed: bool) -> "MixedTrials":
        """The timed snapshots at another global size, or only the costliest. These trials are then no longer valid."""
        parts = self._timed if is_mixed else self._parts[:1]
        for part in parts:
            part.trials.reshape(global_size)
        reshaped = MixedTrials(parts)
        reshaped.time_every_snapshot()
        return reshaped

    def time(self, configurations: Sequence[Configuration]) -> list[int | Reason]:
        by_part = [part.trials.time(configurations) for part in self._timed]
        return [self._mean(times) for times in zip(*by_part, strict=True)]

    def mismatch(self, configuration: Configuration) -> Reason | None:
        return next(filter(None, (part.trials.mismatch(configuration) for part in self._parts)), None)

    def _mean(self, times: Sequence[int | Reason]) -> int | Reason:
        total_ns = self._untimed_ns
        for part, ns in zip(self._timed, times, strict=True):
            if isinstance(ns, Reason) or ns <= 0:
                return ns
            total_ns += part.calls * ns
        return max(1, total_ns // self._calls)
