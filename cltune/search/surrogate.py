"""Predicts the times of sizes not yet tried from those of their neighbours."""

import numpy as np

from cltune.search.space import Floats

# The four parameters below are held by the tests.
# The length scale: over how many doublings of a size one measurement still tells something.
_LENGTH_SCALE = 3.5
# The prior's standard deviation: how far, in log time, a kernel strays from the expected cost.
_SPREAD = 0.45
# The noise's standard deviation: what a size's neighbours do not explain.
_NOISE = 0.03
# Log times are clipped here, since just how slow a bad size is says little about the good ones.
_WORST = np.log(2.5)


def rounded(scores: Floats) -> Floats:
    """Drops the last digits, which differ between hosts' vector instructions, so that ties fall alike everywhere."""
    return scores.round(9)


class Surrogate:
    """A Gaussian process over log sizes, with a Matern 3/2 kernel, whose prior mean is the expected cost."""

    def __init__(self, locals_: Floats, expected: Floats) -> None:
        octaves = np.log2(locals_)
        self._places = np.column_stack([octaves, octaves.sum(axis=1)]) / _LENGTH_SCALE
        self._expected = expected - expected.min()
        self._picked: list[int] = []
        self._factor = np.empty((0, len(expected)))  # rows of the Cholesky factor, over every size
        self._variance = np.full(len(expected), _SPREAD**2)
        self._mean = self._expected

    def most_promising(self, exploration_weight: float) -> tuple[int, float] | None:
        """The untried size with the best optimistic log time relative to the leader's, and that time."""
        lower_confidence_bound = self._mean - exploration_weight * np.sqrt(self._variance)
        lower_confidence_bound[self._picked] = np.inf
        index = int(rounded(lower_confidence_bound).argmin())
        return (index, float(lower_confidence_bound[index])) if np.isfinite(lower_confidence_bound[index]) else None

    def pick(self, index: int) -> None:
        """Marks a size as tried, so that the rest of a batch goes elsewhere before its time is known."""
        distance = np.sqrt(3 * ((self._places - self._places[index]) ** 2).sum(axis=1))
        covariance = _SPREAD**2 * (1 + distance) * np.exp(-distance)
        row = (covariance - self._factor[:, index] @ self._factor) / np.sqrt(self._variance[index] + _NOISE**2)
        self._variance = np.maximum(self._variance - row**2, 0)
        self._factor = np.vstack([self._factor, row])
        self._picked.append(index)

    def learn(self, times: list[float]) -> None:
        """Takes the times of all picked sizes, in their order; infinity for one that failed."""
        logs = np.log(np.array(times, dtype=np.float64))
        known = np.isfinite(logs)
        if not known.any():
            return
        picked = np.array(self._picked)[known]
        residual = np.minimum(logs[known] - logs[known].min(), _WORST + self._expected[picked]) - self._expected[picked]
        level = residual.mean()
        covariance = self._factor[:, picked].T @ self._factor
        weights = np.linalg.solve(covariance[:, picked] + _NOISE**2 * np.eye(len(picked)), residual - level)
        self._mean = self._expected + level + weights @ covariance
