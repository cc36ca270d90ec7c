"""The trials that the search sees: one launch, on scratch copies, on the profiling queue."""

import math
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import pyopencl as cl

from cltune.model.configuration import Configuration, Size
from cltune.model.launch import Launch
from cltune.model.outcome import Cost
from cltune.model.reason import Code, Reason, UntunableError
from cltune.model.reuse import copies_to_be_cold
from cltune.model.wrapper import padded_size, shape_argument
from cltune.runtime import driver
from cltune.runtime.launching import Refused, parts_of, refusal, send
from cltune.search.sampler import Baseline, OutOfTime
from cltune.trials.clock import elapsed_ns
from cltune.trials.context import TrialContext
from cltune.trials.copies import Copy
from cltune.trials.live import LiveInputs, set_arguments
from cltune.trials.scratch import Scratch
from cltune.trials.wrapping import WrapperKernels

# By choice: for a kernel that is slower than this, finding out whether resets are needed costs more than the resets.
_SLOW_NS = 20e6
# By choice: a second run that takes less than this share of the first has found its work already done.
_WORK_WAS_DONE = 0.7
# By choice: the copies that keep trials cold take at most this share of the device's memory.
_COLD_SHARE = 8
# By choice: after this many runs in a row whose events give no time, the wall clock is used.
_RUNS_TO_DISTRUST = 3

_Run = list[cl.Event] | int | Reason
"""Its events, or its time by the wall clock, or why it was refused."""


