"""The one cap on the analysis's work. clang cannot be interrupted, so a source is measured before it is parsed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from cltune.analysis.compiler import NotUnderstoodError
from cltune.analysis.text import Macro, Text

MAX_TOKENS = 1_000_000
"""After macros are expanded, on all branches together."""
BYTES_PER_TOKEN = 4
"""Bytes that count as one token, so that the cap also bounds the text that is scanned."""

_PASTED = "##"
"""Stands for a name that pasting makes from an argument, which may be that of any macro."""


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
    """An estimate that takes the largest definition of each macro."""
    macros = {name: [_with_pastes_made(macro) for macro in found] for name, found in text.macros.items()}
    order = list(_callees_first(macros))
    growth: dict[str, _Growth] = {}
    for _ in range(1 + any(_PASTED in macro.body for found in macros.values() for macro in found)):
        # On the second pass, a pasted name costs as much as the largest macro did on the first.
        growth = {_PASTED: _Growth(max((one.size for one in growth.values()), default=1))}
        for name in order:
            each = [_measure(macro, growth) for macro in macros[name]]
            growth[name] = _Growth(max(one.size for one in each), max(one.copies for one in each))
    words = text.code + [word for condition in text.conditions for word in condition.tokens]
    return _measure(Macro(frozenset(), words), growth).size


def _with_pastes_made(macro: Macro) -> Macro:
    body: list[str] = []
    words = iter(macro.body)
    for word in words:
        if word == "##" and body:
            left, right = body.pop(), next(words, "")
            arguments = [side for side in (left, right) if side in macro.parameters]
            body += [*arguments, _PASTED] if arguments or left == _PASTED else [left + right]
        else:
            body.append(word)
    return Macro(macro.parameters, body)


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
