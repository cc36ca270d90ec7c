"""Reads MLGO files: Arm's decision trees that choose a GEMM's block sizes."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cltune.formats.files import MIB, read_text, refuse_conflicts
from cltune.formats.mlgo_tokens import Tokens

MAX_BYTES = 32 * MIB
MAX_TREES = 100
MAX_NODES = 100_000
MAX_DEPTH = 1000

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


def read_mlgo(path: Path, warn: Callable[[str], None]) -> list[Tree]:
    """`warn` is told each reason why Arm's library would refuse a file that is good enough for cltune."""
    text = read_text(path, MAX_BYTES, "utf-8")  # Arm's library minds a byte order mark, so it is kept.
    refuse_conflicts(text.removeprefix("\ufeff"), str(path))
    tokens = Tokens(text, str(path))
    _header(tokens)
    trees = _table(tokens)
    while tokens.ahead is not None:
        _tree(tokens, trees)
    for number, tree in trees.items():
        _check_shape(tokens, number, tree)
    for warning in tokens.warnings:
        warn(warning)
    return list(trees.values())


def _header(tokens: Tokens) -> None:
    for word in ("<header>", "gemm-version", "["):
        tokens.word(word)
    for _ in range(3):
        tokens.integer("a part of the version")
    tokens.word("]")
    tokens.word("ip-type")
    tokens.word("gpu", "cpu")
    tokens.word("</header>")


def _table(tokens: Tokens) -> dict[int, Tree]:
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
            tokens.take("a name or ']'", r"[-\w ]+")
        if number in trees or any(tree.key == key for tree in trees.values()):
            raise tokens.error(f"entry {number} repeats an earlier entry's id, or its type, target and data type")
        if len(trees) == MAX_TREES:
            raise tokens.error(f"more than the limit of {MAX_TREES} trees")
        trees[number] = Tree(key, line)
    return trees


def _tree(tokens: Tokens, trees: dict[int, Tree]) -> None:
    tokens.word("<heuristic")
    number = tokens.integer("a tree's id")
    tokens.word(">")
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
    if not tree.nodes:
        tokens.note_refusal("a tree has no nodes")


def _branch(tokens: Tokens) -> Branch:
    tokens.word("var")
    feature = tokens.take(f"a feature ({', '.join(FEATURES)})", _any_case(FEATURES)).lower()
    operator = tokens.word(*OPERATORS)
    tokens.word("num")
    threshold = tokens.threshold()
    return Branch(
        feature, operator, np.float32(threshold), tokens.integer("a node's id"), tokens.integer("a node's id")
    )


def _any_case(words: Collection[str]) -> str:
    return f"(?ai:{'|'.join(words)})"


def _leaf(tokens: Tokens, heuristic: str) -> Leaf:
    tokens.word(heuristic)
    if heuristic not in CONFIGS:
        return tokens.word(*GEMM_TYPES)
    numbers, booleans = CONFIGS[heuristic]
    tokens.word("[")
    values = [tokens.integer("a block size", least=int(position < 3)) for position in range(numbers)]
    values += [int(tokens.integer("a boolean, as 0 or 1") != 0) for _ in range(booleans)]
    tokens.word("]")
    return tuple(values)


def _check_shape(tokens: Tokens, number: int, tree: Tree) -> None:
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
