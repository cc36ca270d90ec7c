"""Which of a template's numbers can change what a program's code is, and not only what it computes.

Every branch and every definition of a macro counts, so the answer holds for any driver and any values of the others.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise

from cltune.analysis.compiler import NotUnderstoodError
from cltune.analysis.options import read_options
from cltune.analysis.text import NAME, bare, spliced, tokens
from cltune.model.source import Source
from cltune.model.template import with_numbers_replaced

_MARK = "cltune_number_"
_DIRECTIVE = re.compile(r"^[^\S\n]*#[^\S\n]*(\w*)(.*)", re.MULTILINE)
_DEFINITION = re.compile(r"\s*([\w$]+)(?:\(([^)]*)\))?(.*)")
_DEFINED = re.compile(r"\bdefined\s*(?:\(\s*[\w$]+\s*\)|\s[\w$]+)")
_NOT_EXPANDED = frozenset(("ifdef", "ifndef", "elifdef", "elifndef", "undef", "else", "endif", "error", "warning"))
_HARMLESS_PRAGMA = re.compile(r"\s*(unroll|OPENCL)\b")
# The driver's own header is read after the options, and may test such a name.
_RESERVED = re.compile(r"_|cl_|CLK?_")
# A constant can reach these through enumerators, variables and the sizes of types, so one of them fixes every number.
_CHOOSERS = [
    *("__builtin_choose_expr", "__builtin_shufflevector", "_Generic", "_BitInt", "_ExtInt"),
    *(
        spelling
        for name in ("enable_if", "diagnose_if", "vector_size", "ext_vector_type", "matrix_type", "address_space")
        for spelling in (name, f"__{name}__")
    ),
]
_BREAK = "\n"
"""Stands among the code's tokens for a directive."""
_ANY = "…"
"""Stands in a pasted token for an argument."""
_EVERY_PLACE = 1 << 30
_MAX_COMPARISONS = 2_000_000


class _UntraceableError(Exception):
    """Any number may matter."""


def fixed_numbers(source: Source) -> frozenset[int]:
    """The indices of the numbers that must keep their values for a verdict to hold for another program."""
    marked, numbers = with_numbers_replaced(source, lambda index: f"{_MARK}{index}".encode())
    try:
        if any(_MARK in spliced(text) for text in (*source.texts, *source.options)):
            raise _UntraceableError
        free = _Flow(marked).free_marks()
    except (_UntraceableError, NotUnderstoodError):
        free = set()
    # A zero can also be a null pointer, which no other value can.
    return frozenset(index for index, number in enumerate(numbers) if number == 0 or f"{_MARK}{index}" not in free)


@dataclass(frozen=True)
class _Macro:
    name: str
    places: dict[str, int]
    """The position of each parameter."""
    runs: list[list[str]]
    """The body's tokens. Those that are pasted together share a list."""

    @property
    def body(self) -> list[str]:
        return ["".join(_ANY if word in self.places else word for word in run) for run in self.runs]


