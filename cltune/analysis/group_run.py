"""Runs one group of a kernel on paper, to find which work-item may touch which bytes between two barriers.

Data is never known, so a test of it goes both ways. The accesses that are found include all that can happen.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import reduce

import numpy as np

from cltune.analysis.builtins import ATOMIC, BARRIERS
from cltune.analysis.compiler import NotUnderstoodError
from cltune.analysis.flat import LOOPS, is_assignment, is_conversion, name_called
from cltune.analysis.group_state import (
    Access,
    Mode,
    Numbers,
    Pointer,
    State,
    Value,
    computed,
    converted,
    is_whole,
    joined,
)
from cltune.analysis.libclang import EXPRESSIONS, Kind, api, whole_value
from cltune.analysis.program import Node
from cltune.analysis.uses import Uses

# By choice: this many steps take about a second.
_MOST_STEPS = 100_000
_VECTOR_ACCESS = re.compile(r"v(load|store)([0-9]+)")
_RESULT = "result"

Ids = Mapping[tuple[str, int], Numbers]
"""What the id functions give on each axis, where that is known."""


class GroupRun:
    """Raises NotUnderstoodError."""

    def __init__(self, uses: Uses, ids: Ids, arguments: Mapping[int, int], most_turns: int) -> None:
        """`arguments` has the known ones, by place. After `most_turns`, a loop's variables are taken to be unknown."""
        self._uses, self._ids, self._most_turns, self._steps = uses, ids, most_turns, 0
        self._zeros = np.zeros_like(ids["get_local_id", 0])
        self._state = State(self._zeros == 0, {})
        self._jumped: dict[int, list[State]] = defaultdict(list)
        self.phases: list[frozenset[Access]] = []
        """No barrier lies between the accesses of each."""
        given: list[Value] = []
        for place, cursor in enumerate(uses.kernel.parameters):
            own = uses.kernel.program.type_of(cursor)
            number = converted(self._zeros + arguments[place], own, self._state.mask) if place in arguments else None
            given.append(Pointer((own.pointee or own).space, place, self._zeros) if own.is_address else number)
        self._enter(uses.kernel.name, given)
        self.phases.append(self._state.accesses)

    def _enter(self, function: str, arguments: list[Value]) -> Value:
        root, *nodes = self._uses.kernel.bodies[function].nodes
        if any(not node.parent or node.kind == Kind.GOTO for node in nodes):
            raise NotUnderstoodError(f"{function} is overloaded, or uses goto")
        parameters = (self._uses.variables[each] for each in root.children if each.kind == Kind.PARAMETER)
        self._state.values.update(zip(parameters, arguments, strict=False))
        self._catching(Kind.RETURN, lambda: self._run(root.children[-1]))
        return self._state.values.pop(_RESULT, None)

    def _catching(self, kind: Kind, run: Callable[[], None]) -> None:
        """Jumps of this kind lead to the end of `run`."""
        outer, self._jumped[kind] = self._jumped[kind], []
        run()
        self._state = reduce(joined, self._jumped[kind], self._state)
        self._jumped[kind] = outer

    def _run(self, node: Node) -> None:
        if not self._state.mask.any():
            return
        if node.kind in EXPRESSIONS:
            self._value(node)
        elif node.kind == Kind.VARIABLE:
            values = [self._value(child) for child in node.children if child.kind in EXPRESSIONS]
            self._state.values[self._uses.variables[node]] = values[-1] if values else self._zeros
        elif node.kind == Kind.IF:
            test, then, *otherwise = node.children
            self._either_way(test, lambda: self._run(then), lambda: self._run_all(otherwise))
        elif node.kind in LOOPS:
            self._catching(Kind.BREAK, lambda: self._loop(node))
        elif node.kind == Kind.SWITCH:
            self._catching(Kind.BREAK, lambda: self._switch(node))
        elif node.kind in (Kind.RETURN, Kind.BREAK, Kind.CONTINUE):
            for value in node.children:
                self._keep_result(value)
            self._jumped[node.kind].append(self._state)
            self._state = self._state.only(False)
        else:
            self._run_all(node.children)

    def _run_all(self, nodes: Iterable[Node | None]) -> None:
        for node in filter(None, nodes):
            self._run(node)

    def _keep_result(self, node: Node) -> None:
        value = self._value(node)
        self._state.values[_RESULT] = value

    def _either_way(self, test: Node, then: Callable[[], None], otherwise: Callable[[], None]) -> None:
        failing = self._narrow(test)
        then()
        after, self._state = self._state, failing
        otherwise()
        self._state = joined(after, self._state)

    def _narrow(self, test: Node) -> State:
        """Goes on with the work-items that may pass the test, and gives the state of those that may fail it."""
        while test.kind == Kind.PARENTHESES:
            test = test.children[0]
        if test.kind == Kind.BINARY and test.operator == "&&":
            failing = self._narrow(test.children[0])
            return joined(failing, self._narrow(test.children[1]))
        value, state = self._value(test), self._state
        is_known = isinstance(value, np.ndarray)
        self._state = state.only(value != 0 if is_known else True)
        return state.only(value == 0 if is_known else True)

    def _loop(self, loop: Node) -> None:
        start, test, step, body = self._uses.kernel.loop_parts(loop)
        self._run_all([start])
        # Two turns with unknown variables stand for any number, and show what meets across the end of the body.
        for turn in range(self._most_turns + 2):
            if turn >= self._most_turns:
                self._forget(filter(None, (test, step, body)))
            if test and (turn or loop.kind != Kind.DO):
                self._jumped[Kind.BREAK].append(self._narrow(test))
            if not self._state.mask.any():
                return
            self._catching(Kind.CONTINUE, lambda: self._run(body))
            self._run_all([step])
        self._forget(filter(None, (test, step, body)))
        self._run_all([test])

    def _switch(self, node: Node) -> None:
        """Any of its statements may run or not."""
        self._run(node.children[0])
        body = node.children[-1]
        for statement in body.children if body.kind == Kind.COMPOUND else [body]:
            self._forget([body])
            before = self._state.only(True)
            self._run(statement)
            self._state = joined(before, self._state)

    def _forget(self, pieces: Iterable[Node]) -> None:
        self._state.values.update(dict.fromkeys(self._uses.changed_in(pieces)))

    def _value(self, node: Node) -> Value:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise NotUnderstoodError("it is too long to follow")
        value = self._unconverted(node)
        return converted(value, node.type, self._state.mask)

    def _unconverted(self, node: Node) -> Value:
        operands = [child for child in node.children if child.kind in EXPRESSIONS]
        operator = node.operator if node.kind in (Kind.UNARY, Kind.BINARY, Kind.COMPOUND_ASSIGNMENT) else ""
        variable = self._uses.variables.get(node)
        if node.kind in (Kind.PARENTHESES, Kind.CAST) or is_conversion(node):
            return self._value(operands[-1])
        if variable is not None and self._is_followed(node):
            return self._state.values.get(variable)
        if is_assignment(node):
            return self._assign(node, operator.removesuffix("="), operands)
        if node.kind == Kind.CALL:
            return self._call(node)
        if node.kind == Kind.SIZE_OF or (variable is None and not node.children):
            constant = whole_value(node.cursor) if is_whole(node.type) else None
            return None if constant is None else self._zeros + constant
        if node.kind == Kind.UNARY and operator == "&":
            return self._address(operands[0])
        if node.type.space and node.kind != Kind.BINARY:
            return self._address(node) if node.type.is_array else self._touch(node, Mode.READ)
        if node.kind == Kind.CONDITIONAL or operator in ("&&", "||"):
            return self._chosen(operator, operands)
        if operator and node.kind == Kind.UNARY:
            value = self._value(operands[0])
            first, operator = {"~": (-1, "^"), "!": (0, "==")}.get(operator, (0, operator))
            return self._operated(node, operator, self._zeros + first, value)
        if operator:
            return self._operated(node, operator, self._value(operands[0]), self._value(operands[1]))
        self._run_all(node.children)
        if len(operands) == 4:  # It may be `a ?: b`, whose last part need not run.
            self._forget([node])
        return None

    def _is_followed(self, name: Node) -> bool:
        declaration = name.referenced
        is_parameter = declaration is not None and declaration.kind == Kind.PARAMETER
        is_scalar = name.type.space == "private" and not name.type.is_array
        return (is_parameter or is_scalar) and self._uses.variables[name] not in self._uses.exposed

    def _chosen(self, operator: str, operands: list[Node]) -> Value:
        def keep(arm: Node | int) -> None:
            value = self._zeros + arm if isinstance(arm, int) else self._value(arm)
            self._state.values[_RESULT] = computed("!=", [value, self._zeros], self._state.mask) if operator else value

        test, *arms = operands
        then, otherwise = (arms[0], 0) if operator == "&&" else (1, arms[0]) if operator else arms
        self._either_way(test, lambda: keep(then), lambda: keep(otherwise))
        return self._state.values.pop(_RESULT, None)

    def _operated(self, node: Node, operator: str, first: Value, second: Value) -> Value:
        if operator == ",":
            return second
        pointer, count = (second, first) if isinstance(second, Pointer) else (first, second)
        if isinstance(pointer, Pointer) and node.type.is_address:
            return pointer.moved(count, _size_of(node, is_pointee=True) * (-1 if operator == "-" else 1))
        return computed(operator, [first, second], self._state.mask)

    def _assign(self, node: Node, operator: str, operands: list[Node]) -> Value:
        target, *source = operands
        while target.kind == Kind.PARENTHESES:
            target = target.children[0]
        value = self._value(source[0]) if source else self._zeros + 1
        if target not in self._uses.variables or not self._is_followed(target):
            self._touch(target, Mode.WRITE)
            return None
        variable = self._uses.variables[target]
        old = self._state.values.get(variable)
        if operator:
            # The operands of a compound assignment have a common type, which the syntax does not give.
            is_signless = operator[0] not in "/%" or not source or source[0].type.element == target.type.element
            value = self._operated(target, operator if source else operator[0], old, value) if is_signless else None
        self._state.values[variable] = value = converted(value, target.type, self._state.mask)
        is_postfix = not source and node.span[0] == operands[0].span[0]
        return old if is_postfix else value

    def _address(self, node: Node) -> Value:
        if node.kind == Kind.PARENTHESES:
            return self._address(node.children[0])
        if node.kind == Kind.UNARY:
            return self._value(node.children[0])
        if node.kind == Kind.REFERENCE:
            return Pointer(node.type.space, self._uses.variables.get(node, -1), self._zeros)
        if node.kind not in (Kind.MEMBER, Kind.SUBSCRIPT):
            self._run_all(node.children)
            return None
        base, *index = sorted(node.children, key=lambda each: not each.type.is_address)
        pointer = self._value(base) if base.type.is_address else self._address(base) if base.type.space else None
        if not (base.type.is_address or base.type.space):
            self._run(base)
        if index:
            count, size = self._value(index[0]), _size_of(node)
        else:
            count, size = self._zeros + 1, api().Cursor_getOffsetOfField(api().getCursorReferenced(node.cursor)) // 8
        return pointer.moved(count, size) if isinstance(pointer, Pointer) else None

    def _touch(self, node: Node, mode: Mode) -> Value:
        """A vector's component stands for the whole vector."""
        while node.kind in (Kind.PARENTHESES, Kind.IMPLICIT) or (
            node.kind == Kind.SUBSCRIPT and node.children[0].type.width > 1
        ):
            self._run_all(node.children[1:])
            node = node.children[0]
        self._note(mode, self._address(node), _size_of(node), node.type.space)
        return None

    def _note(self, mode: Mode, pointer: Value, size: int, space: str) -> None:
        if isinstance(pointer, Pointer):
            access = Access(mode, pointer, size, self._state.mask)
            accesses = self._state.accesses | {access} if pointer.space in ("local", "global") else None
            self._state = self._state._replace(accesses=accesses or self._state.accesses)
        elif space in ("local", "generic") and self._state.mask.any():
            raise NotUnderstoodError("a pointer to local memory could not be followed")

    def _call(self, call: Node) -> Value:
        name, nodes = name_called(call), call.children[1:]
        arguments = list(map(self._value, nodes))
        if name in self._uses.kernel.bodies:
            return self._enter(name, arguments)
        if name in BARRIERS and self._state.mask.any():
            if not self._state.mask.all():
                raise NotUnderstoodError("only some work-items reach a barrier")
            self.phases.append(self._state.accesses)
            self._state = self._state._replace(accesses=frozenset())
        if name.startswith("get_") and arguments and isinstance(axis := arguments[0], np.ndarray):
            return self._ids.get((name, int(axis[0]))) if (axis == axis[0]).all() else None
        for node, pointer in zip(nodes, arguments, strict=True):
            if node.type.is_address:
                self._pass_to_built_in(name, node, pointer, arguments)
        return computed(name, arguments, self._state.mask)

    def _pass_to_built_in(self, name: str, node: Node, pointer: Value, arguments: list[Value]) -> None:
        size = _size_of(node, is_pointee=True)
        if isinstance(pointer, Pointer) and name.startswith(("vload", "vstore")):
            vector = _VECTOR_ACCESS.fullmatch(name)
            size *= int(vector[2]) if vector else 1
            pointer = pointer.moved(arguments[-2] if vector or name.endswith("_half") else None, size)
        is_read = name.startswith(("vload", "prefetch"))
        mode = Mode.READ if is_read else Mode.ATOMIC if ATOMIC.fullmatch(name) else Mode.WRITE
        self._note(mode, pointer, size, (node.type.pointee or node.type).space)


def _size_of(node: Node, is_pointee: bool = False) -> int:
    own = api().getCanonicalType(api().getCursorType(node.cursor))
    if is_pointee:
        own = api().getArrayElementType(own) if node.type.is_array else api().getPointeeType(own)
    return max(1, int(api().Type_getSizeOf(own)))
