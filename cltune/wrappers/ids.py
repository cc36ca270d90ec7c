"""The OpenCL C that a wrapper adds: stand-ins for the id functions, and the kernel that works out their values.

The values travel as scalar parameters, which every compiler keeps in registers and drops where they are not read.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from cltune.model.configuration import Size
from cltune.model.specialisation import GENERAL, Specialisation
from cltune.model.wrapper import KERNEL

GROUP_FUNCTIONS = frozenset(
    (
        "get_local_id",
        "get_local_size",
        "get_enqueued_local_size",
        "get_local_linear_id",
        "get_group_id",
        "get_num_groups",
    )
)
_WITHOUT_AXIS = frozenset(("get_work_dim", "get_global_linear_id", "get_local_linear_id"))
ID_FUNCTIONS = GROUP_FUNCTIONS | _WITHOUT_AXIS | {"get_global_id", "get_global_size", "get_global_offset"}
_REAL = ("group_id", "local_size", "local_id")
INLINE = "__attribute__((__always_inline__))"
_MAX_NARROW_NODES = 2_000
"""A kernel up to this size gets a second copy, for launches whose ids fit an `int`."""
AGAIN = "cltune_again"
"""Copies that cannot go on in step set this before they have written anything, and then run one after another."""

Copy = tuple[int, ...]
"""The place, on each axis, of one of the work-items that a real one stands for."""


class InStep(NamedTuple):
    """An interleaved kernel."""

    definitions: str
    parameters: list[tuple[int, str]]
    """The place of each among the kernel's own, and its declaration."""
    body: str
    may_overlap: bool
    """It has a loop, and a work-item that runs twice does no harm."""


@dataclass(frozen=True)
class Layout:
    dimensions: int
    own_local: Size
    """All ones for a kernel that cannot tell."""
    factors: Size
    global_size: Size | None = None
    """Set when it is compiled in."""
    specialisation: Specialisation = GENERAL
    is_cpu: bool = False
    keeps_groups: bool = False
    """Each real group stands for one of the program's, whose local memory and barriers it has."""

    @property
    def context(self) -> list[str]:
        """The values that stand for one of the program's work-items. An index is a global id less the offset."""
        return [f"cltune_{name}{axis}" for name in ("index", "size", "offset") for axis in range(self.dimensions)]

    def context_of(self, copy: Copy) -> list[str]:
        indexes = [f"cltune_index{axis}_{copy[axis]}" for axis in range(self.dimensions)]
        return indexes + self.context[self.dimensions :]

    @property
    def all_contexts(self) -> list[str]:
        """The values that stand for all the copies."""
        axes = range(self.dimensions)
        indexes = [f"cltune_index{axis}_{place}" for axis in axes for place in range(self.factors[axis])]
        return indexes + self.context[self.dimensions :]

    def real_id(self, function: str, axis: int | None, copy: Copy) -> str | None:
        """Where the groups are kept, these two need no division."""
        if not self.keeps_groups or axis is None or not 0 <= axis < self.dimensions:
            return None
        if function == "get_group_id":
            return f"((size_t)cltune_real_group_id{axis}())"
        return f"((size_t)({self.local_id(axis, copy[axis])}))" if function == "get_local_id" else None

    def local_id(self, axis: int, place: int) -> str:
        """Neighbours along x must stay on neighbouring addresses, so there a real work-item's copies lie apart."""
        real, factor = f"(int)cltune_real_local_id{axis}()", self.factors[axis]
        return f"{real} * {factor} + {place}" if axis else f"{real} + {place * self.own_local[0] // factor}"


def stand_in(name: str) -> str:
    """The definition of a macro that takes an id function's place. `cltune_context` names the values."""
    if name in _WITHOUT_AXIS:
        return f"{name}() cltune_{name}(cltune_context)"
    return f"{name}(cltune_0) cltune_{name}(cltune_context, cltune_0)"


