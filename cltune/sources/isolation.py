"""Trials in a worker process, where a crash or a hang costs one candidate."""

import json
import math
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from typing import Any, Self

from cltune.errors import UntunableError
from cltune.formats.choice import Choice
from cltune.search.sampler import Facts
from cltune.sources.workload import Workload
from cltune.trials.bench import Cost

SET_UP_SECONDS = 600
# A candidate has hung once it takes this much longer than the program's own choice, with time for a compile on top.
HANG_FACTOR = 100
HANG_SECONDS = 5

_START = """
import json, sys
sys.path[:], *given = json.loads(sys.argv[1])
from cltune.sources.worker import serve
serve(*given)
"""


class _Lost(Exception):
    pass


class Worker:
    """Starts its process when first needed, and again after losing it."""

    def __init__(self, device_wish: str | None) -> None:
        self._wish = device_wish
        self._process: subprocess.Popen[bytes] | None = None
        self._is_open = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    @contextmanager
    def open(self, workload: Workload) -> Iterator["RemoteBench"]:
        try:
            yield RemoteBench(self, workload)
        finally:
            if self._is_open:
                self._is_open = False
                with suppress(OSError):
                    self._connection.send(None)

    def ask(self, message: Any, seconds: float) -> Any:
        if self._process is None:
            self._start()
        self._is_open = False
        try:
            self._connection.send(message)
            if not self._connection.poll(seconds):
                self._stop()
                raise _Lost(f"hung (no answer in {seconds:.0f} s)")
            answer = self._connection.recv()
        except (EOFError, OSError):
            status = self._stop(grace=1)
            raise _Lost(f"crashed ({signal.strsignal(-status) if status < 0 else f'status {status}'})") from None
        if isinstance(answer, Exception):
            raise answer
        self._is_open = True
        return answer

    def _start(self) -> None:
        self._connection, far_end = Pipe()
        with far_end:
            given = json.dumps([sys.path, far_end.fileno(), os.getpid(), self._wish])
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, given],
                pass_fds=[far_end.fileno()],
                stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            )  # fmt: skip

    def _stop(self, grace: float = 0) -> int:
        process, self._process, self._is_open = self._process, None, False
        if process is None:
            return 0
        with suppress(subprocess.TimeoutExpired):
            process.wait(grace)
        process.kill()
        self._connection.close()
        return process.wait()


class RemoteBench:
    facts: Facts

    def __init__(self, worker: Worker, workload: Workload) -> None:
        self._worker, self._workload = worker, workload
        self._is_set_up = self._is_pinned = False
        self._first_step: tuple[str, tuple[Any, ...]] = ("estimate", ())
        self._patience = self._patience_per_run = 0.0
        self._survivors: set[Choice] = set()
        self._earlier = self._latest = Cost()

    def estimate(self) -> int:
        return int(self._set_up())

    def prepare(self, is_pinned: bool, seconds: float = math.inf) -> None:
        self._is_pinned, self._first_step = is_pinned, ("prepare", (is_pinned, seconds))
        self._set_up()

    def time(self, choices: Sequence[Choice]) -> list[int | str]:
        if len(choices) > 1 and not self._survivors.issuperset(choices):  # one at a time, to know whom to blame
            return [self.time([choice])[0] for choice in choices]
        # Most sizes of a pinned kernel are simply wrong, and must not lead the search.
        if self._is_pinned and choices[0] not in self._survivors and (failure := self.mismatch(choices[0])):
            return [failure]
        try:
            times: list[int | str] = self._call("time", choices, runs=len(choices))
        except _Lost as lost:
            self._survivors.difference_update(choices)
            return [f"it {lost}"] if len(choices) == 1 else self.time(choices)
        self._survivors.update(choices)
        return times

    def mismatch(self, choice: Choice) -> str | None:
        try:
            failure: str | None = self._call("mismatch", choice, runs=1)
        except _Lost as lost:
            return f"it {lost}"
        return failure

    def cost(self) -> Cost:
        return Cost(*map(sum, zip(self._earlier, self._latest, strict=True)))

    def _call(self, method: str, argument: Any, runs: int) -> Any:
        if not self._is_set_up:
            self._set_up()
        self._is_set_up = False
        answer, _, self._latest = self._worker.ask(
            (method, (argument,)), self._patience + runs * self._patience_per_run
        )
        self._is_set_up = True
        return answer

    def _set_up(self) -> Any:
        self._earlier, self._latest = self.cost(), Cost()
        try:
            self._worker.ask(self._workload, SET_UP_SECONDS)
            start = time.monotonic()
            answer, facts, self._latest = self._worker.ask(self._first_step, SET_UP_SECONDS)
        except _Lost as lost:
            raise UntunableError(f"replaying the program's own launch {lost}") from None
        self.facts, self._is_set_up = facts, True
        self._patience = HANG_SECONDS + 3 * (time.monotonic() - start)
        self._patience_per_run = HANG_FACTOR * (facts.own_ns if facts else answer) / 1e9
        return answer
