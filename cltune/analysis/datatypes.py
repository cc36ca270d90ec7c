"""What the analysis needs to know of a type, whatever typedefs and attributes it was written with."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cltune.analysis.libclang import Cursor, FieldVisitor, Kind, Type, api
from cltune.model.arguments import Field, Layout

# Values of CXTypeKind.
_VOID, _BOOL, _POINTER, _BLOCK, _RECORD, _ENUM, _SAMPLER = 2, 3, 101, 102, 105, 106, 157
_FUNCTIONS, _ARRAYS = (110, 111), (112, 114, 115)
_VECTORS = (113, 176)
_NUMBERS = {
    4: "u1", 5: "u1", 8: "u2", 9: "u4", 10: "u8", 11: "u8", 13: "i1", 14: "i1", 16: "i2", 17: "i4", 18: "i8", 19: "i8",
    21: "f4", 22: "f8", 31: "f2", 32: "f2",
}  # fmt: skip
# By choice: the numbers in structs that nest more deeply are taken to be of no one type.
_DEEPEST = 4
# By choice: no kernel takes a larger value, and a larger record in memory is not described.
_LARGEST_BYTES = 4096
_SPACE = re.compile(r"\b__(global|local|constant|private|generic)\b|address_space")


@dataclass(frozen=True)
class DataType:
    spelling: str = ""
    """Canonical, less its own qualifiers."""
    space: str = ""
    """The address space that a value of it lies in."""
    is_read_only: bool = False
    is_address: bool = False
    """It is a pointer, or turns into one."""
    is_number: bool = False
    """It is any other value that is more than a truth value."""
    is_block: bool = False
    pointee: "DataType | None" = None
    holds_pointer: bool = False
    overlays_pointer: bool = False
    """It holds a union with a pointer in it."""
    element: str = ""
    """NumPy's name for the numbers that it is made of, if they are all of one type."""
    is_struct: bool = False
    is_array: bool = False
    size: int = 0
    width: int = 1
    """How many numbers a vector has."""

    @property
    def is_float(self) -> bool:
        return self.element.startswith("f")


class DataTypes:
    """Describes each type of one translation unit once."""

    def __init__(self) -> None:
        self._known: dict[int | None, DataType] = {None: DataType()}
        self._records: dict[int, tuple[bool, bool]] = {}

    def of(self, cursor: Cursor) -> DataType:
        written = api().getCursorType(cursor)
        if written.identity not in self._known:
            self._known[written.identity] = self._describe(api().getCanonicalType(written), follows=True)
        return self._known[written.identity]

    def _describe(self, canonical: Type, follows: bool) -> DataType:
        clang, kind = api(), canonical.kind
        # A pointer's own qualifiers come after its last star.
        qualifiers = "" if kind in _FUNCTIONS else clang.getTypeSpelling(canonical).rpartition("*")[2]
        space = _SPACE.search(qualifiers)
        is_address = kind in (_POINTER, *_ARRAYS, *_FUNCTIONS)
        described = DataType(
            clang.getTypeSpelling(clang.getUnqualifiedType(canonical)),
            space=(space[1] or "numbered") if space else "",
            is_read_only=kind == _SAMPLER or bool(re.search(r"\b(const|__constant)\b", qualifiers)),
            is_address=is_address,
            is_number=not is_address and kind not in (_VOID, _BOOL),
            is_block=kind == _BLOCK,
            pointee=self._describe(clang.getPointeeType(canonical), False) if kind == _POINTER and follows else None,
            element=_number_in(canonical),
            is_struct=kind == _RECORD,
            is_array=kind in _ARRAYS,
            size=clang.Type_getSizeOf(canonical) if kind in (_RECORD, *_ARRAYS) else 0,
            width=clang.getNumElements(canonical) if kind in _VECTORS else 1,
        )
        holds, overlays = self._contents(canonical)
        return replace(described, holds_pointer=holds, overlays_pointer=overlays)

    def _contents(self, canonical: Type) -> tuple[bool, bool]:
        """Whether it holds a pointer, and whether it holds one in a union. Records may nest to any depth."""
        waiting = [_element(canonical)]
        while waiting:
            record = waiting[-1]
            if self._known_contents(record):
                waiting.pop()
                continue
            fields = _field_types(record)
            contents = [known for field in fields if (known := self._known_contents(field))]
            if len(contents) < len(fields):
                waiting += fields
                continue
            declaration = api().getTypeDeclaration(record)
            holds = any(one[0] for one in contents)
            overlays = any(one[1] for one in contents) or (holds and declaration.kind == Kind.UNION)
            self._records[declaration.declaration] = holds, overlays
        return self._known_contents(_element(canonical)) or (False, False)

    def _known_contents(self, element: Type) -> tuple[bool, bool] | None:
        if element.kind != _RECORD:
            return element.kind == _POINTER, False
        return self._records.get(api().getTypeDeclaration(element).declaration)


def _element(canonical: Type) -> Type:
    while canonical.kind in _ARRAYS:
        canonical = api().getCanonicalType(api().getArrayElementType(canonical))
    return canonical


def _number_in(canonical: Type, depth: int = 0) -> str:
    element = _element(canonical)
    if element.kind in _VECTORS:
        element = api().getCanonicalType(api().getElementType(element))
    if element.kind == _RECORD and depth < _DEEPEST:
        numbers = {
            _number_in(field, depth + 1) for field in {each.identity: each for each in _field_types(element)}.values()
        }
        return numbers.pop() if len(numbers) == 1 else ""
    if element.kind == _ENUM:
        element = api().getCanonicalType(api().getEnumDeclIntegerType(api().getTypeDeclaration(element)))
    return _NUMBERS.get(element.kind, "")


def layout_of(declaration: Cursor) -> Layout:
    """The numbers of a variable, or of what it points to."""
    canonical = api().getCanonicalType(api().getCursorType(declaration))
    if canonical.kind == _POINTER:
        canonical = api().getPointeeType(canonical)
    elif canonical.kind in _ARRAYS:
        canonical = _element(canonical)
    size = api().Type_getSizeOf(canonical)
    if not 0 < size <= _LARGEST_BYTES:
        return Layout()
    return Layout(size, tuple(_fields_in(canonical, "", 0, _DEEPEST)))


def _fields_in(written: Type, path: str, offset: int, depth: int) -> Iterator[Field]:
    clang = api()
    canonical = clang.getCanonicalType(written)
    if canonical.kind in (*_ARRAYS, *_VECTORS):
        item = clang.getElementType(canonical)
        for place in range(clang.getNumElements(canonical)):
            name = f".s{place:x}" if canonical.kind in _VECTORS else f"[{place}]"
            yield from _fields_in(item, path + name, offset + place * clang.Type_getSizeOf(item), depth)
    elif canonical.kind == _RECORD:
        for member in _members(canonical) if depth else ():
            start = offset + clang.Cursor_getOffsetOfField(member) // 8
            name = f"{path}.{clang.getCursorSpelling(member)}"
            yield from _fields_in(clang.getCursorType(member), name, start, depth - 1)
    elif element := _number_in(canonical):
        yield Field(path, offset, element)


def _members(record: Type) -> list[Cursor]:
    fields: list[Cursor] = []

    def keep(field: Cursor, _: object) -> int:
        fields.append(field)
        return 1

    api().Type_visitFields(record, FieldVisitor(keep), None)
    return fields


def _field_types(record: Type) -> list[Type]:
    return [_element(api().getCanonicalType(api().getCursorType(field))) for field in _members(record)]