def prologue(layout: Layout, storage: str) -> str:
    """Comes before the program, while the id functions are still the driver's."""
    start = f"{storage} {INLINE}"
    lines = [
        "typedef unsigned long cltune_long;",
        "typedef struct { cltune_long cltune_size[3], cltune_offset[3]; } cltune_shape;",
        "#define cltune_parameters " + ", ".join(f"cltune_long {name}" for name in layout.context),
    ]
    for name in _REAL:
        for axis in range(layout.dimensions):
            lines.append(f"{start} cltune_long cltune_real_{name}{axis}(void) {{ return get_{name}({axis}); }}")
    for name, (used, unused) in _values_by_axis(layout).items():
        choices = "".join(
            f"cltune_axis == {axis} ? {value} : " for axis, value in enumerate([*used, unused, unused][:3])
        )
        # Drivers do not all follow the standard past the third axis, so there the driver answers.
        beyond = f"{name.replace('enqueued_', '')}(cltune_axis)"
        lines.append(
            f"{start} size_t cltune_{name}(cltune_parameters, unsigned cltune_axis) {{ return {choices}{beyond}; }}"
        )
    values, context = _values_by_axis(layout), layout.context
    for name, ids, sizes in (
        ("global", context[: layout.dimensions], values["get_global_size"][0]),
        ("local", values["get_local_id"][0], values["get_local_size"][0]),
    ):
        linear = "0"
        for one, size in zip(ids[::-1], sizes[::-1], strict=True):
            linear = f"({linear}) * {size} + {one}"
        lines.append(f"{start} size_t cltune_get_{name}_linear_id(cltune_parameters) {{ return {linear}; }}")
    lines.append(f"{start} unsigned cltune_get_work_dim(cltune_parameters) {{ return {layout.dimensions}; }}")
    return "\n".join(lines)


def _values_by_axis(layout: Layout) -> dict[str, tuple[list[str], str]]:
    """For each function, its value on each used axis, and on an unused one."""
    axes = range(layout.dimensions)

    def divided(name: str, operator: str) -> list[str]:
        return [_divided(f"cltune_{name}{axis}", operator, layout.own_local[axis], axis) for axis in axes]

    own = [f"{layout.own_local[axis]}u" for axis in axes]
    return {
        "get_global_id": ([f"cltune_index{axis} + cltune_offset{axis}" for axis in axes], "0"),
        "get_global_size": ([f"cltune_size{axis}" for axis in axes], "1"),
        "get_global_offset": ([f"cltune_offset{axis}" for axis in axes], "0"),
        "get_local_id": (divided("index", "%"), "0"),
        "get_local_size": (own, "1"),
        "get_enqueued_local_size": (own, "1"),
        "get_group_id": (divided("index", "/"), "0"),
        "get_num_groups": (divided("size", "/"), "1"),
    }


def _divided(value: str, operator: str, divisor: int, axis: int) -> str:
    """A GPU divides 64 bits slowly. The test is the same for every work-item, so it stays a cheap branch."""
    wide = f"({value} {operator} {divisor}u)"
    if divisor & (divisor - 1) == 0:
        return wide
    return f"(cltune_size{axis} >> 32 ? {wide} : (unsigned){value} {operator} {divisor}u)"


