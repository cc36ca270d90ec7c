"""One kernel's own code as a flat source, which can be read and edited by the offsets of its syntax."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from cltune.analysis.compiler import Compiler, NotUnderstoodError
from cltune.analysis.flattening import flattened
from cltune.analysis.libclang import DESCEND, Cursor, Kind, api, extent, offsets, visit, whole_value
from cltune.analysis.prelude import FOLDER
from cltune.analysis.program import Body, Node, ParsedProgram
from cltune.model.source import Source, file_name

LOOPS = (Kind.FOR, Kind.WHILE, Kind.DO)
JUMPS = (Kind.RETURN, Kind.BREAK, Kind.CONTINUE, Kind.GOTO)
_WORD = re.compile(rb"[\w$]+")
_LASTING_DIRECTIVE = re.compile(rb"^#(?:undef|pragma (?:OPENCL|STDC|clang fp)).*\n", re.MULTILINE)
_NAMED_INSIDE = (Kind.STRUCT, Kind.UNION, Kind.ENUM, Kind.ENUMERATOR)


class Edit(NamedTuple):
    """Replaces the text between two offsets."""

    start: int
    end: int
    text: str


class LoopParts(NamedTuple):
    start: Node | None
    test: Node | None
    step: Node | None
    body: Node


class FlatKernel:
    """It has no comment, macro or dead branch, and no declaration that the kernel does not need."""

    def __init__(self, source: Source, program: ParsedProgram, kernel: str, compiler: Compiler) -> None:
        """`program` is that source, parsed. Raises NotUnderstoodError."""
        self.name = kernel
        self.source = _needed_by(kernel, flattened(source, program.parsed, compiler), compiler)
        self.text = self.source.texts[0]
        self.program = ParsedProgram(self.source, compiler)
        self.bodies = _reached(self.program, kernel)
        """By function, the kernel first."""
        if _outline(self.bodies.values()) != _outline(_reached(program, kernel).values()):
            raise NotUnderstoodError("its code is not the same once its macros are expanded")
        self.parameters = self.program.parameters(kernel)

    @cached_property
    def nodes(self) -> list[Node]:
        """Parents come before their children."""
        return [node for body in self.bodies.values() for node in body.nodes]

    def span_of(self, node: Node) -> tuple[int, int]:
        """Its offsets. clang leaves the closing bracket out of a vector that is made of one number."""
        start, end = node.span
        for _ in range(self.text.count(b"(", start, end) - self.text.count(b")", start, end)):
            end = self.text.find(b")", end) + 1 or end
        return start, end

    def text_of(self, node: Node) -> str:
        start, end = self.span_of(node)
        return self.text[start:end].decode(errors="replace")

    def edited(self, edits: Iterable[Edit], span: tuple[int, int] | None = None) -> bytes:
        """Gives the whole text, or a span of it. Edits at one offset keep their order."""
        pieces = []
        done, end = span or (0, len(self.text))
        for edit in sorted(edits, key=lambda edit: edit.start):
            pieces += [self.text[done : edit.start], edit.text.encode()]
            done = max(done, edit.end)
        return b"".join([*pieces, self.text[done:end]])

    def arms_of(self, node: Node) -> tuple[Sequence[Node], Sequence[Node]]:
        """The parts of a node that decide, and those that may not run."""
        if node.kind in LOOPS:
            _, test, step, body = self.loop_parts(node)
            return [test] if test else [], [*filter(None, [step]), body]
        if node.kind == Kind.SWITCH:  # Each of its statements may be reached without the others.
            return node.children[:1], [node.children[-1], *node.children[-1].children]
        is_short_circuit = node.kind == Kind.BINARY and node.operator in ("&&", "||")
        lacks_middle = node.kind == Kind.IMPLICIT and len(node.children) == 4  # It is `a ?: b`.
        if node.kind in (Kind.IF, Kind.CONDITIONAL) or is_short_circuit or lacks_middle:
            return node.children[:1], node.children[1:]
        return (), ()

    def loop_parts(self, loop: Node) -> LoopParts:
        if loop.kind == Kind.DO:
            return LoopParts(None, loop.children[1], None, loop.children[0])
        *head, body = loop.children
        if loop.kind == Kind.WHILE:
            return LoopParts(None, head[-1], None, body)
        # libclang leaves out the parts that are empty, so the semicolons between the others tell which they are.
        parts: list[Node | None] = [None, None, None]
        place, done = 0, loop.span[0]
        for part in head:
            place += self.text.count(b";", done, part.span[0])
            parts[place] = part
            place += part.kind == Kind.DECLARATIONS
            done = part.span[1]
        return LoopParts(parts[0], parts[1], parts[2], body)

    def parameter_list(self, function: Cursor) -> tuple[int, int]:
        """The offsets of what is between the brackets of a function's declaration."""
        name = re.escape(api().getCursorSpelling(function).encode())
        opening = re.compile(rb"(?<![\w$])%s[\s)]*\(" % name).search(self.text, *offsets(function))
        if not opening:
            raise NotUnderstoodError("a function is declared with no list of parameters")
        depth = 1
        for bracket in re.compile(rb"[()]").finditer(self.text, opening.end()):
            depth += 1 if bracket[0] == b"(" else -1
            if not depth:
                break
        return opening.end(), bracket.start()


