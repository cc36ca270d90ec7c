"""Runs the preprocessor over a program, so that each piece of its syntax lies in one place of one text.

libclang cannot print what its preprocessor gives. So the code becomes the argument of a macro that quotes its
expansion, and the strings are read back. The macros of OpenCL's own header stay names, since drivers differ on them.
"""

import re
from collections.abc import Iterator
from itertools import count

from cltune.analysis import prelude
from cltune.analysis.compiler import Compiler, NotUnderstoodError
from cltune.analysis.headers import single_text
from cltune.analysis.libclang import Kind, Unit, api
from cltune.analysis.parsing import Parsed
from cltune.model.macros import joined_options
from cltune.model.source import Source

_LITERAL = rb""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_NUMBER = rb"\.?[0-9](?:[eEpP][-+]|[\w.])*"
_COMMENT_OR_LITERAL = re.compile(rb"//(?:\\\n|[^\n])*|/\*.*?\*/|" + _LITERAL, re.DOTALL)
_LINE = re.compile(rb"((?:\\\n|[^\n])*)\n")
_DIRECTIVE = re.compile(rb"(?:[ \t]|\\\n)*(?:#|%:|\?\?=)(.*)", re.DOTALL)
_AFTER_OPERATOR = re.compile(_LITERAL + rb"|%s|[\w$]+|([-+*/&|<>=!%%^)])(?=[A-Za-z_$])" % _NUMBER)
_MARK = re.compile(rb" ?cltune_line_([0-9]+) ?")
_LOOP_HINT = re.compile(rb" ?cltune_pragma (.*?) cltune_end ?")
_LAYOUT = re.compile(_LITERAL + rb"|^#.*|[(){};]", re.MULTILINE)
_OPEN = b"; __constant char *__constant cltune_text%d = cltune_expand("
_QUOTING = "#define cltune_quote(...) #__VA_ARGS__\n#define cltune_expand(...) cltune_quote(__VA_ARGS__)\n"
_MAIN = f"{prelude.FOLDER}quoted.cl"
# The driver's own header may test such a name.
_RESERVED_OPTION = re.compile(rb"-D(_|cl_|CLK?_|FP_)")


def flattened(source: Source, parsed: Parsed, compiler: Compiler) -> Source:
    """Gives one text with no comments, headers, conditions or macros of the program's. `parsed` is of that source."""
    text = _COMMENT_OR_LITERAL.sub(_without_comment, single_text(source, compiler))
    quoted, lines = _quoted(_spaced(text) + b"\n\n")
    expanded = b" ".join(_expansions(quoted, parsed))
    if b"cltune_expand" in expanded:
        raise NotUnderstoodError("its source defines a macro between brackets")
    names = set(re.findall(rb"[\w$]+", expanded))

    def restored(mark: re.Match[bytes]) -> bytes:
        line = lines[int(mark[1])]
        is_needless = line.startswith(b"undef") and line.split()[-1] not in names
        return b" " if is_needless else b"\n#%s\n" % line

    flat = _LOOP_HINT.sub(rb"\n#pragma \1\n", _MARK.sub(restored, expanded))
    return Source((_in_lines(flat),), ((),), _without_definitions(source.options))


def _without_comment(found: re.Match[bytes]) -> bytes:
    """A comment's line ends do not end a directive, so they are continued."""
    return b" " + b"\\\n" * found[0].count(b"\n") if found[0].startswith(b"/") else found[0]


def _spaced(text: bytes) -> bytes:
    """Puts a space between an operator and a name. Quoting would otherwise turn `a-MINUS_ONE` into `a--1`."""
    return _AFTER_OPERATOR.sub(lambda found: found[0] + b" " if found[1] else found[0], text)


def _quoted(text: bytes) -> tuple[bytes, list[bytes]]:
    """Makes arguments of the code between definitions. Also gives the directives that the marks in it stand for."""
    openings = (_OPEN % number for number in count())
    pieces, marked = [b"int cltune_first", next(openings), b"\n#line 1\n"], list[bytes]()
    number, depth, has_line_macro = 1, 0, b"__LINE__" in text
    for line in _LINE.findall(text):
        number += 1 + line.count(b"\n")
        directive = found[1].replace(b"\\\n", b"").strip() if (found := _DIRECTIVE.fullmatch(line)) else None
        if directive is None:
            code = re.sub(_LITERAL, b"", line).rstrip()
            depth += code.count(b"(") - code.count(b")")
            # Within an argument, `__LINE__` is the line at which that ends.
            may_end = has_line_macro and not depth and code.endswith((b";", b"{", b"}", b")"))
            pieces += [line, b")" + next(openings) if may_end else b"", b"\n"]
            continue
        if moved := re.match(rb"line\s+([0-9]+)", directive):
            number = int(moved[1])
        elif re.match(rb"pragma\s+(unroll|nounroll|clang\s+loop)\b", directive):
            pieces.append(b"cltune_pragma %s cltune_end" % directive.removeprefix(b"pragma"))
        elif re.match(rb"define|undef|pragma", directive):
            is_definition = bool(re.match(rb"define|undef|pragma\s+(push|pop)_macro", directive))
            if directive.startswith(b"undef") or not is_definition:
                pieces.append(b" cltune_line_%d " % len(marked))
                marked.append(directive)
            if is_definition:
                pieces += [b")\n", line, b"\n", next(openings)]
        else:
            pieces.append(line)
        pieces.append(b"\n#line %d\n" % number)
    return b"".join([*pieces, b");"]), marked


def _expansions(quoted: bytes, parsed: Parsed) -> Iterator[bytes]:
    undefined = "".join(f"#undef {name}\n" for name in sorted(prelude.predefined(parsed.standard)))
    variadic = "#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable\n"
    files = {
        _MAIN: quoted,
        prelude.BASE: (undefined + variadic + _QUOTING).encode(),
        prelude.MACROS: parsed.macros.encode(),
    }
    unit = Unit(_MAIN, files, prelude.flags(parsed.standard))
    for variable in unit.declarations(Kind.VARIABLE)[1:]:
        result = api().Cursor_Evaluate(variable)
        if not result:
            raise NotUnderstoodError("its macros could not be expanded")
        yield api().EvalResult_getAsStr(result) or b""
        api().EvalResult_dispose(result)


def _in_lines(text: bytes) -> bytes:
    """Gives each statement a line."""
    depth = 0

    def ended(found: re.Match[bytes]) -> bytes:
        nonlocal depth
        depth += (found[0] == b"(") - (found[0] == b")")
        return found[0] + b"\n" if not depth and found[0] in (b"{", b"}", b";") else found[0]

    lines = (line.strip() for line in _LAYOUT.sub(ended, text).split(b"\n"))
    return b"".join(line + b"\n" for line in lines if line)


def _without_definitions(options: tuple[bytes, ...]) -> tuple[bytes, ...]:
    if any(b"'" in word or b"\\" in word for word in options):  # Drivers disagree on where such a word ends.
        return options
    words = joined_options(options)
    return tuple(word for word in words if not word.startswith(b"-D") or _RESERVED_OPTION.match(word))
