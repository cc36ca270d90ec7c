"""Which atomics make a result depend on the order of work-items."""

import re
from itertools import pairwise

from cltune.safety.declarations import Declaration

_ATOMIC = re.compile(r"atom(?:ic)?_(\w+)")
_COMMUTING = re.compile(r"(?:fetch_)?(add|sub|inc|dec|min|max|and|or|xor)(?:_explicit)?")
_FLOAT_TYPES = {"float", "double", "half", "atomic_float", "atomic_double", "atomic_half"}
_QUALIFIERS = {"*", "const", "volatile", "restrict", "__restrict", "global", "__global"}


def order_dependence(reached: list[Declaration]) -> str | None:
    """The reason, or None when every atomic is an integer one that commutes and whose result is dropped."""
    defined = {name for declaration in reached if declaration.has_body for name in declaration.names}
    operations: dict[str, str] = {}
    for code in reached:
        for position, token in enumerate(code.tokens):
            atomic = _ATOMIC.fullmatch(token)
            if not atomic or token in defined or code.at(position + 1) not in ("(", ")"):
                continue
            if code.at(position + 1) == ")" and code.at(position + 2) != "(":
                continue
            commuting = _COMMUTING.fullmatch(atomic[1])
            if not commuting:
                return f"uses {token}"
            if not _is_statement(code, position):
                return f"uses the result of {token}"
            place = _first_argument(code, position + 1)
            if _is_float(place, reached):
                return f"uses {token} on floats"
            operation = "add" if commuting[1] in ("sub", "inc", "dec") else commuting[1]
            base = next((word for word in place if word.isidentifier() and word not in _QUALIFIERS), "")
            if operations.setdefault(base, operation) != operation:
                return f"mixes kinds of atomics on {base}"
    return None


def _is_statement(code: Declaration, position: int) -> bool:
    if code.at(position + 1) != "(" or code.at(code.partners[position + 1] + 1) != ";":
        return False
    if code.tokens[:position].count("(") != code.tokens[:position].count(")"):  # in a loop's head, or in `({ ... })`
        return False
    if code.at(position - 1) == ")":
        opener = code.partners[position - 1]
        return code.at(opener - 1) in ("if", "for", "while") or code.inside(opener) == ["void"]
    return code.at(position - 1) in (";", "{", "}", "else", "do")


def _first_argument(code: Declaration, opener: int) -> list[str]:
    """Less its subscripts, which only say where the place is."""
    words, position = [], opener + 1
    while position < code.partners[opener] and code.tokens[position] != ",":
        words.append(code.tokens[position])
        position = code.partners[position] + 1 if code.tokens[position] == "[" else position + 1
    return words


def _is_float(place: list[str], reached: list[Declaration]) -> bool:
    float_types, float_names = set(_FLOAT_TYPES), set()
    for code in reversed(reached):  # types come after the code that uses them
        if code.at(0) == "typedef" and "{" not in code.tokens and float_types & set(code.tokens):
            float_types |= code.names
    for code in reached:
        words = [word for word in code.tokens if word not in _QUALIFIERS]
        float_names |= {name for kind, name in pairwise(words) if kind in float_types}
    names = [word for word in place if word.isidentifier() and word not in _QUALIFIERS]
    members = [name for mark, name in pairwise(place) if mark in (".", "->")]
    return any(name in float_types or name in float_names for name in members[-1:] or names[:1])
