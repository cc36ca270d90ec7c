"""The whole search for one launch: explore, race, verify, confirm."""

import math
from contextlib import suppress
from dataclasses import dataclass
from statistics import median

from cltune.model.configuration import DRIVER, Configuration, Size
from cltune.model.guards import why_illegal
from cltune.model.reason import Code, Reason, UntunableError
from cltune.model.split import part_count
from cltune.search.confirm import FAR_BEHIND, MIN_GAIN, Comparison, compare
from cltune.search.explore import explore, take_first_samples
from cltune.search.levels import Effort
from cltune.search.race import LaunchOverhead, race, ranking
from cltune.search.sampler import Baseline, OutOfTime, Sampler
from cltune.search.space import dividing_sizes, uneven_sizes

# By choice: about what one more enqueue costs the host. No event shows it, but the program pays it.
_PART_NS = 5_000
# From `benchmarks/overheads.py`: what passing the arguments on to a wrapper costs, between the layer and the hook.
_WRAPPER_NS = 1_500
# By choice: under a budget, the rest is kept for confirming, without which nothing can be stored.
EXPLORING_SHARE = 0.7
# Held by the tests: each comparison is another chance for noise to win.
_MOST_COMPARISONS = 2


@dataclass(frozen=True)
class SearchOptions:
    effort: Effort
    hints: tuple[Size, ...] = ()
    """The winners of this kernel at similar shapes, which are tried first."""
    stored: Configuration | None = None
    """A row that is replaced only by a confirmed gain over it."""
    may_be_uneven: bool = True
    may_split: bool = False
    wbsm: bool = False


@dataclass(frozen=True)
class Winner:
    configuration: Configuration
    before_ns: float
    after_ns: float
    was_cut: bool
    """The deadline came before the search was done."""


def launch_overhead(baseline: Baseline) -> LaunchOverhead:
    def overhead_ns(configuration: Configuration) -> float:
        if configuration.split:
            return _PART_NS * (part_count(baseline.global_size, configuration.local) - 1)
        return _WRAPPER_NS if configuration.wrapper else 0

    return overhead_ns


def sweep(sampler: Sampler, options: SearchOptions) -> Winner:
    """Raises OutOfTime if the deadline comes before an answer is confirmed."""
    baseline = sampler.baseline

    launch_overhead_ns = launch_overhead(baseline)
    deadline = sampler.deadline
    left = deadline - sampler.clock()  # the rest is for confirming, which takes a few runs of the program's choice
    sampler.deadline = sampler.clock() + max(left / 3, min(EXPLORING_SHARE * left, left - 6 * baseline.own_ns / 1e9))
    ranked = None
    with suppress(OutOfTime):
        _explore_candidates(sampler, options, launch_overhead_ns)
        ranked = _race(sampler, options, launch_overhead_ns)
        if _explore_own_code(sampler, options):
            ranked = _race(sampler, options, launch_overhead_ns)
    sampler.deadline, was_cut = deadline, ranked is None

    configuration, confirmed = _confirmed_winner(
        sampler, ranked or ranking(sampler, launch_overhead_ns), launch_overhead_ns
    )
    if options.stored is not None and options.stored not in (configuration, baseline.own):
        configuration, confirmed = _against_stored(
            sampler, options.stored, configuration, confirmed, launch_overhead_ns
        )
    if confirmed:
        return Winner(configuration, confirmed.incumbent_ns, confirmed.challenger_ns, was_cut)
    if baseline.own in sampler.failures:
        raise UntunableError(Reason(Code.OWN_LAUNCH_FAILED, sampler.failures[baseline.own]))
    own_ns = median(sampler.samples[baseline.own] or [baseline.own_ns])
    return Winner(baseline.own, own_ns, own_ns, was_cut)


