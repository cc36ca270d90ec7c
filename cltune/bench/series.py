"""The runs of a bench: how many, in what order, and what they show."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from cltune.bench.files import compare_file
from cltune.bench.intervals import Difference, Speedup, compare
from cltune.bench.outputs import Match, OutputComparison, compare_outputs
from cltune.bench.runs import Coverage, Run

WORSE, PROGRAM_FAILED = 1, 4
"""Exit statuses, which mean what those of `check` do."""

# By choice: as many pairs as fit in the time, and at least hyperfine's ten unless they are very slow.
_TARGET_NS, _SLOW_PAIR_NS = 30 * 10**9, 60 * 10**9
_MOST_PAIRS, _USUAL_PAIRS, _SLOW_PAIRS = 50, 10, 6


class Pair(NamedTuple):
    alone: Run
    with_table: Run


def default_pairs(pair_ns: int) -> int:
    """The number is even, so that each arm goes first equally often."""
    least = _SLOW_PAIRS if pair_ns > _SLOW_PAIR_NS else _USUAL_PAIRS
    return min(max(_TARGET_NS // pair_ns // 2 * 2, least), _MOST_PAIRS)


def table_goes_first(pairs: int, rng: random.Random) -> list[bool]:
    """Half of the pairs start with the table. Chance picks which, so that no period of the machine's favours an arm."""
    return rng.sample([False, True] * ((pairs + 1) // 2), pairs)


@dataclass
class Series:
    """It fills as the runs end, so that an interrupt loses only the pair in hand. Read the results after that."""

    warm_up: list[Run] = field(default_factory=list)
    """One run alone and then one with the table. They fill the caches, so their times do not count."""
    pairs: list[Pair] = field(default_factory=list)
    planned_pairs: int | None = None

    def measure(self, run: Callable[[bool], Run], rng: random.Random) -> None:
        """`run` is told whether to use the table. The count is fixed beforehand, or noise would pick when to stop."""
        self.warm_up.append(first := run(False))
        if first.status and not first.coverage.launches:
            return
        self.warm_up.append(run(True))
        self.planned_pairs = self.planned_pairs or default_pairs(2 * min(done.wall_ns for done in self.warm_up))
        for is_table_first in table_goes_first(self.planned_pairs, rng):
            runs = {has_table: run(has_table) for has_table in (is_table_first, not is_table_first)}
            self.pairs.append(Pair(runs[False], runs[True]))

    @property
    def alone(self) -> list[Run]:
        return self.warm_up[:1] + [pair.alone for pair in self.pairs]

    @property
    def with_table(self) -> list[Run]:
        return self.warm_up[1:] + [pair.with_table for pair in self.pairs]

    @cached_property
    def wall(self) -> Speedup | None:
        return compare([run.wall_ns for run in self.alone[1:]], [run.wall_ns for run in self.with_table[1:]])

    @cached_property
    def kernel(self) -> Speedup | None:
        return compare([run.kernel_ns for run in self.alone[1:]], [run.kernel_ns for run in self.with_table[1:]])

    @cached_property
    def output(self) -> OutputComparison:
        return compare_outputs([run.printed for run in self.alone], [run.printed for run in self.with_table])

    @cached_property
    def files(self) -> dict[Path, Match]:
        return {
            path: compare_file([run.files[path] for run in self.alone], [run.files[path] for run in self.with_table])
            for path in (self.warm_up[0].files if self.warm_up else ())
        }

    @property
    def coverage(self) -> Coverage:
        return self.with_table[-1].coverage if self.with_table else Coverage()

    @property
    def failure_alone(self) -> Run | None:
        return next((run for run in self.alone if run.status), None)

    @property
    def other_ending(self) -> Run | None:
        """A run with the table that ended as no run alone did."""
        statuses = {run.status for run in self.alone}
        return next((run for run in self.with_table if run.status not in statuses), None)

    @property
    def verdict(self) -> Difference | None:
        """Wall time decides. Kernel time does when wall time shows nothing."""
        verdicts = [comparison.verdict for comparison in (self.wall, self.kernel) if comparison]
        found = [verdict for verdict in verdicts if verdict != Difference.NO_DIFFERENCE]
        return next(iter(found + verdicts), None)

    @property
    def changes_results(self) -> bool:
        return Match.DIFFERS in (self.output.match, *self.files.values()) or self.other_ending is not None

    @property
    def status(self) -> int:
        if self.failure_alone:
            return PROGRAM_FAILED
        return WORSE if self.changes_results or self.verdict == Difference.SLOWER else 0
