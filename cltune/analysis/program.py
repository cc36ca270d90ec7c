"""The front end: a program's function definitions, where they are in its text, their syntax and what they call."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from cltune.analysis.compiler import Compiler, NotUnderstoodError
from cltune.analysis.datatypes import DataType, DataTypes
from cltune.analysis.libclang import (
    DESCEND,
    EXPRESSIONS,
    NEXT_SIBLING,
    Cursor,
    Diagnostic,
    Kind,
    Position,
    api,
    extent,
    offsets,
    visit,
)
from cltune.analysis.parsing import parse
from cltune.analysis.prelude import BASE, FOLDER
from cltune.model.source import Source, file_name, include_names

_NO_TYPE = DataType()
_VARIABLES = frozenset((Kind.VARIABLE, Kind.PARAMETER))
_ATTRIBUTE = re.compile(r"(?:__attribute__\(\(|\[\[(?:\w+::)?)_*(\w+?)_*\b|\b(asm) ?\(")
_CALL = re.compile(rb"\(*(\w+)[\s)]*\(")
# Values of CXPrintingPolicyProperty.
_WITHOUT_INITIALISERS, _WITHOUT_BODIES = 6, 17


@dataclass(slots=True, eq=False)
class Node:
    kind: int
    cursor: Cursor
    type: DataType
    parent: "Node | None"
    children: list["Node"] = field(default_factory=list)

    @property
    def operator(self) -> str:
        if self.kind == Kind.UNARY:
            return str(api().getUnaryOperatorKindSpelling(api().getCursorUnaryOperatorKind(self.cursor)))
        return str(api().getBinaryOperatorKindSpelling(api().getCursorBinaryOperatorKind(self.cursor)))

    @property
    def referenced(self) -> Cursor | None:
        """The declaration that a name stands for."""
        return api().getCursorReferenced(self.cursor) if self.kind == Kind.REFERENCE else None

    @property
    def span(self) -> tuple[int, int]:
        """Its offsets in the text. They are exact only in a flat source."""
        return offsets(self.cursor)

    @property
    def bare(self) -> "Node":
        """Without brackets and implicit conversions."""
        node = self
        while node.kind in (Kind.IMPLICIT, Kind.PARENTHESES) and len(node.children) == 1:
            node = node.children[0]
        return node

    def ancestors(self) -> Iterator["Node"]:
        """All above it, the nearest first."""
        node = self.parent
        while node:
            yield node
            node = node.parent

    def within(self) -> Iterator["Node"]:
        """Itself, and all below it."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children


@dataclass(frozen=True)
class Definition:
    start: Position
    end: Position
    """Offsets are into `Source.files`, under the name that follows `FOLDER`."""
    cursor: Cursor


@dataclass
class Function:
    """Overloads count as one function, since a device with other type sizes may choose another of them."""

    definitions: list[Definition] = field(default_factory=list)
    declarations: list[Cursor] = field(default_factory=list)
    errors: list[Diagnostic] = field(default_factory=list)


@dataclass(frozen=True)
class Body:
    nodes: list[Node]
    """Parents come before their children."""
    helpers: list[str]
    """The functions with a definition that it refers to."""
    external: list[tuple[str, Node]]
    """Its references to built-ins, and to functions that are only declared."""


