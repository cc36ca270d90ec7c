"""Reads and replaces the whole numbers that a program defines, by `#define` or by `-D`."""

import re
from collections.abc import Mapping

from cltune.model.source import Source
from cltune.model.specialisation import ParamValue

_COMMENT = rb"//(?:\\\n|[^\n])*|/\*.*?\*/"
_STRING = rb'"(?:\\.|[^"\\\n])*"'
# Comments and strings are matched too, so that a definition or a `/*` within one is passed over.
_DEFINITION = re.compile(
    rb"^([ \t]*#[ \t]*define[ \t]+)(\w+)(?![\w(])((?:%s|%s|\\\n|[^\n])*)|%s|%s" % ((_COMMENT, _STRING) * 2),
    re.MULTILINE | re.DOTALL,
)
_OPTION = re.compile(rb'-D"?(\w+)"?(?:=(.*))?')
_NUMBER = re.compile(rb'[\s("]*(0[xX][0-9a-fA-F]{1,8}|[0-9]{1,10})([uUlL]*)[\s)"]*')
_LITERAL = re.compile(rb"(?<![\w.])(?:0[xX][0-9a-fA-F]+|[0-9]+)(?=[uUlL]*\b(?!\.))")


def defined_numbers(source: Source) -> dict[str, int]:
    """An option comes first, since a `#define` of the same name is then usually under `#ifndef`."""
    lines = [(found[2], found[3]) for text in source.texts for found in _DEFINITION.finditer(text) if found[2]]
    options = filter(None, map(_OPTION.fullmatch, joined_options(source.options)))
    numbers = {}
    for name, text in (*lines, *((found[1], found[2] or b"1") for found in options)):
        if number := _NUMBER.fullmatch(_without_comments(text)):
            numbers[name.decode()] = int(number[1], 16 if b"x" in number[1].lower() else 10)
    return numbers


def _without_comments(text: bytes) -> bytes:
    return re.sub(rb"(%s)|%s" % (_STRING, _COMMENT), lambda found: found[1] or b" ", text, flags=re.DOTALL)


def names_read(source: Source) -> set[str]:
    """The words of its code, and of its macros' bodies."""
    code = (_DEFINITION.sub(lambda found: found[3] or b"", _without_comments(text)) for text in source.texts)
    options = (_OPTION.sub(rb"\2", word) for word in joined_options(source.options))
    return {word.decode() for text in (*code, *options) for word in re.findall(rb"\w+", text)}


def is_option(value: ParamValue) -> bool:
    """Whether a parameter's value is a build option, and no macro's. The empty one adds nothing."""
    return isinstance(value, str) and value[:1] in ("", "-")


def with_macros(source: Source, values: Mapping[str, ParamValue]) -> Source:
    """Each replaces the option and the lines that define its name. It becomes an option if there are none."""
    wanted = {name.encode(): value for name, value in values.items() if not is_option(value)}
    replaced = set()

    def in_line(found: re.Match[bytes]) -> bytes:
        if found[2] not in wanted:
            return found[0]
        replaced.add(found[2])
        value = _in_place_of(_without_comments(found[3]).replace(b"\\\n", b""), wanted[found[2]])
        return b"%s%s %s%s" % (found[1], found[2], value, b"\n" * found[3].count(b"\n"))

    def in_option(word: bytes) -> bytes:
        found = _OPTION.fullmatch(word)
        if not found or found[1] not in wanted:
            return word
        replaced.add(found[1])
        return b"-D%s=%s" % (found[1], _in_place_of((found[2] or b"").replace(b'"', b""), wanted[found[1]]))

    texts = tuple(_DEFINITION.sub(in_line, text) for text in source.texts)
    options = list(map(in_option, joined_options(source.options)))
    added = [b"-D%s=%s" % (name, str(value).encode()) for name, value in wanted.items() if name not in replaced]
    chosen = [str(value).encode() for value in values.values() if value and is_option(value)]
    return Source(texts, source.includes, (*added, *options, *chosen))


def _in_place_of(definition: bytes, value: ParamValue) -> bytes:
    """Spells a number so that it has the type of the one that it replaces, as in `16u` or `((size_t)16)`."""
    if isinstance(value, str):
        return value.encode()
    rest, count = _LITERAL.subn(b"%d" % value, definition)
    is_one_number = count == 1 and re.fullmatch(rb"(?:[\s(]|\([A-Za-z_ ]+\))*-?[0-9]+[uUlL]*[\s)]*", rest)
    return rest.strip() if is_one_number else b"%d" % value


def joined_options(options: tuple[bytes, ...]) -> list[bytes]:
    """`-D NAME` becomes one word."""
    return [word for word in re.sub(rb"(?<![^\0])-D\0", b"-D", b"\0".join(options)).split(b"\0") if word]
