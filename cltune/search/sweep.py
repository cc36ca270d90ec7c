"""The whole search for one launch: explore, race, verify, confirm."""

import math
from contextlib import suppress
from dataclasses import dataclass
from statistics import median

from cltune.errors import UntunableError
from cltune.formats.choice import DRIVER, Choice, Size
from cltune.search.confirm import FAR_BEHIND, MIN_GAIN, Duel, duel
from cltune.search.explore import explore, first_look
from cltune.search.levels import Effort
from cltune.search.race import Handicap, race, ranking
from cltune.search.sampler import OutOfTime, Sampler
from cltune.search.space import dividing_sizes, illegality, uneven_sizes
from cltune.search.split import part_count

# What one more enqueue costs the host. No event shows it, but the program pays it.
_PART_NS = 5_000
_EXPLORING_SHARE = 0.7
_MOST_DUELS = 2


@dataclass(frozen=True)
class Brief:
    effort: Effort
    hints: tuple[Size, ...] = ()
    stored: Choice | None = None
    """A row that is replaced only by a confirmed gain over it."""
    may_be_uneven: bool = True
    may_split: bool = False
    wbsm: bool = False


@dataclass(frozen=True)
class Outcome:
    choice: Choice
    before_ns: float
    after_ns: float
    was_cut: bool


def sweep(sampler: Sampler, brief: Brief) -> Outcome:
    """Raises OutOfTime if the deadline comes before an answer is confirmed."""
    facts = sampler.facts

    def handicap(choice: Choice) -> float:
        return _PART_NS * (part_count(facts.global_size, choice.local) - 1) if choice.split else 0

    deadline = sampler.deadline
    left = deadline - sampler.clock()  # the rest is for confirming, which takes a few runs of the program's choice
    sampler.deadline = sampler.clock() + max(left / 3, min(_EXPLORING_SHARE * left, left - 6 * facts.own_ns / 1e9))
    ranked = None
    with suppress(OutOfTime):
        _look_around(sampler, brief, handicap)
        ranked = _race(sampler, brief, handicap)
    sampler.deadline, was_cut = deadline, ranked is None

    choice, confirmed = _confirmed_winner(sampler, ranked or ranking(sampler, handicap), handicap)
    if brief.stored is not None and brief.stored not in (choice, facts.own):
        choice, confirmed = _against_stored(sampler, brief.stored, choice, confirmed, handicap)
    if confirmed:
        return Outcome(choice, confirmed.holder_ns, confirmed.challenger_ns, was_cut)
    if facts.own in sampler.failures:
        raise UntunableError(f"the program's own choice cannot be timed: {sampler.failures[facts.own]}")
    own_ns = median(sampler.samples[facts.own] or [facts.own_ns])
    return Outcome(facts.own, own_ns, own_ns, was_cut)


def _look_around(sampler: Sampler, brief: Brief, handicap: Handicap) -> None:
    facts, effort = sampler.facts, brief.effort
    space = dividing_sizes(facts.global_size, facts.limits)
    if brief.may_be_uneven and (facts.limits.non_uniform or (brief.may_split and facts.own_ns > 2 * _PART_NS)):
        space += uneven_sizes(facts.global_size, facts.limits)
    given = [facts.own, DRIVER]
    if brief.stored and not illegality(brief.stored, facts.global_size, facts.limits):
        given.append(brief.stored)
    given = list(dict.fromkeys(given))
    reach = effort.wbsm_reach if brief.wbsm and facts.has_wbsm else 0
    modifiers = [step for step in range(-reach, reach + 1) if step]
    explore(sampler, space, brief.hints, effort, room=effort.candidates - len(given) - len(modifiers))
    # Last, when the leader is known: a slow one then costs one sample, or none if the bench has timed it.
    if facts.own_ns > FAR_BEHIND * sampler.fastest_sample():
        sampler.samples[facts.own].append(facts.own_ns)
    first_look(sampler, [choice for choice in given if not sampler.samples[choice]])
    leaders = ranking(sampler, handicap)[: 1 if math.isfinite(effort.candidates) else effort.finalists]
    first_look(sampler, [leader._replace(wbsm=step) for leader in leaders for step in modifiers])


def _race(sampler: Sampler, brief: Brief, handicap: Handicap) -> list[Choice]:
    """The order, led by a size whose output matches. A mismatch drops a size, and the rest race again."""
    ranked = ranking(sampler, handicap)
    while ranked:
        ranked = race(sampler, ranked, handicap, brief.effort)
        if not ranked or ranked[0] == sampler.facts.own or sampler.verify(ranked[0]):
            break
        for choice in ranked[1:]:  # where one size changes the output others do, so stop racing those
            if choice == sampler.facts.own or sampler.verify(choice):
                break
        ranked = [choice for choice in ranked if choice not in sampler.failures]
    return ranked


def _confirmed_winner(sampler: Sampler, ranked: list[Choice], handicap: Handicap) -> tuple[Choice, Duel | None]:
    """A runner-up gets a duel only if it looks clearly ahead, since each duel is another chance for noise to win."""
    own, duels, bar = sampler.facts.own, 0, math.inf
    for choice in ranked:
        if choice == own or duels == _MOST_DUELS:
            break
        if median(sampler.samples[choice]) + handicap(choice) < bar and sampler.verify(choice):
            duels += 1
            if outcome := duel(sampler, own, choice, handicap=handicap(choice)):
                if outcome.won:
                    return choice, outcome
                bar = outcome.holder_ns / MIN_GAIN**2
    return own, None


def _against_stored(
    sampler: Sampler, stored: Choice, choice: Choice, confirmed: Duel | None, handicap: Handicap
) -> tuple[Choice, Duel | None]:
    """A stored row stays unless it no longer works or is confirmed slower, so that tables change seldom."""
    if not sampler.samples[stored] or stored in sampler.failures or not sampler.verify(stored):
        return choice, confirmed
    challenge = duel(sampler, stored, choice, handicap=handicap(choice) - handicap(stored))
    if challenge is None or challenge.won:
        return choice, confirmed
    return stored, duel(sampler, sampler.facts.own, stored)
