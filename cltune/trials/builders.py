"""Builds the points of a kernel's parameters side by side, each in a process where a compiler may crash or hang."""

from collections.abc import Callable
from concurrent.futures import ALL_COMPLETED, FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from queue import SimpleQueue
from typing import Self, cast

import psutil
import pyopencl as cl

from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason
from cltune.model.specialisation import Specialisation
from cltune.model.wrapper import Wrapper
from cltune.runtime.room import require_room
from cltune.trials.load_meter import usable_cores
from cltune.trials.watched import Announcement, Watch
from cltune.trials.worker import SET_UP_SECONDS, WorkerExecutor, WorkerLostError
from cltune.wrappers.building import path_of

# By choice: each builder has a context of its own, and so is allowed this much of the host's and the device's memory.
_BYTES_EACH = 1 << 30


class Builders:
    def __init__(
        self, launch: Launch, device: cl.Device, most: int, watch: Watch, note: Callable[[Wrapper], None]
    ) -> None:
        self._launch, self._device, self._watch, self._note = launch, device, watch, note
        memory = min(psutil.virtual_memory().available, device.global_mem_size) // 2
        self.room = max(1, min(most, len(usable_cores()), memory // _BYTES_EACH))
        self._threads, self._idle = ThreadPoolExecutor(self.room), SimpleQueue[WorkerExecutor]()
        self._workers = [WorkerExecutor(None) for _ in range(self.room)]
        for worker in self._workers:
            self._idle.put(worker)
        self._running: dict[Future[Wrapper | Reason], Specialisation] = {}
        self._made: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        for name in self._made:
            path_of(name, self._device).unlink(missing_ok=True)

    def start(self, specialisation: Specialisation) -> None:
        self._running[self._threads.submit(self._build, specialisation)] = specialisation

    def finished(self) -> list[tuple[Specialisation, str | Reason]]:
        """A CPU is the device too, so there nothing is timed until every build has ended."""
        self._watch.announce(Announcement((), 2 * SET_UP_SECONDS))
        done, _ = wait(self._running, return_when=ALL_COMPLETED if self._launch.device.is_cpu else FIRST_COMPLETED)
        built = [(self._running.pop(future), future.result()) for future in list(self._running) if future in done]
        for _, wrapper in built:
            if isinstance(wrapper, Wrapper):
                self._note(wrapper)
        return [(each, wrapper.name if isinstance(wrapper, Wrapper) else wrapper) for each, wrapper in built]

    def stop(self) -> None:
        for worker in self._workers:
            worker.interrupt()
        self._threads.shutdown(cancel_futures=True)
        with ThreadPoolExecutor(self.room) as closers:  # A driver takes a while to let each context go.
            list(closers.map(WorkerExecutor.close, self._workers))

    def keep(self, wrapper: str) -> None:
        self._made.discard(wrapper)

    def _build(self, specialisation: Specialisation) -> Wrapper | Reason:
        worker = self._idle.get()
        try:
            built, is_new = worker.ask(self._launch.device, "build_point", self._launch, specialisation)
        except WorkerLostError:
            require_room()
            return Reason(Code.BUILD_FAILED, "it does not build: the compiler crashed or hung")
        finally:
            self._idle.put(worker)
        self._made |= {built.name} if isinstance(built, Wrapper) and is_new else set()
        return cast(Wrapper | Reason, built)
