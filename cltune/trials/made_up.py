"""Makes up other inputs for a launch, since the program's own may hide a difference, as zeros do."""

from collections.abc import Container
from typing import Any

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray

from cltune.model.arguments import Field, Layout
from cltune.model.roles import Roles
from cltune.model.trial_result import Recipe
from cltune.trials.copies import Copy, distinct_values
from cltune.trials.scratch import Scratch

# Larger memory repeats this many numbers. It is prime, so that the rows of an array differ.
_TILE = 65_521
# Floats of either sign over this many doublings showed every difference that was known. Halves would overflow there.
_OCTAVES, _HALF_OCTAVES = 12, 4
# By choice: special values are dense in one half, so that they meet each other. A long sum would then always be NaN.
_DENSE, _SPARSE, _STRETCH = 1 / 4, 1 / 512, 1 << 13
# By choice: two NaNs then meet in a fair share of even the longest expressions.
_NAN_SHARE = 1 / 3
# By choice: whole numbers up to this size are exact as floats, and so are their products.
_SMALL = 1 << 12
_COUNTS = (Recipe.ONE_LESS, Recipe.UNEVENLY_LESS)


def fatal_recipes(suspects: Container[object]) -> set[Recipe]:
    """Gives those that have cost a worker, and those that would.

    Every recipe but the counts starts from one of two kinds of floats, and each loss takes seconds to recover from.
    """
    fatal = {recipe for recipe in Recipe if recipe in suspects}
    if {Recipe.WIDE, Recipe.POSITIVE} <= fatal:
        fatal |= set(Recipe) - set(_COUNTS)
    return fatal


