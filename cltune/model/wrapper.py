"""A wrapper: a kernel that cltune generates beside a program's unchanged source, and enqueues in its kernel's place.

Each of its work-items works out which of the program's work-items it stands for, and calls the program's kernel for
those that exist. So it can have any local size, and each real work-item can do the work of several.
"""

import hashlib
import struct
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import NamedTuple

from cltune.model.configuration import SINGLE, Configuration, Size, along, main_axis, three_axes
from cltune.model.specialisation import GENERAL, Point, Specialisation

KERNEL = "cltune_wrapper"
MOST_COPIED_NODES = 8_000
"""The most syntax that all interleaved copies of a kernel may hold, to keep the build short. It is by choice."""
_SHAPE = struct.Struct("6Q")

Extra = bytes | tuple[tuple[int, int | bytes], ...]
"""What a wrapper gets besides the program's arguments: one more, or for a point some in place of the program's.

Each of those has its index, and a `__local` size or a value.
"""


class Variant(NamedTuple):
    """What is compiled into a wrapper, besides the kernel and the program's own local size."""

    factors: Size = SINGLE
    is_sized: bool = False
    """It serves one global size only, which lets the compiler fold the kernel's calls of `get_global_size`."""
    specialisation: Specialisation = GENERAL


@dataclass(frozen=True)
class Wrapper:
    target: str
    """The model of the device that it was made for, since its text depends on the driver's macros."""
    factors: Size
    options: str
    text: str
    settings: str = ""
    """The driver's, which it is built under."""
    specialisation: Specialisation = GENERAL

    @cached_property
    def name(self) -> str:
        factor, axis = max(self.factors), main_axis(self.factors)
        # Stored names depend on this spelling of a single factor.
        factors = f"{factor}\n{axis}" if self.factors == along(axis, factor) else repr(self.factors)
        whole = f"{self.target}\n{factors}\n{self.options}\n{self.text}{self.settings}"
        restrict, _, point = astuple(self.specialisation)
        whole += "".join(restrict)
        for each in self.specialisation.constants:
            whole += f"\n{each.index} {each.data.hex()}" + (f" {each.offset}" if each.offset else "")
        if point:
            params, global_size, local_bytes, bounds, tolerance, arguments = point
            # An offset of 0 is left out, so that a stored wrapper from before there were offsets keeps its name.
            bounds = tuple(each if each[-1] else each[:-1] for each in bounds)
            whole += repr((params, global_size, local_bytes, bounds, tolerance))
            whole += "".join(map(repr, arguments))
        return hashlib.sha256(whole.encode(errors="replace")).hexdigest()[:24]


def group_span(configuration: Configuration) -> Size:
    """How many of the program's work-items one real group covers on each axis."""
    return tuple(size * factor for size, factor in zip(configuration.local, configuration.factors, strict=True))


def padded_size(configuration: Configuration, global_size: Size) -> Size:
    """The global size that the wrapper is enqueued with."""
    triples = zip(global_size, group_span(configuration), configuration.local, strict=False)
    return tuple(-(-extent // span) * size for extent, span, size in triples)


def shape_argument(global_size: Size, offset: Sequence[int] | None) -> bytes:
    """The wrapper's last argument, which tells it the program's global size and offset."""
    return _SHAPE.pack(*three_axes(global_size), *(*(() if offset is None else offset), 0, 0, 0)[:3])


def wrapper_launch(
    configuration: Configuration, point: Point | None, global_size: Size, offset: Sequence[int] | None
) -> tuple[Size, Sequence[int] | None, Extra] | None:
    """Its global size, its offset and its extra arguments. An offset is not known to suit another global size."""
    if not point:
        return padded_size(configuration, global_size), None, shape_argument(global_size, offset)
    is_moved = offset is not None and any(offset) and point.global_size != global_size
    replaced: Extra = (*point.local_bytes, *((each.index, each.data) for each in point.arguments))
    return None if is_moved else (point.global_size, offset, replaced)
