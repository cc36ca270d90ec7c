"""Is one choice really faster than another? Decided on fresh, interleaved samples alone."""

import math
from statistics import median
from typing import NamedTuple

from cltune.formats.choice import Choice
from cltune.search.sampler import Sampler

MIN_GAIN = 1.02
FAR_BEHIND = 8

_MOST_PAIRS = 48
_SECONDS = 1.5
_LONG_NS = 10e6
_SURE = 2.8  # standard deviations; six pairs with no overlap just reach it
_PAIRS_TO_BE_SURE = 6
_SECONDS_TO_LAST = 0.5
_MOST_PAIRS_TO_LAST = 500


class Duel(NamedTuple):
    won: bool
    holder_ns: float
    challenger_ns: float


def duel(
    sampler: Sampler, holder: Choice, challenger: Choice, gain: float = MIN_GAIN, handicap: float = 0
) -> Duel | None:
    """The challenger wins only if it is clearly faster by `gain`. None when either cannot be timed."""
    held: list[float] = []
    challenged: list[float] = []
    end = sampler.clock() + _SECONDS
    won = None
    for _ in range(_MOST_PAIRS):
        taken = sampler.round([holder, challenger])
        if len(taken) < 2:
            if holder in sampler.failures or challenger in sampler.failures:
                return None
            continue
        held.append(taken[holder])
        challenged.append(taken[challenger])
        won = _decision(held, [ns + handicap + sampler.rounding_ns for ns in challenged], gain)
        seen = sampler.samples[holder]
        if len(seen) > 1 and min(seen) > max(_LONG_NS, FAR_BEHIND * gain * challenged[-1]):
            won = True  # earlier samples rule out a spike, and another pair would be dear
        if won is not None or (len(held) >= _PAIRS_TO_BE_SURE and sampler.clock() >= end):
            break
    return Duel(bool(won), median(held), median(challenged)) if held else None


def lasting_duel(sampler: Sampler, holder: Choice, challenger: Choice, gain: float) -> Duel | None:
    """A duel whose win must also last: on a shared machine, a burst of load can reverse the order for a whole duel."""
    end = sampler.clock() + _SECONDS_TO_LAST
    outcome = duel(sampler, holder, challenger, gain)
    if not outcome or not outcome.won:
        return outcome
    for _ in range(_MOST_PAIRS_TO_LAST):
        if sampler.clock() >= end:
            break
        sampler.round([holder, challenger])
    holder_ns, challenger_ns = median(sampler.samples[holder]), median(sampler.samples[challenger])
    return Duel(holder_ns >= gain * challenger_ns, holder_ns, challenger_ns)


def _decision(held: list[float], challenged: list[float], gain: float) -> bool | None:
    pairs, margin = len(held), min(held) / max(challenged) / gain
    if (pairs >= 2 and margin > FAR_BEHIND) or (pairs >= 3 and margin > 2):
        return True
    if pairs < 4:
        return None
    ratio = median(held) / median(challenged)
    # The test allows half the gain, so that a true gain of just that much can pass it.
    if ratio >= gain and _slower_by(held, [ns * math.sqrt(gain) for ns in challenged]) >= _SURE:
        return True
    is_lost = _slower_by(held, [ns * gain for ns in challenged]) <= -2 or (pairs >= 12 and ratio < math.sqrt(gain))
    return False if is_lost else None


def _slower_by(first: list[float], second: list[float]) -> float:
    """Mann and Whitney's statistic in standard deviations. It sees only ranks, so a spike is just one sample."""
    wins = sum((a > b) + (a == b) / 2 for a in first for b in second)
    count = len(first)
    return (wins - count**2 / 2) / math.sqrt(count**2 * (2 * count + 1) / 12)