class MadeUp:
    def __init__(self, recipe: Recipe, roles: Roles, is_positive: bool) -> None:
        """With `is_positive`, all floats are near 1. Others cancel, and no tolerance holds for a reordered sum."""
        self._recipe, self._roles = recipe, roles
        self._is_positive = is_positive or recipe in (Recipe.POSITIVE, Recipe.WILD)
        self._random = np.random.default_rng(list(Recipe).index(recipe))
        self._is_of_use = False

    def inputs(self, scratch: Scratch) -> Scratch | None:
        """Gives them in the same memory, or None if the launch has no input of the kind that the recipe is for."""
        tiles: dict[Copy, NDArray[Any]] = {}
        values: dict[int, bytes] = {}
        for number, (argument, layout) in enumerate(
            zip(scratch.arguments, layouts_of(scratch, self._roles), strict=False)
        ):
            copy = scratch.copy_under(number)
            if copy and copy not in tiles and 0 < layout.size <= copy.size:
                if (tile := self._contents(number, layout, copy)) is not None:
                    tiles[copy] = tile
            elif isinstance(argument, bytes) and len(argument) == layout.size:
                values[number] = self._value(argument, layout)
        return scratch.made_up(tiles, values) if self._is_of_use else None

    def _contents(self, number: int, layout: Layout, copy: Copy) -> NDArray[Any] | None:
        """Memory of one type of number is filled with a tile. In records, each field that is not made up stays."""
        elements = {field.element for field in layout.fields}
        if len(elements) == 1 and self._recipe not in _COUNTS:
            return self._numbers(number, np.dtype(elements.pop()), _TILE, copy)
        if self._recipe in _COUNTS and number not in self._steering_buffers:
            return None
        data = copy.read(copy.pristine, np.dtype(np.uint8))
        for field in layout.fields:
            column = np.ndarray(len(data) // layout.size, field.element, data, field.offset, (layout.size,))
            if self._recipe in _COUNTS:
                self._lessen(column, number)
            elif (made := self._numbers(number, column.dtype, len(column), column)) is not None:
                column[:] = made
        return data

    @property
    def _steering_buffers(self) -> frozenset[int]:
        return self._roles.count_buffers | self._roles.index_buffers | self._roles.tested_buffers

    def _lessen(self, column: NDArray[Any], number: int) -> None:
        if column.dtype.kind != "f" or number in self._roles.count_buffers:
            amounts = np.ones(len(column)) if self._recipe == Recipe.ONE_LESS else np.arange(len(column)) % 3 + 1
            column -= np.where(column >= amounts, amounts, 0).astype(column.dtype)
            self._is_of_use = True

    def _numbers(self, number: int, dtype: np.dtype[Any], count: int, own: Copy | NDArray[Any]) -> NDArray[Any] | None:
        if dtype.kind == "f":
            self._is_of_use |= self._recipe in (Recipe.WIDE, Recipe.POSITIVE, Recipe.SPECIAL, Recipe.NANS)
            return self._floats(dtype, count)
        if self._recipe not in (Recipe.DRAWN, Recipe.WILD, Recipe.NANS):
            return None
        is_index = number in self._roles.index_buffers | self._roles.count_buffers
        if self._recipe == Recipe.WILD and not is_index:
            self._is_of_use = True
            return _wild_integers(dtype, count, self._random)
        self._is_of_use |= self._recipe == Recipe.DRAWN
        distinct = own.distinct_values(dtype) if isinstance(own, Copy) else distinct_values(own)
        return self._drawn(distinct, count)

    def _floats(self, dtype: np.dtype[Any], count: int) -> NDArray[Any]:
        if self._is_positive:
            return np.asarray(2 ** self._random.uniform(-1, 1, count), dtype)
        floats = _wide_floats(dtype, count, self._random)
        if self._recipe == Recipe.NANS:
            return _with_nans(floats, self._random)
        return _with_specials(floats, self._random) if self._recipe == Recipe.SPECIAL else floats

    def _drawn(self, distinct: NDArray[Any], count: int) -> NDArray[Any]:
        """Draws among the distinct values, so that indices stay in range and a rare flag becomes common."""
        if len(distinct) == 1:
            distinct = np.arange(4, dtype=distinct.dtype)
        return np.asarray(self._random.choice(distinct, count))

    def _value(self, value: bytes, layout: Layout) -> bytes:
        data = bytearray(value)
        for field in layout.fields:
            (own,) = np.frombuffer(value, field.element, 1, field.offset)
            if (other := self._other_number(own, field)) is not None:
                data[field.offset : field.offset + field.size] = np.array(other, field.element).tobytes()
        return bytes(data)

    def _other_number(self, own: np.number[Any], field: Field) -> float | None:
        if not field.element.startswith("f"):  # A zero hides what it multiplies, and the loops that it bounds.
            is_changed = self._recipe == Recipe.WILD and own == 0
            self._is_of_use |= bool(is_changed)
            return 3 if is_changed else None
        if self._recipe not in (Recipe.POSITIVE, Recipe.WILD, Recipe.SPECIAL):
            return None
        self._is_of_use |= self._recipe != Recipe.WILD
        return self._random.uniform(0.5, 2) if self._is_positive else self._random.uniform(-1000, -2)


def dense_sample(dtype: np.dtype[Any], count: int, generator: np.random.Generator) -> NDArray[Any]:
    """Numbers of every kind that a type has."""
    if dtype.kind == "f":
        return _with_specials(_wide_floats(dtype, count, generator), generator)
    return generator.permutation(_wild_integers(dtype, count, generator))


def _wide_floats(dtype: np.dtype[Any], count: int, generator: np.random.Generator) -> NDArray[Any]:
    octaves = _HALF_OCTAVES if dtype.itemsize == 2 else _OCTAVES
    return np.asarray(generator.choice((-1, 1), count) * 2 ** generator.uniform(-octaves, octaves, count), dtype)


def _with_specials(floats: NDArray[Any], generator: np.random.Generator) -> NDArray[Any]:
    count, limits = len(floats), np.finfo(floats.dtype)
    sizes = [np.inf, 0.0, 0.5, 1.0, float(limits.max), float(limits.smallest_subnormal), min(3e9, float(limits.max))]
    specials = np.array([np.nan, -np.nan, *sizes, *(-each for each in sizes)], floats.dtype)
    density = np.where(_is_in_first_half(count), _DENSE, _SPARSE)
    return np.where(generator.random(count) < density, generator.choice(specials, count), floats)


def _with_nans(floats: NDArray[Any], generator: np.random.Generator) -> NDArray[Any]:
    """Where two NaNs meet, the order of the operands decides which is the result, and a compiler may swap them.

    The first numbers are NaNs for sure, since many work-items may read just those.
    """
    nans = np.array([np.nan, -np.nan], floats.dtype)
    mixed = np.where(generator.random(len(floats)) < _NAN_SHARE, generator.choice(nans, len(floats)), floats)
    mixed[:2] = nans[: len(floats)]
    return mixed


def _wild_integers(dtype: np.dtype[Any], count: int, generator: np.random.Generator) -> NDArray[Any]:
    limits = np.iinfo(dtype)
    small = generator.integers(max(limits.min, -_SMALL), min(limits.max, _SMALL), count, dtype, endpoint=True)
    large = generator.integers(limits.min, limits.max, count, dtype, endpoint=True)
    return np.where(_is_in_first_half(count), small, large)


def _is_in_first_half(count: int) -> NDArray[np.bool_]:
    """Of each stretch of a few thousand numbers, so that a small buffer has both halves."""
    return np.arange(count) % _STRETCH < _STRETCH // 2


def layouts_of(scratch: Scratch, roles: Roles) -> list[Layout]:
    """For each argument, the numbers that it holds or points to."""
    pairs = zip(scratch.arguments, roles.layouts, strict=False)
    return [_channel_layout(argument) if isinstance(argument, cl.Image) else layout for argument, layout in pairs]


def _channel_layout(image: cl.Image) -> Layout:
    name = cl.channel_type.to_string(image.format.channel_data_type, "%d")
    element = {"FLOAT": "f4", "HALF_FLOAT": "f2"}.get(name) or {"16": "u2", "32": "u4"}.get(name[-2:], "u1")
    field = Field("", 0, element)
    return Layout(field.size, (field,))
