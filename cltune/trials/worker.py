"""The executor that uses a worker process. A driver that crashes or hangs there costs only one configuration."""

import json
import os
import signal
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from multiprocessing import Pipe
from typing import Any, Self, cast

from cltune.errors import CltuneError
from cltune.formats.suite import Case
from cltune.log import is_log_shown, log
from cltune.model.device import DeviceInfo
from cltune.model.driver_variables import FOR_ONE_QUEUE, environment_for_trials
from cltune.model.ending import Ending, UntunableError
from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason
from cltune.model.trial_result import Recipe, Suspect, TrialResult
from cltune.model.verdict import Verdict
from cltune.model.wrapper import Wrapper
from cltune.runtime.caches import cache_variables
from cltune.runtime.room import require_room
from cltune.trials.executor import Executor, Inputs, Job
from cltune.trials.watched import Announcement

# By choice: this covers the slowest of builds, and the first run of a kernel whose time is not known yet.
SET_UP_SECONDS = 600
# By choice: a job is given up after this many losses that no one configuration explains.
_MOST_UNEXPLAINED_LOSSES = 3
# After these the worker's memory or its context cannot be trusted.
_SPOILING = (Ending.BROKEN, Ending.UNVERIFIABLE)
# No table may steer the trials.
_WITHHELD_VARIABLES = ("CLTUNE_PLAN", "CLTUNE_BUNDLE", "CLTUNE_TABLE", "CLTUNE_SPOOL", "CLTUNE_OFFERS", "CLTUNE_COUNTS")

_START = """
import json, sys
sys.path[:], *given = json.loads(sys.argv[1])
from cltune.trials.worker_main import serve
serve(*given)
"""


class WorkerLostError(UntunableError):
    """The worker crashed, hung or lost its context while `suspects` were running."""

    def __init__(self, reason: Reason, suspects: tuple[Suspect, ...]) -> None:
        super().__init__(Reason(Code.OWN_LAUNCH_FAILED, reason), Ending.NO_ANSWER)
        self.cause, self.suspects = reason, suspects


