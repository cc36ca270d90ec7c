"""The executor that uses a Dask cluster. Each request goes to a worker that has the launch's kind of device."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, Self

import distributed

from cltune.cluster.dask_worker import device_here, execute_here
from cltune.errors import CltuneError, InputError, NoDeviceError
from cltune.log import is_log_shown
from cltune.model.device import DeviceInfo
from cltune.model.ending import UntunableError
from cltune.model.reason import Code, Reason
from cltune.trials.executor import Executor
from cltune.tuning.listener import Listener

# By choice: how long the scheduler may take to answer, and how often lost workers are looked for.
_PATIENCE_SECONDS = 10
_POLL_SECONDS = 0.5


class Task(NamedTuple):
    future: Any
    workers: list[str]
    """Those that it may run on."""


class MovedError(Exception):
    """All the workers that a task could run on are gone. Others of their kind may have come since."""


class DaskRunner(Executor):
    def __init__(self, address: str, device_selector: str | None, listener: Listener) -> None:
        self._address, self._device_selector, self._listener = address, device_selector, listener
        self._devices: dict[str, DeviceInfo | None] = {}
        self.has_lost_work = False
        # Dask logs a traceback for each fault that cltune reports in one line. Its loggers each have a level and a
        # handler of their own, so silencing their parent is not enough.
        if not is_log_shown():
            logging.disable()
        try:
            self._client = distributed.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=True)
        except (OSError, ValueError) as error:
            raise InputError(
                f"--scheduler {address}: cannot connect ({error}); is `dask scheduler` running?"
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError, RuntimeError):
            self._client.close()

    def devices(self) -> list[DeviceInfo]:
        """One of each kind."""
        with self._scheduler(), suppress(TimeoutError):
            self._client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        self._survey()
        kinds = {device.kind: device for device in self._devices.values() if device}
        if not kinds:
            raise NoDeviceError(
                f"no worker of {self._address} has a working OpenCL device; start one with `dask worker`"
            )
        return list(kinds.values())

    def workers_for(self, wanted: DeviceInfo) -> list[str]:
        return [worker for worker, device in self._devices.items() if device and device.kind == wanted.kind]

    def submit(self, device: DeviceInfo, method: str, *arguments: Any) -> Task:
        if not (workers := self.workers_for(device)):
            self.has_lost_work = True
            raise UntunableError(Reason(Code.WORKER_LOST))
        # A partial keeps Dask from looking into the arguments. It warns of large ones, but each goes only once.
        call = partial(execute_here, self._device_selector, method, *arguments)
        with self._scheduler(), warnings.catch_warnings(action="ignore", category=UserWarning):
            return Task(self._client.submit(call, workers=workers, pure=False), workers)

    def wait(self, tasks: list[Task]) -> list[Task]:
        """Waits a moment, and gives those that are done or can no longer run."""
        with self._scheduler(), suppress(TimeoutError, distributed.CancelledError):
            distributed.wait([task.future for task in tasks], _POLL_SECONDS, return_when="FIRST_COMPLETED")
        self._survey()
        return [task for task in tasks if task.future.done() or not self._devices.keys() & task.workers]

    def result(self, task: Task) -> Any:
        with self._scheduler():
            try:
                answer = task.future.result(timeout=_PATIENCE_SECONDS if task.future.done() else 0.01)
            except distributed.KilledWorker as error:
                self.has_lost_work = True
                raise UntunableError(Reason(Code.WORKERS_DIED)) from error
            except (TimeoutError, distributed.CancelledError) as error:
                raise MovedError from error
        if isinstance(answer, Exception):
            raise answer
        return answer

    def ask(self, device: DeviceInfo, method: str, *arguments: Any) -> Any:
        while True:
            task = self.submit(device, method, *arguments)
            while not self.wait([task]):
                pass
            with suppress(MovedError):
                return self.result(task)

    def _survey(self) -> None:
        with self._scheduler():
            present = self._client.nthreads()
            self._devices = {worker: device for worker, device in self._devices.items() if worker in present}
            new = [worker for worker in present if worker not in self._devices]
            answers = (
                self._client.run(device_here, self._device_selector, workers=new, on_error="return") if new else {}
            )
        for worker, answer in answers.items():
            self._devices[worker] = answer if isinstance(answer, DeviceInfo) else None
            if self._devices[worker] is None:
                self._listener.warn(f"worker {worker} is not used: {answer}")

    @contextmanager
    def _scheduler(self) -> Iterator[None]:
        """Dask reports a scheduler that has gone in each of these ways, depending on when it went."""
        lost = CltuneError(f"the scheduler at {self._address} was lost; the finished rows are saved, so run again")
        if self._client.status != "running":
            raise lost
        try:
            yield
        except (OSError, RuntimeError, AttributeError, distributed.client.ClosedClientError) as error:
            raise lost from error