class _Flow:
    """Follows names through macros. Each number has become a name of its own, its mark."""

    def __init__(self, marked: Source) -> None:
        self._macros: dict[str, list[_Macro]] = defaultdict(list)
        self._code: list[str] = []
        self._conditions: list[str] = []
        """The text of each directive that expands macros."""
        self._marks: set[str] = set()
        self._read_options(marked.options)
        for text in marked.texts:
            self._read(bare(spliced(text)))
        self._all = [macro for found in self._macros.values() for macro in found]
        self._words = {*self._code, *tokens(" ".join(self._conditions))}
        self._words.update(word for macro in self._all for run in macro.runs for word in run)
        self._patterns = {word for macro in self._all for word in macro.body if _ANY in word} - {_ANY}
        if len(self._patterns) * len(self._macros) > _MAX_COMPARISONS:
            raise _UntraceableError
        self._named_by = cache(lambda word: self._names_among(word, self._macros))

    def _read_options(self, words: tuple[bytes, ...]) -> None:
        options = " ".join(read_options(words).words)
        if re.search(r"[\"'\\`$#]", options):  # Drivers differ on how they split and unquote such words.
            raise _UntraceableError
        for head, equals, value in re.findall(r"(?:^| )-D ?([^ =]+)(=?)(\S*)", options):
            self._define(f"{head} {bare(value) if equals else 1}", may_vary=not _RESERVED.match(head))

    def _read(self, text: str) -> None:
        pieces = _DIRECTIVE.split(text)
        for code, directive, rest in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
            self._code += [*tokens(code), _BREAK]
            if directive == "define":
                self._define(rest, may_vary=True)
            elif directive not in _NOT_EXPANDED and not (directive == "pragma" and _HARMLESS_PRAGMA.match(rest)):
                self._conditions.append(rest)
        self._code += [*tokens(pieces[-1]), _BREAK]

    def _define(self, definition: str, may_vary: bool) -> None:
        if not (parts := _DEFINITION.match(definition)):
            return
        places = {name: place for place, name in enumerate(NAME.findall(parts[2] or ""))}
        if "..." in (parts[2] or ""):
            places = dict.fromkeys([*places, "__VA_ARGS__"], _EVERY_PLACE)
        words = tokens(parts[3])
        # A bracket that one macro opens and another closes can move any argument.
        if "__VA_OPT__" in words or not _is_balanced(words):
            raise _UntraceableError
        runs: list[list[str]] = []
        for before, word in pairwise(["", *words]):
            if before == "##" and runs:
                runs[-1].append(word)
            elif word != "##":
                runs.append([word])
        self._macros[parts[1]].append(_Macro(parts[1], places, runs))
        if may_vary and parts[2] is None and len(words) == 1:
            self._marks.add(words[0])

    def free_marks(self) -> set[str]:
        """A mark is not free if a comment or a continued line kept it from being a definition."""
        written = self._words.union(*(macro.body for macro in self._all))
        if any(name in written for name in _CHOOSERS) or any(
            self._names_among(one, _CHOOSERS) for one in self._patterns
        ):
            raise _UntraceableError
        read = self._reach(tokens(_DEFINED.sub(" ", " ; ".join(self._conditions))))
        if not read.isdisjoint(self._patterns):  # Pasting can turn `defined` into the name of a macro.
            read = self._reach(tokens(" ".join(self._conditions)))
        return self._marks - read - self._reach(self._pasted_words())

    def _names_among(self, word: str, names: Iterable[str]) -> list[str]:
        """Those that a token of a macro's body can become. A bare parameter is left to the macro's callers."""
        if word not in self._patterns:
            return [word] if word in names else []
        # An argument of several tokens breaks the pasted name in two, so one fitting part is enough.
        parts = start, *middle, end = word.split(_ANY)
        return [
            name
            for name in names
            if (start and name.startswith(start)) or (end and name.endswith(end)) or any(map(name.__contains__, middle))
            if name in parts or self._has_pieces(name)
        ]

    def _has_pieces(self, name: str) -> bool:
        """Whether two or more of the program's tokens, or digits, join up to this name."""
        ends = [0]
        for end in range(1, len(name) + 1):
            pieces = (name[start:end] for start in ends)
            if any(piece != name and (piece in self._words or piece.isdigit()) for piece in pieces):
                ends.append(end)
        return ends[-1] == len(name)

    def _reach(self, words: Iterable[str]) -> set[str]:
        """The tokens that these can expand to."""
        found = set(words)
        waiting = list(found)
        while waiting:
            for name in self._named_by(waiting.pop()):
                new = {word for macro in self._macros[name] for word in macro.body} - found
                found |= new
                waiting += new
        return found

    def _pasted_words(self) -> set[str]:
        """The tokens of each argument that may be pasted or quoted, by its macro or by one that it is handed on to."""
        last_pasted: dict[str, int] = {}

        def note(macro: _Macro, parameters: Iterable[str]) -> bool:
            place = max((macro.places.get(word, -1) for word in parameters), default=-1)
            if is_new := place > last_pasted.get(macro.name, -1):
                last_pasted[macro.name] = place
            return is_new

        for macro in self._all:
            note(macro, (word for run in macro.runs if len(run) > 1 for word in run))
            note(macro, (run[0] for before, run in pairwise(macro.runs) if before == ["#"]))
        found: set[str] = set()
        is_growing = bool(last_pasted)
        while is_growing:
            is_growing = False
            for macro in self._all:
                body = macro.body
                indices = list(self._pasted_indices(body, last_pasted))
                found.update(body[index] for index in indices)
                is_growing |= note(macro, (word for index in indices for word in macro.runs[index]))
        for words in (self._code, *(tokens(_DEFINED.sub(" ", text)) for text in self._conditions)):
            found.update(words[index] for index in self._pasted_indices(words, last_pasted))
        return found

    def _pasted_indices(self, words: list[str], last_pasted: dict[str, int]) -> Iterator[int]:
        """An argument can expand to several, so those before a pasted one count too."""
        for start, word in enumerate(words):
            remaining = max((last_pasted.get(name, -1) for name in self._named_by(word)), default=-1)
            if remaining < 0:
                continue
            # A name that is not called where it stands can be called anywhere, with any arguments.
            if words[start + 1 : start + 2] != ["("]:
                raise _UntraceableError
            depth = 0
            for index in range(start + 1, len(words)):
                depth += (words[index] == "(") - (words[index] == ")")
                remaining -= depth == 1 and words[index] == ","
                if depth == 0 or words[index] == _BREAK:
                    break
                if remaining >= 0:
                    yield index
            if depth:
                raise _UntraceableError


def _is_balanced(words: list[str]) -> bool:
    depths = list(accumulate(((word == "(") - (word == ")") for word in words), initial=0))
    return min(depths) == depths[-1] == 0
