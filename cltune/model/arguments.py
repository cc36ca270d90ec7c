"""The one guard on by-value arguments: a condition on some bytes of one, whatever its type or size."""

import operator
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

Values = Mapping[int, Sequence[int | None]]
"""The bytes of by-value arguments, by their index. A `__local` argument's value is its size, in eight bytes.

Where it stands for several calls, None is a byte that differs between them.
"""

LOCAL_SIZE_BYTES = 8
_LANE = r"[0-9]{1,4}:[0-9]{1,5}:[1-8]"
CONDITION_PATTERN = rf"\A({_LANE})(==|!=|<=|>)({_LANE}|-?[0-9]{{1,19}})\Z"
_RELATIONS = {"==": operator.eq, "!=": operator.ne, "<=": operator.le, ">": operator.gt}
_OPPOSITES = {"==": "!=", "!=": "==", "<=": ">", ">": "<="}


class Field(NamedTuple):
    """One number of a type."""

    path: str
    """What follows a variable's name to reach it, such as `.size.s2`."""
    offset: int
    element: str
    """NumPy's name for its type."""

    @property
    def size(self) -> int:
        return int(self.element[1:])


class Layout(NamedTuple):
    """The numbers of a type, and its size in bytes."""

    size: int = 0
    fields: tuple[Field, ...] = ()


class Lane(NamedTuple):
    """The bytes of one number in a by-value argument."""

    argument: int
    offset: int
    size: int

    @classmethod
    def parse(cls, text: str) -> "Lane":
        return cls(*map(int, text.split(":")))

    def __str__(self) -> str:
        return f"{self.argument}:{self.offset}:{self.size}"

    def read(self, values: Values) -> int | None:
        """Gives its bytes as a signed number, or None if they are not known."""
        data = values.get(self.argument, ())[self.offset : self.offset + self.size]
        known = [byte for byte in data if byte is not None]
        if not data or len(known) < len(data):
            return None
        return int.from_bytes(known, "little", signed=True)


class Condition(NamedTuple):
    """Compares a lane with a number, or its magnitude with that of another lane. layer/plan/conditions.c agrees."""

    lane: Lane
    relation: str
    other: int | Lane

    @classmethod
    def parse(cls, text: str) -> "Condition":
        lane, relation, other = re.split("(==|!=|<=|>)", text)
        return cls(Lane.parse(lane), relation, Lane.parse(other) if ":" in other else int(other))

    def __str__(self) -> str:
        return f"{self.lane}{self.relation}{self.other}"

    @property
    def opposite(self) -> "Condition":
        return self._replace(relation=_OPPOSITES[self.relation])

    def holds(self, values: Values) -> bool:
        found = self.lane.read(values)
        other = self.other.read(values) if isinstance(self.other, Lane) else self.other
        if found is None or other is None:
            return False
        if isinstance(self.other, Lane):
            found, other = abs(found), abs(other)
        return bool(_RELATIONS[self.relation](found, other))


Conditions = tuple[Condition, ...]


def all_hold(conditions: Iterable[Condition], values: Values) -> bool:
    return all(condition.holds(values) for condition in conditions)


def as_observed(conditions: Iterable[Condition], values: Values) -> Conditions:
    """Gives each condition or its opposite, whichever holds for this call. Calls with one result are alike."""
    either = {each for condition in conditions for each in (condition, condition.opposite)}
    return tuple(sorted((each for each in either if each.holds(values)), key=str))


def values_among(arguments: Iterable[object]) -> Values:
    return {index: each for index, each in enumerate(arguments) if isinstance(each, bytes) and each}


def size_value(local_bytes: int) -> bytes:
    return local_bytes.to_bytes(LOCAL_SIZE_BYTES, "little")


def local_bytes_among(values: Values, places: Iterable[int]) -> dict[int, int]:
    """The size of each of these `__local` arguments, by its index."""
    sizes = {place: Lane(place, 0, LOCAL_SIZE_BYTES).read(values) for place in sorted(places)}
    return {place: size for place, size in sizes.items() if size is not None}


def common_values(*calls: Values | None) -> Values | None:
    """Gives the bytes that all these calls share. None stands for calls of which nothing is known yet."""
    known = [values for values in calls if values is not None]
    if not known:
        return None
    shared = set(known[0]).intersection(*known[1:])
    return {index: _common_bytes([values[index] for values in known]) for index in shared}


def _common_bytes(values: Sequence[Sequence[int | None]]) -> Sequence[int | None]:
    if all(each == values[0] for each in values):
        return values[0]
    return tuple(seen[0] if len(set(seen)) == 1 else None for seen in zip(*values, strict=False))


def values_as_text(values: Values) -> dict[int, str]:
    """Spells them in hex, with `??` for a byte that differs."""
    return {at: "".join("??" if byte is None else f"{byte:02x}" for byte in values[at]) for at in sorted(values)}


def values_from_text(texts: Mapping[int, str]) -> Values:
    def parsed(text: str) -> Sequence[int | None]:
        if "?" not in text:
            return bytes.fromhex(text)
        return tuple(None if "?" in pair else int(pair, 16) for pair in re.findall("..", text))

    return {index: parsed(text) for index, text in texts.items()}
