"""Learns a rule: which one configuration serves other shapes, and at which of them it beats the program's own."""

import math
from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

from cltune.model.configuration import Configuration, Size, three_axes
from cltune.model.guards import EXTENTS, ROUND_WIDTH, Fact, Guard
from cltune.model.rule import Clause
from cltune.model.wrapper import group_span
from cltune.search.probes import (
    DIVISORS,
    groups_along_x,
    odd_shape,
    shrunk,
    width_with_divisor,
)
from cltune.search.sampler import Baseline, Sampler
from cltune.search.sweep import launch_overhead
from cltune.search.wrapped import fewest_items

# By choice: a rule is used on shapes that were never timed, so it must win by more than a row must.
_WIN = 1.05
_CLEAR_WIN = 1.25
# By choice: a rule that wins at most widths may lose this much at the few where the driver is at its best.
_LEVEL = 1.03
# By choice: slow kernels vary little, so they get fewer rounds.
_ROUNDS, _ROUNDS_IF_SLOW, _SLOW_NS = 7, 3, 1e6
# By choice: a wrapper is loaded once in a process, and a rule serves all of that process's calls at all of its shapes.
_CALLS_ASSUMED = 1000
# By choice: a smaller gain is lost in the noise of launching.
_LEAST_GAIN_NS = 500
# By choice: where the driver does badly, a rule still wins when only this share of a group's items exist on an axis.
_LEAST_FILL = 8

Probe = Callable[[Size], Sampler]
"""Gives trials of the same launch at a smaller global size. Those that it gave before are then no longer valid."""


class _Gain(NamedTuple):
    """One configuration against the program's own, at one shape."""

    own_ns: float
    ns: float
    overhead_ns: float
    items: int

    @property
    def ratio(self) -> float:
        return self.own_ns / self.ns

    @property
    def is_level(self) -> bool:
        """On the device, it is at least about as fast as the program's own."""
        return self.ns - self.overhead_ns <= _LEVEL * self.own_ns

    def fewest_items(self, load_ns: float) -> int:
        """Below this, the device does not gain what the launch and the loading cost the host."""
        cost_ns = self.overhead_ns + load_ns / _CALLS_ASSUMED + _LEAST_GAIN_NS
        return math.ceil(self.items * cost_ns / max(self.own_ns - self.ns + self.overhead_ns, 0.02 * self.own_ns))


