"""The trials that the search sees: one launch, on scratch copies, on the profiling queue."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import pyopencl as cl

from cltune.model.configuration import Configuration, Size
from cltune.model.launch import Launch
from cltune.model.outcome import Cost
from cltune.model.reason import Code, Reason, UntunableError
from cltune.model.wrapper import padded_size, shape_argument
from cltune.runtime import driver
from cltune.runtime.launching import Refused, parts_of, refusal, send
from cltune.search.sampler import Baseline, OutOfTime
from cltune.trials.context import TrialContext
from cltune.trials.copies import Copy
from cltune.trials.live import LiveInputs, set_arguments
from cltune.trials.scratch import Scratch
from cltune.trials.wrapping import WrapperKernels

# By choice: for a kernel that is slower than this, finding out whether resets are needed costs more than the resets.
_SLOW_NS = 20e6
# By choice: a second run that takes less than this share of the first has found its work already done.
_WORK_WAS_DONE = 0.7


class DeviceTrials:
    baseline: Baseline

    def __init__(self, launch: Launch, inputs: LiveInputs, context: TrialContext) -> None:
        self._launch, self._inputs, self._context, self._queue = launch, inputs, context, context.queue
        self._events: list[cl.Event] = []
        self._trials = self._device_ns = 0
        self._needs_reset: list[Copy] = []
        self._deadline = math.inf
        self._kernel = cl.Kernel(inputs.program, launch.kernel)
        self._scratch = Scratch(context, inputs.arguments, self._events)
        set_arguments(self._kernel, self._scratch.arguments)
        self.wrapper_kernels = WrapperKernels(context.context, context.device)
        self._wrapper_shapes: dict[str, bytes] = {}

    def estimate(self) -> int:
        """The time of one run of the program's own configuration."""
        return self._run_own(reset=self._scratch.copies)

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

        limits = driver.kernel_limits(self._kernel, device, launch.source.options if launch.source else ())
        timer_ns, own = device.profiling_timer_resolution, launch.own_configuration
        self.baseline = Baseline(launch.global_size, own, own_ns, limits, timer_ns, driver.has_wbsm(device))

    def reshape(self, global_size: Size) -> None:
        """Goes on at another global size, with a new baseline."""
        if global_size != self._launch.global_size:
            self._launch = replace(self._launch, global_size=global_size)
            for copy in self._scratch.copies:
                copy.expected = copy.pristine
            self.measure_baseline(False, self._deadline)

    def time(self, configurations: Sequence[Configuration]) -> list[int | Reason]:
        sent = [self._send(configuration, self._needs_reset) for configuration in configurations]
        try:
            self._queue.finish()
            times = [events if isinstance(events, Reason) else _elapsed_ns(events) for events in sent]
        except cl.Error as error:  # Some drivers refuse a size only now, and fail its neighbours with it.
            self._events.clear()
            self._require_context()
            return [refusal(error)] if len(sent) == 1 else [self.time([each])[0] for each in configurations]
        self._tally()
        return times

    def mismatch(self, configuration: Configuration) -> Reason | None:
        sent = self._send(configuration, self._scratch.copies)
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

    def _send(self, configuration: Configuration, reset: list[Copy]) -> list[cl.Event] | Reason:
        for copy in reset:
            copy.reset()
        parts = parts_of(configuration, self._launch.global_size)
        try:
            if configuration.wrapper:
                events = self._send_wrapped(configuration)
            else:
                events = send(self._queue, self._kernel, parts, configuration.wbsm, self._inputs.offset)
        except Refused as refused:
            self._require_context()
            return refused.reason
        self._trials += len(events)
        self._events += events
        return events

    def _send_wrapped(self, configuration: Configuration) -> list[cl.Event]:
        kernel, size = self.wrapper_kernels.kernel(configuration.wrapper), self._launch.global_size
        shape = shape_argument(size, self._inputs.offset)
        if self._wrapper_shapes.get(configuration.wrapper) != shape:
            set_arguments(kernel, [*self._scratch.arguments, shape])
            self._wrapper_shapes[configuration.wrapper] = shape
        return send(self._queue, kernel, parts_of(configuration, padded_size(configuration, size)))

    def _require_context(self) -> None:
        """In a lost context every later size would be refused, and the search would wrongly find none faster."""
        if self._context.is_lost():
            raise UntunableError(Reason(Code.CONTEXT_LOST))

    def _run_own(self, reset: list[Copy]) -> int:
        if time.monotonic() >= self._deadline:
            raise OutOfTime
        sent = self._send(self._launch.own_configuration, reset)
        if isinstance(sent, Reason):
            raise UntunableError(Reason(Code.OWN_LAUNCH_FAILED, sent))
        try:
            self._queue.finish()
            return _elapsed_ns(sent)
        except cl.Error as error:
            raise UntunableError(Reason(Code.OWN_LAUNCH_FAILED, refusal(error))) from error

    def _differences(self) -> list[bool]:
        pairs = [(copy.current(), copy.expected, copy.size) for copy in self._scratch.copies]
        return self._context.differences(pairs, self._events)

    def _tally(self) -> None:
        for event in self._events:
            with suppress(cl.Error):  # A command that failed has no times.
                self._device_ns += max(0, _elapsed_ns([event]))
        self._events.clear()


def _elapsed_ns(events: list[cl.Event]) -> int:
    """From the first part's start to the last part's end."""
    end = events[-1].get_profiling_info(cl.profiling_info.END)
    return int(end - events[0].get_profiling_info(cl.profiling_info.START))
