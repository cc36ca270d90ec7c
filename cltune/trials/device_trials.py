"""The trials that the search sees: one launch, on scratch copies, on the profiling queue."""

import math
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress

import numpy as np
import pyopencl as cl

from cltune.model.arguments import all_hold
from cltune.model.configuration import Configuration, Size
from cltune.model.ending import Ending, UntunableError
from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason
from cltune.model.reuse import copies_to_be_cold
from cltune.model.specialisation import GENERAL
from cltune.model.split import Part
from cltune.model.trial_result import Cost
from cltune.model.wrapper import Extra, padded_size, wrapper_launch
from cltune.runtime import driver
from cltune.runtime.launching import Refused, parts_of, refusal, send
from cltune.runtime.live import LiveInputs, set_arguments, values_of, with_extra
from cltune.search.sampler import Baseline, OutOfTime
from cltune.trials.clock import elapsed_ns
from cltune.trials.context import Pair, TrialContext
from cltune.trials.copies import Copy
from cltune.trials.executor import Job
from cltune.trials.made_up import layouts_of
from cltune.trials.scratch import Scratch
from cltune.wrappers.building import WrapperKernels

# By choice: for a kernel that is slower than this, finding out whether resets are needed costs more than the resets.
_SLOW_NS = 20e6
# By choice: a second run that takes less than this share of the first has found its work already done.
_WORK_WAS_DONE = 0.7
# By choice: the copies that keep trials cold take at most this share of the device's memory.
_COLD_SHARE = 8
# By choice: after this many runs in a row whose events give no time, the wall clock is used.
_RUNS_TO_DISTRUST = 3
# By choice: the bytes that a kernel changes are found to within one of so many pieces, each of whole mebibytes.
_PIECES, _MIB = 32, 1 << 20

_Run = list[cl.Event] | int | Reason
"""Its events, or its time by the wall clock, or why it was refused."""


