"""A suite: kernels, shapes and arguments described in TOML."""

import math
import os
from collections import ChainMap, Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from cltune.errors import InputError
from cltune.formats.files import MIB, read_text
from cltune.formats.spaces import MAX_SPACES, Axes, SpaceKeys
from cltune.formats.table import check_id
from cltune.formats.toml import read_toml
from cltune.model.arguments import Values, common_values, size_value
from cltune.model.arithmetic import evaluate, names_in, whole_number
from cltune.model.configuration import Size, size_text, three_axes
from cltune.model.grid import Grid
from cltune.model.macros import defined_numbers, with_macros
from cltune.model.pattern import LOCAL, VALUE
from cltune.model.source import Source, gather_source, reader_within
from cltune.model.space import Expression, Space
from cltune.model.specialisation import Params

MAX_SOURCE_BYTES = 16 * MIB
MAX_SLICES = 100_000
MAX_ITEMS = 2**40
# A kernel's entry counts once for each of its shapes, so a small file can ask for a great deal of work.
MAX_LAUNCHES = 10_000
MAX_WRITTEN_OUT_BYTES = 4 * MIB
MAX_PROGRAM_BYTES = 128 * MIB

Names = dict[str, int]
DataType = Literal[
    "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float16", "float32", "float64"
]


class _Argument(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    random: DataType | None = None
    zeros: DataType | None = None
    npy: str | None = None
    scalar: DataType | None = None
    local: Expression | None = None
    count: Expression | None = None
    value: Expression | None = None
    seed: Annotated[int, msgspec.Meta(ge=0)] | None = None


class _Kernel(SpaceKeys, kw_only=True, omit_defaults=True):
    source: str
    global_size: Axes = msgspec.field(name="global")
    args: list[_Argument]
    shapes: Annotated[list[Names], msgspec.Meta(min_length=1)] = msgspec.field(default_factory=lambda: [{}])
    cpu_shapes: list[Names] = msgspec.field(default_factory=list)
    options: str | list[str] = ""
    defines: Names = msgspec.field(default_factory=dict)
    config_id: str | None = None
    hint: Axes | None = None
    slices: Expression = 1


class _Suite(msgspec.Struct, forbid_unknown_fields=True):
    kernel: Annotated[list[_Kernel], msgspec.Meta(min_length=1)]


@dataclass(frozen=True)
class Array:
    """Made only when its launch is run."""

    dtype: str
    count: int
    seed: int | None = None
    """None for zeros."""
    file: Path | None = None
    held: NDArray[Any] | None = None

    @property
    def nbytes(self) -> int:
        return self.count * np.dtype(self.dtype).itemsize

    def make(self) -> NDArray[Any]:
        if self.held is not None:
            return self.held
        if self.file:
            return np.array(_open_npy(self.file), dtype=self.dtype, order="C")
        if self.seed is None:
            return np.zeros(self.count, self.dtype)
        generator = np.random.default_rng(self.seed)
        if np.dtype(self.dtype).kind == "f":
            return generator.random(self.count, np.float32).astype(self.dtype, copy=False)
        return generator.integers(0, 100, self.count).astype(self.dtype)


@dataclass(frozen=True)
class Scalar:
    dtype: str
    expression: Expression
    names: Mapping[str, int]

    def make(self, slice_number: int) -> np.generic:
        names, dtype = {**self.names, "slice": slice_number}, np.dtype(self.dtype)
        number = (
            evaluate(self.expression, names) if dtype.kind == "f" else whole_number(self.expression, names, -(2**63))
        )
        try:
            return dtype.type(number)  # type: ignore[no-any-return]
        except OverflowError as error:
            raise InputError(f"{number} does not fit {self.dtype}") from error


@dataclass(frozen=True)
class LocalBytes:
    size: int


@dataclass(frozen=True)
class Case:
    """One kernel at one shape."""

    kernel: str
    origin: str
    source: Source
    names: Mapping[str, int]
    global_size: Size
    hint: Size | None
    slices: int
    config_id: str | None
    arguments: tuple[Array | Scalar | LocalBytes, ...]
    space: Space | None = None

    @property
    def pattern(self) -> str:
        words = {Array: "m", Scalar: VALUE, LocalBytes: LOCAL}
        return ",".join(words[type(each)] for each in self.arguments)

    @property
    def values(self) -> Values:
        """Those of its first slice."""
        return self._values_of_slice(0)

    @property
    def constants(self) -> Values:
        slices = 0, min(1, self.slices - 1), self.slices - 1
        return common_values(*map(self._values_of_slice, slices)) or {}

    def _values_of_slice(self, number: int) -> Values:
        scalars = {
            at: each.make(number).tobytes() for at, each in enumerate(self.arguments) if isinstance(each, Scalar)
        }
        sizes = {at: size_value(each.size) for at, each in enumerate(self.arguments) if isinstance(each, LocalBytes)}
        return scalars | sizes

    def self_contained(self) -> "Case":
        """For a machine that lacks the suite's files."""
        held = [replace(arg, held=arg.make()) if isinstance(arg, Array) and arg.file else arg for arg in self.arguments]
        return replace(self, arguments=tuple(held))


class _Files:
    """Reads each file that a suite names once, however many launches use it."""

    def __init__(self, folder: Path, driver_flags: bytes) -> None:
        self._folder, self._driver_flags = folder, driver_flags
        self._bytes = 0
        self.array = cache(self._array)
        self.source = cache(self._source)
        self.defined_numbers = cache(defined_numbers)
        self.with_macros = cache(self._with_macros)

    def _array(self, name: str) -> Array:
        array = _open_npy(self._folder / name)
        return Array(array.dtype.name, array.size, file=self._folder / name)

    def _source(self, path: Path, options: str) -> Source:
        all_options = os.fsencode(options) + self._driver_flags
        if b"\0" in all_options:
            raise InputError("its options, or the name of its source, hold a NUL")
        text = read_text(path, MAX_SOURCE_BYTES).encode()
        return self._counted(gather_source(text, all_options, reader_within(self._folder)))

    def _with_macros(self, source: Source, values: tuple[tuple[str, int], ...]) -> Source:
        return self._counted(with_macros(source, dict(values)))

    def _counted(self, source: Source) -> Source:
        self._bytes += sum(map(len, source.texts))
        if self._bytes > MAX_PROGRAM_BYTES:
            raise InputError(
                f"the suite's programs come to more than the limit of {MAX_PROGRAM_BYTES // MIB} MiB, "
                "with a source counted once for each set of options; use several suites"
            )
        return source


class Suite:
    def __init__(self, path: Path, driver_flags: bytes = b"") -> None:
        """`driver_flags` are the build options that the driver would take from the environment."""
        self.path, self._kernels = path, read_toml(path, _Suite).kernel
        self._files = _Files(path.absolute().parent, driver_flags)
        try:
            for is_cpu in (False, True):
                self._require_bounded(Counter(position for position, _ in self.shapes(is_cpu)))
        except ValueError as error:  # Python raises this too, for a number that is far too large.
            raise InputError(f"{path}: {error}") from error

    def _require_bounded(self, launches: Counter[int]) -> None:
        """Takes the number of launches at each position."""
        with_params = sum(count for position, count in launches.items() if self._kernels[position].params)
        written_out = sum(count * _entry_bytes(self._kernels[position]) for position, count in launches.items())
        for amount, limit, what in (
            (launches.total(), MAX_LAUNCHES, "launches"),
            (with_params, MAX_SPACES, "launches with params"),
            (written_out, MAX_WRITTEN_OUT_BYTES, "bytes, with each kernel's entry counted once for each shape"),
        ):
            if amount > limit:
                raise InputError(f"has more than the limit of {limit:,} {what}; use several suites")

    def shapes(self, is_cpu: bool) -> list[tuple[int, Names]]:
        """Each shape, with the position of its kernel."""
        return [
            (position, shape)
            for position, kernel in enumerate(self._kernels)
            for shape in (is_cpu and kernel.cpu_shapes) or kernel.shapes
        ]

    def cases(self, is_cpu: bool) -> list[Case]:
        return [self.case(position, shape) for position, shape in self.shapes(is_cpu)]

    def case(self, position: int, shape: Names, defines: Names | None = None) -> Case:
        kernel = self._kernels[position]
        try:
            return _case(kernel, self.path, shape, kernel.defines | (defines or {}), self._files)
        except (ValueError, OverflowError) as error:  # Python raises these too, for a number that is far too large.
            raise InputError(f"{self.path}: kernel {kernel.name!r}: {error}") from error


def _entry_bytes(kernel: _Kernel) -> int:
    """Gives about the length of its entry, less its shapes."""
    return len(msgspec.json.encode(msgspec.structs.replace(kernel, shapes=[], cpu_shapes=[])))


def _case(kernel: _Kernel, suite: Path, shape: Names, defines: Names, files: _Files) -> Case:
    names = defines | shape
    path = suite.absolute().parent / kernel.source
    options = [kernel.options] if isinstance(kernel.options, str) else list(kernel.options)
    options += [f"-D{name}={names[name]}" for name in defines]
    source = files.source(path, " ".join([f'-I "{path.parent}"', *options]))
    space = None
    if kernel.params or kernel.local or kernel.restrictions or kernel.local_bytes or any(astuple(kernel.tolerance)):
        space = kernel.space(suite, names, {at: each.local for at, each in enumerate(kernel.args) if each.local})
        defined = files.defined_numbers(source)
        own = _own_point(space, ChainMap(names, defined))
        source = files.with_macros(source, tuple((name, own[name]) for name in own if name not in defined))
        names = names | own
    global_size = tuple(whole_number(axis, names) for axis in kernel.global_size)
    hint = tuple(whole_number(axis, names) for axis in kernel.hint or kernel.local or ()) or None
    slices = whole_number(kernel.slices, names)
    if hint and len(hint) != len(global_size):
        raise InputError(f"the hint has {len(hint)} value(s) and the global size has {len(global_size)}")
    if slices > MAX_SLICES or math.prod(global_size) > MAX_ITEMS:
        raise InputError(f"a case has at most {MAX_SLICES:,} slices, each of at most 2^40 work-items")
    if slices > 1:  # slices are a window's fourth dimension
        global_size, hint = three_axes(global_size), hint and three_axes(hint)
    config_id = f"{kernel.config_id}_{size_text(global_size)}" if kernel.config_id else None
    check_id(config_id or kernel.name)
    arguments = tuple(_argument(number, spec, files, names, slices) for number, spec in enumerate(kernel.args))
    return Case(kernel.name, str(path), source, names, global_size, hint, slices, config_id, arguments, space)


def _own_point(space: Space, known: Mapping[str, int]) -> Names:
    """The launch to beat has the values that the suite or its source defines, and the first legal ones for the rest."""
    if all(name in known for name in space.numbers):
        return {name: known[name] for name in space.numbers}
    params = tuple((name, (known[name],) if name in known else values) for name, values in space.params)
    used = names_in(*space.expressions)
    names = tuple(pair for pair in space.names if pair[0] in used)
    point = _first_legal_point(replace(space, kernel="", params=params, names=names))
    return {name: value for name, value in point if isinstance(value, int)}


@lru_cache(maxsize=MAX_SPACES)
def _first_legal_point(space: Space) -> Params:
    """Lists the space, which is slow for a large one. So kernels and shapes with the same space share the answer."""
    grid = Grid(space)
    if not len(grid.points):
        raise InputError("no legal point has the values that are already defined; give each parameter one in `defines`")
    return grid.params(tuple(grid.points[0]))


def _argument(number: int, spec: _Argument, files: _Files, names: Names, slices: int) -> Array | Scalar | LocalBytes:
    given = {field for field in spec.__struct_fields__ if getattr(spec, field) is not None}
    if given == {"npy"} and spec.npy:
        return files.array(spec.npy)
    if given == {"local"} and spec.local is not None:
        return LocalBytes(whole_number(spec.local, names))
    if given == {"scalar", "value"} and spec.scalar and spec.value is not None:
        scalar = Scalar(spec.scalar, spec.value, names)
        for slice_number in (0, slices - 1):
            scalar.make(slice_number)
        return scalar
    if given == {"zeros", "count"} and spec.zeros and spec.count is not None:
        return Array(spec.zeros, whole_number(spec.count, names))
    if given - {"seed"} == {"random", "count"} and spec.random and spec.count is not None:
        return Array(spec.random, whole_number(spec.count, names), number if spec.seed is None else spec.seed)
    raise InputError(
        f"argument {number} must be {{random, count}}, {{zeros, count}}, {{scalar, value}}, {{npy}} or {{local}}"
    )


def _open_npy(path: Path) -> NDArray[Any]:
    try:
        array = np.lib.format.open_memmap(path, mode="r")
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"{path}: cannot read it as a .npy array of numbers: {error}") from error
    if array.dtype.kind not in "biufc" or not array.size:
        raise InputError(f"{path}: holds {array.size} values of {array.dtype}, where some numbers are needed")
    return array
