"""How hard each level looks."""

import math
from dataclasses import dataclass, replace

from cltune.errors import InputError


@dataclass(frozen=True)
class Effort:
    candidates: float
    """The most that are timed, the driver's choice included."""
    patience: float
    """Exploring ends after this many sizes in a row bring no gain."""
    seconds: float
    """Exploring ends after this long, which matters where sizes need a compile or kernels are slow."""
    exploration_weight: float
    """How many standard deviations are taken off a size's predicted time, so that unknown sizes get tried."""
    finalists: int
    """How many of the leading sizes enter the race."""
    rounds: int
    """The most rounds that the race has."""
    wrappers: int
    """The most wrappers that are built for a row. One more may be built for a rule."""
    wbsm_reach: int
    """Batch size modifiers are tried from minus this to plus this."""
    points: float
    """The most points of a kernel's parameters that are built."""
    point_seconds: float
    """No more are begun after this long."""

    def warm_started(self) -> "Effort":
        """For a kernel whose winners at similar shapes are known."""
        if math.isinf(self.candidates):
            return self
        return replace(self, patience=4, exploration_weight=0.3, finalists=3, rounds=self.rounds // 2)

    def shortened(self) -> "Effort":
        """For a launch that takes too little of its program's time to matter."""
        if math.isinf(self.candidates):
            return self
        return replace(self, candidates=8, patience=4, seconds=0.2, finalists=2, rounds=3, wrappers=1)

    def for_a_probe(self) -> "Effort":
        return replace(self, candidates=6)

    def for_a_fallback(self) -> "Effort":
        """For the kernel's own sizes, where each run is long and a wrapper is known to be much faster."""
        return self if math.isinf(self.candidates) else replace(self, candidates=4, finalists=1)

    def for_a_wrapper(self, has_hints: bool) -> "Effort":
        """Where the kernel's own sizes have been searched, a wrapper's best size is near theirs."""
        if math.isinf(self.candidates):
            return self
        if not has_hints:
            return replace(self, seconds=self.seconds / 2)
        return replace(self, candidates=self.candidates // 3, patience=self.patience // 2, seconds=self.seconds / 4)


# Held by the tests, as are the values of `warm_started`. The names and the reach of wbsm are those of Arm's tuner.
LEVELS = {
    "rapid": Effort(
        candidates=16,
        patience=16,
        seconds=1.0,
        exploration_weight=1.5,
        finalists=3,
        rounds=6,
        wrappers=1,
        wbsm_reach=1,
        points=24,
        point_seconds=10,
    ),
    "normal": Effort(
        candidates=96,
        patience=24,
        seconds=2.5,
        exploration_weight=2.0,
        finalists=8,
        rounds=18,
        wrappers=3,
        wbsm_reach=2,
        points=200,
        point_seconds=30,
    ),
    "exhaustive": Effort(
        math.inf,
        math.inf,
        math.inf,
        exploration_weight=2.0,
        finalists=16,
        rounds=36,
        wrappers=4,
        wbsm_reach=3,
        points=math.inf,
        point_seconds=math.inf,
    ),
}


def level_name(level: str | int) -> str:
    """Also takes Arm NN's numbers."""
    name = {str(number): name for number, name in enumerate(LEVELS, 1)}.get(str(level), str(level).lower())
    if name not in LEVELS:
        raise InputError(f"there is no level {level!r}; use rapid, normal or exhaustive (or 1, 2, 3)")
    return name
