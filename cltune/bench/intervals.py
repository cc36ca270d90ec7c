"""Tells a difference between two series of times from noise."""

import math
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from statistics import fmean, stdev
from typing import NamedTuple

CONFIDENCE = 0.998
"""Wall and kernel time are both judged, so about one bench in 250 finds a difference where there is none."""
LEAST_DIFFERENCE = 0.01
"""Whatever else differs between two processes, such as where their memory lies, can move a time by this much."""
FEWEST_PAIRS = 2
_TRIMMED_SHARE = 0.1
"""From each end. Trimming more finds false differences on a machine that jumps between two speeds."""


class Difference(StrEnum):
    FASTER = "faster"
    SLOWER = "slower"
    NO_DIFFERENCE = "no_difference"


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


class Speedup(NamedTuple):
    alone: Interval
    with_table: Interval
    speedup: Interval

    @property
    def is_noise(self) -> bool:
        return self.speedup.low <= 1 <= self.speedup.high

    @property
    def verdict(self) -> Difference:
        if self.is_noise or abs(self.speedup.estimate - 1) < LEAST_DIFFERENCE:
            return Difference.NO_DIFFERENCE
        return Difference.FASTER if self.speedup.estimate > 1 else Difference.SLOWER


def compare(alone: Sequence[int], with_table: Sequence[int]) -> Speedup | None:
    """The runs of a pair followed one another, so their ratio is free of slow drift. None if a time is missing."""
    if len(alone) < FEWEST_PAIRS or not all([*alone, *with_table]):
        return None
    ratios = [own / tuned for own, tuned in zip(alone, with_table, strict=True)]
    return Speedup(interval(alone), interval(with_table), interval(ratios))


def interval(values: Sequence[float]) -> Interval:
    """Tukey and McLaughlin's interval (1963) for the trimmed mean, here of logarithms. A few spikes do not move it."""
    logs, trimmed = sorted(map(math.log, values)), int(_TRIMMED_SHARE * len(values))
    kept = logs[trimmed : len(logs) - trimmed]
    winsorized = [kept[0]] * trimmed + kept + [kept[-1]] * trimmed
    error = stdev(winsorized) * math.sqrt((len(logs) - 1) / (len(kept) * (len(kept) - 1)))
    # With two or three values, the margin can be too large for a float's exponent.
    centre, margin = fmean(kept), min(student_t(len(kept) - 1) * error, 100)
    return Interval(math.exp(centre), math.exp(centre - margin), math.exp(centre + margin))


@cache
def student_t(freedom: int) -> float:
    """The t that Student's distribution stays within at the confidence level.

    With t = sqrt(freedom) * tan(angle), the density is in proportion to cos(angle) ** (freedom - 1).
    """
    steps = 100_000
    half_area = math.sqrt(math.pi) / 2 * math.exp(math.lgamma(freedom / 2) - math.lgamma((freedom + 1) / 2))
    step, angle, area = math.pi / 2 / steps, 0.0, 0.0
    while area < CONFIDENCE * half_area:
        area += math.cos(angle + step / 2) ** (freedom - 1) * step
        angle += step
    return math.sqrt(freedom) * math.tan(angle)
