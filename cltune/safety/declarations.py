"""Cuts preprocessed OpenCL C into top-level declarations, and follows the names that each one uses."""

import re
from collections import defaultdict
from dataclasses import dataclass

from cltune.safety.preprocess import Doubt

_TOKEN = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\.?[0-9][\w.]*|[\w$]+|->|<%|%:|[=!<>]=|\S""")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_ATTRIBUTES = {"__attribute__", "__attribute", "__asm__", "__asm", "asm", "_Pragma"}
_UNNAMED = {"struct", "union", "enum", *_ATTRIBUTES}


@dataclass(frozen=True, eq=False)
class Declaration:
    tokens: list[str]
    partners: dict[int, int]
    """For each bracket's position, that of its partner."""
    names: set[str]
    parameters: list[str] | None
    """None unless it declares a function."""

    @property
    def has_body(self) -> bool:
        return self.parameters is not None and self.tokens[-1] == "}"

    def at(self, position: int) -> str:
        return self.tokens[position] if 0 <= position < len(self.tokens) else ""

    def inside(self, opener: int) -> list[str]:
        return self.tokens[opener + 1 : self.partners[opener]]


class Unit:
    def __init__(self, text: str) -> None:
        self._by_name: dict[str, list[Declaration]] = defaultdict(list)
        tokens = _TOKEN.findall(text)
        if "<%" in tokens or "%:" in tokens:
            raise Doubt("its source uses digraphs")
        for piece in _top_level_pieces(tokens):
            declaration = _declaration(piece)
            for name in declaration.names:
                self._by_name[name].append(declaration)

    def definitions(self, function: str) -> list[Declaration]:
        return [declaration for declaration in self._by_name.get(function, ()) if declaration.has_body]

    def reached_from(self, name: str) -> list[Declaration]:
        reached = list(self._by_name.get(name, ()))
        for declaration in reached:  # grows on the way
            for token in dict.fromkeys(declaration.tokens):
                reached += [other for other in self._by_name.get(token, ()) if other not in reached]
        return reached


def _partners(tokens: list[str]) -> dict[int, int]:
    partners: dict[int, int] = {}
    open_at: list[int] = []
    for position, token in enumerate(tokens):
        if token in _CLOSERS:
            open_at.append(position)
        elif token in (")", "]", "}"):
            if not open_at or _CLOSERS[tokens[open_at[-1]]] != token:
                raise Doubt("its brackets do not match")
            partners[position] = open_at.pop()
            partners[partners[position]] = position
    if open_at:
        raise Doubt("its brackets do not match")
    return partners


def _outermost(tokens: list[str], partners: dict[int, int]) -> list[int]:
    """Positions outside all brackets, with the opening ones, less attributes."""
    positions, position = [], 0
    while position < len(tokens):
        if tokens[position] in _ATTRIBUTES and position + 1 in partners:
            position += 1
        else:
            positions.append(position)
        position = max(position, partners.get(position, 0)) + 1
    return positions


def _top_level_pieces(tokens: list[str]) -> list[list[str]]:
    partners = _partners(tokens)
    pieces, start, previous, has_initialiser = [], 0, "", False
    for position in _outermost(tokens, partners):
        token = tokens[position]
        has_initialiser |= token == "="
        if token == ";" or (token == "{" and previous == "(" and not has_initialiser):
            end = partners.get(position, position) + 1
            pieces.append(tokens[start:end])
            start, has_initialiser = end, False
        previous = token
    return pieces


def _declaration(tokens: list[str]) -> Declaration:
    partners = _partners(tokens)
    outer = _outermost(tokens, partners)
    words = [tokens[position] for position in outer]
    if len(words) >= 3 and words[-2] == "(" and "=" not in words and "typedef" not in words:
        # The name may be in brackets of its own: `float (helper)(void)`.
        name_at = outer[-3]
        names = {word for word in tokens[name_at : partners.get(name_at, name_at) + 1] if word.isidentifier()}
        return Declaration(tokens, partners, names, tokens[outer[-2] + 1 : partners[outer[-2]]])
    names, in_initialiser = set(), False
    for position, word, following in zip(outer, words, words[1:], strict=False):
        in_initialiser = word == "=" or (in_initialiser and word != ",")
        if in_initialiser:
            continue
        if word == "(":  # `typedef local float (*rows)[4]`
            names |= {inner for inner in tokens[position : partners[position]] if inner.isidentifier()}
        elif word.isidentifier() and word not in _UNNAMED and following in (";", ",", "=", "[", "{"):
            names.add(word)
    return Declaration(tokens, partners, names, None)
