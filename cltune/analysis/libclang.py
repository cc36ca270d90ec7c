"""The few calls of libclang's C interface that the analysis makes.

The wheel's own bindings lack operators and pretty-printing.
"""

import ctypes
import sys
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from ctypes import Structure, byref, c_char_p, c_int, c_uint, c_void_p
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from cltune.analysis.compiler import NotUnderstoodError
from cltune.analysis.limits import limited


class Kind(IntEnum):
    """Values of CXCursorKind."""

    STRUCT = 2
    UNION = 3
    ENUM = 5
    FIELD = 6
    ENUMERATOR = 7
    FUNCTION = 8
    VARIABLE = 9
    PARAMETER = 10
    TYPEDEF = 20
    IMPLICIT = 100
    """An implicit conversion, `as_type`, or another expression that libclang has no name for."""
    REFERENCE = 101
    MEMBER = 102
    CALL = 103
    INTEGER = 106
    PARENTHESES = 111
    UNARY = 112
    SUBSCRIPT = 113
    BINARY = 114
    COMPOUND_ASSIGNMENT = 115
    CONDITIONAL = 116
    CAST = 117
    COMPOUND_LITERAL = 118
    INITIALISER_LIST = 119
    STATEMENT_EXPRESSION = 121
    SIZE_OF = 136
    ATTRIBUTED = 200
    """A statement with a hint such as `#pragma unroll`, or another that libclang has no name for."""
    LABEL = 201
    COMPOUND = 202
    CASE = 203
    DEFAULT = 204
    IF = 205
    SWITCH = 206
    WHILE = 207
    DO = 208
    FOR = 209
    GOTO = 210
    CONTINUE = 212
    BREAK = 213
    RETURN = 214
    ASSEMBLY = 215
    MICROSOFT_ASSEMBLY = 229
    EMPTY = 230
    DECLARATIONS = 231
    MACRO_DEFINITION = 501


EXPRESSIONS, STATEMENTS, ATTRIBUTES = range(100, 200), range(200, 350), range(400, 500)
STOP, NEXT_SIBLING, DESCEND = 0, 1, 2
_ERROR = 3
_RECORD_MACROS = 1


class Cursor(Structure):
    _fields_ = (
        ("kind", c_int),
        ("extra", c_int),
        ("declaration", c_void_p),
        ("statement", c_void_p),
        ("unit", c_void_p),
    )


class Type(Structure):
    _fields_ = (("kind", c_int), ("identity", c_void_p), ("unit", c_void_p))


class _String(Structure):
    _fields_ = (("data", c_void_p), ("flags", c_uint))


class _UnsavedFile(Structure):
    _fields_ = (("name", c_char_p), ("text", c_char_p), ("length", ctypes.c_ulong))


class _Location(Structure):
    _fields_ = (("data", c_void_p * 2), ("offset", c_uint))


class _Range(Structure):
    _fields_ = (("data", c_void_p * 2), ("start", c_uint), ("end", c_uint))


CursorVisitor = ctypes.CFUNCTYPE(c_int, Cursor, Cursor, c_void_p)
FieldVisitor = ctypes.CFUNCTYPE(c_int, Cursor, c_void_p)
_InclusionVisitor = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_uint, c_void_p)

