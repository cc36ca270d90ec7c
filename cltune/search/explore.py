"""Decides which sizes get a first sample."""

import math
from collections.abc import Sequence

import numpy as np

from cltune.formats.choice import Choice, Size
from cltune.search.levels import Effort
from cltune.search.model import Model, settled
from cltune.search.sampler import Sampler
from cltune.search.space import Floats, expected_log_cost

_BATCH = 4
_EXHAUSTIVE_BATCH = 32
_FEWEST = 6
_GAIN = 1.01
_HOPELESS = 1.5


def explore(sampler: Sampler, space: list[Choice], hints: Sequence[Size], effort: Effort, room: float) -> None:
    """Times up to `room` of the sizes: those nearest the hints, then the most promising, batch by batch."""
    if not space:
        return
    locals_ = np.array([choice.local for choice in space], dtype=np.float64)
    expected = expected_log_cost(locals_, sampler.facts.global_size, sampler.facts.limits)
    if math.isinf(effort.candidates):
        ordered = [space[index] for index in settled(expected).argsort(kind="stable")]
        for start in range(0, len(ordered), _EXHAUSTIVE_BATCH):
            first_look(sampler, ordered[start : start + _EXHAUSTIVE_BATCH])
        return
    model = Model(locals_, expected)
    tried: list[Choice] = []
    batch = list(dict.fromkeys(_nearest(locals_, expected, hint) for hint in hints))[: int(room)]
    for index in batch:
        model.pick(index)
    end = sampler.clock() + effort.seconds
    best, since_gain = math.inf, 0
    while batch := batch or _next_batch(model, effort, min(_BATCH, room - len(tried)), bounded=len(tried) >= _FEWEST):
        tried += [space[index] for index in batch]
        first_look(sampler, tried[-len(batch) :])
        times = [sampler.best_sample(choice) for choice in tried]
        model.learn(times)
        leader = min(filter(None, times), default=math.inf)
        best, since_gain = (leader, 0) if leader * _GAIN < best else (best, since_gain + len(batch))
        if since_gain >= effort.patience or (len(tried) >= _FEWEST and sampler.clock() >= end):
            return
        batch = []


def first_look(sampler: Sampler, choices: Sequence[Choice]) -> None:
    """One sample drops the hopeless. The others get a second, lest one spike hide the best size."""
    taken = sampler.round(choices)
    leader = sampler.fastest_sample()
    sampler.round([choice for choice, ns in taken.items() if ns < _HOPELESS * leader])


def _next_batch(model: Model, effort: Effort, count: float, bounded: bool) -> list[int]:
    """When `bounded`, leaves out sizes that have no hope of beating the leader."""
    batch: list[int] = []
    while len(batch) < count and (promising := model.most_promising(effort.daring)):
        index, hope = promising
        if hope > (0.05 if bounded else 1.0):
            break
        model.pick(index)
        batch.append(index)
    return batch


def _nearest(locals_: Floats, expected: Floats, hint: Size) -> int:
    distance = np.abs(np.log2(locals_) - np.log2(Choice.of(hint).local)).sum(axis=1)
    return int(settled(distance + expected).argmin())