def wrapper_kernel(
    layout: Layout, kernel: str, parameters: Sequence[str], nodes: int, in_step: InStep | None, storage: str
) -> str:
    """Takes the declarations of `cltune_argument0` and so on, and how much syntax the kernel reaches."""
    arguments, settings = [f"cltune_argument{place}" for place in range(len(parameters))], []
    for each in layout.specialisation.constants:
        literal = f"{each.value}{'l' if each.value < 0 else 'ul'}"
        if path := re.search(r"[.\[].*", each.name):
            settings.append(f"cltune_argument{each.index}{path[0]} = {literal};")
        else:
            arguments[each.index] = literal
    settings += [f"cltune_launch.cltune_size[{axis}] = {size}ul;" for axis, size in enumerate(layout.global_size or ())]
    head = f"__kernel void {KERNEL}({', '.join([*parameters, 'cltune_shape cltune_launch'])}) {{"
    if in_step and layout.keeps_groups:
        local = ", ".join(str(size // factor) for size, factor in zip(layout.own_local, layout.factors, strict=True))
        required = f"#undef reqd_work_group_size\n__attribute__((reqd_work_group_size({local})))"
        return "\n".join([in_step.definitions, required, head, *settings, *_group(layout, in_step, arguments), "}", ""])
    call = f"{kernel}({', '.join([*layout.context, *arguments])});"
    before, body = [], _one_after_another(layout, call)
    if in_step:
        declared = [f"int *{AGAIN}", *(f"cltune_long {name}" for name in layout.all_contexts)]
        declared += [text for _, text in in_step.parameters]
        before = [in_step.definitions, f"{storage} {INLINE} void cltune_in_step({', '.join(declared)})", in_step.body]
        passed = [f"&{AGAIN}", *layout.all_contexts, *(arguments[place] for place, _ in in_step.parameters)]
        together = f"int {AGAIN} = 0; cltune_in_step({', '.join(passed)}); if (!{AGAIN}) return;"
        body = [*_if_narrow(layout, together, in_step.may_overlap and not layout.is_cpu), *body]
    elif nodes <= _MAX_NARROW_NODES and math.prod(layout.factors) == 1:
        indexes = "".join(f"int cltune_index{axis} = cltune_index{axis}_0; " for axis in range(layout.dimensions))
        body = [*_if_narrow(layout, f"{indexes}{call} return;"), *body]
    return "\n".join([*before, head, *settings, *body, "}", ""])


def _shape(layout: Layout, number: str) -> list[str]:
    return [
        f"{number} cltune_{name}{axis} = ({number})cltune_launch.cltune_{name}[{axis}];"
        for name in ("size", "offset")
        for axis in range(layout.dimensions)
    ]


def _index(layout: Layout, axis: int, place: int | str, number: str) -> str:
    """Neighbours along x must stay on neighbouring addresses, so there a real work-item's copies lie a group apart."""
    group, size, local = (f"({number})cltune_real_{name}{axis}()" for name in _REAL)
    factor = layout.factors[axis]
    if axis:
        return f"({group} * {size} + {local}) * {factor} + {place}"
    return f"{group} * {size} * {factor} + {local} + {place} * {size}"


def _if_narrow(layout: Layout, work: str, may_overlap: bool = False) -> list[str]:
    """Does the work if all copies exist and their ids fit an `int`.

    Intel's CPU compiler loads a vector at once only where it knows that an `int` id cannot overflow. On a GPU the whole
    launch would wait for the copies at its edge to run one after another, so those move back over their neighbours.
    """
    axes, lines, tests = range(layout.dimensions), _shape(layout, "int"), []
    for axis in axes:
        size, indexes = f"cltune_size{axis}", [f"cltune_index{axis}_{place}" for place in range(layout.factors[axis])]
        lines += [f"int {index} = {_index(layout, axis, place, 'int')};" for place, index in enumerate(indexes)]
        lines.append(f"if ({indexes[0]} >= {size}) return;")
        if may_overlap and indexes[1:]:
            outside = " + ".join(f"({index} >= {size})" for index in indexes[1:])
            lines.append(f"int cltune_step{axis} = {indexes[1]} - {indexes[0]};")
            lines.append(f"{indexes[0]} -= cltune_step{axis} * ({outside});")
            lines += [f"{index} = {before} + cltune_step{axis};" for before, index in pairwise(indexes)]
            tests.append(f"{indexes[0]} >= 0")
        elif indexes[1:]:
            tests.append(f"{indexes[-1]} < {size}")
    fields = " | ".join(f"cltune_launch.cltune_{name}[{axis}]" for name in ("size", "offset") for axis in axes)
    return [f"if (({fields}) >> 30 == 0) {{", *lines, f"if ({' && '.join(tests)}) {{ {work} }}" if tests else work, "}"]


def _one_after_another(layout: Layout, call: str) -> list[str]:
    """Runs those of a real work-item's copies that exist, at any size."""
    axes, indexes = range(layout.dimensions), []
    for axis in axes:
        place = f"cltune_turn / {math.prod(layout.factors[:axis])} % {layout.factors[axis]}"
        indexes.append(f"cltune_long cltune_index{axis} = {_index(layout, axis, place, 'cltune_long')};")
    exists = " && ".join(f"cltune_index{axis} < cltune_size{axis}" for axis in axes)
    # No size has its top bit set, but a compiler cannot tell, so it keeps the loop and does not merge the two calls.
    turns = f"{math.prod(layout.factors)} + (int)(cltune_size0 >> 63)"
    loop = f"for (int cltune_turn = 0; cltune_turn < {turns}; cltune_turn++) {{"
    return [*_shape(layout, "cltune_long"), "#pragma unroll 1", loop, *indexes, f"if ({exists}) {call}", "}"]


def _group(layout: Layout, in_step: InStep, arguments: Sequence[str]) -> list[str]:
    """Only a kernel can declare local memory, so here the copies are in the wrapper's own body."""
    lines = _shape(layout, "cltune_long")
    for axis in range(layout.dimensions):
        first = f"(int)cltune_real_group_id{axis}() * {layout.own_local[axis]}"
        places = range(layout.factors[axis])
        lines += [f"int cltune_index{axis}_{place} = {first} + {layout.local_id(axis, place)};" for place in places]
    for place, text in in_step.parameters:
        # An image or a sampler cannot be a variable, and a parameter that is written as an array is a pointer.
        name = re.findall(r"cltune_\w+", text)[0]
        is_alias = re.search(r"\b(image\w+|sampler)_t\b|\[", text)
        lines.append(f"#define {name} {arguments[place]}" if is_alias else f"{text} = {arguments[place]};")
    # The kernel's outermost block is the only place for local memory.
    return [*lines, in_step.body.removeprefix("{").removesuffix("}")]
