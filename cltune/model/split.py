"""Runs a local size that does not divide the global size as a few launches with offsets."""

from itertools import product
from typing import NamedTuple

from cltune.model.configuration import Size


class Part(NamedTuple):
    offset: Size
    size: Size
    local: Size


def split_into_parts(global_size: Size, local: Size) -> list[Part]:
    """Disjoint boxes that cover the range, the whole groups first. A remainder is one group thick."""
    axes = []
    for extent, group in zip(global_size, local, strict=True):
        rest = extent % group
        pieces = ((0, extent - rest, group), (extent - rest, rest, rest))
        axes.append([piece for piece in pieces if piece[1]])
    return [Part(*zip(*box, strict=True)) for box in product(*axes)]


def part_count(global_size: Size, local: Size) -> int:
    return 1 << sum(extent % group != 0 for extent, group in zip(global_size, local, strict=False))
