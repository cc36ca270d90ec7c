"""Hands launches to Dask, each restricted to the workers with its kind of device."""

import warnings
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Self

import distributed

from cltune.ci.station import device_here, tune_here
from cltune.errors import InputError, NoDeviceError
from cltune.formats.result import Result
from cltune.formats.site import DeviceInfo
from cltune.policy.base import Entry
from cltune.policy.job import OVER_BUDGET
from cltune.policy.tuning import Tuning
from cltune.sources.batch import Pending, most_items_first
from cltune.sources.workload import Workload

LOST = "no worker with its kind of device was left"
_PATIENCE_SECONDS = 10
_POLL_SECONDS = 0.5


class _Task(NamedTuple):
    entry: Entry
    workload: Workload
    workers: list[str]


class Fleet:
    def __init__(self, address: str, policy: Tuning, wish: str | None) -> None:
        self._address, self._policy, self._wish = address, policy, wish
        self._workers: dict[str, DeviceInfo | None] = {}
        self._running: dict[Any, _Task] = {}
        self._is_complete = True
        try:
            self._client = distributed.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=True)
        except (OSError, ValueError) as error:
            raise InputError(
                f"--scheduler {address}: cannot connect ({error}); is `dask scheduler` running?"
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def devices(self) -> list[DeviceInfo]:
        """One of each kind."""
        with suppress(TimeoutError):
            self._client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        self._survey()
        kinds = {device.kind: device for device in self._workers.values() if device}
        if not kinds:
            raise NoDeviceError(
                f"no worker of {self._address} has a working OpenCL device; start one with `dask worker`"
            )
        return list(kinds.values())

    def tune(self, pending: Pending) -> bool:
        """Says whether every launch found a worker."""
        self._policy.listener.expect(len(pending))
        waiting = most_items_first(pending)
        while waiting or self._running:
            with self._policy.spending():
                waiting = self._submit(waiting)
                with suppress(TimeoutError):
                    distributed.wait(list(self._running), _POLL_SECONDS, return_when="FIRST_COMPLETED")
                self._survey()
                waiting = self._collect() + waiting
        return self._is_complete

    def _survey(self) -> None:
        try:
            present = self._client.nthreads()
        except (OSError, RuntimeError):  # the scheduler is gone, and all workers with it
            present = {}
        self._workers = {worker: device for worker, device in self._workers.items() if worker in present}
        if new := [worker for worker in present if worker not in self._workers]:
            for worker, answer in self._client.run(device_here, self._wish, workers=new, on_error="return").items():
                self._workers[worker] = answer if isinstance(answer, DeviceInfo) else None
                if self._workers[worker] is None:
                    self._policy.listener.warn(f"worker {worker} is not used: {answer}")

    def _submit(self, waiting: Pending) -> Pending:
        """One for each worker at a time, so that later launches start from the winners of earlier ones."""
        busy, later = Counter(task.entry.site.device.kind for task in self._running.values()), []
        for entry, workload in waiting:
            kind = entry.site.device.kind
            workers = [worker for worker, device in self._workers.items() if device and device.kind == kind]
            if not workers or self._policy.seconds_left <= 0:
                self._give_up(entry, OVER_BUDGET if workers else LOST)
            elif busy[kind] >= len(workers):
                later.append((entry, workload))
            else:
                busy[kind] += 1
                call = partial(
                    tune_here, self._policy.job(entry, workload.is_timed), workload.self_contained(), self._wish
                )
                with warnings.catch_warnings(action="ignore", category=UserWarning):  # inputs are large, and go once
                    future = self._client.submit(call, workers=workers, pure=False)
                self._running[future] = _Task(entry, workload, workers)
                self._policy.listener.started(entry.site)
        return later

    def _collect(self) -> Pending:
        """Saves what has finished. Gives the launches that Dask cannot move, since all their workers are gone."""
        again = []
        for future, (entry, workload, workers) in list(self._running.items()):
            if not future.done() and self._workers.keys() & workers:
                continue
            del self._running[future]
            try:
                self._policy.accept(entry, future.result(timeout=_PATIENCE_SECONDS if future.done() else 0.01))
            except distributed.KilledWorker:
                self._give_up(entry, "it was running on each of several workers when they died")
            except (TimeoutError, distributed.CancelledError):
                again.append((entry, workload))
            self._policy.listener.finished()
        return again

    def _give_up(self, entry: Entry, reason: str) -> None:
        if self._is_complete and reason == LOST:
            self._policy.listener.warn("workers were lost, so some launches were not tuned; run again to finish them")
        self._is_complete = False
        self._policy.accept(entry, Result.of(entry.site, "skipped", reason))
