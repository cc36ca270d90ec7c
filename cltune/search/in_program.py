"""Judges a row on calls of the real program, in which it alternated with the program's own configuration."""

from collections.abc import Sequence
from typing import NamedTuple

from cltune.search.confirm import SURE, slower_by

# By choice: with fewer pairs, calls that differ in their arguments may be shared out too unevenly.
FEWEST_PAIRS = 16
# By choice: the slowest call of every so many may be a spike, and is counted as the next slowest.
_CALLS_FOR_A_SPIKE = 16


class Judgement(NamedTuple):
    is_slower: bool
    own_ns: float
    row_ns: float


def judge(own_samples: Sequence[int], row_samples: Sequence[int], tolerance: float) -> Judgement | None:
    """None if there are too few calls, or if the row looks slower by more than `tolerance` but that may be chance."""
    pairs = min(len(own_samples), len(row_samples))
    if pairs < FEWEST_PAIRS:
        return None
    own, row = own_samples[:pairs], row_samples[:pairs]
    own_ns, row_ns = _mean_less_spikes(own), _mean_less_spikes(row)
    if min(own_ns, row_ns) <= 0:
        return None
    if row_ns <= own_ns * (1 + tolerance):
        return Judgement(False, own_ns, row_ns)
    return Judgement(True, own_ns, row_ns) if slower_by(row, [ns * (1 + tolerance) for ns in own]) >= SURE else None


def _mean_less_spikes(samples: Sequence[int]) -> float:
    limit = sorted(samples)[-1 - len(samples) // _CALLS_FOR_A_SPIKE]
    return sum(min(ns, limit) for ns in samples) / len(samples)
