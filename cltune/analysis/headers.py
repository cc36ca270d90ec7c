"""Puts a program's headers into its own text."""

import codecs
import re

from cltune.analysis.compiler import Compiler, NotUnderstoodError
from cltune.analysis.parsing import parse
from cltune.analysis.prelude import FOLDER
from cltune.model.source import Source, file_name

_INCLUDE = re.compile(rb'^#include "cltune_\w+\.h"', re.MULTILINE)
_ONCE = re.compile(rb"^[ \t]*#[ \t]*pragma[ \t]+once\b", re.MULTILINE)

Route = tuple[tuple[str, int], ...]
"""The file and line of each #include on the way to a header."""


def single_text(source: Source, compiler: Compiler) -> bytes:
    """A header goes just where clang entered it, which settles conditions, guards, cycles and `#pragma once`."""
    entered: dict[Route, tuple[str, int]] = {}
    if any(source.includes):
        parsed = parse(source, compiler)
        if any(file_name(-1) in error.message for error in parsed.errors):
            raise NotUnderstoodError("an include is not found, or is found twice")
        for name, places, line in parsed.unit.inclusions():
            entered[tuple((place.file, place.line) for place in places)] = name, line

    def inlined(file: str, route: Route) -> bytes:
        text = source.files[file.removeprefix(FOLDER)].removeprefix(codecs.BOM_UTF8)

        def header(include: re.Match[bytes]) -> bytes:
            longer = (*route, (file, len(include.string[: include.end()].splitlines())))
            if longer not in entered:
                return b""
            name, line = entered[longer]
            return b"#line 1\n%s\n\n#line %d\n" % (inlined(name, longer), line)

        return _INCLUDE.sub(header, _ONCE.sub(b"", text))

    return inlined(FOLDER + file_name(0), ())
