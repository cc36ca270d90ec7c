"""What the analysis needs to know from a device's compiler, and how it gives up."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol


class NotUnderstoodError(Exception):
    """No kernel of the program can be called free. The message is the cause, as the report gives it."""


class ProbeError(NotUnderstoodError):
    """The driver gave no answer. It may give one later."""


class Compiler(Protocol):
    @property
    def identity(self) -> str:
        """Equal for two compilers only if they give the same answers."""

    @property
    def ambient_options(self) -> Sequence[str]:
        """Text from the environment that may reach the compiler as options. It only suggests what to ask."""

    @property
    def shares_struct_parameters(self) -> bool:
        """The work-items of a group have one copy of a struct that is passed by value."""

    @property
    def miscompiles_nested_loops(self) -> bool:
        """Beside barriers, nested loops may go wrong if the turns of one differ within a group."""

    def expand(self, macros: Collection[str], options: Sequence[str]) -> Mapping[str, str | None]:
        """What each of `NAME` or `NAME(arguments)` expands to under these build options, or None if it is no macro.

        A function-like macro that is given no arguments expands to its own name. Raises `ProbeError`.
        """
