"""The legal points of a space of parameters, for one launch. A huge space is sampled, and never listed."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cltune.model.arithmetic import evaluate, names_in, whole_number
from cltune.model.configuration import Size, three_axes
from cltune.model.space import GLOBAL_NAMES, Expression, Space
from cltune.model.specialisation import Params

Row = tuple[int, ...]
"""A point, as the place of its value for each parameter."""
Rows = NDArray[np.intp]

# By choice: so many points take some tens of megabytes, and a tenth of a second.
MOST_LISTED = 200_000
_MOST_ITEMS = 2**40


class _Condition(NamedTuple):
    expressions: Sequence[Expression]
    test: Callable[..., Any]
    """Takes their values."""


class Grid:
    def __init__(
        self, space: Space, own_global: Size = (), own_local: Size = (), most: tuple[int, Size] | None = None
    ) -> None:
        """`most` has the device's limits on a group's items and axes. What is not given rules no point out."""
        self._values = dict(space.params)
        self._numbers = {name: np.array(self._values[name], np.float64) for name in space.numbers}
        self._names = dict(space.names) | dict(
            zip(GLOBAL_NAMES, three_axes(own_global) if own_global else (), strict=False)
        )
        self._local, self._global = space.local or own_local, space.global_size or own_global
        if own_global:  # A space may give a size of 1 to an axis that the launch does not have.
            self._local, self._global = self._local[: len(own_global)], self._global[: len(own_global)]
        self.counts, self.is_sampled = [len(values) for values in self._values.values()], False
        conditions = [
            _Condition([each], lambda value: (value != 0) & np.isfinite(value)) for each in space.restrictions
        ]
        conditions += [_Condition([each], _is_size) for each in space.sizes]
        conditions += [
            _Condition(pair, lambda a, b: a % b == 0) for pair in zip(self._global, self._local, strict=False)
        ]
        if most:
            conditions.append(_Condition(self._local, lambda *sizes: _fits(sizes, *most)))
        needs = (names_in(*each.expressions) - self._names.keys() for each in conditions)
        known = (pair for pair in zip(needs, conditions, strict=True) if pair[0] <= self._values.keys())
        self._conditions = sorted(known, key=lambda pair: len(pair[0]))

    @cached_property
    def points(self) -> Rows:
        """Adds one parameter at a time, and tests each condition as soon as it can, so that tight ones prune early."""
        order = list(dict.fromkeys([*(name for names, _ in self._conditions for name in sorted(names)), *self._values]))
        rows, random = np.zeros((1, 0), np.intp), np.random.default_rng(0)
        for place, name in enumerate(order):
            total = len(rows) * (count := len(self._values[name]))
            self.is_sampled |= total > MOST_LISTED
            taken = random.choice(total, MOST_LISTED, replace=False) if total > MOST_LISTED else np.arange(total)
            rows = np.column_stack([rows[taken // count], taken % count])
            rows = rows[self._passes(dict(zip(order, rows.T, strict=False)), name if place else None)]
        return rows[:, [order.index(name) for name in self._values]]

    def is_legal(self, rows: Rows) -> NDArray[np.bool_]:
        return self._passes(dict(zip(self._values, rows.T, strict=True)))

    def params(self, row: Row) -> Params:
        return tuple((name, values[place]) for (name, values), place in zip(self._values.items(), row, strict=True))

    def row(self, params: Params) -> Row:
        return tuple(self._values[name].index(value) for name, value in params)

    def size(self, expression: Expression, params: Params) -> int:
        numbers = {name: np.float64(value) for name, value in params if name in self._numbers}
        return whole_number(expression, self._names | numbers)

    def launch(self, params: Params) -> tuple[Size, Size]:
        """Its global and its local size."""
        return tuple(self.size(each, params) for each in self._global), tuple(
            self.size(each, params) for each in self._local
        )

    def _passes(self, places: Mapping[str, Rows], newest: str | None = None) -> NDArray[np.bool_]:
        """With `newest`, the conditions without that parameter have been tested already."""
        numbers = {name: self._numbers[name][column] for name, column in places.items() if name in self._numbers}
        values: dict[str, Any] = self._names | numbers
        passes = np.ones(len(next(iter(places.values()))), bool)
        for names, condition in self._conditions:
            if names <= places.keys() and (newest is None or newest in names):
                with np.errstate(all="ignore"):
                    passes &= condition.test(*(np.float64(evaluate(each, values)) for each in condition.expressions))
        return passes


def _is_size(value: Any) -> Any:
    return (value >= 1) & (value <= _MOST_ITEMS) & (value % 1 == 0)


def _fits(sizes: Sequence[Any], most_items: int, most_sizes: Size) -> Any:
    return reduce(np.logical_and, map(np.less_equal, sizes, most_sizes), math.prod(sizes) <= most_items)
