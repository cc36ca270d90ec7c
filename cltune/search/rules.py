"""Learns a rule: which one configuration serves other shapes, and at which of them it beats the program's own."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cltune.model.configuration import Configuration, three_axes
from cltune.model.guards import EXTENTS, ROUND_WIDTH, Fact, Guard
from cltune.model.rule import Clause
from cltune.model.wrapper import group_span
from cltune.search.cpu_rules import GROUPS_PER_CORE, clauses_for_widths
from cltune.search.factors import fewest_items
from cltune.search.gains import CLEAR_WIN, NO_GAIN, WIN, Gain, Probe, SetUp, gains_of
from cltune.search.probes import (
    DIVISORS,
    groups_along_x,
    odd_shape,
    shrunk,
    width_with_divisor,
)
from cltune.search.sampler import Baseline, Sampler
from cltune.search.small_launches import clauses_for_small_launch, suits_only_small_launches
from cltune.search.space import expected_log_cost

# By choice: where the driver does badly, a rule still wins when only this share of a group's items exist on an axis.
_LEAST_FILL = 8
# By choice: candidates this close are told apart by noise, or by what is peculiar to the shapes that were timed.
_TIE = 1.02
# By choice: on a GPU, a group this wide reads whole cache lines.
_WIDE_GROUP = 32


class RuleLearner:
    def __init__(self, sampler: Sampler, probe: Probe, set_up: SetUp, driver_fills_only_x: bool) -> None:
        """`sampler` is at the tuned shape."""
        self._sampler, self._probe, self._set_up = sampler, probe, set_up
        self._baseline, self._driver_fills_only_x = sampler.baseline, driver_fills_only_x

    def learn(self, candidates: Sequence[Configuration], best_bare: Configuration) -> tuple[Clause, ...]:
        """`candidates` serve any shape: they are wrapped or split, or the driver takes groups that do not divide."""
        baseline, is_own_given = self._baseline, any(self._baseline.own.local)
        is_plain = best_bare != baseline.own and any(best_bare.local) and not (best_bare.split or best_bare.wbsm)
        plain = [best_bare] if is_plain else []
        at_tuned = gains_of(self._sampler, [*candidates, *plain])

        at_odd = (
            gains_of(self._probe(odd_shape(baseline)), [each for each in candidates if each in at_tuned])
            if candidates
            else {}
        )
        best = self._best({each: math.sqrt(gain.ns * at_tuned[each].ns) for each, gain in at_odd.items()})
        winners = [each for each in (*plain, best) if each and at_tuned.get(each, NO_GAIN).ratio >= CLEAR_WIN]
        small = [each for each in winners if suits_only_small_launches(each, baseline)]
        clauses = clauses_for_small_launch(small, self._probe, baseline, self._set_up)
        if best and not suits_only_small_launches(best, baseline):
            worst = min(at_tuned[best], at_odd[best], key=lambda gain: gain.ratio)
            is_cpu = baseline.limits.is_cpu
            clauses += self._on_a_cpu(best, worst) if is_cpu else self._on_a_gpu(best, worst, at_odd[best])
        clauses += [self._dividing(each, at_tuned[each]) for each in plain if each in winners and each not in small]
        if baseline.limits.is_cpu and not is_own_given:
            clauses += clauses_for_widths(baseline, self._probe, best, self._set_up, self._driver_fills_only_x)
        elif best and not is_own_given:
            clauses += self._where_driver_does_badly(best, at_tuned[best], at_odd[best])
        return _without_redundant([self._kept_spread(self._kept_narrow(clause)) for clause in clauses])

    def _kept_spread(self, clause: Clause) -> Clause:
        """A CPU's cores each run whole groups, so with few groups some cores wait for the others."""
        if not self._baseline.limits.is_cpu:
            return clause
        return replace(clause, conditions=(*clause.conditions, Guard(Fact.GROUPS_PER_UNIT, GROUPS_PER_CORE)))

    def _kept_narrow(self, clause: Clause) -> Clause:
        """A group that won where no wider one would fit says nothing of wide shapes."""
        width, span = self._baseline.global_size[0], group_span(clause.configuration)[0]
        if width >= ROUND_WIDTH or clause.is_fitted or (span >= _WIDE_GROUP and not self._baseline.limits.is_cpu):
            return clause
        return replace(clause, conditions=(*clause.conditions, Guard(Fact.EXTENT_X, 2 * width, is_upper=True)))

    def _best(self, times: dict[Configuration, float]) -> Configuration | None:
        """Among the fastest, it is the one whose groups are well filled and reach least far past a shape's edge."""
        size, fastest = self._baseline.global_size, min(times.values(), default=0)

        def expected_cost(each: Configuration) -> tuple[float, float]:
            padding = sum((span - 1) / extent / 2 for span, extent in zip(group_span(each), size, strict=False))
            (unfilled,) = expected_log_cost(np.array([each.local], float), size, self._baseline.limits)
            return padding + unfilled, times[each]

        return min((each for each, ns in times.items() if ns <= _TIE * fastest), key=expected_cost, default=None)

    def _on_a_gpu(self, configuration: Configuration, worst: Gain, at_odd: Gain) -> list[Clause]:
        clauses = [self._general(configuration, worst)] if worst.ratio >= WIN else []
        wins_on_device = at_odd.own_ns >= WIN * (at_odd.ns - at_odd.overhead_ns)  # Its least size repays the host.
        if worst.is_level and wins_on_device and not any(self._baseline.own.local):
            # It is at least level with the driver at its best, and the driver is sure to be so only at a round width.
            clauses.append(self._general(configuration, at_odd, Guard(Fact.X_REMAINDER)))
        return clauses

    def _on_a_cpu(self, configuration: Configuration, worst: Gain) -> list[Clause]:
        """Only against a local size of the program's own, which is the same at every shape.

        A CPU driver's choice varies too much. On Intel's runtime and PoCL, wrappers that beat it at three shapes were
        up to a third slower at others.
        """
        is_sure = worst.ratio >= CLEAR_WIN and any(self._baseline.own.local)
        return [self._general(configuration, worst)] if is_sure else []

    def _dividing(self, configuration: Configuration, gain: Gain) -> Clause:
        items = max(
            gain.fewest_items(self._set_up(configuration)), min(gain.items, 2 * fewest_items(1, self._baseline))
        )
        return Clause(configuration, (Guard(Fact.DIVIDES), Guard(Fact.WORK_ITEMS, items)), round(gain.ratio, 2))

    def _general(self, configuration: Configuration, gain: Gain, *more: Guard) -> Clause:
        """For shapes that fill the device and the configuration's groups as the tuned one did."""
        filling = min(gain.items, 4 * fewest_items(math.prod(configuration.factors), self._baseline))
        items = Guard(Fact.WORK_ITEMS, max(gain.fewest_items(self._set_up(configuration)), filling))
        extents = [
            min(2 * span, extent)
            for span, extent in zip(group_span(configuration), three_axes(self._baseline.global_size), strict=True)
        ]
        return Clause(configuration, (items, *_extent_guards(extents), *more), round(gain.ratio, 2))

    def _emulated_ns(self) -> dict[int, float]:
        """The tuned shape's times with groups of so many items along x, as a driver that fills only x would make them.

        Such groups are slow, and their time grows with the work-items, so a part of the shape is timed.
        """
        size = self._baseline.global_size
        groups = groups_along_x(size[0]) if self._driver_fills_only_x else []
        part = shrunk(size, DIVISORS[-1]) if len(size) > 1 else size
        gains = gains_of(self._probe(part), groups) if groups else {}
        return {each.local[0]: gain.ns * math.prod(size) / gain.items for each, gain in gains.items()}

    def _where_driver_does_badly(self, configuration: Configuration, at_tuned: Gain, at_odd: Gain) -> list[Clause]:
        emulated_ns = self._emulated_ns()
        limits, width = self._baseline.limits, self._baseline.global_size[0]
        won: dict[int, Gain] = {}
        for divisor in DIVISORS:
            if probe_width := width_with_divisor(width, divisor):
                shape = shrunk((probe_width, *self._baseline.global_size[1:]), divisor)
                gain = gains_of(self._probe(shape), [configuration]).get(configuration, NO_GAIN)
            elif stand_in := min((size for size in emulated_ns if size >= divisor), default=None):
                gain = at_tuned._replace(own_ns=emulated_ns[stand_in])
            else:
                continue
            if gain.ratio < CLEAR_WIN:
                break
            won[divisor] = gain
        if not won:
            return []
        spans = group_span(configuration)
        least_width = max(spans[0], (ROUND_WIDTH if at_odd.ratio >= 1 else min(limits.max_sizes[0], width // 2)) + 1)
        extents = _extent_guards([least_width, *(span // _LEAST_FILL for span in spans[1:])])
        clauses = []
        for divisor in won:  # The worst case pays at far smaller shapes than the mildest.
            items = Guard(Fact.WORK_ITEMS, won[divisor].fewest_items(self._set_up(configuration)))
            conditions = (Guard(Fact.X_DIVISOR, divisor, is_upper=True), items, *extents)
            clauses.append(Clause(configuration, conditions, round(won[divisor].ratio, 2)))
        return clauses


def _without_redundant(clauses: list[Clause]) -> tuple[Clause, ...]:
    """Leaves out each clause that holds only where an earlier one does."""

    def implies(guard: Guard, other: Guard) -> bool:
        return (guard.fact, guard.is_upper) == (other.fact, other.is_upper) and other.holds({guard.fact: guard.bound})

    def is_covered(clause: Clause, earlier: Clause) -> bool:
        return all(any(implies(guard, other) for guard in clause.conditions) for other in earlier.conditions)

    return tuple(each for n, each in enumerate(clauses) if not any(is_covered(each, other) for other in clauses[:n]))


def _extent_guards(extents: Sequence[int]) -> list[Guard]:
    return [Guard(fact, extent) for fact, extent in zip(EXTENTS, extents, strict=True) if extent > 1]


def split_candidates(leaders: Sequence[Configuration], baseline: Baseline) -> list[Configuration]:
    """For a kernel with no wrapper: the leading size rounded to powers of two, and a full group along x."""
    limits, extents = baseline.limits, three_axes(baseline.global_size)
    row = (min(limits.max_items, limits.max_sizes[0], 128, 1 << (extents[0].bit_length() - 1)), 1, 1)
    sizes = [tuple(1 << (size.bit_length() - 1) for size in each.local) for each in leaders if all(each.local)]
    full = [size for size in sizes if math.prod(size) >= limits.multiple]
    return [Configuration(size, split=not limits.non_uniform) for size in dict.fromkeys([*full[:2], row])]
