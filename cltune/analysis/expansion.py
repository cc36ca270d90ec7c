"""The one cap on the analysis's work. clang cannot be interrupted, so a source is measured before it is parsed."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from cltune.analysis.compiler import NotUnderstoodError
from cltune.analysis.text import Macro, Text

MAX_TOKENS = 1_000_000
"""After macros are expanded, on all branches together."""
BYTES_PER_TOKEN = 4
"""Bytes that count as one token, so that the cap also bounds the text that is scanned."""

_LONGEST_PIECE = 64


def check_size(tokens: int) -> None:
    if tokens > MAX_TOKENS:
        raise NotUnderstoodError(f"its source can expand to more than {MAX_TOKENS:,} tokens")


@dataclass(frozen=True)
class _Growth:
    size: int = 1
    """The tokens that one use of a macro makes, less its arguments."""
    copies: int = 1
    """How often it repeats an argument."""


def expanded_size(text: Text) -> int:
    """An estimate that takes the largest definition of each macro, and the largest macro that a paste could name."""
    macros = {name: [_with_pastes_made(macro) for macro in found] for name, found in text.macros.items()}
    words = text.code + [word for condition in text.conditions for word in condition.tokens]
    macros |= _macros_of_patterns(macros, words)
    growth: dict[str, _Growth] = {}
    for name in _callees_first(macros):
        each = [_measure(macro, growth) for macro in macros[name]]
        growth[name] = _Growth(max(one.size for one in each), max(one.copies for one in each))
    return _measure(Macro(frozenset(), words), growth).size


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
        arguments = [word for word in run if word in macro.parameters]
        if len(run) == 1 or not arguments:
            body.append("".join(run))
        else:
            start, end = ("" if word in arguments else word for word in (run[0], run[-1]))
            body += [*arguments, f"{start[:_LONGEST_PIECE]}…" if start else f"…{end[-_LONGEST_PIECE:]}"]
    return Macro(macro.parameters, body)


def _macros_of_patterns(macros: dict[str, list[Macro]], words: list[str]) -> dict[str, list[Macro]]:
    """Each pattern gets one definition for each macro that it fits."""
    known = set().union(*(macro.body for found in macros.values() for macro in found))
    fitting: dict[str, list[Macro]] = defaultdict(list)
    if any("…" in word for word in known):
        known.update(words)
        for name in macros:
            lengths = range(1, min(len(name), _LONGEST_PIECE) + 1)
            patterns = [pattern for n in lengths for pattern in (f"{name[:n]}…", f"…{name[-n:]}")]
            if any(name[:n] in known for n in lengths[:-1]) and any(name[-n:] in known for n in lengths[:-1]):
                patterns.append("…")
            for pattern in known.intersection(patterns):
                fitting[pattern].append(Macro(frozenset(), [name]))
    return fitting


def _callees_first(macros: dict[str, list[Macro]]) -> Iterator[str]:
    seen = set()
    waiting = [(name, False) for name in macros]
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
    outer: list[int] = []
    copies: Counter[str] = Counter()
    for word in macro.body:
        size += repeats
        if word == "(":
            outer.append(repeats)
            repeats = min(repeats * next_repeats, MAX_TOKENS)
        elif word == ")" and outer:
            repeats = outer.pop()
        next_repeats = 1
        if word in macro.parameters:
            copies[word] += repeats
            next_repeats = 2  # The argument may itself be a macro that repeats its own.
        elif word in growth:
            size += repeats * growth[word].size
            next_repeats = growth[word].copies
    is_alias = macro.body[-1:] and macro.body[-1] in growth
    return _Growth(min(size, MAX_TOKENS + 1), max([next_repeats if is_alias else 1, *copies.values()]))
