"""The time that a run may spend on tuning, and how it is shared out."""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from cltune.tuning.workload import Workload

# By choice: while a program runs, at most this share of a budget goes to the analysis of its launches.
_PREPARING_SHARE = 0.3


class Budget:
    def __init__(self, seconds: float | None) -> None:
        self._seconds = math.inf if seconds is None else seconds
        self._spent, self._shortest_job = 0.0, math.inf

    @property
    def seconds_left(self) -> float:
        return self._seconds - self._spent

    @property
    def spent_ns(self) -> int:
        return round(self._spent * 1e9)

    @property
    def allows_preparing(self) -> bool:
        """Whether more may be spent before it is known which launches deserve the budget."""
        return self._spent < _PREPARING_SHARE * self._seconds

    @property
    def allows_a_job(self) -> bool:
        """Setting up cannot be interrupted, so a job is not begun with far less time than any has taken."""
        return self.seconds_left > (self._shortest_job / 2 if math.isfinite(self._shortest_job) else 0)

    @contextmanager
    def spending(self, is_job: bool = False) -> Iterator[None]:
        start = time.monotonic()
        try:
            yield
        finally:
            taken = time.monotonic() - start
            self._spent += taken
            self._shortest_job = min(self._shortest_job, taken if is_job else math.inf)


def costliest_first(workloads: Iterable[Workload]) -> list[Workload]:
    """By their time in the program, or by their work-items where that is not known."""

    def cost(workload: Workload) -> tuple[int, int]:
        return workload.time.ns if workload.time else 0, workload.calls * math.prod(workload.launch.global_size)

    return sorted(workloads, key=cost, reverse=True)
