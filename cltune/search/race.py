"""Ranks the leading sizes on fresh samples, dropping the slower ones as rounds go by."""

import math
from statistics import median

from cltune.model.configuration import Configuration
from cltune.search.host_costs import LaunchOverhead
from cltune.search.levels import Effort
from cltune.search.sampler import Sampler

# The race is successive halving (Karnin, Koren and Somekh, 2013). Its four numbers are held by the tests.
# A size enters if its best sample is within this ratio of the leader's.
_IN_REACH = 1.3
# The finalists are halved this many times, and none is dropped before this many rounds.
_STAGES = 3
_ROUNDS_BEFORE_A_DROP = 3
# A finalist stays only while it has once been this much faster than the leader usually is.
_WORTHWHILE = 1.003


def ranking(sampler: Sampler, launch_overhead_ns: LaunchOverhead) -> list[Configuration]:
    """Every configuration that ran, fastest first."""
    times = {
        configuration: ns + launch_overhead_ns(configuration)
        for configuration in list(sampler.samples)
        if (ns := sampler.best_sample(configuration))
    }
    return sorted(times, key=times.__getitem__)


def race(
    sampler: Sampler, ranked: list[Configuration], launch_overhead_ns: LaunchOverhead, effort: Effort
) -> list[Configuration]:
    """Reorders the head of `ranked`. A time counts relative to its round, so drift favours nobody."""
    if not ranked:
        return []
    reach = _IN_REACH * min(sampler.samples[ranked[0]]) + launch_overhead_ns(ranked[0])
    finalists = [
        configuration for configuration in ranked[: effort.finalists] if min(sampler.samples[configuration]) <= reach
    ]
    ratios: dict[Configuration, list[float]] = {configuration: [] for configuration in finalists}
    dropped: list[Configuration] = []
    end = sampler.clock() + effort.seconds / 2
    stage = max(effort.rounds // _STAGES, 1)
    for number in range(1, effort.rounds + 1):
        if len(finalists) < 2:
            break
        taken = {
            configuration: ns + launch_overhead_ns(configuration)
            for configuration, ns in sampler.round(finalists).items()
        }
        if not taken:
            break
        typical = median(taken.values())
        for configuration, ns in taken.items():
            ratios[configuration].append(ns / typical)
        finalists = [configuration for configuration in finalists if configuration not in sampler.failures]
        finalists.sort(key=lambda configuration: median(ratios[configuration] or [math.inf]))
        if sampler.clock() >= end or not finalists or (number > 1 and sampler.is_steady(typical)):
            break
        if number >= _ROUNDS_BEFORE_A_DROP:
            keep = max(2, (len(finalists) + 1) // 2) if number % stage == 0 else len(finalists)
            alive = [
                configuration
                for configuration in finalists[:keep]
                if configuration == finalists[0] or _can_win(ratios, configuration, finalists[0])
            ]
            finalists, dropped = (
                alive,
                [configuration for configuration in finalists if configuration not in alive] + dropped,
            )
    order = finalists + dropped
    return [
        configuration
        for configuration in order + [rest for rest in ranked if rest not in order]
        if configuration not in sampler.failures
    ]


def _can_win(ratios: dict[Configuration, list[float]], configuration: Configuration, leader: Configuration) -> bool:
    """Has it ever been enough faster than the leader usually is for the difference to matter?"""
    return min(ratios[configuration], default=0) * _WORTHWHILE < median(ratios[leader] or [math.inf])
