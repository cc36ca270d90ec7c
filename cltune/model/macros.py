"""Reads and replaces the whole numbers that a program defines, by `#define` or by `-D`."""

import re
from collections.abc import Mapping

from cltune.model.source import Source

_DEFINITION = re.compile(
    rb"^([ \t]*#[ \t]*define[ \t]+)(\w+)(?![\w(])((?:/\*.*?\*/|\\\n|[^\n])*)", re.MULTILINE | re.DOTALL
)
_OPTION = re.compile(rb"-D(\w+)(?:=(.*))?")
_NUMBER = re.compile(rb"[\s(]*([0-9]{1,10})[uUlL]*[\s)]*(?://.*|/\*.*\*/\s*)?", re.DOTALL)


def defined_numbers(source: Source) -> dict[str, int]:
    """An option comes first, since a `#define` of the same name is then usually under `#ifndef`."""
    lines = [(found[2], found[3]) for text in source.texts for found in _DEFINITION.finditer(text)]
    options = [
        (found[1], found[2] or b"1") for found in map(_OPTION.fullmatch, joined_options(source.options)) if found
    ]
    return {name.decode(): int(number[1]) for name, text in lines + options if (number := _NUMBER.fullmatch(text))}


def names_read(source: Source) -> set[str]:
    """The words of its code, and of its macros' bodies."""
    code = (
        _DEFINITION.sub(rb"\3", re.sub(rb"//[^\n]*|/\*.*?\*/", b" ", text, flags=re.DOTALL)) for text in source.texts
    )
    options = (_OPTION.sub(rb"\2", word) for word in joined_options(source.options))
    return {word.decode() for text in (*code, *options) for word in re.findall(rb"\w+", text)}


def with_macros(source: Source, values: Mapping[str, int]) -> Source:
    """Each replaces the option and the lines that define its name. It becomes an option if there are none."""
    wanted, in_text = {name.encode(): b"%d" % value for name, value in values.items()}, set()

    def replace(found: re.Match[bytes]) -> bytes:
        if found[2] not in wanted:
            return found[0]
        in_text.add(found[2])
        return b"%s%s %s%s" % (found[1], found[2], wanted[found[2]], b"\n" * found[3].count(b"\n"))

    texts = tuple(_DEFINITION.sub(replace, text) for text in source.texts)
    names = {word: found and found[1] for word in joined_options(source.options) for found in [_OPTION.fullmatch(word)]}
    added = [b"-D%s=%s" % pair for pair in wanted.items() if pair[0] not in in_text or pair[0] in names.values()]
    return Source(
        texts,
        source.includes,
        (*added, *(word for word in joined_options(source.options) if names[word] not in wanted)),
    )


def joined_options(options: tuple[bytes, ...]) -> list[bytes]:
    """`-D NAME` becomes one word."""
    return [word for word in re.sub(rb"(?<![^\0])-D\0", b"-D", b"\0".join(options)).split(b"\0") if word]
