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
    daring: float
    """How far from the leader a size may be, in standard deviations of its prediction."""
    finalists: int
    rounds: int
    wbsm_reach: int

    def from_a_good_start(self) -> "Effort":
        """For a kernel whose winners at similar shapes are known."""
        if math.isinf(self.candidates):
            return self
        return replace(self, patience=4, daring=0.3, finalists=3, rounds=self.rounds // 2)


LEVELS = {
    "rapid": Effort(candidates=16, patience=16, seconds=1.0, daring=1.5, finalists=3, rounds=6, wbsm_reach=1),
    "normal": Effort(candidates=96, patience=24, seconds=2.5, daring=2.0, finalists=8, rounds=18, wbsm_reach=2),
    "exhaustive": Effort(math.inf, math.inf, math.inf, daring=2.0, finalists=16, rounds=36, wbsm_reach=3),
}


def level_name(level: str | int) -> str:
    """Also takes Arm NN's numbers."""
    name = {str(number): name for number, name in enumerate(LEVELS, 1)}.get(str(level), str(level).lower())
    if name not in LEVELS:
        raise InputError(f"there is no level {level!r}; use rapid, normal or exhaustive (or 1, 2, 3)")
    return name
