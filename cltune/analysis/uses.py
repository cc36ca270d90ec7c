"""What a piece of a kernel changes, where it can jump to, and what it calls."""

from collections.abc import Iterable, Iterator

from cltune.analysis.builtins import BARRIERS, STORING
from cltune.analysis.flat import JUMPS, LOOPS, FlatKernel, is_assignment, name_called
from cltune.analysis.libclang import EXPRESSIONS, Kind
from cltune.analysis.program import Node


class Uses:
    """A variable is known by the identity of its declaration."""

    def __init__(self, kernel: FlatKernel) -> None:
        self.kernel = kernel
        self.variables: dict[Node, int] = {}
        """What each declaration and each name of a function's own variable or parameter stands for."""
        self.assigned: dict[Node, int] = {}
        """The private variable that an assignment changes, wholly or in part."""
        self.exposed: set[int] = set()
        """The private variables that can change through a pointer."""
        declared = {node.cursor.declaration: node for node in kernel.nodes if node.kind in _DECLARED}
        for node in kernel.nodes:
            target = node.cursor if node.kind in _DECLARED else node.referenced
            if target is not None and target.declaration in declared:
                self.variables[node] = target.declaration
                if node.kind == Kind.REFERENCE:
                    self._note_use(node, declared[target.declaration])

    def _note_use(self, name: Node, declaration: Node) -> None:
        # libclang gives a parameter that is written as an array that type, though it is a pointer.
        is_pointer = declaration.kind == Kind.PARAMETER and declaration.type.is_array
        if not is_pointer and (name.type.space != "private" or name.type.is_read_only):
            return
        part = name
        while (user := part.parent) and (user.kind == Kind.PARENTHESES or (not is_pointer and _is_part(user))):
            part = user
        if user and is_assignment(user) and user.children[0] is part:
            self.assigned[user] = self.variables[name]
        elif not user or user.kind not in (Kind.IMPLICIT, Kind.SIZE_OF) or (_is_decay(user) and not is_pointer):
            self.exposed.add(self.variables[name])

    def reached_from(self, pieces: Iterable[Node]) -> Iterator[Node]:
        """All that is within them, and within the helpers that they call."""
        waiting, entered = list(pieces), set[str]()
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children
            if (name := name_called(node)) in self.kernel.bodies and name not in entered:
                entered.add(name)
                waiting += (each for each in self.kernel.bodies[name].nodes if not each.parent)

    def changed_in(self, pieces: Iterable[Node]) -> set[int]:
        """The variables that they declare or assign to by name."""
        nodes = [node for piece in pieces for node in piece.within()]
        declared = {self.variables[node] for node in nodes if node.kind == Kind.VARIABLE}
        return declared | {self.assigned[node] for node in nodes if node in self.assigned}

    def floats_carried_by(self, loop: Node) -> list[Node]:
        """Gives a use of each float that it assigns to, and that was declared with a value before it."""
        inside = set(loop.within())
        declarations = (node for node in self.variables if node.kind == Kind.VARIABLE and node not in inside)
        with_value = {
            self.variables[node] for node in declarations if node.children and node.children[-1].kind in EXPRESSIONS
        }
        targets = (node.children[0] for node in loop.within() if self.assigned.get(node) in with_value)
        floats = (each for each in targets if each.kind == Kind.REFERENCE and each.type.is_float)
        return list({self.variables[each]: each for each in floats}.values())

    def writes_memory(self, piece: Node) -> bool:
        """Whether it writes anything but a private variable that it names."""
        return any(
            (is_assignment(node) and node not in self.assigned) or STORING.fullmatch(name_called(node))
            for node in self.reached_from([piece])
        )

    def has_effects(self, piece: Node) -> bool:
        return bool(self.changed_in([piece])) or self.writes_memory(piece)

    def has_barrier(self, pieces: Iterable[Node]) -> bool:
        return any(name_called(node) in BARRIERS for node in self.reached_from(pieces))

    def has_loop(self, pieces: Iterable[Node]) -> bool:
        return any(node.kind in LOOPS for node in self.reached_from(pieces))


_DECLARED = (Kind.VARIABLE, Kind.PARAMETER)


def jumps_out_of(piece: Node) -> Iterator[Node]:
    """Those that lead to a place outside it."""
    waiting: list[tuple[Node, tuple[int, ...]]] = [(piece, JUMPS)]
    while waiting:
        node, kinds = waiting.pop()
        if node.kind in kinds:
            yield node
        caught = (Kind.BREAK, Kind.CONTINUE) if node.kind in LOOPS else (Kind.BREAK,) * (node.kind == Kind.SWITCH)
        kinds = tuple(kind for kind in kinds if kind not in caught)
        waiting += ((child, kinds) for child in node.children)


def _is_decay(node: Node) -> bool:
    """Whether it turns an array into a pointer."""
    return node.kind == Kind.IMPLICIT and bool(node.type.pointee) and node.children[0].type.is_array


def _is_part(node: Node) -> bool:
    """Whether it names a member, an element or a component of its operand. A value that was read has no space."""
    if _is_decay(node):
        return bool(node.parent and node.parent.kind == Kind.SUBSCRIPT)
    return node.kind in (Kind.MEMBER, Kind.SUBSCRIPT, Kind.IMPLICIT) and bool(node.type.space)
