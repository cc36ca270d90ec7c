"""Answers queries from the decision trees of an MLGO file."""

import operator
import os
import re
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from cltune.errors import InputError
from cltune.formats.mlgo import DATA_TYPES, Branch, Leaf, Tree, read_mlgo
from cltune.formats.mlgo_tokens import MAX_INTEGER

_TESTS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": lambda value, threshold: abs(value - threshold) < np.float32(0.0001),
}


def _python_warning(text: str) -> None:
    warnings.warn(f"cltune: {text}", RuntimeWarning, stacklevel=2)


class GemmHeuristics:
    def __init__(
        self, path: str | os.PathLike[str] | None = None, *, warn: Callable[[str], None] = _python_warning
    ) -> None:
        """`warn` is told why Arm's library would refuse a file that loads here."""
        self._warn = warn
        self._trees: list[Tree] = []
        if path is not None:
            self.load(path)

    def load(self, path: str | os.PathLike[str]) -> None:
        """Replaces the trees. A bad file raises InputError with its line, and leaves the earlier ones."""
        self._trees = read_mlgo(Path(path), self._warn)

    def query(self, *, target: str, dtype: str, m: int, n: int, k: int, b: int = 1) -> dict[str, Leaf]:
        """Each heuristic type's answer. A type with no tree for this target and data type is left out."""
        if dtype not in DATA_TYPES:
            raise InputError(f"there is no data type {dtype!r}; use {', '.join(DATA_TYPES)}")
        if not all(1 <= size <= MAX_INTEGER for size in (m, n, k, b)):
            raise InputError(f"m, n, k and b are from 1 to {MAX_INTEGER}; got {m}, {n}, {k} and {b}")
        features = _features(*map(np.float32, (m, n, k, b)))
        fitting = [tree for tree in self._trees if (tree.key.target, tree.key.dtype) == (target, dtype)]
        return {tree.key.heuristic: _walk(tree, features) for tree in fitting}


def parse_query(text: str) -> dict[str, Any]:
    """From `target=g76,dtype=f32,m=10,n=1,k=1,b=1` to the arguments of `query`."""
    pairs = [[part.strip() for part in pair.partition("=")] for pair in text.split(",") if pair.strip()]
    given = {"b": "1"} | {name.lower(): value for name, _, value in pairs}
    if given.keys() != {"target", "dtype", *"mnkb"} or not all(re.fullmatch("[0-9]{1,18}", given[n]) for n in "mnkb"):
        raise InputError(f"cannot read the query {text!r}; expected target=g76,dtype=f32,m=10,n=1,k=1,b=1")
    return given | {name: int(given[name]) for name in "mnkb"}


def _features(m: np.float32, n: np.float32, k: np.float32, b: np.float32) -> dict[str, np.float32]:
    """In float32, as Arm's are: a threshold can fall between the two precisions."""
    ratios = {"r_mn": m / n, "r_mk": m / k, "r_nk": n / k, "r_mnk": m / (n / k)}
    return {"m": m, "n": n, "k": k, "b": b, "workload": m * n * b / np.float32(20), **ratios}


def _walk(tree: Tree, features: dict[str, np.float32]) -> Leaf:
    node = tree.nodes[0]
    while isinstance(node, Branch):
        node = tree.nodes[
            node.if_true if _TESTS[node.operator](features[node.feature], node.threshold) else node.if_false
        ]
    return node
