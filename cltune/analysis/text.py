"""A program's directives and tokens on every branch, before any preprocessing.

They only decide what to ask the driver and whether to parse at all. What the code means is clang's to say.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

NAME = re.compile(r"(?![0-9])[\w$]+")

_TRIGRAPHS = dict(zip("=/'()!<>-", "#\\^[]|{}~", strict=True))
_SPLICE = re.compile(r"\\[ \t\f\v]*\n")
# An open literal ends with its line, and an open comment with the text, so that no match is ever tried twice.
_COMMENT_OR_LITERAL = re.compile(r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?""", re.DOTALL)
_TOKEN = re.compile(r"\.?[0-9](?:[eEpP][-+]|[\w.])*|[\w$]+|##|\S")
_DIRECTIVE = re.compile(r"^[^\S\n]*#[^\S\n]*(\w*)(.*)", re.MULTILINE)
_INCLUDES = ("include", "include_next", "import")
_DEFINITION = re.compile(r"\s*([\w$]+)(?:\(([^)]*)\))?(.*)")


@dataclass(frozen=True)
class Macro:
    parameters: frozenset[str]
    body: list[str]


@dataclass
class Condition:
    tokens: list[str]
    order: int
    """How many directives of the program's own text come before it; -1 in a header."""
    is_idle: bool = False
    """Its branches hold nothing but extension pragmas and messages."""


@dataclass
class Text:
    macros: dict[str, list[Macro]] = field(default_factory=lambda: defaultdict(list))
    conditions: list[Condition] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    """The tokens outside directives."""
    settled: dict[str, int] = field(default_factory=dict)
    """The order of the first #define or #undef of a name that the program's own text makes under no condition."""
    changed: set[str] = field(default_factory=set)
    """Every name after a #define or an #undef."""

    def define(self, definition: str) -> None:
        if parts := _DEFINITION.match(definition):
            parameters = frozenset([*NAME.findall(parts[2] or ""), "__VA_ARGS__"])
            self.macros[parts[1]].append(Macro(parameters, tokens(parts[3])))

    def names(self) -> set[str]:
        bodies = (macro.body for macros in self.macros.values() for macro in macros)
        return names_in(set(self.code).union(*bodies, *(condition.tokens for condition in self.conditions)))


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def names_in(words: Iterable[str]) -> set[str]:
    return set(filter(NAME.fullmatch, words))


def spliced(raw: bytes) -> str:
    """After the first two phases of C's translation: line ends, trigraphs and continued lines."""
    text = raw.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")
    return _SPLICE.sub("", re.sub(r"\?\?([=/'()!<>-])", lambda found: _TRIGRAPHS[found[1]], text))


def bare(file: str) -> str:
    """A spliced text without its comments, with a zero for each literal, and with one spelling of `#`."""
    return _COMMENT_OR_LITERAL.sub(lambda found: " " if found[0][0] == "/" else " 0 ", file).replace("%:", "#")


def scan(files: Iterable[str]) -> Text:
    """Takes spliced texts, the program's own first."""
    text = Text()
    for index, file in enumerate(files):
        _scan_file(text, bare(file), is_header=index > 0)
    return text


def _scan_file(text: Text, file: str, is_header: bool) -> None:
    pieces = _DIRECTIVE.split(file)
    groups: list[tuple[int, list[Condition]]] = []
    content = 0
    for order, (code, directive, rest) in enumerate(zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False)):
        words = tokens(code)
        text.code += words
        content += len(words)
        if directive.startswith(("if", "elif")):
            text.conditions.append(Condition(tokens(rest), -1 if is_header else order))
            if directive.startswith("if") or not groups:
                groups.append((content, []))
            groups[-1][1].append(text.conditions[-1])
        elif directive == "endif" and groups:
            content_before, conditions = groups.pop()
            for condition in conditions:
                condition.is_idle = content == content_before
        elif directive not in ("else", "error", "warning") and rest.split()[:2] != ["OPENCL", "EXTENSION"]:
            content += 1
        if directive in ("define", "undef") and (name := NAME.search(rest)):
            text.changed.add(name[0])
            if not groups and not is_header:
                text.settled.setdefault(name[0], order)
            if directive == "define":
                text.define(rest)
        elif directive in ("pragma", "line", *_INCLUDES):
            text.code += tokens(rest)
    text.code += tokens(pieces[-1])