class DeviceTrials:
    baseline: Baseline
    _job: Job

    def __init__(self, launch: Launch, inputs: LiveInputs, context: TrialContext) -> None:
        self._launch, self._inputs, self._context, self._queue = launch, inputs, context, context.queue
        self.offset = inputs.offset
        self._events: list[cl.Event] = []
        self._trials = self._device_ns = self._runs_without_time = 0
        self._needs_reset: list[Copy] = []
        self._deadline = math.inf
        self._cut_to: Size | None = None
        self._kernel = cl.Kernel(inputs.program, launch.kernel)
        self.scratch = Scratch(context, inputs.arguments, self._events)
        set_arguments(self._kernel, self.scratch.arguments)
        self.wrapper_kernels = WrapperKernels(context.context, context.device)
        self.standalone_kernels: dict[str, tuple[cl.Program, cl.Kernel]] = {}
        """By a wrapper's name. They take the program's arguments and its offset, and nothing more."""
        self._arguments_set: dict[str, tuple[Scratch, Extra]] = {"": (self.scratch, b"")}
        """By wrapper, with "" for the program's kernel."""
        self._cold: deque[Scratch] = deque()
        self.clock_scale = context.clock_scale

    def estimate(self) -> int:
        """The time of one run of the program's own configuration."""
        return self._run_own(reset=self.scratch.copies)

    def keep_cold(self, reuse_bytes: int) -> None:
        """From now on, timed runs take turns among enough copies to meet their data as cold as the program does."""
        most_bytes = self._inputs.device.global_mem_size // _COLD_SHARE
        count = copies_to_be_cold(self.scratch.size, min(reuse_bytes, most_bytes))
        if count > 1:
            self._cold.extend(self.scratch.twin() for _ in range(count))
            (ns,) = self.time([self._launch.own_configuration])
            self.baseline = replace(self.baseline, own_ns=ns) if isinstance(ns, int) and ns > 0 else self.baseline

    def measure_baseline(self, job: Job, deadline: float) -> None:
        """Runs the program's own configuration, for the output that every other must match and the time to beat."""
        launch, device, copies = self._launch, self._inputs.device, self.scratch.copies
        self._job, self._deadline, is_unpinned = job, deadline, job.is_unpinned or job.has_params

        for copy in copies:
            copy.changed = range(copy.size)
        self._run_own(reset=copies)
        if any(copy.overrun() for copy in copies):
            raise UntunableError(Reason(Code.OUT_OF_BOUNDS), Ending.UNVERIFIABLE)
        written = [copy for copy, differs in zip(copies, self.differences(self.scratch), strict=True) if differs]
        if is_unpinned and not written:
            raise UntunableError(Reason(Code.NO_OUTPUT), Ending.NO_OUTPUT)
        for copy in written:
            copy.expect_what_it_holds()
        own_ns = self._run_own(reset=written)
        if self._is_wrong(self.scratch):
            raise UntunableError(Reason(Code.UNREPEATABLE), Ending.UNVERIFIABLE)
        if is_unpinned:  # At a wrong size it may write anywhere.
            self._needs_reset = copies
        elif own_ns > _SLOW_NS or self._reads_its_own_output(own_ns):
            self._needs_reset = written
            for copy in written:
                copy.reset()
                copy.changed = self._changed_bytes(copy)

        own_ns = own_ns if own_ns > 0 else self._run_own(reset=written)
        limits = driver.kernel_limits(self._kernel, device, launch.source.options if launch.source else ())
        own = launch.own_configuration
        timer_ns = math.ceil(device.profiling_timer_resolution * (self.clock_scale or 1))
        self.baseline = Baseline(launch.global_size, own, own_ns, limits, timer_ns, driver.has_wbsm(device))

    def reshape(self, global_size: Size) -> None:
        """Goes on at another global size, with a new baseline."""
        if global_size != self._launch.global_size:
            self._launch = replace(self._launch, global_size=global_size)
            for copy in self.scratch.copies:
                copy.expected = copy.pristine
            self.measure_baseline(self._job, self._deadline)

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

    def time_part(self, configuration: Configuration, size: Size) -> int | None:
        """Runs only the first work-items, up to this size, which its groups divide."""
        self._cut_to = size
        try:
            (ns,) = self.time([configuration])
        finally:
            self._cut_to = None
        return ns if isinstance(ns, int) and ns > 0 else None

    def mismatch(
        self, configuration: Configuration, scratch: Scratch | None = None, parts: list[Part] | None = None
    ) -> Reason | None:
        """On the program's inputs, or on made-up ones. With `parts`, the launch goes out as those."""
        scratch = scratch or self.scratch
        if refused := self.run_afresh(configuration, scratch, parts):
            return refused
        may_overrun = (self._job.is_unpinned or self._job.has_params) and configuration != self.baseline.own
        overrun = max((copy.overrun() for copy in scratch.copies if may_overrun), default=0)
        if math.isinf(overrun):  # The worker's memory may be damaged.
            raise UntunableError(Reason(Code.CRASHED, Reason(Code.OUT_OF_BOUNDS)), Ending.FATAL)
        return Reason(Code.OUTPUT_DIFFERS) if overrun or self._is_wrong(scratch) else None

    def _is_wrong(self, scratch: Scratch) -> bool:
        differences, tolerance = self.differences(scratch), self._job.output_tolerance
        if not (tolerance and any(differences)):
            return any(differences)
        layouts = list(enumerate(layouts_of(scratch, self._job.verdict.roles)))
        for real, copy, differs in zip(self.scratch.copies, scratch.copies, differences, strict=True):
            fields = (each for at, layout in layouts if self.scratch.copy_under(at) is real for each in layout.fields)
            element, *others = {field.element for field in fields} or {""}
            if differs and (others or not element.startswith("f") or not copy.is_close(np.dtype(element), tolerance)):
                return True
        return False

    def unload(self, wrapper: str) -> None:
        self.wrapper_kernels.unload(wrapper)
        self._arguments_set.pop(wrapper, None)

    def run_afresh(
        self, configuration: Configuration, scratch: Scratch, parts: list[Part] | None = None
    ) -> Reason | None:
        for copy in scratch.copies:
            copy.reset()
        sent = self._send(configuration, scratch, parts)
        try:
            return sent if isinstance(sent, Reason) else cl.wait_for_events(sent)
        except cl.Error as error:
            self._require_context()
            return refusal(error)

    def unexplained_ns(self, configuration: Configuration, runs: int, is_empty: bool = False) -> float:
        """Gives the wall time of one run that no event accounts for. With `is_empty`, the enqueues do no work.

        The queue is held until all the runs are in it, so that the host's own pace does not count.
        """
        self._queue.finish()
        self._tally()
        hold = cl.UserEvent(self._queue.context)
        try:
            cl.enqueue_marker(self._queue, wait_for=[hold])
            for _ in range(runs):
                for copy in self._needs_reset:
                    copy.undo_run()
                if is_empty:
                    parts = parts_of(configuration, self._launch.global_size)
                    self._events += [driver.enqueue(self._queue, self._context.empty_kernel, (1,), (1,)) for _ in parts]
                else:
                    self._send(configuration, self.scratch)
            self._queue.flush()
        finally:
            start = time.perf_counter_ns()
            hold.set_status(cl.command_execution_status.COMPLETE)
        self._queue.finish()
        wall_ns, device_ns = time.perf_counter_ns() - start, self._device_ns
        self._tally()
        return (wall_ns - (self._device_ns - device_ns)) / runs

    def finish(self) -> Cost:
        """Must come before the scratch copies go, since SVM is freed at once, whatever still uses it."""
        with suppress(cl.Error):
            self._queue.finish()
        self._tally()
        return Cost(self._trials, self._device_ns)

    def _reads_its_own_output(self, own_ns: int) -> bool:
        """A kernel that finds its work already done may give the same output, but sooner."""
        return self._run_own(reset=[]) < _WORK_WAS_DONE * own_ns or any(self.differences(self.scratch))

    def _changed_bytes(self, copy: Copy) -> range:
        step = _MIB * math.ceil(copy.size / _PIECES / _MIB)
        starts = range(0, copy.size, step)
        pieces = [Pair(copy.pristine, copy.expected, start, min(start + step, copy.size)) for start in starts]
        changed = list(compress(pieces, self._context.differences(pieces, self._events)))
        return range(changed[0].start, changed[-1].end)

    def _next_scratch(self) -> tuple[Scratch, list[Copy]]:
        """Where the next timed run takes place, and what is reset before it.

        Resetting a copy warms it. So among cold copies, the one that is reset is that of the run before.
        """
        if not self._cold:
            return self.scratch, self._needs_reset
        pairs = zip(self.scratch.copies, self._cold[0].copies, strict=True)
        used = [twin for copy, twin in pairs if copy in self._needs_reset]
        self._cold.rotate(-1)
        return self._cold[0], used

    def _start(self, configuration: Configuration, scratch: Scratch, reset: list[Copy]) -> _Run:
        if self.clock_scale is None:
            return self._by_wall_clock(configuration, scratch, reset)
        for copy in reset:
            copy.undo_run()
        return self._send(configuration, scratch)

    def _by_wall_clock(self, configuration: Configuration, scratch: Scratch, reset: list[Copy]) -> _Run:
        for copy in reset:
            copy.undo_run()
        self._queue.finish()
        start = time.perf_counter_ns()
        sent = self._send(configuration, scratch)
        self._queue.finish()
        return sent if isinstance(sent, Reason) else time.perf_counter_ns() - start

    def _time_of(self, run: _Run) -> int | Reason:
        return round(elapsed_ns(run) * (self.clock_scale or 1)) if isinstance(run, list) else run

    def _send(
        self, configuration: Configuration, scratch: Scratch, parts: list[Part] | None = None
    ) -> list[cl.Event] | Reason:
        size, offset, name = self._launch.global_size, self._inputs.offset, configuration.wrapper
        specialisation = self._context.specialisations.get(name, GENERAL)
        point = specialisation.point
        wrapped = wrapper_launch(configuration, point, size, offset) if name else None
        if name in self.standalone_kernels:
            wrapped = padded_size(configuration, size), offset, ()
        if name and not (wrapped and all_hold(specialisation.conditions, values_of(scratch.arguments))):
            return self._send(self._launch.own_configuration, scratch)  # So it will be in the program.
        try:
            kernel = self._kernel_of(name)
            extra = wrapped[2] if wrapped else b""
            if self._arguments_set.get(name) != (scratch, extra):
                set_arguments(kernel, with_extra(scratch.arguments, extra) if name else scratch.arguments)
                if point and driver.lacks_local_memory(kernel, self._inputs.device):
                    return Reason(Code.TOO_MUCH_LOCAL)
                self._arguments_set[name] = scratch, extra
            size = self._cut_to or size
            if wrapped:
                size = padded_size(configuration, size) if self._cut_to else wrapped[0]
                events = send(self._queue, kernel, parts_of(configuration, size), offset=wrapped[1])
            else:
                events = send(self._queue, kernel, parts or parts_of(configuration, size), configuration.wbsm, offset)
        except Refused as refused:
            self._require_context()
            return refused.reason
        self._trials += len(events)
        self._events += events
        return events

    def _kernel_of(self, wrapper: str) -> cl.Kernel:
        if wrapper in self.standalone_kernels:
            return self.standalone_kernels[wrapper][1]
        return self.wrapper_kernels.kernel(wrapper) if wrapper else self._kernel

    def _require_context(self) -> None:
        """In a lost context every later size would be refused, and the search would wrongly find none faster."""
        if self._context.is_lost():
            raise UntunableError(Reason(Code.CONTEXT_LOST), Ending.FATAL)

    def _run_own(self, reset: list[Copy]) -> int:
        if time.monotonic() >= self._deadline:
            raise OutOfTime
        try:
            run = self._start(self._launch.own_configuration, self.scratch, reset)
            self._queue.finish()
            ns = self._time_of(run)
        except cl.Error as error:
            ns = refusal(error)
        if isinstance(ns, Reason):
            raise UntunableError(Reason(Code.OWN_LAUNCH_FAILED, ns), Ending.BROKEN)
        self._runs_without_time = 0 if ns > 0 else self._runs_without_time + 1
        if self._runs_without_time == _RUNS_TO_DISTRUST:
            self.clock_scale = None
        return ns

    def differences(self, scratch: Scratch) -> list[bool]:
        pairs = [Pair(copy.current(), copy.expected, 0, copy.size) for copy in scratch.copies]
        return self._context.differences(pairs, self._events)

    def _tally(self) -> None:
        for event in self._events if self.clock_scale else ():
            with suppress(cl.Error):  # A command that failed has no times.
                self._device_ns += max(0, round(elapsed_ns([event]) * (self.clock_scale or 0)))
        self._events.clear()