def _explore_candidates(sampler: Sampler, options: SearchOptions, launch_overhead_ns: LaunchOverhead) -> None:
    baseline, effort = sampler.baseline, options.effort
    space = dividing_sizes(baseline.global_size, baseline.limits)
    if options.may_be_uneven and (
        baseline.limits.non_uniform or (options.may_split and baseline.own_ns > 2 * _PART_NS)
    ):
        space += uneven_sizes(baseline.global_size, baseline.limits)
    given = [baseline.own, DRIVER]
    if options.stored and not why_illegal(options.stored, baseline.global_size, baseline.limits):
        given.append(options.stored)
    given, space = (list(dict.fromkeys(filter(baseline.allows, each))) for each in (given, space))
    reach = effort.wbsm_reach if options.wbsm and baseline.has_wbsm else 0
    modifiers = [step for step in range(-reach, reach + 1) if step]
    explore(sampler, space, options.hints, effort, room=effort.candidates - len(given) - len(modifiers))
    # Last, when the leader is known: a slow one then costs one sample, or none if the baseline has its time.
    if baseline.own_ns > FAR_BEHIND * sampler.fastest_sample() or (baseline.is_long and not baseline.limits.is_cpu):
        sampler.samples[baseline.own].append(baseline.own_ns)
    take_first_samples(sampler, [configuration for configuration in given if not sampler.samples[configuration]])
    leaders = ranking(sampler, launch_overhead_ns)[: 1 if math.isfinite(effort.candidates) else effort.finalists]
    take_first_samples(sampler, [leader._replace(wbsm=step) for leader in leaders for step in modifiers])


def _explore_own_code(sampler: Sampler, options: SearchOptions) -> bool:
    """Sizes that change the output may have drawn the search away from the best one that does not."""
    baseline = sampler.baseline
    differing = [each for each, failure in sampler.failures.items() if failure.code == Code.OUTPUT_DIFFERS]
    if all(map(baseline.has_own_code, differing)):
        return False
    space = filter(
        baseline.has_own_code, filter(baseline.allows, dividing_sizes(baseline.global_size, baseline.limits))
    )
    untried = [each for each in space if not sampler.samples.get(each) and each not in sampler.failures]
    explore(sampler, untried, (), options.effort, room=options.effort.candidates / 2)
    return bool(untried)


def _race(sampler: Sampler, options: SearchOptions, launch_overhead_ns: LaunchOverhead) -> list[Configuration]:
    """The order, led by a size whose output matches. A mismatch drops a size, and the rest race again."""
    ranked = ranking(sampler, launch_overhead_ns)
    while ranked:
        ranked = race(sampler, ranked, launch_overhead_ns, options.effort)
        if not ranked or ranked[0] == sampler.baseline.own or sampler.verify(ranked[0]):
            break
        for configuration in ranked[1:]:  # where one size changes the output others do, so stop racing those
            if configuration == sampler.baseline.own or sampler.verify(configuration):
                break
        ranked = [configuration for configuration in ranked if configuration not in sampler.failures]
    return ranked


def _confirmed_winner(
    sampler: Sampler, ranked: list[Configuration], launch_overhead_ns: LaunchOverhead
) -> tuple[Configuration, Comparison | None]:
    """Compares the leader with the program's own choice. If that fails, the next gets a turn if it looks ahead."""
    own, comparisons, bar = sampler.baseline.own, 0, math.inf
    for configuration in ranked:
        if configuration == own or comparisons == _MOST_COMPARISONS:
            break
        if median(sampler.samples[configuration]) + launch_overhead_ns(configuration) < bar and sampler.verify(
            configuration
        ):
            comparisons += 1
            if outcome := compare(sampler, own, configuration, launch_overhead_ns=launch_overhead_ns(configuration)):
                if outcome.won:
                    return configuration, outcome
                bar = outcome.incumbent_ns / MIN_GAIN**2
    return own, None


def _against_stored(
    sampler: Sampler,
    stored: Configuration,
    configuration: Configuration,
    confirmed: Comparison | None,
    launch_overhead_ns: LaunchOverhead,
) -> tuple[Configuration, Comparison | None]:
    """A stored row stays unless it no longer works or is confirmed slower, so that tables change seldom."""
    if not sampler.samples[stored] or stored in sampler.failures or not sampler.verify(stored):
        return configuration, confirmed
    challenge = compare(
        sampler,
        stored,
        configuration,
        launch_overhead_ns=launch_overhead_ns(configuration) - launch_overhead_ns(stored),
    )
    if challenge is None or challenge.won:
        return configuration, confirmed
    return stored, compare(sampler, sampler.baseline.own, stored)