class DeviceTrials:
    baseline: Baseline

    def __init__(self, launch: Launch, inputs: LiveInputs, context: TrialContext) -> None:
        self._launch, self._inputs, self._context, self._queue = launch, inputs, context, context.queue
        self._events: list[cl.Event] = []
        self._trials = self._device_ns = self._runs_without_time = 0
        self._needs_reset: list[Copy] = []
        self._deadline = math.inf
        self._kernel = cl.Kernel(inputs.program, launch.kernel)
        self._scratch = Scratch(context, inputs.arguments, self._events)
        set_arguments(self._kernel, self._scratch.arguments)
        self.wrapper_kernels = WrapperKernels(context.context, context.device)
        self._arguments_set: dict[str, tuple[Scratch, bytes]] = {"": (self._scratch, b"")}
        """By wrapper, with "" for the program's kernel."""
        self._cold: deque[Scratch] = deque()
        self._clock_scale = context.clock_scale

    def estimate(self) -> int:
        """The time of one run of the program's own configuration."""
        return self._run_own(reset=self._scratch.copies)

    def keep_cold(self, reuse_bytes: int) -> None:
        """From now on, timed runs take turns among enough copies to meet their data as cold as the program does."""
        most_bytes = self._inputs.device.global_mem_size // _COLD_SHARE
        count = copies_to_be_cold(self._scratch.size, min(reuse_bytes, most_bytes))
        if count > 1:
            self._cold.extend(self._scratch.twin() for _ in range(count))
            (ns,) = self.time([self._launch.own_configuration])
            self.baseline = replace(self.baseline, own_ns=ns) if isinstance(ns, int) and ns > 0 else self.baseline

    def measure_baseline(self, is_unpinned: bool, deadline: float) -> None:
        """Runs the program's own configuration, for the output that every other must match and the time to beat."""
        launch, device, copies = self._launch, self._inputs.device, self._scratch.copies
        self._deadline = deadline

        self._run_own(reset=copies)
        if any(copy.was_overrun() for copy in copies):
            raise UntunableError(Reason(Code.OUT_OF_BOUNDS))
        written = [copy for copy, differs in zip(copies, self._differences(), strict=True) if differs]
        if is_unpinned and not written:
            raise UntunableError(Reason(Code.NO_OUTPUT))
        for copy in written:
            copy.expect_what_it_holds()
        own_ns = self._run_own(reset=written)
        if any(self._differences()):
            raise UntunableError(Reason(Code.UNREPEATABLE))
        if is_unpinned:  # At a wrong size it may write anywhere.
            self._needs_reset = copies
        elif own_ns > _SLOW_NS or self._reads_its_own_output(own_ns):
            self._needs_reset = written

        own_ns = own_ns if own_ns > 0 else self._run_own(reset=written)
        limits = driver.kernel_limits(self._kernel, device, launch.source.options if launch.source else ())
        timer_ns, own = (
            math.ceil(device.profiling_timer_resolution * (self._clock_scale or 1)),
            launch.own_configuration,
        )
        self.baseline = Baseline(launch.global_size, own, own_ns, limits, timer_ns, driver.has_wbsm(device))

    def reshape(self, global_size: Size) -> None:
        """Goes on at another global size, with a new baseline."""
        if global_size != self._launch.global_size:
            self._launch = replace(self._launch, global_size=global_size)
            for copy in self._scratch.copies:
                copy.expected = copy.pristine
            self.measure_baseline(False, self._deadline)

    def time(self, configurations: Sequence[Configuration]) -> list[int | Reason]:
        try:
            runs = [self._start(configuration, *self._next_scratch()) for configuration in configurations]
            self._queue.finish()
            times = list(map(self._time_of, runs))
        except cl.Error as error:  # Some drivers refuse a size only now, and fail its neighbours with it.
            self._events.clear()
            self._require_context()
            return [refusal(error)] if len(configurations) == 1 else [self.time([each])[0] for each in configurations]
        self._tally()
        return times

    def mismatch(self, configuration: Configuration) -> Reason | None:
        for copy in self._scratch.copies:
            copy.reset()
        sent = self._send(configuration, self._scratch)
        if isinstance(sent, Reason):
            return sent
        try:
            cl.wait_for_events(sent)
        except cl.Error as error:
            self._require_context()
            return refusal(error)
        return Reason(Code.OUTPUT_DIFFERS) if any(self._differences()) else None

    def finish(self) -> Cost:
        """Must come before the scratch copies go, since SVM is freed at once, whatever still uses it."""
        with suppress(cl.Error):
            self._queue.finish()
        self._tally()
        return Cost(self._trials, self._device_ns)

    def _reads_its_own_output(self, own_ns: int) -> bool:
        """A kernel that finds its work already done may give the same output, but sooner."""
        return self._run_own(reset=[]) < _WORK_WAS_DONE * own_ns or any(self._differences())

    def _next_scratch(self) -> tuple[Scratch, list[Copy]]:
        """Where the next timed run takes place, and what is reset before it.

        Resetting a copy warms it. So among cold copies, the one that is reset is that of the run before.
        """
        if not self._cold:
            return self._scratch, self._needs_reset
        pairs = zip(self._scratch.copies, self._cold[0].copies, strict=True)
        used = [twin for copy, twin in pairs if copy in self._needs_reset]
        self._cold.rotate(-1)
        return self._cold[0], used

    def _start(self, configuration: Configuration, scratch: Scratch, reset: list[Copy]) -> _Run:
        for copy in reset:
            copy.reset()
        if self._clock_scale is not None:
            return self._send(configuration, scratch)
        self._queue.finish()
        start = time.perf_counter_ns()
        sent = self._send(configuration, scratch)
        self._queue.finish()
        return sent if isinstance(sent, Reason) else time.perf_counter_ns() - start

    def _time_of(self, run: _Run) -> int | Reason:
        return round(elapsed_ns(run) * (self._clock_scale or 1)) if isinstance(run, list) else run

    def _send(self, configuration: Configuration, scratch: Scratch) -> list[cl.Event] | Reason:
        size, offset, name = self._launch.global_size, self._inputs.offset, configuration.wrapper
        try:
            kernel = self.wrapper_kernels.kernel(name) if name else self._kernel
            shape = shape_argument(size, offset) if name else b""
            if self._arguments_set.get(name) != (scratch, shape):
                set_arguments(kernel, [*scratch.arguments, shape] if name else scratch.arguments)
                self._arguments_set[name] = scratch, shape
            if name:
                events = send(self._queue, kernel, parts_of(configuration, padded_size(configuration, size)))
            else:
                events = send(self._queue, kernel, parts_of(configuration, size), configuration.wbsm, offset)
        except Refused as refused:
            self._require_context()
            return refused.reason
        self._trials += len(events)
        self._events += events
        return events

    def _require_context(self) -> None:
        """In a lost context every later size would be refused, and the search would wrongly find none faster."""
        if self._context.is_lost():
            raise UntunableError(Reason(Code.CONTEXT_LOST))

    def _run_own(self, reset: list[Copy]) -> int:
        if time.monotonic() >= self._deadline:
            raise OutOfTime
        try:
            run = self._start(self._launch.own_configuration, self._scratch, reset)
            self._queue.finish()
            ns = self._time_of(run)
        except cl.Error as error:
            ns = refusal(error)
        if isinstance(ns, Reason):
            raise UntunableError(Reason(Code.OWN_LAUNCH_FAILED, ns))
        self._runs_without_time = 0 if ns > 0 else self._runs_without_time + 1
        if self._runs_without_time == _RUNS_TO_DISTRUST:
            self._clock_scale = None
        return ns

    def _differences(self) -> list[bool]:
        pairs = [(copy.current(), copy.expected, copy.size) for copy in self._scratch.copies]
        return self._context.differences(pairs, self._events)

    def _tally(self) -> None:
        for event in self._events:
            with suppress(cl.Error):  # A command that failed has no times.
                self._device_ns += max(0, round(elapsed_ns([event]) * (self._clock_scale or 0)))
        self._events.clear()