class WorkerExecutor(Executor):
    """Starts its process when it is first needed, and again after losing it."""

    def __init__(self, device_selector: str | None) -> None:
        self._device_selector = device_selector
        self._process: subprocess.Popen[bytes] | None = None
        self._is_careful = self._is_busy = self._was_interrupted = self._owes_answer = False
        self._settings: str | None = None
        self._unanalysable: dict[str, Verdict] = {}
        self._fatal_inputs: dict[tuple[str, str], dict[Suspect, Reason]] = defaultdict(dict)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._stop()

    def start_early(self) -> None:
        """Lets the worker load its libraries while the program loads its own."""
        if self._process is None:
            self._start_process()
            self._connection.send(("start", ()))
            self._owes_answer = True

    def start(self) -> None:
        self.start_early()
        if self._owes_answer:
            self._ask("start")

    def interrupt(self) -> None:
        """Ends the request in hand, whose launch is then reported as not tried. A signal's handler may call it."""
        if self._is_busy and self._process:
            self._was_interrupted = True
            self._process.kill()

    def choose_device(self, preferred_kind: str | None = None) -> tuple[DeviceInfo, str]:
        try:
            chosen: tuple[DeviceInfo, str] = self._ask("choose_device", preferred_kind)
        except UntunableError as error:
            raise CltuneError(f"no device could be chosen: {error}; -v shows the driver's messages") from error
        return chosen

    def ask(self, device: DeviceInfo, method: str, *arguments: Any) -> Any:
        self._use_settings(device.settings)
        return self._ask(method, *arguments)

    def build_wrapper(self, wrapper: Wrapper) -> None:
        self._use_settings(wrapper.settings)
        self._ask("build_wrapper", wrapper)

    def analyse(self, launch: Launch, case: Case | None) -> Verdict:
        try:
            return self._unanalysable.get(launch.program_digest) or super().analyse(launch, case)
        except WorkerLostError as lost:
            cause = f"its source could not be analysed in the time and memory allowed: {lost.cause}"
            return self._unanalysable.setdefault(
                launch.program_digest, Verdict.pinned(Reason(Code.NOT_UNDERSTOOD, cause))
            )

    def with_roles(self, launch: Launch, verdict: Verdict) -> Verdict:
        with suppress(WorkerLostError):
            return super().with_roles(launch, verdict)
        return verdict

    def run(self, job: Job, inputs: Inputs) -> TrialResult:
        """After a loss the job starts afresh, without the configuration that caused it."""
        launch, start = job.launch, time.monotonic()
        fatal_inputs = self._fatal_inputs[launch.program_digest, launch.kernel]  # They hold at every shape.
        avoid = {**job.avoid, **fatal_inputs}
        try:
            result = self._run_avoiding(job, inputs, avoid)
        except UntunableError as error:
            result = TrialResult.of_error(launch, error)
        fatal_inputs |= {each: reason for each, reason in avoid.items() if isinstance(each, Recipe)}
        fatal = {each: reason for each, reason in avoid.items() if not isinstance(each, Recipe)}
        cost = result.cost._replace(tuning_ns=round((time.monotonic() - start) * 1e9))
        return replace(result, fatal=fatal, cost=cost)

    def _run_avoiding(self, job: Job, inputs: Inputs, avoid: dict[Suspect, Reason]) -> TrialResult:
        """Adds to `avoid` whatever costs a worker."""
        launch, start, unexplained = job.launch, time.monotonic(), 0
        while True:
            rest = replace(job, avoid=dict(avoid), seconds=job.seconds - (time.monotonic() - start))
            try:
                return cast(TrialResult, self.ask(launch.device, "run", rest, inputs, self._is_careful))
            except WorkerLostError as lost:
                log.debug("%s: the worker was lost (%s) while it ran %s", launch.id, lost.cause, lost.suspects)
                require_room()
                self._is_careful |= not any(isinstance(each, Recipe) for each in lost.suspects)
                if lost.suspects in ((), (launch.own_configuration,)):
                    raise
                if len(lost.suspects) == 1 and lost.suspects[0] not in avoid:
                    avoid[lost.suspects[0]] = lost.cause
                elif (unexplained := unexplained + 1) == _MOST_UNEXPLAINED_LOSSES:
                    raise UntunableError(Reason(Code.TRIAL_FAILED, lost.cause), Ending.BROKEN) from lost

    def _use_settings(self, settings: str) -> None:
        """A driver reads its settings once, so other settings need another process."""
        if settings != self._settings and environment_for_trials(settings) != environment_for_trials(self._settings):
            self._stop()
        self._settings = settings

    def _ask(self, method: str, *arguments: Any) -> Any:
        if self._process is None:
            self._start_process()
        self._is_busy = True
        try:
            answer, running = self._exchange((method, arguments))
        finally:
            self._is_busy = False
        if self._was_interrupted:
            self._was_interrupted = False
            self._stop()
            raise UntunableError(Reason(Code.NOT_TRIED))
        if isinstance(answer, TrialResult | UntunableError) and answer.ending in (Ending.FATAL, *_SPOILING):
            self._stop()
            if answer.ending == Ending.FATAL and answer.reason:
                raise WorkerLostError(answer.reason, running.suspects)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _exchange(self, request: tuple[str, tuple[Any, ...]]) -> tuple[Any, Announcement]:
        """Gives the answer, and what the worker last said that it was about to run."""
        running = Announcement((), SET_UP_SECONDS)
        try:
            if self._owes_answer:
                self._owes_answer = False
                self._connection.recv()
            self._connection.send(request)
            while self._connection.poll(running.seconds):
                message = self._connection.recv()
                if not isinstance(message, Announcement):
                    return message, running
                running = message
        except (EOFError, OSError):
            status = self._stop(grace=1)
            how = signal.strsignal(-status) if status < 0 else f"status {status}"
            return UntunableError(Reason(Code.CRASHED, how), Ending.FATAL), running
        return UntunableError(Reason(Code.HUNG, round(running.seconds)), Ending.FATAL), running

    def _start_process(self) -> None:
        self._connection, far_end = Pipe()
        output = sys.stderr if is_log_shown() else subprocess.DEVNULL
        variables = environment_for_trials(self._settings) | FOR_ONE_QUEUE | cache_variables()
        variables["OPENBLAS_NUM_THREADS"] = "1"  # Its idle threads would spin while a CPU is timed.
        given = json.dumps([sys.path, far_end.fileno(), os.getpid(), self._device_selector, is_log_shown()])
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, given],
                env={name: value for name, value in variables.items() if name not in _WITHHELD_VARIABLES},
                pass_fds=[far_end.fileno()], stdin=subprocess.DEVNULL, stdout=output, stderr=output,
                process_group=0,  # What a signal from the terminal means is this process's to decide.
            )  # fmt: skip
        except OSError as error:
            raise UntunableError(
                Reason(Code.TRIAL_FAILED, f"no worker process could be started: {error}"), Ending.BROKEN
            ) from error
        finally:
            far_end.close()
        log.debug("started worker %d", self._process.pid)

    def _stop(self, grace: float = 0) -> int:
        process, self._process, self._owes_answer = self._process, None, False
        if process is None:
            return 0
        with suppress(subprocess.TimeoutExpired):
            process.wait(grace)
        process.kill()
        self._connection.close()
        return process.wait()
