"""A space of parameters: the macros that a kernel's author lets cltune choose, and how its launch follows from them."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from cltune.model.specialisation import Constant, ParamValue, Tolerance

Expression = int | float | str
GLOBAL_NAMES = ("global_x", "global_y", "global_z")


@dataclass(frozen=True)
class Space:
    kernel: str
    """A glob."""
    params: tuple[tuple[str, tuple[ParamValue, ...]], ...]
    """Each with its values, which are of one kind and in rising order."""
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
    def numbers(self) -> list[str]:
        """The names of the parameters that expressions may use."""
        return [name for name, values in self.params if isinstance(values[0], int)]

    def with_arguments(self, arguments: Mapping[str, Constant]) -> "Space":
        """Lets its expressions read a call's arguments. A name that it has already keeps its meaning."""
        values = {name: each.value for name, each in arguments.items() if name not in dict(self.params)}
        return replace(self, names=tuple((values | dict(self.names)).items()))

    @property
    def expressions(self) -> tuple[Expression, ...]:
        return *self.sizes, *self.restrictions

    @property
    def sizes(self) -> tuple[Expression, ...]:
        """The expressions that shape a launch."""
        return *self.local, *self.global_size, *(expression for _, expression in self.local_bytes)
