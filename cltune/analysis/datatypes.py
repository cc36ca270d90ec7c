"""What the analysis needs to know of a type, whatever typedefs and attributes it was written with."""

import re
from dataclasses import dataclass, replace

from cltune.analysis.libclang import Cursor, FieldVisitor, Kind, Type, api

# Values of CXTypeKind.
_VOID, _BOOL, _POINTER, _BLOCK, _RECORD, _SAMPLER = 2, 3, 101, 102, 105, 157
_FUNCTIONS, _ARRAYS = (110, 111), (112, 114, 115)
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


def _field_types(record: Type) -> list[Type]:
    fields: list[Cursor] = []

    def keep(field: Cursor, _: object) -> int:
        fields.append(field)
        return 1

    api().Type_visitFields(record, FieldVisitor(keep), None)
    return [_element(api().getCanonicalType(api().getCursorType(field))) for field in fields]