_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "createIndex": (c_void_p, c_int, c_int),
    "toggleCrashRecovery": (None, c_uint),
    "parseTranslationUnit": (c_void_p, c_void_p, c_char_p, c_void_p, c_int, c_void_p, c_uint, c_uint),
    "disposeTranslationUnit": (None, c_void_p),
    "getTranslationUnitCursor": (Cursor, c_void_p),
    "getInclusions": (None, c_void_p, _InclusionVisitor, c_void_p),
    "getCString": (c_char_p, _String),
    "disposeString": (None, _String),
    "getDiagnosticSetFromTU": (c_void_p, c_void_p),
    "getNumDiagnosticsInSet": (c_uint, c_void_p),
    "getDiagnosticInSet": (c_void_p, c_void_p, c_uint),
    "getDiagnosticSeverity": (c_int, c_void_p),
    "getDiagnosticSpelling": (_String, c_void_p),
    "getDiagnosticCategoryText": (_String, c_void_p),
    "getDiagnosticLocation": (_Location, c_void_p),
    "getExpansionLocation": (None, _Location, c_void_p, c_void_p, c_void_p, c_void_p),
    "getFileLocation": (None, _Location, c_void_p, c_void_p, c_void_p, c_void_p),
    "getPresumedLocation": (None, _Location, c_void_p, c_void_p, c_void_p),
    "getFileName": (_String, c_void_p),
    "getCursorLocation": (_Location, Cursor),
    "getCursorExtent": (_Range, Cursor),
    "getRangeStart": (_Location, _Range),
    "getRangeEnd": (_Location, _Range),
    "visitChildren": (c_uint, Cursor, CursorVisitor, c_void_p),
    "getCursorSpelling": (_String, Cursor),
    "getCursorReferenced": (Cursor, Cursor),
    "getCursorDefinition": (Cursor, Cursor),
    "isCursorDefinition": (c_uint, Cursor),
    "Cursor_getNumArguments": (c_int, Cursor),
    "Cursor_getArgument": (Cursor, Cursor, c_uint),
    "Cursor_hasVarDeclGlobalStorage": (c_int, Cursor),
    "getCursorBinaryOperatorKind": (c_int, Cursor),
    "getBinaryOperatorKindSpelling": (_String, c_int),
    "getCursorPrintingPolicy": (c_void_p, Cursor),
    "PrintingPolicy_setProperty": (None, c_void_p, c_int, c_uint),
    "PrintingPolicy_dispose": (None, c_void_p),
    "getCursorPrettyPrinted": (_String, Cursor, c_void_p),
    "Cursor_Evaluate": (c_void_p, Cursor),
    "EvalResult_getAsLongLong": (ctypes.c_longlong, c_void_p),
    "EvalResult_getAsStr": (c_char_p, c_void_p),
    "EvalResult_dispose": (None, c_void_p),
    "getCursorType": (Type, Cursor),
    "getCanonicalType": (Type, Type),
    "getUnqualifiedType": (Type, Type),
    "getPointeeType": (Type, Type),
    "getArrayElementType": (Type, Type),
    "getElementType": (Type, Type),
    "getNumElements": (ctypes.c_longlong, Type),
    "getEnumDeclIntegerType": (Type, Cursor),
    "Cursor_getOffsetOfField": (ctypes.c_longlong, Cursor),
    "Type_getSizeOf": (ctypes.c_longlong, Type),
    "getCursorUnaryOperatorKind": (c_int, Cursor),
    "getUnaryOperatorKindSpelling": (_String, c_int),
    "getTypeSpelling": (_String, Type),
    "getTypeDeclaration": (Cursor, Type),
    "Type_visitFields": (c_uint, Type, FieldVisitor, c_void_p),
}


@cache
def api() -> SimpleNamespace:
    """The functions, less their `clang_` prefix. One that returns a string returns a `str`."""
    package = find_spec("clang")
    folders = package and package.submodule_search_locations
    name = "libclang.dylib" if sys.platform == "darwin" else "libclang.so"
    try:
        path = str(Path(next(iter(folders or ["clang"])), "native", name))
        library = ctypes.PyDLL(path)
    except OSError as error:
        raise NotUnderstoodError(f"the package libclang does not load ({error})") from error
    calls = SimpleNamespace()

    def decoded(string: Any, *_: object) -> Any:
        text = calls.getCString(string) or b""
        calls.disposeString(string)
        return text.decode(errors="replace")

    for name, (result, *arguments) in _SIGNATURES.items():
        function = library[f"clang_{name}"]
        function.restype, function.argtypes = result, arguments
        if result is _String:
            function.errcheck = decoded
        setattr(calls, name, function)
    calls.index = calls.createIndex(0, 0)
    calls.toggleCrashRecovery(0)  # Creating an index takes over signal handlers, which a driver may need.
    return calls


@dataclass(frozen=True, order=True)
class Position:
    """A place in a file. For text that a macro made, it is where the macro was used."""

    file: str
    offset: int
    line: int


@dataclass(frozen=True)
class Diagnostic:
    message: str
    position: Position
    is_error: bool
    is_semantic: bool


