"""Which names could change a program's meaning if the driver's compiler had them as macros."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from cltune.analysis.text import Text, names_in


@dataclass(frozen=True)
class Questions:
    names: set[str]
    """Those that reach a condition, or are expanded and then pasted."""
    pastes_in_conditions: bool
    pastes_expansions: bool


def questions(text: Text, trusts_order: bool) -> Questions:
    """With `trusts_order`, a name that the source has defined by then needs no answer."""
    names: set[str] = set()
    in_conditions: set[str] = set()
    for condition in sorted(text.conditions, key=lambda condition: condition.order):
        if not condition.is_idle:
            for name in names_in(_reach(text, condition.tokens, in_conditions)):
                if not trusts_order or text.settled.get(name, condition.order) >= condition.order:
                    names.add(name)
    pasters = _pasters_of_expansions(text)
    pasted = _arguments(text.code, pasters)
    for macros in text.macros.values():
        for macro in macros:
            pasted |= _arguments(macro.body, pasters) - macro.parameters
    names |= names_in(_reach(text, pasted, set()))
    return Questions(names, "##" in in_conditions, bool(pasted))


def _reach(text: Text, words: Iterable[str], seen: set[str]) -> list[str]:
    """The tokens, not yet seen, that these can expand to."""
    found, waiting = [], list(words)
    while waiting:
        word = waiting.pop()
        if word not in seen:
            seen.add(word)
            found.append(word)
            for macro in text.macros.get(word, ()):
                waiting += [inner for inner in macro.body if inner not in macro.parameters]
    return found


def _pasters_of_expansions(text: Text) -> set[str]:
    """An operand of ## is not expanded, so only a macro that hands its argument on can paste a macro's value."""
    users: dict[str, set[str]] = defaultdict(set)
    for name, macros in text.macros.items():
        for macro in macros:
            for word in macro.body:
                users[word].add(name)
            if any(
                word in macro.parameters and after == "("
                for word, after in zip(macro.body, macro.body[1:], strict=False)
            ):
                users["calls an argument"].add(name)
    direct = users["##"]
    found = set(users["calls an argument"]) if direct else set()
    waiting = [*direct, *found]
    while waiting:
        new = users[waiting.pop()] - found
        found |= new
        waiting += new
    return found


def _arguments(words: list[str], macros: set[str]) -> set[str]:
    """The tokens in brackets after any of these macros, also in a second pair as in `SELECT(a)(b)`."""
    found: set[str] = set()
    depth, follows_macro = 0, False
    for word in words if macros else ():
        if word == "(" and follows_macro:
            depth += 1
        elif word == ")" and depth:
            depth -= 1
        elif depth:
            found.add(word)
        else:
            follows_macro = word in macros
    return found
