"""How to run one launch: a table's row, and a search's candidate."""

from collections.abc import Sequence
from typing import NamedTuple

Size = tuple[int, ...]


class Choice(NamedTuple):
    local: Size = (0, 0, 0)
    """Always three values. All zeros lets the driver choose."""
    wbsm: int = 0
    split: bool = False

    @classmethod
    def of(cls, local: Sequence[int] | None, wbsm: int = 0, split: bool = False) -> "Choice":
        return cls((0, 0, 0) if local is None else (*local, 1, 1)[:3], wbsm, split)

    def for_dimensions(self, count: int) -> Size | None:
        """The local size as an enqueue takes it."""
        return self.local[:count] if any(self.local) else None

    def label(self, dimensions: int = 3) -> str:
        local = self.for_dimensions(dimensions)
        wbsm = f" wbsm {self.wbsm}" if self.wbsm else ""
        return (size_text(local) if local else "driver") + wbsm + (" split" if self.split else "")


DRIVER = Choice()


def size_text(size: Sequence[int]) -> str:
    return "x".join(map(str, size))
