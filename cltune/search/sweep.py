"""The search among a kernel's own local sizes: rank, explore and race. It only proposes, and the gate decides."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from cltune.model.configuration import DRIVER, Configuration, Size
from cltune.search.confirm import FAR_BEHIND
from cltune.search.explore import explore, take_first_samples
from cltune.search.host_costs import PART_NS, launch_overhead
from cltune.search.levels import Effort
from cltune.search.pilots import Pilots
from cltune.search.race import race, ranking
from cltune.search.sampler import OutOfTime, Sampler
from cltune.search.space import dividing_sizes, uneven_sizes

# By choice: under a budget, the rest is kept for the gate, without which nothing can be stored.
EXPLORING_SHARE = 0.7
# By choice: the gate takes about this many runs of the program's own configuration.
_RUNS_OF_THE_GATE = 6


@dataclass(frozen=True)
class SearchOptions:
    effort: Effort
    hints: tuple[Size, ...] = ()
    """The winners of this kernel at similar shapes, which are tried first."""
    may_be_uneven: bool = True
    may_split: bool = False
    wbsm: bool = False


@dataclass(frozen=True)
class Proposals:
    ranked: list[Configuration]
    """Those that looked faster than the program's own, the fastest first."""
    was_cut: bool = False
    """The deadline came before the search was done."""


def sweep(
    sampler: Sampler, options: SearchOptions, allows: Callable[[Configuration], bool], pilots: Pilots
) -> Proposals:
    """Times only what `allows` lets through. Called again, it goes on with the sizes that have no time yet."""
    own, overhead = sampler.baseline.own, launch_overhead(sampler.baseline)
    left = sampler.seconds_left
    spare = _RUNS_OF_THE_GATE * sampler.baseline.own_ns / 1e9
    with suppress(OutOfTime), sampler.within(max(left / 3, min(EXPLORING_SHARE * left, left - spare))):
        _explore(sampler, options, allows, pilots)
        ranked = race(sampler, _ranked(sampler, allows), overhead, options.effort)
        return Proposals(ahead_of(own, ranked))
    return Proposals(ahead_of(own, _ranked(sampler, allows)), was_cut=True)


def probe(sampler: Sampler, options: SearchOptions, allows: Callable[[Configuration], bool], pilots: Pilots) -> None:
    """Takes the search's first samples, and no more."""
    _explore(sampler, replace(options, effort=options.effort.for_a_probe(), wbsm=False), allows, pilots)


def ahead_of(rival: Configuration, ranked: list[Configuration]) -> list[Configuration]:
    return ranked[: ranked.index(rival)] if rival in ranked else ranked


def _ranked(sampler: Sampler, allows: Callable[[Configuration], bool]) -> list[Configuration]:
    return [each for each in ranking(sampler, launch_overhead(sampler.baseline)) if not each.wrapper and allows(each)]


def _explore(sampler: Sampler, options: SearchOptions, allows: Callable[[Configuration], bool], pilots: Pilots) -> None:
    baseline, effort = sampler.baseline, options.effort

    def is_due(configuration: Configuration) -> bool:
        return not sampler.has_tried(configuration) and allows(configuration)

    space = dividing_sizes(baseline.global_size, baseline.limits)
    is_worth_splitting = options.may_split and baseline.own_ns > 2 * PART_NS
    if options.may_be_uneven and (baseline.limits.non_uniform or is_worth_splitting):
        space += uneven_sizes(baseline.global_size, baseline.limits)
    reach = effort.wbsm_reach if options.wbsm and baseline.has_wbsm else 0
    modifiers = [step for step in range(-reach, reach + 1) if step]
    room = effort.candidates - len({baseline.own, DRIVER}) - len(modifiers)
    explore(sampler, list(filter(is_due, dict.fromkeys(space))), options.hints, effort, room, pilots)

    # These come last, when the leader is known. If the program's own is slow, the baseline's time will do for it.
    is_own_slow = baseline.own_ns > FAR_BEHIND * sampler.fastest_sample()
    is_own_steady = baseline.is_long and not baseline.limits.is_cpu
    given = [] if is_own_slow or is_own_steady else [baseline.own]
    take_first_samples(sampler, given + [DRIVER] * is_due(DRIVER))
    leaders = _ranked(sampler, allows)[: 1 if math.isfinite(effort.candidates) else effort.finalists]
    take_first_samples(sampler, [leader._replace(wbsm=step) for leader in leaders for step in modifiers])
