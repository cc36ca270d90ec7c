"""How to enqueue one launch. A table's row holds one configuration, and a search compares many."""

from collections.abc import Sequence
from typing import NamedTuple

Size = tuple[int, ...]
UNKNOWN_WRAPPER = "?"
"""A table says only that a row is wrapped, and holds the program's own local size. The rules file has the rest."""
SINGLE: Size = (1, 1, 1)
"""The factors of a launch that is not interleaved."""


class Configuration(NamedTuple):
    local: Size = (0, 0, 0)
    """The local size, always as three values. All zeros lets the driver choose."""
    wbsm: int = 0
    """Arm's work-group batch size modifier. Zero lets the driver choose."""
    split: bool = False
    """The local size does not divide the global size, so the launch goes out in parts."""
    wrapper: str = ""
    """The name of the wrapper that is enqueued in the kernel's place. `local` is then the wrapper's local size."""
    factors: Size = SINGLE
    """How many of the program's work-items each of the wrapper's stands for, along each axis."""

    @classmethod
    def of(cls, local: Sequence[int] | None, wbsm: int = 0, split: bool = False) -> "Configuration":
        return cls((0, 0, 0) if local is None else three_axes(local), wbsm, split)

    @property
    def interleaved(self) -> Size | None:
        """Its factors as files give them, which leave out those of a launch that is not interleaved."""
        return None if self.factors == SINGLE else self.factors

    def for_dimensions(self, count: int) -> Size | None:
        """The local size as an enqueue takes it."""
        return self.local[:count] if any(self.local) else None

    def label(self, dimensions: int = 3) -> str:
        local = self.for_dimensions(dimensions)
        wbsm = f" wbsm {self.wbsm}" if self.wbsm else ""
        if self.wrapper == UNKNOWN_WRAPPER:
            return "wrapped"
        factors = f", {factors_text(self.factors)}" if self.factors != SINGLE else ""
        how = f" wrapped{factors}" if self.wrapper else " split" if self.split else ""
        return (size_text(local) if local else "driver") + wbsm + how

    def as_json(self) -> dict[str, object]:
        wrapping: dict[str, object] = {}
        if self.wrapper:
            wrapping = {"wrapped": True, "coarsening": max(self.factors), "interleaved": self.interleaved}
        return {"local": self.local, "wbsm": self.wbsm, "split": self.split, **wrapping}


DRIVER = Configuration()
"""No local size is given, so the driver chooses one."""


def three_axes(size: Sequence[int]) -> Size:
    """The axes that a launch does not use have a size of 1."""
    return (*size, 1, 1, 1)[:3]


def size_text(size: Sequence[int]) -> str:
    return "x".join(map(str, size))


def along(axis: int, factor: int) -> Size:
    """The factors of a launch that is interleaved along one axis."""
    return tuple(factor if each == axis else 1 for each in range(3))


def main_axis(factors: Size) -> int:
    """The axis that has the largest factor."""
    return factors.index(max(factors))


def factors_text(factors: Size) -> str:
    return " and ".join(f"{factor} along {axis}" for factor, axis in zip(factors, "xyz", strict=True) if factor > 1)


def largest_divisor(extent: int, most: int) -> int:
    return next(size for size in range(min(extent, most), 0, -1) if extent % size == 0)


def fitted(most_items: int, global_size: Size) -> Configuration:
    """A group that takes the largest divisor of each axis in turn, for as long as it has room for more items."""
    local = []
    for extent in global_size:
        local.append(largest_divisor(extent, most_items))
        most_items //= local[-1]
    return Configuration.of(local)


def divides(local: Size, global_size: Size) -> bool:
    return all(extent % size == 0 for extent, size in zip(global_size, local, strict=False) if size)
