"""Trials over several snapshots of one launch. A configuration must match the output of each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import pyopencl as cl

from cltune.model.configuration import Configuration, Size
from cltune.model.reason import Reason
from cltune.trials.device_trials import DeviceTrials

# By choice: a snapshot that stands for less than this share of the launch's time is verified, but not timed.
_LEAST_SHARE = 0.03


class Weighted(NamedTuple):
    trials: DeviceTrials
    calls: int
    """How many of the program's calls this snapshot stands for."""

    @property
    def total_ns(self) -> int:
        return self.calls * self.trials.baseline.own_ns


class MixedTrials:
    """A time is the mean over the program's calls."""

    def __init__(self, snapshots: Sequence[Weighted]) -> None:
        self._snapshots = sorted(snapshots, key=lambda each: -each.total_ns)
        self.heaviest = self._snapshots[0].trials
        self.has_several = len(snapshots) > 1
        self._calls = sum(each.calls for each in snapshots)
        total_ns = sum(each.total_ns for each in snapshots)
        self._timed = [each for each in self._snapshots if each.total_ns >= _LEAST_SHARE * total_ns]
        self._untimed_ns = total_ns - sum(each.total_ns for each in self._timed)
        self.baseline = replace(self.heaviest.baseline, own_ns=total_ns // self._calls)

    def only_heaviest(self) -> "MixedTrials":
        return MixedTrials(self._snapshots[:1])

    def restore_shape(self) -> None:
        """Trials at another shape use the same memory, so this takes it back from them."""
        for each in self._snapshots:
            each.trials.reshape(self.baseline.global_size)

    def use_wall_clock(self) -> None:
        for each in self._snapshots:
            each.trials.clock_scale = None

    def add_standalone(self, wrapper: str, program: cl.Program, kernel: str) -> None:
        for each in self._snapshots:
            each.trials.standalone_kernels[wrapper] = program, cl.Kernel(program, kernel)

    def unload(self, wrapper: str) -> None:
        for each in self._snapshots:
            each.trials.unload(wrapper)

    def reshaped(self, global_size: Size, is_mixed: bool) -> "MixedTrials":
        """The timed snapshots at another global size, or only the costliest."""
        snapshots = self._timed if is_mixed else self._snapshots[:1]
        for each in snapshots:
            each.trials.reshape(global_size)
        return MixedTrials(snapshots)

    def time(self, configurations: Sequence[Configuration]) -> list[int | Reason]:
        self.restore_shape()
        by_snapshot = [each.trials.time(configurations) for each in self._timed]
        return [self._mean(times) for times in zip(*by_snapshot, strict=True)]

    def mismatch(self, configuration: Configuration) -> Reason | None:
        self.restore_shape()
        return next(filter(None, (each.trials.mismatch(configuration) for each in self._snapshots)), None)

    def _mean(self, times: Sequence[int | Reason]) -> int | Reason:
        total_ns = self._untimed_ns
        for each, ns in zip(self._timed, times, strict=True):
            if isinstance(ns, Reason) or ns <= 0:
                return ns
            total_ns += each.calls * ns
        return max(1, total_ns // self._calls)
