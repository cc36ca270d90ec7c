"""A call's pattern: which of its pointers share memory, and which of its whole numbers are 1.

An in-place call is another computation, and a stride of 1 decides which axis is fast. So a row or a rule serves only
the pattern that it was verified on. docs/formats.md specifies the spelling for layer/objects/patterns.c too.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

LOCAL, SAMPLER, UNKNOWN = "l", "s", "!"
NULL = bytes(8)
_LANE_BYTES, _MOST_LANES = 4, 16


class Reach(NamedTuple):
    """The bytes that a pointer argument can reach. Two can overlap only within one space."""

    space: int
    start: int
    end: int
    pointer: int


class Scope(NamedTuple):
    """The calls for which a configuration was verified."""

    pattern: str = UNKNOWN
    """A question mark stands for a number that changed from call to call."""
    settings: str = ""
    """The driver's settings; see `driver_variables.py`."""
    driver: str = ""
    """The driver's version."""

    def covers(self, call: "Scope") -> bool:
        """Whatever the driver's version is."""
        return self.settings == call.settings and matches(self.pattern, call.pattern)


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


@lru_cache(maxsize=1024)
def value_word(value: bytes) -> str:
    return "".join("1" if int.from_bytes(lane, "little") == 1 else "." for lane in _lanes(value))


def _lanes(value: bytes) -> list[bytes]:
    """OpenCL does not say which type a value has, so each four bytes of it are taken for a whole number."""
    return [value[start : start + _LANE_BYTES] for start in range(0, len(value), _LANE_BYTES)][:_MOST_LANES]


def widened(pattern: str, calls: Sequence[Sequence[bytes]]) -> str:
    """Leaves open each number that differs between these calls. An argument that is no value has no bytes."""
    words = pattern.split(",")
    for number, values in enumerate(zip(*calls, strict=True)):
        if all(values):
            lanes = zip(words[number], *map(_lanes, values), strict=False)
            words[number] = "".join(letter if len(set(seen)) == 1 else "?" for letter, *seen in lanes)
    return ",".join(words)


def matches(wanted: str, pattern: str) -> bool:
    pairs = zip(wanted, pattern, strict=False)
    return len(wanted) == len(pattern) and all(want == got or (want == "?" and got in ".1") for want, got in pairs)


def may_share_memory(pattern: str) -> bool:
    return "=" in pattern or UNKNOWN in pattern
