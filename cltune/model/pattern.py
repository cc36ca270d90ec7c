"""A call's pattern, which says which of its pointers share memory.

An in-place call is another computation, so a row or a rule serves only the pattern that it was verified on.
docs/formats.md specifies the spelling for layer/objects/patterns.c too.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cltune.model.arguments import Conditions, Values, all_hold

VALUE, LOCAL, SAMPLER, UNKNOWN = ".", "l", "s", "!"


class Reach(NamedTuple):
    """The bytes that a pointer argument can reach. Two can overlap only within one space."""

    space: int
    start: int
    end: int
    pointer: int


class Scope(NamedTuple):
    """The calls for which a configuration was verified."""

    pattern: str = UNKNOWN
    settings: str = ""
    """The driver's settings; see `driver_variables.py`."""
    driver: str = ""
    """The driver's version."""
    conditions: Conditions = ()
    """The order of the strides."""

    def covers(self, pattern: str, settings: str, values: Values) -> bool:
        """Whether a call is among them, whatever the driver's version is."""
        return (self.pattern, self.settings) == (pattern, settings) and all_hold(self.conditions, values)

    def has_calls_of(self, other: "Scope") -> bool:
        """Whether both are for the same calls, whatever the driver's version is."""
        return self.for_any_driver == other.for_any_driver

    @property
    def for_any_driver(self) -> "Scope":
        return self._replace(driver="")


@lru_cache(maxsize=1024)
def pattern_of(arguments: tuple[Reach | str, ...]) -> str:
    """Takes each argument's reach, or else its word."""
    words = []
    for number, argument in enumerate(arguments):
        words.append(argument if isinstance(argument, str) else _memory_word(argument, arguments[:number]))
    return ",".join(words)


def _memory_word(reach: Reach, earlier: Sequence[Reach | str]) -> str:
    word = "m"
    for number, other in enumerate(earlier):
        if (
            isinstance(other, Reach)
            and other.space == reach.space
            and other.start < reach.end
            and reach.start < other.end
        ):
            word += f"={number}" + (f"{reach.pointer - other.pointer:+}" if reach.pointer != other.pointer else "")
    return word


def without_lanes(pattern: str) -> str:
    """Older files have a letter for each four bytes of a value."""
    return re.sub(r"(?<![^,])[.1?]+(?![^,])", VALUE, pattern)


def may_share_memory(pattern: str) -> bool:
    return "=" in pattern or UNKNOWN in pattern
