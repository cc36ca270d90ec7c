"""Ranks the leading sizes on fresh samples, dropping the slower ones as rounds go by."""

import math
from collections.abc import Callable
from statistics import median

from cltune.formats.choice import Choice
from cltune.search.levels import Effort
from cltune.search.sampler import Sampler

_IN_REACH = 1.3
_STAGES = 3
_ROUNDS_BEFORE_A_DROP = 3

Handicap = Callable[[Choice], float]


def ranking(sampler: Sampler, handicap: Handicap) -> list[Choice]:
    """Every choice that ran, fastest first."""
    times = {choice: ns + handicap(choice) for choice in list(sampler.samples) if (ns := sampler.best_sample(choice))}
    return sorted(times, key=times.__getitem__)


def race(sampler: Sampler, ranked: list[Choice], handicap: Handicap, effort: Effort) -> list[Choice]:
    """Reorders the head of `ranked`. A time counts relative to its round, so drift favours nobody."""
    reach = _IN_REACH * min(sampler.samples[ranked[0]]) + handicap(ranked[0])
    field = [choice for choice in ranked[: effort.finalists] if min(sampler.samples[choice]) <= reach]
    ratios: dict[Choice, list[float]] = {choice: [] for choice in field}
    dropped: list[Choice] = []
    end = sampler.clock() + effort.seconds / 2
    stage = max(effort.rounds // _STAGES, 1)
    for number in range(1, effort.rounds + 1):
        if len(field) < 2:
            break
        taken = {choice: ns + handicap(choice) for choice, ns in sampler.round(field).items()}
        if not taken:
            break
        typical = median(taken.values())
        for choice, ns in taken.items():
            ratios[choice].append(ns / typical)
        field = [choice for choice in field if choice not in sampler.failures]
        field.sort(key=lambda choice: median(ratios[choice] or [math.inf]))
        if sampler.clock() >= end or not field:
            break
        if number >= _ROUNDS_BEFORE_A_DROP:
            keep = max(2, (len(field) + 1) // 2) if number % stage == 0 else len(field)
            alive = [choice for choice in field[:keep] if choice == field[0] or _can_win(ratios, choice, field[0])]
            field, dropped = alive, [choice for choice in field if choice not in alive] + dropped
    order = field + dropped
    return [
        choice for choice in order + [rest for rest in ranked if rest not in order] if choice not in sampler.failures
    ]


def _can_win(ratios: dict[Choice, list[float]], choice: Choice, leader: Choice) -> bool:
    """Has it ever been enough faster than the leader usually is for the difference to matter?"""
    return min(ratios[choice], default=0) * 1.003 < median(ratios[leader] or [math.inf])
