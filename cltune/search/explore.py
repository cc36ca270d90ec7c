"""Decides which sizes get a first sample."""

import math
from collections.abc import Sequence

import numpy as np

from cltune.model.configuration import Configuration, Size, three_axes
from cltune.search.levels import Effort
from cltune.search.pilots import Pilots
from cltune.search.sampler import Sampler
from cltune.search.space import Floats, expected_log_cost
from cltune.search.surrogate import Surrogate, rounded

# By choice: a batch shares one wait for the device, and a small one lets the surrogate learn between batches.
_BATCH = 4
_EXHAUSTIVE_BATCH = 32
# By choice: this many sizes are tried however slow the kernel is, except of a wrapper that something else beats.
_FEWEST = 6
# Held by the tests: a new leader must gain this much to count as progress.
_GAIN = 1.01
# Held by the tests: a launch is flat, and is left, if none of so many sizes is this much faster than its own.
_SIZES_TO_TELL, _LEAST_PROMISE = 12, 1.02
# Held by the tests: a size that is this much slower than the leader gets no second sample.
_FAR_FROM_LEADER = 1.5
# Held by the tests: a size is tried only if even its optimistic log time is within this of the leader's. The wider
# margin applies until `_FEWEST` sizes have been tried.
_MARGIN, _EARLY_MARGIN = 0.05, 1.0


def explore(
    sampler: Sampler, space: list[Configuration], hints: Sequence[Size], effort: Effort, room: float, pilots: Pilots
) -> None:
    """Times up to `room` of the sizes: those nearest the hints, then the most promising, batch by batch."""
    if not space:
        return
    locals_ = np.array([configuration.local for configuration in space], dtype=np.float64)
    expected = expected_log_cost(locals_, sampler.baseline.global_size, sampler.baseline.limits)
    if math.isinf(effort.candidates):
        ordered = [space[index] for index in rounded(expected).argsort(kind="stable")]
        for start in range(0, len(ordered), _EXHAUSTIVE_BATCH):
            take_first_samples(sampler, ordered[start : start + _EXHAUSTIVE_BATCH])
        return
    surrogate = Surrogate(locals_, expected)
    pilots.start_afresh()
    tried: list[Configuration] = []
    batch = list(dict.fromkeys(_nearest(locals_, expected, hint) for hint in hints))[: int(room)]
    for index in batch:
        surrogate.pick(index)
    began = sampler.clock()
    best, since_gain, own_ns = math.inf, 0, sampler.best_sample(sampler.baseline.own) or math.inf
    while batch := batch or _next_batch(
        surrogate, effort, min(_BATCH, room - len(tried)), bounded=len(tried) >= _FEWEST
    ):
        tried += [space[index] for index in batch]
        take_first_samples(sampler, pilots.screen(tried[-len(batch) :]))
        leader = min(filter(None, map(sampler.best_sample, tried)), default=math.inf)
        surrogate.learn([sampler.best_sample(each) or leader * pilots.slowness.get(each, math.inf) for each in tried])
        best, since_gain = (leader, 0) if leader * _GAIN < best else (best, since_gain + len(batch))
        end = began + effort.seconds / (2 if sampler.is_steady(leader) else 1)  # It takes half as many samples.
        is_flat = not space[0].wrapper and len(tried) >= _SIZES_TO_TELL and leader * _LEAST_PROMISE > own_ns
        is_outdone = bool(space[0].wrapper) and leader > sampler.fastest_sample()
        is_late = sampler.clock() >= end and (len(tried) >= _FEWEST or is_outdone)
        if is_flat or is_late or since_gain >= effort.patience:
            return
        batch = []


def take_first_samples(sampler: Sampler, configurations: Sequence[Configuration]) -> None:
    """A size that is far behind gets one sample. The others get a second, lest one spike hide the best size."""
    taken = sampler.round(configurations)
    leader = sampler.fastest_sample()
    if not sampler.is_steady(leader):
        sampler.round([configuration for configuration, ns in taken.items() if ns < _FAR_FROM_LEADER * leader])


def _next_batch(surrogate: Surrogate, effort: Effort, count: float, bounded: bool) -> list[int]:
    """When `bounded`, it leaves out the sizes that the surrogate is sure are slower than the leader."""
    batch: list[int] = []
    while len(batch) < count and (promising := surrogate.most_promising(effort.exploration_weight)):
        index, lower_confidence_bound = promising
        if lower_confidence_bound > (_MARGIN if bounded else _EARLY_MARGIN):
            break
        surrogate.pick(index)
        batch.append(index)
    return batch


def _nearest(locals_: Floats, expected: Floats, hint: Size) -> int:
    distance = np.abs(np.log2(locals_) - np.log2(three_axes(hint))).sum(axis=1)
    return int(rounded(distance + expected).argmin())
