"""Spaces of parameters in TOML: the file for `--params`, and the same keys in a suite."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np

from cltune.errors import InputError
from cltune.formats.toml import read_toml
from cltune.model.arithmetic import evaluate, names_in
from cltune.model.grid import Grid
from cltune.model.space import Expression, Space
from cltune.model.specialisation import ParamValue, Tolerance

MAX_PARAMS, MAX_VALUES, MAX_RESTRICTIONS, MAX_POINTS = 32, 1024, 100, 10**18
MAX_SPACES = 1000
MAX_LOCAL_ARGUMENTS = 256
# By choice: so many points are listed in about a millisecond. A larger space is listed only when its kernel is tuned.
_MOST_LISTED_AT_ONCE = 2000

Axes = Annotated[list[Expression], msgspec.Meta(min_length=1, max_length=3)]
_Number = Annotated[int, msgspec.Meta(ge=-(2**31), le=2**32)]
_Text = Annotated[str, msgspec.Meta(max_length=200)]
_Values = Annotated[list[_Number | _Text], msgspec.Meta(min_length=1, max_length=MAX_VALUES)]
_Share = Annotated[float, msgspec.Meta(ge=0, le=1e300)]


class _Tolerance(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rtol: _Share = 0
    atol: _Share = 0


_NO_TOLERANCE = _Tolerance()


class SpaceKeys(msgspec.Struct, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    name: str
    params: Annotated[dict[str, _Values], msgspec.Meta(max_length=MAX_PARAMS)] = {}
    local: Axes | None = None
    global_size: Axes | None = msgspec.field(name="global", default=None)
    restrictions: Annotated[list[str], msgspec.Meta(max_length=MAX_RESTRICTIONS)] = []
    local_bytes: Annotated[dict[str, Expression], msgspec.Meta(max_length=MAX_LOCAL_ARGUMENTS)] = {}
    tolerance: _Tolerance = _NO_TOLERANCE

    @staticmethod
    def of(space: Space) -> "SpaceKeys":
        """Takes one that is from a parameters file."""
        tolerance = space.tolerance or Tolerance()
        return SpaceKeys(
            name=space.kernel,
            params={name: list(values) for name, values in space.params},
            local=list(space.local) or None,
            global_size=list(space.global_size) or None,
            restrictions=list(space.restrictions),
            local_bytes={str(name): size for name, size in space.local_bytes},
            tolerance=_Tolerance(tolerance.rtol, tolerance.atol) if space.tolerance else _NO_TOLERANCE,
        )

    def space(self, origin: Path, names: Mapping[str, int], by_index: Mapping[int, Expression]) -> Space:
        """`names` are a suite's, and `by_index` has the sizes of its `__local` arguments."""
        if not self.params:
            raise InputError("it needs params, such as `params = { TILE = [8, 16, 32] }`")
        if wrong := [name for name in self.params if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII)]:
            raise InputError(f"{wrong[0]!r} is not a macro's name")
        if mixed := [name for name, values in self.params.items() if not _are_of_one_kind(values)]:
            raise InputError(
                f'the values of {mixed[0]} must all be whole numbers, or single words such as "float4", or build '
                'options such as "-cl-mad-enable" and ""'
            )
        points = math.prod(map(len, self.params.values()))
        if points > MAX_POINTS:
            raise InputError("its space has more than the limit of 10^18 points")
        tolerance = Tolerance(float(self.tolerance.rtol), float(self.tolerance.atol))
        space = Space(
            self.name, tuple((name, tuple(sorted({*values}))) for name, values in self.params.items()),
            tuple(self.local or ()), tuple(self.global_size or ()), tuple(self.restrictions),
            (*by_index.items(), *self.local_bytes.items()), None if tolerance == Tolerance() else tolerance,
            tuple(pair for pair in names.items() if pair[0] not in self.params), str(origin),
        )  # fmt: skip
        # A name that is no parameter may be an argument's, which only a launch can show.
        others = sorted(names_in(*space.expressions) - self.params.keys())
        some_values = dict.fromkeys([*space.numbers, *others], np.ones(1))
        for expression in space.expressions:
            evaluate(expression, some_values)
        if points <= _MOST_LISTED_AT_ONCE and not len(Grid(space).points):
            raise InputError("no point of its space is legal; look at its restrictions and its sizes")
        return space


def _are_of_one_kind(values: list[ParamValue]) -> bool:
    if all(isinstance(value, int) for value in values):
        return True
    texts = [value for value in values if isinstance(value, str)]
    are_words = all(re.fullmatch(r"[A-Za-z_]\w*", text, re.ASCII) for text in texts)
    are_options = all(re.fullmatch(r"(-[-\w=.]+)?", text, re.ASCII) for text in texts)
    return len(texts) == len(values) and (are_words or are_options)


class _SpacesFile(msgspec.Struct, forbid_unknown_fields=True):
    kernel: Annotated[list[SpaceKeys], msgspec.Meta(min_length=1, max_length=MAX_SPACES)]


def read_spaces(path: Path) -> tuple[Space, ...]:
    kernels, spaces = read_toml(path, _SpacesFile).kernel, []
    counts = Counter(kernel.name for kernel in kernels)
    for kernel in kernels:
        try:
            if counts[kernel.name] > 1:
                raise InputError("it is named twice")
            spaces.append(kernel.space(path, {}, {}))
        except InputError as error:
            raise InputError(f"{path}: kernel {kernel.name!r}: {error}") from error
    return tuple(spaces)
