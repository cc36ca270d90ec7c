"""Makes up other inputs for a launch, since the program's own may hide a difference, as zeros do."""

from typing import Any, NamedTuple

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray

from cltune.model.verdict import Verdict
from cltune.trials.copies import Copy
from cltune.trials.scratch import Scratch

# Larger memory repeats this many numbers. It is prime, so that the rows of an array differ.
_TILE = 65_521
# Floats of either sign over this many doublings showed every difference that was known. Halves would overflow there.
_OCTAVES, _HALF_OCTAVES = 12, 4


class Recipe(NamedTuple):
    is_positive: bool = False
    """Its floats are near 1, since a logarithm or a long product turns others into NaN. Float arguments change too."""
    draws_integers: bool = False
    """They are drawn from the memory's own, so that indices stay in range. Memory that is constant gets small ones."""
    widens_integers: bool = False
    """They may be data that becomes floats, so they take any value, and an argument that is 0 becomes 2."""


WIDE, POSITIVE, DRAWN, WIDENED = RECIPES = Recipe(), Recipe(True), Recipe(False, True), Recipe(True, False, True)


def made_up(recipe: Recipe, scratch: Scratch, verdict: Verdict) -> Scratch | None:
    """None if the launch has no input of the kind that the recipe is for."""
    generator = np.random.default_rng(list(map(int, recipe)))
    tiles: dict[Copy, NDArray[Any]] = {}
    values: dict[int, bytes] = {}
    changed = set()
    for number, (argument, element) in enumerate(zip(scratch.arguments, elements_of(scratch, verdict), strict=False)):
        if (copy := scratch.copy_under(number)) and element and copy not in tiles:
            if (tile := _tile(recipe, np.dtype(element), copy, generator)) is not None:
                tiles[copy] = tile
                changed.add(element[0])
        elif isinstance(argument, bytes) and element and (value := _value(recipe, argument, element, generator)):
            values[number] = value
            changed.add(element[0])
    is_of_use = changed - {"f"} if recipe.draws_integers or recipe.widens_integers else changed
    return scratch.made_up(tiles, values) if is_of_use else None


def elements_of(scratch: Scratch, verdict: Verdict) -> list[str]:
    """NumPy's name for the numbers of each argument, or "" if they are of no one type."""
    pairs = zip(scratch.arguments, verdict.element_types, strict=False)
    return [_channel_type(argument) if isinstance(argument, cl.Image) else element for argument, element in pairs]


def _tile(recipe: Recipe, dtype: np.dtype[Any], copy: Copy, generator: np.random.Generator) -> NDArray[Any] | None:
    if dtype.kind == "f":
        octaves = 1 if recipe.is_positive else _HALF_OCTAVES if dtype.itemsize == 2 else _OCTAVES
        signs = 1 if recipe.is_positive else generator.choice((-1, 1), _TILE)
        return np.asarray(signs * 2 ** generator.uniform(-octaves, octaves, _TILE), dtype)
    if recipe.widens_integers:
        return generator.integers(0, min(np.iinfo(dtype).max, 1 << 12), _TILE, dtype, endpoint=True)
    if not recipe.draws_integers or copy.size < dtype.itemsize:
        return None
    own = copy.read(copy.pristine, dtype)
    return generator.integers(0, 4, _TILE, dtype) if own.min() == own.max() else generator.choice(own, _TILE)


def _value(recipe: Recipe, value: bytes, element: str, generator: np.random.Generator) -> bytes | None:
    count = len(value) // np.dtype(element).itemsize
    if element[0] == "f":
        return generator.uniform(0.5, 2, count).astype(element).tobytes() if recipe.is_positive else None
    return np.full(count, 2, element).tobytes() if recipe.widens_integers and not any(value) else None


def _channel_type(image: cl.Image) -> str:
    name = cl.channel_type.to_string(image.format.channel_data_type, "%d")
    return {"FLOAT": "f4", "HALF_FLOAT": "f2"}.get(name) or {"16": "u2", "32": "u4"}.get(name[-2:], "u1")
