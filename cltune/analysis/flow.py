"""Follows a kernel's arguments, ids and memory through its code, to find what each value can come from.

It ignores the order of statements, and joins all calls of a helper. So it may name too many origins, and never too few.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from cltune.analysis.builtins import STORING, is_inexact_call
from cltune.analysis.datatypes import layout_of
from cltune.analysis.flat import JUMPS, FlatKernel, callee_of, is_assignment, is_conversion
from cltune.analysis.libclang import EXPRESSIONS, Cursor, Kind, api, whole_value
from cltune.analysis.origins import (
    ADDRESSES,
    ANY_AXIS,
    NONE,
    From,
    Origin,
    Origins,
    as_indirect,
    direct,
    product_of,
    without_sizes,
)
from cltune.analysis.program import Node
from cltune.model.arguments import Lane

_FAST_MATH = re.compile(rb"fast-(relaxed-)?math|unsafe-math")
_ID_CALL = re.compile(r"get_(global|local|group)_(linear_)?id")
_RANGE_CALL = re.compile(r"get_(global_(size|offset)|(enqueued_)?local_size|num_groups)")
_ARITHMETIC_CALL = re.compile(r"min|max|clamp|abs|mul24|mad24|convert_u?(short|int|long)\w*")
_COMPONENTS = {"x": "s0", "y": "s1", "z": "s2", "w": "s3"}
_INEXACT = frozenset([Origin(From.INEXACT)])


class Flow:
    def __init__(self, kernel: FlatKernel) -> None:
        self.kernel = kernel
        self.values: dict[Node, Origins] = defaultdict(frozenset)
        self.addresses: dict[Node, Origins] = defaultdict(frozenset)
        """For each node that names memory or a variable, or that calls a built-in with a pointer: where that is."""
        self.control: dict[Node, Origins] = defaultdict(frozenset)
        """What decides whether a node runs."""
        self._held: dict[object, Origins] = defaultdict(frozenset)
        """By the address of a variable or a parameter, and by the name of a function for its result."""
        self._entries: dict[str, Origins] = defaultdict(frozenset)
        """What decides whether a function is called, or is left early."""
        self._places = {cursor.declaration: place for place, cursor in enumerate(kernel.parameters)}
        self._lanes = dict(self._uses_of_lanes())
        self._arms = {node: arms for node in kernel.nodes if (arms := kernel.arms_of(node))[1]}
        self._inexact_operators = "+-*/" if any(map(_FAST_MATH.search, kernel.source.options)) else "*/"
        self._has_news = True
        while self._has_news:
            self._has_news = False
            for name, body in kernel.bodies.items():
                for root in (node for node in body.nodes if node.parent is None):
                    self._walk(name, root)

    def _walk(self, function: str, root: Node) -> None:
        """Visits children in their order, and then their parent. A long sum is deeper than Python's stack."""
        waiting = [(root, False)]
        while waiting:
            node, is_leaving = waiting.pop()
            if is_leaving:
                self.values[node] = self._lanes.get(node, NONE) | self._value_of(function, node)
            else:
                self.control[node] = self._control_of(function, node)
                waiting += [(node, True), *((child, False) for child in reversed(node.children))]

    def _control_of(self, function: str, node: Node) -> Origins:
        if not node.parent:
            return self._entries[function]
        control = self.control[node.parent]
        tests, arms = self._arms.get(node.parent, ((), ()))
        return control | as_indirect(self._union(tests)) if node in arms else control

    def _union(self, nodes: Sequence[Node]) -> Origins:
        return NONE.union(*(self.values[node] for node in nodes))

    def _add(self, known: dict[object, Origins] | dict[str, Origins], key: object, origins: Origins) -> None:
        if not origins <= known[key]:  # type: ignore[index]
            known[key] |= origins  # type: ignore[index]
            self._has_news = True

    def _load(self, address: Origins) -> Origins:
        places = direct(address, *ADDRESSES)
        given = {Origin(From.MEMORY, each.of) for each in places if each.kind == From.PARAMETER_ADDRESS}
        return as_indirect(address).union(given, *(self._held[each] for each in places))

    def _store(self, address: Origins, origins: Origins) -> None:
        for place in direct(address, *ADDRESSES):
            # What lies in the program's memory is data, whatever it was made from.
            kept = origins if place.kind == From.VARIABLE_ADDRESS else direct(origins, From.INEXACT)
            self._add(self._held, place, kept)

    def _value_of(self, function: str, node: Node) -> Origins:
        operands = [child for child in node.children if child.kind in EXPRESSIONS]
        if node.kind in JUMPS:
            self._add(self._entries, function, self.control[node])
            self._add(self._held, function, self._union(operands) | self.control[node] if operands else NONE)
        elif node.kind == Kind.VARIABLE:
            self._store(_address_of(node.cursor), self._union(operands))
        elif node.kind == Kind.REFERENCE:
            return self._named_by(node)
        elif node.kind == Kind.CALL:
            return self._result_of(node)
        elif node.kind == Kind.STATEMENT_EXPRESSION:
            return self._union(list(node.within())[1:])
        elif node.kind in EXPRESSIONS and node.kind != Kind.SIZE_OF and operands:
            return self._computed_by(node, operands)
        return NONE

    def _named_by(self, reference: Node) -> Origins:
        variable = api().getCursorReferenced(reference.cursor)
        self.addresses[reference] = _address_of(variable)
        place = self._places.get(variable.declaration)
        is_memory = place is not None and (reference.type.is_address or "image" in reference.type.spelling)
        given = frozenset([Origin(From.PARAMETER_ADDRESS, place or 0)] if is_memory else [])
        return self._load(self.addresses[reference]) | given

    def _computed_by(self, node: Node, operands: list[Node]) -> Origins:
        first = operands[0]
        operator = node.operator if node.kind in (Kind.UNARY, Kind.BINARY, Kind.COMPOUND_ASSIGNMENT) else ""
        if (node.kind == Kind.UNARY and operator == "&") or (node.type.pointee and first.type.is_array):
            return self.addresses[first] | self.values[first] - direct(self.values[first], From.MEMORY)
        if (first.type.pointee and (node.kind == Kind.MEMBER or operator == "*")) or node.kind == Kind.SUBSCRIPT:
            is_pointer = any(each.type.pointee for each in operands)
            self.addresses[node] = self._union(operands) if is_pointer else self.addresses[first]
            return self._load(self.addresses[node]) | (NONE if is_pointer else self._union(operands))
        if node.kind in (Kind.MEMBER, Kind.PARENTHESES, Kind.IMPLICIT) and node.type.space:
            self.addresses[node] = self.addresses[first]
        if node.kind == Kind.CONDITIONAL:
            return as_indirect(self.values[first]) | self._union(operands[1:])
        value = self._operated(node, operator, operands)
        if is_assignment(node):
            self._store(self.addresses[first], value | self.control[node] | as_indirect(self.addresses[first]))
        return value

    def _operated(self, node: Node, operator: str, operands: list[Node]) -> Origins:
        value = self._union(operands[1:] if operator in ("=", ",") else operands)
        if len(operands) != 2 or not operator:
            return value
        if any(each.type.is_float for each in operands):
            return without_sizes(value) | (_INEXACT if operator[0] in self._inexact_operators else NONE)
        if operator[0] == "*":
            return product_of(self.values[operands[0]], self.values[operands[1]])
        return without_sizes(value) if operator in ("&", "|", "^", "&=", "|=", "^=") else value

    def _result_of(self, call: Node) -> Origins:
        callee, arguments = callee_of(call), call.children[1:]
        name = api().getCursorSpelling(callee) if callee is not None else ""
        if name not in self.kernel.bodies:
            return self._result_of_built_in(name, call, arguments)
        self._add(self._entries, name, self.control[call])
        for definition in self.kernel.program.functions[name].definitions:
            for place, argument in enumerate(arguments[: api().Cursor_getNumArguments(definition.cursor)]):
                self._store(_address_of(api().Cursor_getArgument(definition.cursor, place)), self.values[argument])
        return self._held[name]

    def _result_of_built_in(self, name: str, call: Node, arguments: Sequence[Node]) -> Origins:
        if _ID_CALL.fullmatch(name):
            axis = whole_value(arguments[0].cursor) if arguments else None
            return frozenset([Origin(From.ID, axis=ANY_AXIS if axis is None else axis)])
        if _RANGE_CALL.fullmatch(name):
            return frozenset([Origin(From.RANGE)])
        if name.startswith("get_image_"):
            return frozenset([Origin(From.EXTENT)])
        if name in ("mul24", "mad24"):
            return product_of(self.values[arguments[0]], self.values[arguments[1]]) | self._union(arguments)
        given = self._union(arguments)
        value = given if _ARITHMETIC_CALL.fullmatch(name) else without_sizes(given)
        if is_inexact_call(name) and any(each.type.is_float for each in arguments):
            value |= _INEXACT
        if not direct(given, *ADDRESSES):
            return value
        # What a `vstore` writes is its first argument, and only the rest says where.
        locating = arguments[1:] if name.startswith("vstore") else arguments[:1] if "image" in name else arguments
        self.addresses[call] = self._union(locating[:1] if name.startswith("atom") else locating)
        if STORING.fullmatch(name):
            self._store(given, value | self._load(given) | self.control[call])
        return self._load(given) | direct(value, From.INEXACT)

    def _uses_of_lanes(self) -> Iterator[tuple[Node, Origins]]:
        """Gives each expression that names a by-value argument or a part of one, with the lanes of that part."""
        layouts = [layout_of(cursor) for cursor in self.kernel.parameters]
        for node in self.kernel.bodies[self.kernel.name].nodes:
            variable = node.referenced
            place = None if variable is None or node.type.is_address else self._places.get(variable.declaration)
            if place is not None:
                part, path = self._part_named(node)
                origins = set()
                for field in layouts[place].fields:
                    if re.match(rf"{re.escape(path)}(?!\w)", field.path) or not path:
                        lane = Lane(place, field.offset, field.size)
                        origins |= {Origin(From.LANE, lane), Origin(From.SIZE, lane)}
                yield part, frozenset(origins)
                if part.type.is_array or (part.parent and part.parent.type.pointee):
                    self._store(_address_of(self.kernel.parameters[place]), frozenset(origins))

    def _part_named(self, node: Node) -> tuple[Node, str]:
        """Goes outwards from a name, for as long as the expression picks a fixed part of it."""
        path = ""
        while above := node.parent:
            if above.type.pointee and above.parent and above.parent.kind == Kind.SUBSCRIPT:
                index = whole_value(above.parent.children[1].cursor)
                if index is None:
                    break
                above, path = above.parent, f"{path}[{index}]"
            elif above.kind == Kind.MEMBER and api().getCursorSpelling(above.cursor):
                path += f".{api().getCursorSpelling(above.cursor)}"
            elif above.kind == Kind.IMPLICIT and above.type.space and not is_conversion(above):
                component = self.kernel.text_of(above).rpartition(".")[2].strip().lower()
                component = _COMPONENTS.get(component, component)
                if not re.fullmatch("s[0-9a-f]", component):
                    break
                path += f".{component}"
            elif above.kind != Kind.PARENTHESES:
                break
            node = above
        return node, path


def _address_of(variable: Cursor) -> Origins:
    return frozenset([Origin(From.VARIABLE_ADDRESS, variable.declaration)])
