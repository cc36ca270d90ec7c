"""Predicts the times of sizes not yet tried from those of their neighbours."""

import numpy as np

from cltune.search.space import Floats

_REACH = 3.5  # in octaves: how far one measurement tells
_SPREAD = 0.45  # how far, in log time, a kernel strays from the expected cost
_ROUGHNESS = 0.03  # what neighbours do not explain, noise included
_WORST = np.log(2.5)  # how hopeless a size is says little about the good ones


def settled(scores: Floats) -> Floats:
    """Drops the last digits, which differ between hosts' vector instructions, so that ties fall alike everywhere."""
    return scores.round(9)


class Model:
    """A Gaussian process over log sizes, whose mean is the expected cost."""

    def __init__(self, locals_: Floats, expected: Floats) -> None:
        octaves = np.log2(locals_)
        self._places = np.column_stack([octaves, octaves.sum(axis=1)]) / _REACH
        self._expected = expected - expected.min()
        self._picked: list[int] = []
        self._factor = np.empty((0, len(expected)))  # rows of the Cholesky factor, over every size
        self._variance = np.full(len(expected), _SPREAD**2)
        self._mean = self._expected

    def most_promising(self, daring: float) -> tuple[int, float] | None:
        """The untried size with the best optimistic log time relative to the leader's, and that time."""
        hope = self._mean - daring * np.sqrt(self._variance)
        hope[self._picked] = np.inf
        index = int(settled(hope).argmin())
        return (index, float(hope[index])) if np.isfinite(hope[index]) else None

    def pick(self, index: int) -> None:
        """Marks a size as tried, so that the rest of a batch goes elsewhere before its time is known."""
        distance = np.sqrt(3 * ((self._places - self._places[index]) ** 2).sum(axis=1))
        covariance = _SPREAD**2 * (1 + distance) * np.exp(-distance)
        row = (covariance - self._factor[:, index] @ self._factor) / np.sqrt(self._variance[index] + _ROUGHNESS**2)
        self._variance = np.maximum(self._variance - row**2, 0)
        self._factor = np.vstack([self._factor, row])
        self._picked.append(index)

    def learn(self, times: list[float | None]) -> None:
        """Takes the times of all picked sizes, in their order; None for one that failed."""
        logs = np.log(np.array(times, dtype=np.float64))
        known = np.isfinite(logs)
        if not known.any():
            return
        picked = np.array(self._picked)[known]
        surprise = np.minimum(logs[known] - logs[known].min(), _WORST + self._expected[picked]) - self._expected[picked]
        level = surprise.mean()
        covariance = self._factor[:, picked].T @ self._factor
        weights = np.linalg.solve(covariance[:, picked] + _ROUGHNESS**2 * np.eye(len(picked)), surprise - level)
        self._mean = self._expected + level + weights @ covariance
