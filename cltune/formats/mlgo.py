"""Reads MLGO files: Arm's decision trees that choose a GEMM's block sizes."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cltune.errors import InputError
from cltune.formats.files import MIB, read_text, refuse_conflicts

MAX_BYTES = 32 * MIB
MAX_TREES = 100
MAX_NODES = 100_000
MAX_DEPTH = 1000
MAX_INTEGER = 2**31 - 1

DATA_TYPES = ("f16", "f32", "qasymm8")
FEATURES = ("m", "n", "k", "b", "r_mn", "r_mk", "r_nk", "r_mnk", "workload")
OPERATORS = ("<", "<=", ">", ">=", "==")
GEMM_TYPES = ("native", "reshaped", "reshaped-only-rhs")
# For each kind of configuration, how many of its values are numbers, and how many after those are booleans.
CONFIGS = {"gemm-config-native": (3, 0), "gemm-config-reshaped-only-rhs": (4, 3), "gemm-config-reshaped": (5, 4)}
HEURISTIC_TYPES = ("gemm-type", *CONFIGS)

Leaf = str | tuple[int, ...]


class Key(NamedTuple):
    heuristic: str
    target: str
    dtype: str


class Branch(NamedTuple):
    feature: str
    operator: str
    threshold: np.float32
    if_true: int
    if_false: int


@dataclass
class Tree:
    key: Key
    line: int
    nodes: dict[int, Branch | Leaf] = field(default_factory=dict)
    lines: dict[int, int] = field(default_factory=dict)
    depth: int = 0


def read_mlgo(path: Path) -> list[Tree]:
    return parse_mlgo(read_text(path, MAX_BYTES), str(path))


def parse_mlgo(text: str, name: str) -> list[Tree]:
    refuse_conflicts(text, name)
    tokens = _Tokens(text, name)
    _header(tokens)
    trees = _table(tokens)
    while tokens.ahead is not None:
        _tree(tokens, trees)
    for number, tree in trees.items():
        _check_shape(tokens, number, tree)
    return list(trees.values())


class _Tokens:
    def __init__(self, text: str, name: str) -> None:
        self._name = name
        self._rest = (
            (number, token)
            for number, line in enumerate(re.split(r"\r\n|\n|\r", text), 1)
            for piece in re.finditer(r"[\[\]]|[^,\[\]]+", line)
            if (token := piece[0].strip())
        )
        self.line = self._ahead_line = 1
        self.ahead: str | None = None
        self._advance()

    def _advance(self) -> None:
        self.line = self._ahead_line
        self._ahead_line, self.ahead = next(self._rest, (self.line, None))

    def error(self, text: str, line: int | None = None) -> InputError:
        return InputError(f"{self._name}:{line or self.line}: {text}")

    def take(self, expected: str, pattern: str) -> str:
        token = self.ahead
        self._advance()
        if token is None or not re.fullmatch(pattern, token):
            found = "the end of the file" if token is None else repr(token[:60])
            hint = " (commas separate values)" if token and re.search(r"[\s;]", token) else ""
            raise self.error(f"expected {expected}, found {found}{hint}")
        return token

    def word(self, *words: str) -> str:
        if self.ahead in words:
            token = self.ahead
            self._advance()
            return token
        return self.take(" or ".join(map(repr, words)), "(?!)")

    def integer(self, what: str, least: int = 0, closer: str = "") -> int:
        number = int(self.take(what, rf"[0-9]{{1,18}}\s*{closer}").rstrip(closer or None))
        if not least <= number <= MAX_INTEGER:
            raise self.error(f"{what} is {number}, and must be from {least} to {MAX_INTEGER}")
        return number

    def before(self, closer: str) -> bool:
        """False, and takes it, when the closer comes next."""
        if self.ahead == closer:
            self._advance()
            return False
        return True


def _header(tokens: _Tokens) -> None:
    for word in ("<header>", "gemm-version", "["):
        tokens.word(word)
    for _ in range(3):
        tokens.integer("a part of the version")
    tokens.word("]")
    tokens.word("ip-type")
    tokens.word("gpu", "cpu")
    tokens.word("</header>")


def _table(tokens: _Tokens) -> dict[int, Tree]:
    trees: dict[int, Tree] = {}
    tokens.word("<heuristics-table>")
    while tokens.before("</heuristics-table>"):
        number = tokens.integer("an entry's id or '</heuristics-table>'")
        line = tokens.line
        target = tokens.take("a target such as g76", r"[-\w.]{1,200}")
        tokens.integer("the number of cores")
        dtype = tokens.word(*DATA_TYPES)
        tokens.word("best-performance", "best-memory-usage")
        tokens.word("static", "dynamic")
        key = Key(tokens.word(*HEURISTIC_TYPES), target, dtype)
        tokens.word("[")
        while tokens.before("]"):
            tokens.take("a name or ']'", r"[-\w]+")
        if number in trees or any(tree.key == key for tree in trees.values()):
            raise tokens.error(f"entry {number} repeats an earlier entry's id, or its type, target and data type")
        if len(trees) == MAX_TREES:
            raise tokens.error(f"more than the limit of {MAX_TREES} trees")
        trees[number] = Tree(key, line)
    return trees


def _tree(tokens: _Tokens, trees: dict[int, Tree]) -> None:
    tokens.word("<heuristic")
    number = tokens.integer("a tree's id and '>'", closer=">")
    if number not in trees:
        raise tokens.error(f"tree {number} has no entry in the heuristics table")
    tree, is_repeat = trees[number], bool(trees[number].nodes)
    while (kind := tokens.word("b", "l", "</heuristic>")) != "</heuristic>":
        node = tokens.integer("a node's id")
        if is_repeat or node in tree.nodes:
            raise tokens.error(f"tree {number} is given twice" if is_repeat else f"node {node} is given twice")
        if len(tree.nodes) == MAX_NODES:
            raise tokens.error(f"tree {number} has more than the limit of {MAX_NODES:,} nodes")
        tree.lines[node] = tokens.line
        tree.nodes[node] = _branch(tokens) if kind == "b" else _leaf(tokens, tree.key.heuristic)


def _branch(tokens: _Tokens) -> Branch:
    tokens.word("var")
    feature = tokens.take(f"a feature ({', '.join(FEATURES)})", _any_case(FEATURES)).lower()
    operator = tokens.word(*OPERATORS)
    tokens.word("num")
    threshold = tokens.take("a threshold such as 64. or 0.5", r"[0-9]{1,30}(\.[0-9]{0,60})?|\.[0-9]{1,60}")
    return Branch(
        feature, operator, np.float32(threshold), tokens.integer("a node's id"), tokens.integer("a node's id")
    )


def _any_case(words: Collection[str]) -> str:
    return f"(?ai:{'|'.join(words)})"


def _leaf(tokens: _Tokens, heuristic: str) -> Leaf:
    tokens.word(heuristic)
    if heuristic not in CONFIGS:
        return tokens.word(*GEMM_TYPES)
    numbers, booleans = CONFIGS[heuristic]
    tokens.word("[")
    values = [tokens.integer("a block size", least=int(position < 3)) for position in range(numbers)]
    values += [int(tokens.integer("a boolean, as 0 or 1") != 0) for _ in range(booleans)]
    tokens.word("]")
    return tuple(values)


def _check_shape(tokens: _Tokens, number: int, tree: Tree) -> None:
    if 0 not in tree.nodes:
        raise tokens.error(f"entry {number} has no tree with a node 0", tree.line)
    reached, level = {0}, [0]
    while level:
        tree.depth += 1
        if tree.depth > MAX_DEPTH:
            raise tokens.error(f"tree {number} is deeper than the limit of {MAX_DEPTH}", tree.lines[level[0]])
        parents, level = level, []
        for parent in parents:
            node = tree.nodes[parent]
            for child in (node.if_true, node.if_false) if isinstance(node, Branch) else ():
                if child in reached or child not in tree.nodes:
                    problem = "is reached twice" if child in reached else "is missing"
                    raise tokens.error(f"node {child} of tree {number} {problem}", tree.lines[parent])
                reached.add(child)
                level.append(child)
    if stray := tree.nodes.keys() - reached:
        raise tokens.error(f"node {min(stray)} of tree {number} cannot be reached", tree.lines[min(stray)])
