"""What a value can come from, as `flow.py` follows it."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from cltune.model.arguments import Lane


class From(Enum):
    ID = auto()
    """A work-item's place along an axis."""
    RANGE = auto()
    """The launch's sizes or its offset."""
    LANE = auto()
    SIZE = auto()
    """A lane, by arithmetic alone. A key or a seed passes through other operations."""
    FACTOR = auto()
    """Such a size, once it has been multiplied."""
    STRIDE = auto()
    """Such a size, once it has been multiplied with the id of an axis."""
    MEMORY = auto()
    """What a parameter points to."""
    EXTENT = auto()
    """The size of an image."""
    INEXACT = auto()
    """An operation whose last bit depends on how it is compiled."""
    PARAMETER_ADDRESS = auto()
    VARIABLE_ADDRESS = auto()


class Origin(NamedTuple):
    kind: From
    of: int | Lane = 0
    """The lane, the parameter's index, or the variable's identity."""
    axis: int = 0
    is_indirect: bool = False
    """It does not enter the value, but decides which value that is, as a condition or an index does."""


Origins = frozenset[Origin]

NONE: Origins = frozenset()
ANY_AXIS = -1
ADDRESSES = (From.PARAMETER_ADDRESS, From.VARIABLE_ADDRESS)
INPUTS = (From.ID, From.RANGE, From.LANE, From.MEMORY, From.EXTENT)
_SIZES = (From.SIZE, From.FACTOR, From.STRIDE)


def direct(origins: Iterable[Origin], *kinds: From) -> Origins:
    return frozenset(each for each in origins if each.kind in kinds and not each.is_indirect)


def as_indirect(origins: Iterable[Origin]) -> Origins:
    return frozenset(each._replace(is_indirect=True) for each in origins if each.kind in INPUTS)


def without_sizes(origins: Origins) -> Origins:
    return origins - direct(origins, *_SIZES)


def product_of(first: Origins, second: Origins) -> Origins:
    """The origins of the product of two whole numbers."""
    made = set()
    for factor, other in ((first, second), (second, first)):
        for size in direct(factor, From.SIZE):
            made.add(Origin(From.FACTOR, size.of))
            made.update(Origin(From.STRIDE, size.of, each.axis) for each in direct(other, From.ID))
    return first | second | made


def lanes_among(origins: Iterable[Origin]) -> frozenset[Lane]:
    return frozenset(each.of for each in origins if isinstance(each.of, Lane))


def parameters_among(origins: Iterable[Origin]) -> frozenset[int]:
    return frozenset(each.of for each in origins if isinstance(each.of, int))
