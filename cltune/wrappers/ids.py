"""The OpenCL C that a wrapper adds: stand-ins for the id functions, and the kernel that works out their values.

The values travel as scalar parameters, which every compiler keeps in registers and drops where they are not read.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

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
_MAX_COPIED_NODES = 8_000
"""The most syntax that all copies of a kernel may hold, to keep the build short."""
_MAX_NARROW_NODES = 2_000
"""A kernel up to this size gets a second copy, for launches whose ids fit an `int`."""


@dataclass(frozen=True)
class Layout:
    dimensions: int
    own_local: Size
    """All ones for a kernel that cannot tell."""
    coarsening: int
    axis: int
    global_size: Size | None = None
    """Set when it is compiled in."""
    specialisation: Specialisation = GENERAL
    tests_groups: bool = False
    """A group that lies wholly inside the launch tests no bounds, which lets a CPU run it as plain vector code."""

    @property
    def context(self) -> list[str]:
        """The values that stand for one of the program's work-items. An index is a global id less the offset."""
        return [f"cltune_{name}{axis}" for name in ("index", "size", "offset") for axis in range(self.dimensions)]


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


def wrapper_kernel(layout: Layout, kernel: str, parameters: Sequence[str], nodes: int) -> str:
    """Takes the declarations of `cltune_argument0` and so on, and how much syntax the kernel reaches."""
    literals, settings = {}, []
    for each in layout.specialisation.constants:
        literal = f"{each.value}{'l' if each.value < 0 else 'ul'}"
        if path := re.search(r"[.\[].*", each.name):
            settings.append(f"cltune_argument{each.index}{path[0]} = {literal};")
        else:
            literals[each.index] = literal
    arguments = [*layout.context, *(literals.get(at, f"cltune_argument{at}") for at in range(len(parameters)))]
    call = f"{kernel}({', '.join(arguments)});"
    turns = str(layout.coarsening)
    loop = None if layout.coarsening == 1 or nodes * layout.coarsening <= _MAX_COPIED_NODES else turns
    if nodes > _MAX_NARROW_NODES:
        body = _work(layout, call, "cltune_long", loop)
    else:
        # Intel's CPU compiler loads a vector at once only where it knows that an `int` id cannot overflow.
        # No size has its top bit set, but a compiler cannot tell, so it keeps the loop and does not merge the copies.
        fields = [f"cltune_launch.cltune_{name}[{n}]" for name in ("size", "offset") for n in range(layout.dimensions)]
        conditions = [f"({' | '.join(fields)}) >> 30 == 0", *(_group_is_inside(layout) if layout.tests_groups else ())]
        narrow = _work(layout, call, "int", loop, is_inside=layout.tests_groups)
        wide = _work(layout, call, "cltune_long", f"{turns} + (int)(cltune_size0 >> 63)")
        body = [f"if ({' && '.join(conditions)}) {{", *narrow, "} else {", *wide, "}"]
    head = f"__kernel void {KERNEL}({', '.join([*parameters, 'cltune_shape cltune_launch'])}) {{"
    sizes = [f"cltune_launch.cltune_size[{axis}] = {size}ul;" for axis, size in enumerate(layout.global_size or ())]
    return "\n".join([head, *settings, *sizes, *body, "}", ""])


def _group_is_inside(layout: Layout) -> list[str]:
    return [
        f"(cltune_real_group_id{axis}() + 1) * cltune_real_local_size{axis}() * "
        f"{layout.coarsening if axis == layout.axis else 1} <= cltune_launch.cltune_size[{axis}]"
        for axis in range(layout.dimensions)
    ]


def _work(layout: Layout, call: str, number: str, turns: str | None, is_inside: bool = False) -> list[str]:
    """Runs one real work-item's share, counting in the type `number`, and in a loop if `turns` is given."""
    lines, step = [], "1"
    for axis in range(layout.dimensions):
        group, size, local = (f"({number})cltune_real_{name}{axis}()" for name in _REAL)
        factor = layout.coarsening if axis == layout.axis else 1
        first = f"({group} * {size} + {local}) * {factor}"
        if axis == layout.axis == 0:  # Neighbours along x must stay on neighbouring addresses.
            first, step = f"{group} * {size} * {factor} + {local}", size
        lines += [
            f"{number} cltune_size{axis} = ({number})cltune_launch.cltune_size[{axis}];",
            f"{number} cltune_offset{axis} = ({number})cltune_launch.cltune_offset[{axis}];",
            f"{number} cltune_index{axis} = {first};",
        ]
    tests = [
        "" if is_inside else f"if (cltune_index{at} >= cltune_size{at}) return;" for at in range(layout.dimensions)
    ]
    lines += filter(None, tests)
    advance = f"cltune_index{layout.axis} += {step}; {tests[layout.axis]}"
    if turns is None:
        return [*lines, call, *[advance, call] * (layout.coarsening - 1)]
    loop = f"for (int cltune_turn = 0; cltune_turn < {turns}; cltune_turn++) {{ {call} {advance} }}"
    return [*lines, "#pragma unroll 1", loop]