class Unit:
    """A parsed translation unit. Its cursors are valid while it lives, in one thread at a time."""

    def __init__(self, main: str, files: Mapping[str, bytes], flags: Sequence[str], macros: bool = False) -> None:
        words = (c_char_p * len(flags))(*(flag.encode() for flag in flags))
        texts = (_UnsavedFile * len(files))(
            *(_UnsavedFile(name.encode(), text, len(text)) for name, text in files.items())
        )
        index, options = api().index, _RECORD_MACROS * macros
        with limited():
            self._handle = api().parseTranslationUnit(
                index, main.encode(), words, len(words), texts, len(texts), options
            )
        if not self._handle:
            raise NotUnderstoodError("clang could not read its source")
        weakref.finalize(self, api().disposeTranslationUnit, self._handle).atexit = False

    def declarations(self, kind: Kind | None = None) -> list[Cursor]:
        """Those at program scope, of one kind or of all."""
        found = []

        def keep(cursor: Cursor, *_: object) -> int:
            if kind is None or cursor.kind == kind:
                found.append(cursor)
            return NEXT_SIBLING

        visit(api().getTranslationUnitCursor(self._handle), keep)
        return found

    def diagnostics(self) -> Iterator[Diagnostic]:
        clang = api()
        found = clang.getDiagnosticSetFromTU(self._handle)
        for index in range(clang.getNumDiagnosticsInSet(found)):
            one = clang.getDiagnosticInSet(found, index)
            yield Diagnostic(
                clang.getDiagnosticSpelling(one),
                _position(clang.getDiagnosticLocation(one)),
                is_error=clang.getDiagnosticSeverity(one) >= _ERROR,
                is_semantic=clang.getDiagnosticCategoryText(one) == "Semantic Issue",
            )

    def files_read(self) -> list[str]:
        files: list[int] = []
        api().getInclusions(self._handle, _InclusionVisitor(lambda file, *_: files.append(file)), None)
        return [api().getFileName(file) for file in files]

    def inclusions(self) -> list[tuple[str, list[Position], int]]:
        """Each time that a header was entered: its name, the #includes that led there, and `__LINE__` at the last."""
        found = []

        def keep(file: int, stack: int, depth: int, _: object) -> None:
            if depth:
                places = (_Location * depth).from_address(stack)
                found.append((api().getFileName(file), list(map(_position, places))[::-1], _presumed_line(places[0])))

        api().getInclusions(self._handle, _InclusionVisitor(keep), None)
        return found


def visit(root: Cursor, visitor: Callable[[Cursor, Cursor, object], int]) -> None:
    """Calls the visitor with each cursor and its parent. A visit that an exception cut short is an error."""
    failures: list[BaseException] = []

    def guarded(cursor: Cursor, parent: Cursor, data: object) -> int:
        try:
            return visitor(cursor, parent, data)
        except BaseException as failure:  # noqa: BLE001  ctypes would print it and go on; it is raised below.
            failures.append(failure)
            return STOP

    api().visitChildren(root, CursorVisitor(guarded), None)
    if failures:
        raise failures[0]


def extent(cursor: Cursor) -> tuple[Position, Position]:
    whole = api().getCursorExtent(cursor)
    return _position(api().getRangeStart(whole)), _position(api().getRangeEnd(whole))


def offsets(cursor: Cursor) -> tuple[int, int]:
    """Where it starts and ends in its file. A macro's argument lies where it was written."""
    whole = api().getCursorExtent(cursor)
    start, end = c_uint(), c_uint()
    api().getFileLocation(api().getRangeStart(whole), None, None, None, byref(start))
    api().getFileLocation(api().getRangeEnd(whole), None, None, None, byref(end))
    return start.value, end.value


def name_offset(cursor: Cursor) -> int:
    """Where the name in a declaration or in a reference starts."""
    offset = c_uint()
    api().getFileLocation(api().getCursorLocation(cursor), None, None, None, byref(offset))
    return offset.value


def whole_value(cursor: Cursor) -> int | None:
    """The value of an expression of a whole type, if it is a constant."""
    result = api().Cursor_Evaluate(cursor)
    value = api().EvalResult_getAsLongLong(result) if result else None
    api().EvalResult_dispose(result)
    return value


def presumed_line(cursor: Cursor) -> int:
    """The value of `__LINE__` where it starts."""
    return _presumed_line(api().getRangeStart(api().getCursorExtent(cursor)))


def _presumed_line(location: _Location) -> int:
    line = c_uint()
    api().getPresumedLocation(location, None, byref(line), None)
    return line.value


def _position(location: _Location) -> Position:
    file, line, offset = c_void_p(), c_uint(), c_uint()
    api().getExpansionLocation(location, byref(file), byref(line), None, byref(offset))
    return Position(api().getFileName(file), offset.value, line.value)
