"""The time that a run may spend on tuning, and how it is shared out."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cltune.model.ending import UntunableError
from cltune.model.launch import LaunchKey
from cltune.trials.executor import Executor
from cltune.tuning.workload import Workload

# By choice: at most this share of a budget goes to finding out which launches deserve the rest.
_ESTIMATING_SHARE = 0.3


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
        return self._spent < _ESTIMATING_SHARE * self._seconds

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


def most_items_first(workloads: list[Workload]) -> list[Workload]:
    return sorted(workloads, key=lambda workload: -workload.calls * math.prod(workload.launch.global_size))


def costliest_first(workloads: list[Workload], budget: Budget, executor: Executor) -> list[Workload]:
    """By their time in the program. A suite has none, so under a budget one timed run stands for each call."""
    workloads = most_items_first(workloads)
    if any(workload.time for workload in workloads):
        return sorted(workloads, key=lambda workload: -workload.time.ns if workload.time else 0)
    totals: dict[LaunchKey, int] = {}
    reserve = budget.seconds_left * (1 - _ESTIMATING_SHARE)
    for workload in workloads if len(workloads) > 1 else ():
        if budget.seconds_left <= reserve:
            break
        with budget.spending(), suppress(UntunableError):
            totals[workload.launch.key] = executor.estimate(workload.launch, workload.fetch_inputs()) * workload.calls
    return sorted(workloads, key=lambda workload: -totals.get(workload.launch.key, 0))
