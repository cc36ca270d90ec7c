"""Spells a piece of a kernel for each of the work-items that one real work-item stands for. Those are its copies.

Each copy has variables of its own. Where a value is known to be the same along an axis, all copies along that axis read
the first one's. So the compiler sees that their addresses are equal, and drops the variables that nothing reads.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import product

from cltune.analysis.builtins import ATOMIC
from cltune.analysis.flat import JUMPS, Edit, name_called
from cltune.analysis.libclang import Kind, api, name_offset, whole_value
from cltune.analysis.program import Node
from cltune.analysis.uses import Uses
from cltune.wrappers.ids import ID_FUNCTIONS, Copy, Layout

Axes = frozenset[int]
Varying = dict[int, Axes]
"""For each variable, the axes along which its value may differ between copies."""

NO_AXES: Axes = frozenset()
_PLACES = re.compile(r"get_(global|local|group)_(linear_)?id")


class Copies:
    def __init__(self, uses: Uses, layout: Layout, carriers: Collection[str]) -> None:
        """`carriers` are the helpers that take a work-item's ids."""
        self._uses, self._kernel, self._layout, self._carriers = uses, uses.kernel, layout, carriers
        self.all: list[Copy] = list(product(*map(range, layout.factors)))
        self.axes = frozenset(axis for axis, factor in enumerate(layout.factors) if factor > 1)
        self.varying: Varying = {}
        """It holds at the place that is being written."""
        self.held: dict[Node, str] = {}
        """The accesses to memory that a variable stands for there, with the start of its name."""
        declarations = (node for node in uses.variables if node.kind != Kind.REFERENCE)
        self._names = {
            uses.variables[node]: f"cltune_{api().getCursorSpelling(node.cursor)}_{number}"
            for number, node in enumerate(declarations)
        }

    def distinct(self, axes: Axes) -> list[Copy]:
        """One copy for each value of something that varies along these axes."""
        return [copy for copy in self.all if copy == first_like(copy, axes)]

    def suffix(self, copy: Copy) -> str:
        return f"_{self.all.index(copy)}"

    def name(self, variable: int, copy: Copy) -> str:
        return self._names[variable] + self.suffix(copy)

    def axes_of(self, *pieces: Node) -> Axes:
        """Those along which what they compute may differ."""
        return NO_AXES.union(*(self._axes_of_node(node) for node in self._uses.reached_from(pieces)))

    def axes_of_variable(self, variable: int) -> Axes:
        return self.axes if variable in self._uses.exposed else self.varying.get(variable, NO_AXES)

    def _axes_of_node(self, node: Node) -> Axes:
        if node.kind == Kind.REFERENCE and node in self._uses.variables:
            return self.axes_of_variable(self._uses.variables[node])
        name = name_called(node)
        # Such a literal is a variable with no name, which can change through a pointer.
        if ATOMIC.fullmatch(name) or (node.kind == Kind.COMPOUND_LITERAL and node.type.width == 1):
            return self.axes
        if not _PLACES.fullmatch(name) or (name == "get_group_id" and self._layout.keeps_groups):
            return NO_AXES
        axis = _axis_asked(node)
        return self.axes if axis is None else self.axes & {axis}

    def spread(self, variables: Iterable[int], axes: Axes) -> None:
        """Notes that these may now differ along these axes too."""
        for variable in variables:
            self.varying[variable] = self.varying.get(variable, NO_AXES) | axes

    def join(self, *others: Varying) -> None:
        """Notes that control may also have come from places where these held."""
        for other in others:
            for variable, axes in other.items():
                self.spread([variable], axes)

    def spelt(
        self, piece: Node, copy: Copy, own: Collection[int] = (), replaced: Mapping[Node, Sequence[Edit]] | None = None
    ) -> str:
        """`own` are the variables that change meanwhile. `replaced` has the edits for some calls and jumps."""
        edits, waiting = set[Edit](), [piece]
        while waiting:
            node = waiting.pop()
            given = (replaced or {}).get(node)
            if node in self.held:
                given = [Edit(*self._kernel.span_of(node), self.held[node] + self.suffix(copy))]
            edits.update(given or self._edits(node, copy, own))
            if not given or node.kind in JUMPS:
                waiting += node.children
        return self._kernel.edited(sorted(edits), self._kernel.span_of(piece)).decode(errors="replace")

    def _edits(self, node: Node, copy: Copy, own: Collection[int]) -> Iterator[Edit]:
        if (variable := self._uses.variables.get(node)) is not None:
            is_name = node.kind == Kind.REFERENCE
            holder = copy if variable in own or not is_name else first_like(copy, self.axes_of_variable(variable))
            start = name_offset(node.cursor)
            yield Edit(start, start + len(api().getCursorSpelling(node.cursor).encode()), self.name(variable, holder))
        elif (name := name_called(node)) in ID_FUNCTIONS or name in self._carriers:
            start, end = self._kernel.span_of(node)
            if real := self._layout.real_id(name, _axis_asked(node) if name in ID_FUNCTIONS else None, copy):
                yield Edit(start, end, real)
                return
            callee = f"cltune_{name}" if name in ID_FUNCTIONS else name
            context = ", ".join(self._layout.context_of(copy)) + (", " if node.children[1:] else "")
            yield Edit(start, self._kernel.text.index(b"(", start) + 1, f"{callee}({context}")


def first_like(copy: Copy, axes: Axes) -> Copy:
    """The first copy that has the same place on these axes."""
    return tuple(place if axis in axes else 0 for axis, place in enumerate(copy))


def _axis_asked(call: Node) -> int | None:
    """None unless it is a constant. clang also gives a value for an expression that has effects."""
    if len(call.children) != 2 or any(node.kind in (Kind.REFERENCE, Kind.CALL) for node in call.children[1].within()):
        return None
    return whole_value(call.children[1].cursor)
