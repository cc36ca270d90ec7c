"""A second key for a binary of Intel's CPU runtime, which stands for its machine code alone.

That runtime writes into each binary how many builds the process had made before it (seen with 2026.2), so one source
has many binaries. layer/ids/code_key.c must agree with this.
"""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from cltune.model.source import digest_of

# These are ELF's 64-bit structures and constants. Only the fields that are used are unpacked.
_MAGIC = b"\x7fELF\x02\x01"
_FILE_HEADER, _SECTION_HEADER = struct.Struct("<40xQ12xHH"), struct.Struct("<IIQ8xQQI20x")
_SYMBOL = struct.Struct("<I20s")
_SHT_SYMTAB, _SHT_RELA, _SHT_NOBITS, _SHF_ALLOC, _STT_FILE = 2, 4, 8, 2, 4


class _Section(NamedTuple):
    name_at: int
    type: int
    flags: int
    link: int
    contents: bytes


def code_key(binary: bytes) -> str | None:
    """None for any other driver's binary."""
    try:
        outer = _sections(binary)
        names = outer[_FILE_HEADER.unpack_from(binary)[2]].contents
        by_name = {_string_at(names, section.name_at): section.contents for section in outer}
        return digest_of(b"code", *_steady_parts(by_name[b".ocl.meta"]), *_code_of(_sections(by_name[b".ocl.obj"])))
    except (LookupError, ValueError, OverflowError, struct.error):
        return None


def _sections(file: bytes) -> list[_Section]:
    if not file.startswith(_MAGIC):
        raise ValueError("not a 64-bit ELF file")
    start, count, _ = _FILE_HEADER.unpack_from(file)
    headers = (_SECTION_HEADER.unpack_from(file, start + index * _SECTION_HEADER.size) for index in range(count))
    return [
        _Section(name_at, kind, flags, link, b"" if kind == _SHT_NOBITS else file[offset : offset + size])
        for name_at, kind, flags, offset, size, link in headers
    ]


def _code_of(sections: list[_Section]) -> Iterator[bytes]:
    for section in sections:
        if section.type == _SHT_SYMTAB:
            for name_at, fields in _SYMBOL.iter_unpack(section.contents):
                if fields[0] & 0xF != _STT_FILE:  # The number of the build is the name of the object's file symbol.
                    yield from (*_steady_parts(_string_at(sections[section.link].contents, name_at)), fields)
        elif section.flags & _SHF_ALLOC or section.type == _SHT_RELA:
            yield section.contents


def _steady_parts(names: bytes) -> tuple[bytes, bytes]:
    """pyopencl adds a constant whose name ends in 32 random digits, which are left out."""
    before, start, after = names.partition(b"pyopencl_defeat_cache_")
    return before + start, after[32:]


def _string_at(strings: bytes, start: int) -> bytes:
    return strings[start : strings.index(0, start)]
