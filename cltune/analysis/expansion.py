"""Estimates what a source will cost clang, to tell whether it is safe to parse in the program's own process."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cltune.analysis.text import Macro, Text
from cltune.model.source import Source

_SAFE_TOKENS = 200_000
_SAFE_DEPTH = 1_000
"""libclang 18 overflows its stack somewhere between 1,000 and 3,000 nested operators."""
_SAFE_SHORT_CONDITIONALS = 8
"""clang's time doubles with each nested `a ?: b`."""
_LONGEST_PIECE = 16


class _Growth(NamedTuple):
    size: int
    """The tokens that one use of a macro makes, less its arguments."""
    copies: int
    """How often it repeats an argument."""
    longest_statement: int
    """With the number of `else`, it bounds how deeply the code nests."""
    elses: int
    semicolons: int


def is_risky(text: Text) -> bool:
    """Errs towards yes: it takes the largest definition of each macro, and the largest macro that a paste can name."""
    macros = {name: [_with_pastes_made(macro) for macro in found] for name, found in text.macros.items()}
    words = text.code + [word for condition in text.conditions for word in condition.tokens]
    bodies = [words, *(macro.body for found in macros.values() for macro in found)]
    macros |= _macros_of_patterns(list(macros), set().union(*bodies))
    growth: dict[str, _Growth] = {}
    for name in _callees_first(macros, words):
        growth[name] = _Growth(*map(max, zip(*(_measure(macro, growth) for macro in macros[name]), strict=True)))
    whole = _measure(Macro(frozenset(), words), growth)
    depth = whole.longest_statement + whole.elses
    short_conditionals = sum(" ".join(body).count("? :") for body in bodies)
    return whole.size > _SAFE_TOKENS or depth > _SAFE_DEPTH or short_conditionals > _SAFE_SHORT_CONDITIONALS


def has_risky_includes(source: Source, text: Text) -> bool:
    """Headers that include one another can multiply too, and an include that the id missed can read any file."""
    size, waiting = 0, list(source.includes[0])
    while waiting and size <= 4 * _SAFE_TOKENS:
        if (index := waiting.pop()) >= 0:
            size += len(source.texts[index])
            waiting += source.includes[index]
    return size > 4 * _SAFE_TOKENS or text.includes > sum(map(len, source.includes))


def _with_pastes_made(macro: Macro) -> Macro:
    """A name that depends on an argument becomes a pattern: `start…`, `…end`, or `…` alone."""
    if "##" not in macro.body:
        return macro
    runs: list[list[str]] = []
    for before, word in pairwise(["", *macro.body]):
        if before == "##" and runs:
            runs[-1].append(word)
        elif word != "##":
            runs.append([word])
    body = []
    for run in runs:
        if len(run) == 1 or macro.parameters.isdisjoint(run):
            body.append("".join(run))
        else:
            start, end = ("" if word in macro.parameters else word for word in (run[0], run[-1]))
            body += filter(macro.parameters.__contains__, run)
            body.append(f"{start[:_LONGEST_PIECE]}…" if start else f"…{end[-_LONGEST_PIECE:]}")
    return Macro(macro.parameters, body)


def _macros_of_patterns(names: list[str], words: set[str]) -> dict[str, list[Macro]]:
    """Each pattern among the words gets one definition for each macro that it fits."""
    fitting: dict[str, list[Macro]] = defaultdict(list)
    lengths = {len(word) - 1 for word in words if "…" in word}
    for name in names if lengths else ():
        patterns = [pattern for n in lengths - {0} for pattern in (f"{name[:n]}…", f"…{name[-n:]}")]
        cuts = range(1, min(len(name), 100)) if 0 in lengths else ()
        if any(name[:n] in words for n in cuts) and any(name[-n:] in words for n in cuts):
            patterns.append("…")
        for pattern in words.intersection(patterns):
            fitting[pattern].append(Macro(frozenset(), [name]))
    return fitting


def _callees_first(macros: dict[str, list[Macro]], roots: list[str]) -> Iterator[str]:
    seen = set()
    waiting = [(name, False) for name in dict.fromkeys(roots) if name in macros]
    while waiting:
        name, is_done = waiting.pop()
        if is_done:
            yield name
        elif name not in seen:
            seen.add(name)
            waiting.append((name, True))
            waiting += [(word, False) for macro in macros[name] for word in macro.body if word in macros]


def _measure(macro: Macro, growth: dict[str, _Growth]) -> _Growth:
    size, repeats, next_repeats = 1, 1, 1
    longest = statement = elses = semicolons = 0
    outer: list[int] = []
    splitting_depth, splits = None, False  # A macro of several statements shares out the copies of its arguments.
    copies = dict.fromkeys(macro.parameters, 0)
    for word in macro.body:
        size += repeats
        in_statement = repeats if splitting_depth is None else 1
        statement += in_statement
        if word == "(":
            if splits and splitting_depth is None:
                splitting_depth = len(outer)
            outer.append(repeats)
            repeats = min(repeats * next_repeats, _SAFE_TOKENS)
        elif word == ")" and outer:
            repeats = outer.pop()
            if splitting_depth == len(outer):
                splitting_depth = None
        elif word == "else":
            elses += repeats
        next_repeats = 1
        if word in copies:
            copies[word] += repeats
            next_repeats = 2  # The argument may itself be a macro that repeats its own.
        elif word in growth:
            size += repeats * growth[word].size
            statement += in_statement * growth[word].longest_statement
            elses += repeats * growth[word].elses
            next_repeats = growth[word].copies
        splits = word in growth and growth[word].semicolons > 1
        if not outer and (word == ";" or (word in growth and growth[word].semicolons)):
            longest, statement, semicolons = max(longest, statement), 0, semicolons + 1
    is_alias = macro.body[-1:] and macro.body[-1] in growth
    most_copies = max([next_repeats if is_alias else 1, *copies.values()])
    counts = size, most_copies, max(longest, statement), elses, semicolons
    return _Growth(*(min(count, _SAFE_TOKENS + 1) for count in counts))
