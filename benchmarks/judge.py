"""Re-times every pick, and finds the best dividing size, in shuffled rounds of its own."""

import random
from statistics import median

from benchmarks.rig import Rig
from cltune.model.configuration import DRIVER, Configuration

_FINALISTS = 24
_ROUNDS = 41
_SURVEY_ROUNDS = 5
_HOPELESS = 3


def rounds(rig: Rig, choices: list[Configuration], count: int) -> dict[Configuration, list[int]]:
    order = list(dict.fromkeys(choices))
    samples: dict[Configuration, list[int]] = {choice: [] for choice in order}
    for number in range(count):
        random.Random(number).shuffle(order)
        for choice, ns in zip(order, rig.time(order[:1] + order)[1:], strict=True):  # the first run wakes the device
            samples[choice].append(ns)
    return samples


def survey(rig: Rig) -> dict[Configuration, list[int]]:
    """Samples of every dividing size and of the driver's choice; just one of those that are far behind."""
    first = rounds(rig, [DRIVER, *rig.dividing_sizes()], 1)
    limit = _HOPELESS * min(map(min, first.values()))
    return first | rounds(rig, [choice for choice, (ns,) in first.items() if ns < limit], _SURVEY_ROUNDS)


def verdict(
    rig: Rig, surveyed: dict[Configuration, list[int]], picks: list[Configuration]
) -> tuple[Configuration, dict[Configuration, float]]:
    """The best dividing size, and median times. It is chosen on other samples than those that are reported."""
    leaders = sorted(surveyed, key=lambda choice: median(surveyed[choice]))[:_FINALISTS]
    final = rounds(rig, leaders + [pick for pick in picks if pick in surveyed], _ROUNDS // 2)
    best = min(final, key=lambda choice: median(final[choice]))
    return best, {choice: median(times) for choice, times in rounds(rig, [DRIVER, best, *picks], _ROUNDS).items()}