def is_conversion(node: Node) -> bool:
    """Tells an implicit conversion from `as_type` and from a vector's component, which libclang gives the same kind."""
    return node.kind == Kind.IMPLICIT and len(node.children) == 1 and node.span == node.children[0].span


def is_assignment(node: Node) -> bool:
    if node.kind in (Kind.BINARY, Kind.UNARY):
        return node.operator in ("=", "++", "--")
    return node.kind == Kind.COMPOUND_ASSIGNMENT


def callee_of(call: Node) -> Cursor | None:
    return call.children[0].bare.referenced if call.children else None


def name_called(node: Node) -> str:
    """Empty unless it is a call."""
    callee = callee_of(node) if node.kind == Kind.CALL else None
    return "" if callee is None else str(api().getCursorSpelling(callee))


def _reached(program: ParsedProgram, kernel: str) -> dict[str, Body]:
    if kernel not in program.functions:
        raise NotUnderstoodError(f"its source shows no single kernel named {kernel}")
    bodies, waiting = dict[str, Body](), [kernel]
    while waiting:
        name = waiting.pop()
        if name not in bodies:
            bodies[name] = program.body(name)
            waiting += bodies[name].helpers
    return bodies


def _outline(bodies: Iterable[Body]) -> list[object]:
    def detail(node: Node) -> object:
        if node.kind in (Kind.UNARY, Kind.BINARY, Kind.COMPOUND_ASSIGNMENT):
            return node.operator
        return whole_value(node.cursor) if node.kind == Kind.INTEGER else None

    return [(node.kind, detail(node)) for body in bodies for node in body.nodes]


class _Piece(NamedTuple):
    """A declaration at program scope, with the directives before it."""

    names: set[bytes]
    text: bytes


def _needed_by(kernel: str, flat: Source, compiler: Compiler) -> Source:
    """A declaration stays if one that stays has its name as a word."""
    pieces = list(_pieces(flat.texts[0], ParsedProgram(flat, compiler)))
    by_name: dict[bytes, list[int]] = {}
    for place, piece in enumerate(pieces):
        for name in piece.names:
            by_name.setdefault(name, []).append(place)
    needed, waiting = set[int](), [kernel.encode()]
    while waiting:
        for place in by_name.pop(waiting.pop(), ()):
            needed.add(place)
            waiting += _WORD.findall(pieces[place].text)
    kept = (
        piece.text if place in needed else b"\n" + b"".join(_LASTING_DIRECTIVE.findall(piece.text))
        for place, piece in enumerate(pieces)
    )
    return Source((re.sub(rb"\n\s*\n", b"\n", b"".join(kept)).strip() + b"\n",), ((),), flat.options)


def _pieces(text: bytes, program: ParsedProgram) -> Iterator[_Piece]:
    names, done = set[bytes](), 0
    own = [cursor for cursor in program.unit.declarations() if extent(cursor)[0].file == FOLDER + file_name(0)]
    for cursor, following in zip(own, [*own[1:], None], strict=False):
        names |= _names_declared(cursor)
        end = offsets(cursor)[1]
        if not (cursor.kind == Kind.FUNCTION and api().isCursorDefinition(cursor)):
            end = text.find(b";", end) + 1 or len(text)
        if following is None or offsets(following)[0] >= end:
            yield _Piece(names, text[done:end])
            names, done = set(), end


def _names_declared(declaration: Cursor) -> set[bytes]:
    names = {api().getCursorSpelling(declaration).encode()}

    def note(cursor: Cursor, *_: object) -> int:
        if cursor.kind in _NAMED_INSIDE:
            names.add(api().getCursorSpelling(cursor).encode())
        return DESCEND

    if declaration.kind != Kind.FUNCTION:
        visit(declaration, note)
    return names
