"""What programs share when they differ only in defined numbers. docs/formats.md specifies this for the C layer too."""

import re
from collections.abc import Callable
from typing import NamedTuple

from cltune.model.source import Source, digest_of

MAX_NUMBERS = 256

_NAME, _NUMBER = rb"[A-Za-z_][A-Za-z0-9_]*", rb"(0|[1-9][0-9]{0,17})"
_LINE = re.compile(rb"^([ \t]*#[ \t]*define[ \t]+%s[ \t]+)%s(?=[ \t]*$)" % (_NAME, _NUMBER), re.MULTILINE)
_WORD = re.compile(rb"\A(-D%s=)%s\Z" % (_NAME, _NUMBER))
_WORD_AFTER_D = re.compile(rb"\A((?:-D)?%s=)%s\Z" % (_NAME, _NUMBER))


class Template(NamedTuple):
    digest: str
    numbers: tuple[int, ...]


def template_of(source: Source) -> Template | None:
    blank, numbers = with_numbers_replaced(source, lambda _: b"#")
    if not 0 < len(numbers) <= MAX_NUMBERS:
        return None
    return Template(digest_of(b"template", *blank.texts, b" ".join(blank.options)), numbers)


def with_numbers_replaced(source: Source, replacement: Callable[[int], bytes]) -> tuple[Source, tuple[int, ...]]:
    """Also returns the numbers. `replacement` is given each one's index."""
    numbers: list[int] = []

    def replace(found: re.Match[bytes]) -> bytes:
        numbers.append(int(found[2]))
        return found[1] + replacement(len(numbers) - 1)

    texts = tuple(_LINE.sub(replace, text) for text in source.texts)
    options = tuple(
        (_WORD_AFTER_D if before == b"-D" else _WORD).sub(replace, word)
        for before, word in zip((b"", *source.options), source.options, strict=False)
    )
    return Source(texts, source.includes, options), tuple(numbers)
