"""Sorts build options into definitions that every driver reads alike, and the rest, which only the driver can read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cltune.analysis.compiler import NotUnderstoodError
from cltune.analysis.text import NAME

# A reserved name is left to the driver, whose own header may test it or define it again.
_PLAIN_DEFINITION = re.compile(r"-D(?!__|cl_|CL_)([A-Za-z_]\w*)(\([\w,]*\))?(?:=([^\s\"'\\`$]*))?", re.ASCII)
_HARMLESS = re.compile(
    r"-[DU].*|-cl-(?!std=(?i:clc)).*|-w|-W(?!p,).*|-g\w*|-O\w?|-(nv|qcom)-.*|-f(no-)?bin-\w+|-m(32|64)|-save-temps.*"
    r"|-f(no-)?(fast-math|unroll-loops|inline|strict-aliasing)|-ffp-contract=\w+|-profiling|-auto-prefetch-level=\d"
)
_QUOTES = str.maketrans("", "", "\"'\\")


@dataclass(frozen=True)
class Options:
    words: tuple[str, ...] = ()
    definitions: tuple[tuple[str, str], ...] = ()
    """Each plain definition's name, and its text as it would follow `#define`."""
    for_driver: tuple[str, ...] = ()
    """Programs that differ only in plain definitions have the same words here, and so share the driver's answers."""

    @property
    def _unquoted(self) -> str:
        return " ".join(self.for_driver).translate(_QUOTES)

    @property
    def standard(self) -> str | None:
        named = re.findall(r"(?:^|\s)-cl-std=((?i:CL)[123]\.[012])(?!\S)", self._unquoted)
        standard = named[-1].upper() if named else None
        # These versions of OpenCL left the language as it was, and clang has no name for them.
        return {"CL2.1": "CL2.0", "CL2.2": "CL2.0", "CL3.1": "CL3.0", "CL3.2": "CL3.0"}.get(standard or "", standard)

    @property
    def named_macros(self) -> list[str]:
        """What the driver's words may define or undefine, however it splits them: `NAME` or `NAME(parameters)`."""
        return re.findall(rf"(?:^|\s)-[DU]\s*({NAME.pattern}(?:\([\w, ]*\))?)", self._unquoted)

    @property
    def names_in_values(self) -> set[str]:
        return set(NAME.findall(re.sub(rf"(?:^|\s)-[DU]\s*{NAME.pattern}", " ", self._unquoted)))

    def all_for_driver(self) -> "Options":
        return Options(self.words, (), self.words)


def read_options(raw: Sequence[bytes]) -> Options:
    words = tuple(word.decode(errors="replace") for word in raw)
    for word in " ".join(words).translate(_QUOTES).split():
        if re.match(r"@|--?[A-Za-z]", word) and not _HARMLESS.fullmatch(word):
            raise NotUnderstoodError(f"it is built with {word}, whose effect is not known")
    if any("'" in word or "\\" in word for word in words):  # Drivers disagree even on where such a word ends.
        return Options(words).all_for_driver()
    definitions, for_driver = [], []
    remaining = iter(words)
    for word in remaining:
        option = [word, next(remaining, "")] if word == "-D" else [word]
        if plain := _PLAIN_DEFINITION.fullmatch("".join(option)):
            definitions.append((plain[1], f"{plain[1]}{plain[2] or ''} {'1' if plain[3] is None else plain[3]}"))
        else:
            for_driver += option
    return Options(words, tuple(definitions), tuple(for_driver))