class ParsedProgram:
    """For one thread at a time. Raises `NotUnderstoodError`."""

    def __init__(self, source: Source, compiler: Compiler) -> None:
        self.parsed = parsed = parse(source, compiler)
        self.unit, self._types = parsed.unit, DataTypes()
        self._files = source.files
        functions: dict[str, Function] = defaultdict(Function)
        for cursor in self.unit.declarations(Kind.FUNCTION):
            start, end = extent(cursor)
            if start.file != BASE:
                function = functions[api().getCursorSpelling(cursor)]
                function.declarations.append(cursor)
                if api().isCursorDefinition(cursor):
                    function.definitions.append(Definition(start, end, cursor))
        self.functions = dict(functions)
        self._assign(parsed.errors, source)

    def _assign(self, errors: list[Diagnostic], source: Source) -> None:
        """An error of meaning inside a function spoils only that function. Any other spoils the program."""
        places = [(one, function) for function in self.functions.values() for one in function.definitions]
        places.sort(key=lambda place: place[0].start)
        starts = [definition.start for definition, _ in places]
        for error in errors:
            index = bisect_right(starts, error.position) - 1
            if file_name(-1) in error.message:
                raise NotUnderstoodError(f"an include is not found, or is found twice: {_lost_includes(source)}")
            # Older compilers take `(printf)("x")`, which clang's parser refuses without losing its place.
            is_contained = error.is_semantic or error.message.startswith("taking address of function")
            if not is_contained or index < 0 or not _lies_only_in(error.position, places, index):
                raise NotUnderstoodError(describe_error(error))
            places[index][1].errors.append(error)

    def body(self, name: str) -> Body:
        nodes = [node for one in self.functions[name].definitions for node in self._read(one.cursor)]
        helpers, external = [], []
        for node in nodes:
            if node.kind == Kind.REFERENCE and (target := api().getCursorReferenced(node.cursor)).kind == Kind.FUNCTION:
                callee = api().getCursorSpelling(target)
                if callee in self.functions and self.functions[callee].definitions:
                    helpers.append(callee)
                if api().getCursorDefinition(target).kind != Kind.FUNCTION:
                    external.append((callee, node))
        return Body(nodes, list(dict.fromkeys(helpers)), external)

    def name_called_at(self, position: Position) -> str | None:
        """For a call that has an error, and that clang so left out of the syntax."""
        call = _CALL.match(self._files.get(position.file.removeprefix(FOLDER), b""), position.offset)
        return call[1].decode() if call else None

    def text_of(self, name: str) -> bytes:
        """A function's definitions, as they are written."""
        spans = [(each.start, each.end) for each in self.functions[name].definitions]
        return b"\n".join(
            self._files[start.file.removeprefix(FOLDER)][start.offset : end.offset] for start, end in spans
        )

    def parameters(self, name: str) -> list[Cursor]:
        cursors = [definition.cursor for definition in self.functions[name].definitions]
        count, argument = api().Cursor_getNumArguments, api().Cursor_getArgument
        return [argument(cursor, index) for cursor in cursors for index in range(count(cursor))]

    def type_of(self, cursor: Cursor) -> DataType:
        return self._types.of(cursor)

    def _read(self, root: Cursor) -> list[Node]:
        nodes = [Node(root.kind, root, _NO_TYPE, None)]
        path = [(root.declaration, nodes[0])]
        type_of = self._types.of
        seen: set[tuple[int, int]] = set()

        def add(cursor: Cursor, parent: Cursor, _: object) -> int:
            identity = parent.statement if parent.kind >= EXPRESSIONS.start else parent.declaration
            while path[-1][0] != identity and len(path) > 1:
                path.pop()
            kind, above = cursor.kind, path[-1][1]
            is_typed = kind in EXPRESSIONS or kind in _VARIABLES
            node = Node(kind, cursor, type_of(cursor) if is_typed else _NO_TYPE, above)
            above.children.append(node)
            nodes.append(node)
            if kind < EXPRESSIONS.start:
                path.append((cursor.declaration, node))
            elif (kind, cursor.statement) in seen:  # `a ?: b` lists `a` three times, at each level of nesting.
                return NEXT_SIBLING
            else:
                seen.add((kind, cursor.statement))
                path.append((cursor.statement, node))
            return DESCEND

        visit(root, add)
        return nodes


def attributes(declaration: Cursor) -> list[str]:
    """Their names. libclang names few attributes, but prints them all in one form."""
    policy = api().getCursorPrintingPolicy(declaration)
    for setting in (_WITHOUT_INITIALISERS, _WITHOUT_BODIES):
        api().PrintingPolicy_setProperty(policy, setting, 1)
    printed = api().getCursorPrettyPrinted(declaration, policy)
    api().PrintingPolicy_dispose(policy)
    return [name or label for name, label in _ATTRIBUTE.findall(printed)]


def describe_error(error: Diagnostic) -> str:
    where = "" if error.position.file == FOLDER + file_name(0) else " of a header"
    return f"its source does not parse (line {error.position.line}{where}: {error.message})"


def _lies_only_in(position: Position, places: list[tuple[Definition, Function]], index: int) -> bool:
    """Functions that one macro made share one place, and a header that is included twice can hold two at one place."""
    definition = places[index][0]
    is_inside = definition.start.file == definition.end.file and definition.start < position < definition.end
    return is_inside and (index == 0 or places[index - 1][0].end <= definition.start)


def _lost_includes(source: Source) -> str:
    lost = {
        name.decode(errors="replace")
        for text, targets in zip(source.texts, source.includes, strict=True)
        for name, target in zip(include_names(text), targets, strict=True)
        if target < 0
    }
    return ", ".join(sorted(lost))
