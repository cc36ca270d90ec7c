"""Is one configuration really faster than another? Decided on fresh, interleaved samples alone."""

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from cltune.model.configuration import Configuration
from cltune.search.sampler import Sampler

# By choice: the gain that docs/safety.md promises. A smaller one is within what repeated runs on a GPU differ by.
MIN_GAIN = 1.02
# By choice: no noise that the tests make up reaches this ratio, so a sample or two decide.
FAR_BEHIND = 8
# By choice: runs that take a tenth of a second vary by much less than this.
_CLEAR = 1.25

# Held by the tests: 99 of 100 searches among equal candidates must keep the program's choice, and a gain of a few
# percent must still be found.
_MOST_PAIRS = 48
# By choice: these bound what a comparison of slow kernels costs.
_SECONDS = 1.5
_LONG_NS = 10e6
# From the Mann-Whitney test: six pairs with no overlap give 2.88 standard deviations, or p = 0.001.
SURE = 2.8
_PAIRS_TO_BE_SURE = 6
# By choice: ten times the burst of load that the tests simulate. Real bursts were too rare to measure.
_SECONDS_TO_LAST = 0.5
_MOST_PAIRS_TO_LAST = 500


class Comparison(NamedTuple):
    won: bool
    incumbent_ns: float
    challenger_ns: float


def compare(
    sampler: Sampler,
    incumbent: Configuration,
    challenger: Configuration,
    gain: float = MIN_GAIN,
    launch_overhead_ns: float = 0,
) -> Comparison | None:
    """The challenger wins only if it is clearly faster by `gain`, with its extra host time added.

    Gives None when either cannot be timed.
    """
    incumbent_samples: list[float] = []
    challenger_samples: list[float] = []
    end = sampler.clock() + _SECONDS
    won = None
    for _ in range(_MOST_PAIRS):
        taken = sampler.round([incumbent, challenger])
        if len(taken) < 2:
            if incumbent in sampler.failures or challenger in sampler.failures:
                return None
            continue
        incumbent_samples.append(taken[incumbent])
        challenger_samples.append(taken[challenger])
        won = _decision(
            incumbent_samples, [ns + launch_overhead_ns + sampler.rounding_ns for ns in challenger_samples], gain
        )
        seen = sampler.samples[incumbent]
        if len(seen) > 1 and min(seen) > max(_LONG_NS, FAR_BEHIND * gain * challenger_samples[-1]):
            won = True  # Earlier samples rule out a spike, and another pair would take long.
        if won is None and sampler.baseline.is_long:
            won = _decision_on_long_runs(sampler, incumbent, challenger, gain, len(incumbent_samples))
        if won is not None or (len(incumbent_samples) >= _PAIRS_TO_BE_SURE and sampler.clock() >= end):
            break
    return Comparison(bool(won), median(incumbent_samples), median(challenger_samples)) if incumbent_samples else None


def lasting_compare(
    sampler: Sampler, incumbent: Configuration, challenger: Configuration, gain: float
) -> Comparison | None:
    """A comparison whose win must also last, since on a shared machine a burst of load can reverse the order."""
    end = sampler.clock() + _SECONDS_TO_LAST
    outcome = compare(sampler, incumbent, challenger, gain)
    if not outcome or not outcome.won:
        return outcome
    for _ in range(_MOST_PAIRS_TO_LAST):
        if sampler.clock() >= end:
            break
        sampler.round([incumbent, challenger])
    incumbent_ns, challenger_ns = median(sampler.samples[incumbent]), median(sampler.samples[challenger])
    return Comparison(incumbent_ns >= gain * challenger_ns, incumbent_ns, challenger_ns)


def _decision_on_long_runs(
    sampler: Sampler, incumbent: Configuration, challenger: Configuration, gain: float, pairs: int
) -> bool | None:
    """Spikes are lost in a long run, so a fresh pair or two suffice where the earlier samples agree with them."""
    old, new = sampler.samples[incumbent], sampler.samples[challenger]
    if pairs < (1 if sampler.is_steady(min(old + new)) else 2):
        return None
    return True if min(old) > _CLEAR * gain * max(new) else False if max(old) < gain * min(new) else None


def _decision(incumbent_samples: list[float], challenger_samples: list[float], gain: float) -> bool | None:
    pairs, margin = len(incumbent_samples), min(incumbent_samples) / max(challenger_samples) / gain
    if (pairs >= 2 and margin > FAR_BEHIND) or (pairs >= 3 and margin > 2):
        return True
    if pairs < 4:
        return None
    ratio = median(incumbent_samples) / median(challenger_samples)
    # The test allows half the gain, so that a true gain of just that much can pass it.
    if ratio >= gain and slower_by(incumbent_samples, [ns * math.sqrt(gain) for ns in challenger_samples]) >= SURE:
        return True
    is_lost = slower_by(incumbent_samples, [ns * gain for ns in challenger_samples]) <= -2 or (
        pairs >= 12 and ratio < math.sqrt(gain)
    )
    return False if is_lost else None


def slower_by(first: Sequence[float], second: Sequence[float]) -> float:
    """Mann and Whitney's statistic in standard deviations. It sees only ranks, so a spike is just one sample."""
    wins = sum((a > b) + (a == b) / 2 for a in first for b in second)
    count = len(first)
    return (wins - count**2 / 2) / math.sqrt(count**2 * (2 * count + 1) / 12)