class RuleLearner:
    def __init__(self, sampler: Sampler, probe: Probe, load_ns: float, driver_fills_only_x: bool) -> None:
        """`sampler` is at the tuned shape, and `load_ns` is what loading a candidate's wrapper costs a process."""
        self._sampler, self._probe, self._load_ns = sampler, probe, load_ns
        self._baseline, self._driver_fills_only_x = sampler.baseline, driver_fills_only_x

    def learn(self, candidates: Sequence[Configuration], best_bare: Configuration) -> tuple[Clause, ...]:
        """`candidates` serve any shape: they are wrapped or split, or the driver takes groups that do not divide."""
        baseline, is_own_given = self._baseline, any(self._baseline.own.local)
        is_plain = best_bare != baseline.own and any(best_bare.local) and not (best_bare.split or best_bare.wbsm)
        plain = [best_bare] if is_plain else []
        at_tuned = _gains(self._sampler, [*candidates, *plain], verify=False)

        at_odd = (
            _gains(self._probe(odd_shape(baseline)), [each for each in candidates if each in at_tuned])
            if candidates
            else {}
        )
        dividing = [
            self._dividing(each, at_tuned[each]) for each in plain if at_tuned.get(each, _NONE).ratio >= _CLEAR_WIN
        ]
        if not at_odd:
            return tuple(dividing)
        best = min(at_odd, key=lambda each: at_odd[each].ns * at_tuned[each].ns)
        worst = min(at_tuned[best], at_odd[best], key=lambda gain: gain.ratio)
        general = self._on_a_cpu(best, worst) if baseline.limits.is_cpu else self._on_a_gpu(best, worst, at_odd[best])
        clauses = general + dividing
        if not is_own_given:
            clauses += self._where_driver_does_badly(best, at_tuned[best], at_odd[best])
        return _without_redundant(clauses)

    def _on_a_gpu(self, configuration: Configuration, worst: _Gain, at_odd: _Gain) -> list[Clause]:
        clauses = [self._general(configuration, worst)] if worst.ratio >= _WIN else []
        wins_on_device = at_odd.own_ns >= _WIN * (at_odd.ns - at_odd.overhead_ns)  # Its least size repays the host.
        if worst.is_level and wins_on_device and not any(self._baseline.own.local):
            # It is at least level with the driver at its best, and the driver is sure to be so only at a round width.
            clauses.append(self._general(configuration, at_odd, Guard(Fact.X_REMAINDER)))
        return clauses

    def _on_a_cpu(self, configuration: Configuration, worst: _Gain) -> list[Clause]:
        """Only against a local size of the program's own, which is the same at every shape.

        A CPU driver's choice varies too much. On Intel's runtime and PoCL, wrappers that beat it at three shapes were
        up to a third slower at others.
        """
        is_sure = worst.ratio >= _CLEAR_WIN and any(self._baseline.own.local)
        return [self._general(configuration, worst)] if is_sure else []

    def _dividing(self, configuration: Configuration, gain: _Gain) -> Clause:
        items = max(gain.fewest_items(0), min(gain.items, 2 * fewest_items(1, self._baseline)))
        return Clause(configuration, (Guard(Fact.DIVIDES), Guard(Fact.WORK_ITEMS, items)), round(gain.ratio, 2))

    def _general(self, configuration: Configuration, gain: _Gain, *more: Guard) -> Clause:
        """For shapes that fill the device and the configuration's groups as the tuned one did."""
        filling = min(gain.items, 4 * fewest_items(configuration.coarsening, self._baseline))
        items = Guard(Fact.WORK_ITEMS, max(gain.fewest_items(self._load_ns), filling))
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
        gains = _gains(self._probe(part), groups, verify=False) if groups else {}
        return {each.local[0]: gain.ns * math.prod(size) / gain.items for each, gain in gains.items()}

    def _where_driver_does_badly(self, configuration: Configuration, at_tuned: _Gain, at_odd: _Gain) -> list[Clause]:
        emulated_ns = self._emulated_ns()
        limits, width = self._baseline.limits, self._baseline.global_size[0]
        won: dict[int, _Gain] = {}
        for divisor in DIVISORS:
            if probe_width := width_with_divisor(width, divisor):
                shape = shrunk((probe_width, *self._baseline.global_size[1:]), divisor)
                gain = _gains(self._probe(shape), [configuration]).get(configuration, _NONE)
            elif stand_in := min((size for size in emulated_ns if size >= divisor), default=None):
                gain = at_tuned._replace(own_ns=emulated_ns[stand_in])
            else:
                continue
            if gain.ratio < _CLEAR_WIN:
                break
            won[divisor] = gain
        if not won:
            return []
        spans = group_span(configuration)
        least_width = max(spans[0], (ROUND_WIDTH if at_odd.ratio >= 1 else min(limits.max_sizes[0], width // 2)) + 1)
        extents = _extent_guards([least_width, *(span // _LEAST_FILL for span in spans[1:])])
        clauses = []
        for divisor in won:  # The worst case pays at far smaller shapes than the mildest.
            items = Guard(Fact.WORK_ITEMS, won[divisor].fewest_items(self._load_ns))
            conditions = (Guard(Fact.X_DIVISOR, divisor, is_upper=True), items, *extents)
            clauses.append(Clause(configuration, conditions, round(won[divisor].ratio, 2)))
        return clauses


_NONE = _Gain(0, 1, 0, 1)


def _gains(sampler: Sampler, candidates: Sequence[Configuration], verify: bool = True) -> dict[Configuration, _Gain]:
    """On fresh samples. A candidate that fails, or changes the output, is left out."""
    baseline, overhead = sampler.baseline, launch_overhead(sampler.baseline)
    running = [each for each in candidates if not verify or sampler.verify(each)]
    samples: dict[Configuration, list[float]] = {each: [] for each in (baseline.own, *running)}
    for number in range(_ROUNDS if running else 0):
        fastest = min(min(taken, default=math.inf) for taken in samples.values())
        if (number >= _ROUNDS_IF_SLOW and fastest > _SLOW_NS) or (number >= 2 and sampler.is_steady(fastest)):
            break
        # What is far behind after two samples is not worth more.
        wanted = [each for each, taken in samples.items() if number < 2 or min(taken, default=0) < 3 * fastest]
        for each, ns in sampler.round(wanted).items():
            samples[each].append(ns)
    own = samples.pop(baseline.own)
    items = math.prod(baseline.global_size)
    return {
        each: _Gain(median(own), median(taken) + overhead(each), overhead(each), items)
        for each, taken in samples.items()
        if own and taken and each not in sampler.failures
    }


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
