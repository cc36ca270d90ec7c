"""Chooses which point of a space of parameters to try next, by Bayesian optimisation.

A Gaussian process predicts each point's speed. It learns how much each parameter matters, both by the order of its
values and by whether they are equal at all. The next point is the one with the greatest expected improvement.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import DTypeLike, NDArray

from cltune.model.grid import Row, Rows
from cltune.search.space import Floats

# By choice: the model starts after this many random points, and is fitted in a few small steps at a time.
_RANDOM_POINTS, _FITTING_STEPS, _STEP = 8, 12, 0.15
# By choice: the share of the speeds' variance that is taken for noise at first.
_NOISE = 0.01
# By choice: these bound the cost of a choice. The model keeps the fastest points, and looks round the very best.
_MOST_KNOWN, _MOST_LOOKED_AT, _LEADERS = 256, 3000, 3


class Optimiser:
    def __init__(self, pool: Rows, counts: list[int], is_legal: Callable[[Rows], NDArray[np.bool_]], seed: int) -> None:
        """`pool` has all the legal points, or a sample of them. `counts` says how many values each parameter has."""
        self._pool, self._counts, self._is_legal = pool, np.array(counts), is_legal
        self._random = np.random.default_rng(seed)
        self._speeds: dict[Row, float] = {}
        self._pending: list[Row] = []
        self._prior = np.log([*[2.0 / len(counts)] * len(counts), *[1.0 / len(counts)] * len(counts), _NOISE])
        self._log_weights, self._fitted_on = self._prior.copy(), 0

    def tell(self, row: Row, ns: float | None) -> None:
        """None is for a point that failed."""
        self._speeds[row] = 1 / ns if ns else 0
        self._pending = [each for each in self._pending if each != row]

    def ask(self) -> Row | None:
        """None if every point has been asked for. It may be called again before the last point's time is told."""
        taken = {*self._speeds, *self._pending}
        rows = [row for row in dict.fromkeys(map(tuple, self._shortlist().tolist())) if row not in taken]
        rows = rows or [row for row in map(tuple, self._pool.tolist()) if row not in taken][:_MOST_LOOKED_AT]
        if not rows:
            return None
        is_blind = len(self._speeds) < _RANDOM_POINTS or not any(self._speeds.values())
        self._pending.append(rows[0 if is_blind else int(self._improvements(np.array(rows)).argmax())])
        return self._pending[-1]

    def _shortlist(self) -> Rows:
        """A random part of the pool, and points that differ from a leader in one, two or three parameters."""
        drawn = self._pool[self._random.permutation(len(self._pool))[: _MOST_LOOKED_AT // 2]]
        if not (leaders := sorted(self._speeds, key=self._speeds.__getitem__)[-_LEADERS:]):
            return drawn
        near, lines = np.repeat(leaders, _MOST_LOOKED_AT, axis=0), np.arange(len(leaders) * _MOST_LOOKED_AT)
        for _ in range(3):
            places = self._random.integers(len(self._counts), size=len(near))
            near[lines, places] = self._random.integers(self._counts[places])
        return np.vstack([drawn, self._random.permutation(near[self._is_legal(near)])[: _MOST_LOOKED_AT // 2]])

    def _improvements(self, rows: Rows) -> Floats:
        known = sorted(self._speeds, key=self._speeds.__getitem__)[-_MOST_KNOWN:]
        speeds = np.array([self._speeds[row] for row in known])
        speeds = (np.maximum(speeds, speeds[speeds > 0].min()) / speeds.max()) ** 2  # Slow points then look alike.
        speeds = (speeds - speeds.mean()) / (speeds.std() or 1)
        if len(self._speeds) > 1.05 * self._fitted_on:
            self._fit(np.array(known), speeds)
        # A pending point is taken to be as predicted, which sends the next ones elsewhere.
        count, points, weights = len(known), np.array(known + self._pending), np.exp(self._log_weights)
        covariance = _matern(self._distances(points, points, weights))[0] + weights[-1] * np.eye(len(points))
        towards = _matern(self._distances(rows, points, weights, np.float32))[0]  # It is large, and need not be exact.
        mean = towards[:, :count] @ np.linalg.solve(covariance[:count, :count], speeds)
        whitening = np.linalg.inv(np.linalg.cholesky(covariance)).T
        spread = np.sqrt(np.maximum(1 - np.square(towards @ whitening.astype(np.float32)).sum(axis=1), 1e-9))
        z = (mean - speeds.max()) / spread
        below = np.array([math.erfc(-each / math.sqrt(2)) / 2 for each in z.tolist()])
        return np.asarray(spread * (z * below + np.exp(-z * z / 2) / math.sqrt(2 * math.pi)))

    def _distances(self, rows: Rows, others: Rows, weights: Floats, dtype: DTypeLike = np.float64) -> Floats:
        """Squared, with a weight for each parameter's order and then one for each one's equality."""
        total = np.zeros((len(rows), len(others)), dtype)
        for place, count in enumerate(self._counts):
            apart = np.subtract.outer(np.arange(count), others[:, place]) / max(count - 1, 1)
            by_value = weights[place] * apart**2 + weights[len(self._counts) + place] * (apart != 0)
            total += by_value.astype(dtype)[rows[:, place]]
        return total

    def _fit(self, known: Rows, speeds: Floats) -> None:
        """Takes a few steps up the likelihood of the weights, with a log-normal prior."""
        apart = (known[:, None] - known[None]) / np.maximum(self._counts - 1, 1)
        terms = np.concatenate([apart**2, apart != 0], axis=2)
        for _ in range(_FITTING_STEPS):
            weights = np.exp(self._log_weights)
            covariance, slope = _matern(terms @ weights[:-1])
            inverse = np.linalg.inv(covariance + weights[-1] * np.eye(len(known)))
            pull = (np.outer(inverse @ speeds, inverse @ speeds) - inverse) / 2
            gradient = weights * np.append(np.tensordot(pull * slope, terms), np.trace(pull))
            self._log_weights += _STEP * np.tanh(gradient + self._prior - self._log_weights)
        self._fitted_on = len(self._speeds)


def _matern(squared: Floats) -> tuple[Floats, Floats]:
    """Matern's 3/2 covariance, and its slope in the squared distance."""
    distance = np.sqrt(3 * squared)
    fading = np.exp(-distance)
    return (1 + distance) * fading, -1.5 * fading
