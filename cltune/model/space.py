"""A space of parameters: the macros that a kernel's author lets cltune choose, and how its launch follows from them."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

from cltune.model.specialisation import Tolerance

Expression = int | float | str
GLOBAL_NAMES = ("global_x", "global_y", "global_z")


@dataclass(frozen=True)
class Space:
    kernel: str
    """A glob."""
    params: tuple[tuple[str, tuple[int, ...]], ...]
    """Each with its values, in rising order."""
    local: tuple[Expression, ...] = ()
    global_size: tuple[Expression, ...] = ()
    """Where this or `local` is empty, it stays the program's own."""
    restrictions: tuple[str, ...] = ()
    local_bytes: tuple[tuple[str | int, Expression], ...] = ()
    """For `__local` arguments, by name or by index."""
    tolerance: Tolerance | None = None
    names: tuple[tuple[str, int], ...] = ()
    """What else its expressions may use, such as a suite's shape."""
    origin: str = field(default="", compare=False, repr=False)
    """The file that states it."""

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:12]

    @property
    def sizes(self) -> tuple[Expression, ...]:
        """The expressions that shape a launch."""
        return *self.local, *self.global_size, *(expression for _, expression in self.local_bytes)
