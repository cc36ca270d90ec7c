"""Leaves out of a program what one kernel does not need, since a wrapper's text goes into a file that users commit."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache

from cltune.analysis.compiler import Compiler, NotUnderstoodError
from cltune.analysis.program import ParsedProgram
from cltune.model.macros import joined_options
from cltune.model.source import Source
from cltune.wrappers.headers import single_text
from cltune.wrappers.writing import UnwrappableError

_COMMENT_OR_LITERAL = re.compile(rb"""//(?:\\\n|[^\n])*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL)
_DIRECTIVE = rb"^[ \t]*#(?:\\\n|[^\n])*"
_DEFINITION = re.compile(rb"^[ \t]*#[ \t]*define[ \t]+(\w+)(?:\\\n|[^\n])*", re.MULTILINE)
_WORD = re.compile(rb"\w+")
# The driver's own header may test such a name.
_RESERVED = re.compile(rb"_|cl_|CLK?_|FP_")


def trimmed(source: Source, kernel: str, compiler: Compiler) -> Source:
    """One text without comments, other functions and unused macros. Every line keeps its number."""
    try:
        text = _COMMENT_OR_LITERAL.sub(_without_comment, single_text(source, compiler))
        text = _without_other_functions(text, ParsedProgram(Source((text,), ((),), source.options), compiler), kernel)
    except NotUnderstoodError as doubt:
        raise UnwrappableError(str(doubt)) from doubt
    options = joined_options(source.options)
    while (shorter := _without_unused_macros(text, options)) != (text, options):
        text, options = shorter
    return Source((text,), ((),), tuple(options))


def _without_comment(found: re.Match[bytes]) -> bytes:
    """A comment's line ends do not end a directive, so they are continued."""
    return b" " + b"\\\n" * found[0].count(b"\n") if found[0].startswith(b"/") else found[0]


def _without_other_functions(text: bytes, program: ParsedProgram, kernel: str) -> bytes:
    """A function stays if anything that stays names it. So does one that a macro makes, and every directive."""
    if kernel not in program.functions:
        return text
    needed, waiting = {kernel}, [kernel]
    definitions = [(name, each) for name, function in program.functions.items() for each in function.definitions]
    starts = Counter(each.start for _, each in definitions)
    spans = {(each.start.offset, each.end.offset): name for name, each in definitions}
    for name, each in definitions:
        is_plain = starts[each.start] == 1 and text[each.start.offset : each.end.offset].endswith(b"}")
        if not is_plain and name not in needed:
            needed.add(name)
            waiting.append(name)
    for name in waiting:
        waiting += [helper for helper in program.body(name).helpers if helper not in needed]
        needed.update(waiting)
    for (start, end), name in sorted(spans.items(), reverse=True):
        if name not in needed:
            blank = re.sub(
                rb"(%s)|[^\n]+" % _DIRECTIVE, lambda found: found[1] or b"", text[start:end], flags=re.MULTILINE
            )
            text = text[:start] + blank + text[end:]
    return text


def _without_unused_macros(text: bytes, options: list[bytes]) -> tuple[bytes, list[bytes]]:
    is_used = _users(_DEFINITION.sub(lambda found: found[0][found.end(1) - found.start() :], text), options)
    text = _DEFINITION.sub(lambda found: found[0] if is_used(found[1]) else b"\n" * found[0].count(b"\n"), text)
    return text, [word for word in options if not (name := re.match(rb"-D(\w+)", word)) or is_used(name[1])]


def _users(code: bytes, options: list[bytes]) -> Callable[[bytes], bool]:
    """Tells whether this code or an option names a macro, or has the pieces to paste its name together."""
    code = b" ".join([code.replace(b"\\\n", b""), *(re.sub(rb"^-D\w+", b"", word) for word in options)])
    words, pastes = set(_WORD.findall(code)), b"##" in code or b"%:%:" in code

    @cache
    def is_made_of_words(name: bytes) -> bool:
        starts = (name[:end] for end in range(1, len(name) + 1 if pastes else 0))
        return name in words or any(
            (start in words or start.isdigit()) and (start == name or is_made_of_words(name[len(start) :]))
            for start in starts
        )

    return lambda name: bool(_RESERVED.match(name)) or is_made_of_words(name)
