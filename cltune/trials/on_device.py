"""The executor that uses a device of this process. The worker process runs one, and so does the library."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import pyopencl as cl

from cltune.analysis.kernels import analyse
from cltune.formats.capture import RecordedInputs
from cltune.formats.suite import Case
from cltune.model.device import DeviceInfo
from cltune.model.launch import Launch
from cltune.model.outcome import Candidate, Cost, Outcome
from cltune.model.plan import Steps
from cltune.model.reason import Code, Reason, UntunableError
from cltune.model.verdict import Verdict
from cltune.model.wrapper import Wrapper
from cltune.runtime import driver
from cltune.runtime.devices import device_like, list_devices, pick_device, pyopencl_ctx_for
from cltune.runtime.launch_state import LaunchState
from cltune.runtime.macros import DriverCompiler
from cltune.search.sampler import OutOfTime
from cltune.trials.context import TrialContext
from cltune.trials.device_trials import DeviceTrials
from cltune.trials.executor import Inputs, Job, Ran
from cltune.trials.job_trials import DeviceJobTrials
from cltune.trials.live import LiveInputs, set_arguments
from cltune.trials.mixed import MixedTrials
from cltune.trials.parts import set_up_parts
from cltune.trials.replay import set_up_recorded
from cltune.trials.suite_inputs import arguments_of_slice, build_case, set_up_case
from cltune.trials.watched import Announcement, Watch
from cltune.trials.wrapping import WrapperKernels, compile_wrapper

_MEMORY_ERRORS = (
    cl.status_code.MEM_OBJECT_ALLOCATION_FAILURE,
    cl.status_code.OUT_OF_HOST_MEMORY,
    cl.status_code.INVALID_BUFFER_SIZE,
)


class InProcessExecutor:
    def __init__(
        self, device_selector: str | None = None, announce: Callable[[Announcement], None] | None = None
    ) -> None:
        self._device_selector, self._announce = device_selector, announce
        self._devices: dict[str, cl.Device] = {}
        self._contexts: dict[str, TrialContext] = {}

    def start(self) -> None:
        """There is nothing to start."""

    def use_context(self, info: DeviceInfo, context: cl.Context, device: cl.Device) -> None:
        """Has launches on this kind of device tried in the program's own context, where their inputs are."""
        held = self._contexts.get(info.kind)
        if held is None or (held.context, held.device) != (context, device):
            self._devices[info.kind], self._contexts[info.kind] = device, TrialContext(context, device)

    def release_contexts(self) -> None:
        """Holding a context keeps the program from freeing it."""
        self._contexts.clear()

    def choose_device(self, preferred_kind: str | None = None) -> tuple[DeviceInfo, str]:
        """The selected device, and the value of PYOPENCL_CTX that names it."""
        listed = pick_device(self._device_selector, preferred_kind)
        return listed.info, pyopencl_ctx_for(listed)

    def analyse(self, launch: Launch, case: Case | None) -> Verdict:
        if launch.source is None:
            return Verdict.pinned(Reason(Code.NO_SOURCE))
        with _driver_errors_as_reasons():
            context = self._context_for(launch.device)
            verdict = analyse(launch.source, launch.kernel, DriverCompiler(context.context, context.device))
            if case and verdict.why_pinned:
                build_case(case, context)
        return verdict

    def run(self, job: Job, inputs: Inputs, is_careful: bool = False) -> Outcome:
        start, cost, announced = time.monotonic(), Cost(), list[Announcement]()
        made: list[DeviceTrials] = []
        try:
            with self._set_up(job.launch, inputs, for_trials=True) as (launch, live, context):
                job = replace(job, launch=launch)  # type: ignore[type-var]
                try:
                    parts = set_up_parts(job, inputs, live, context, start + job.seconds, made)
                    # With nobody to start it afresh, the first loss must already show which size caused it.
                    spent, announce = time.monotonic() - start, self._announce or announced.append
                    watch = Watch(announce, job.avoid, job.is_unpinned, is_careful or not self._announce, spent)
                    outcome = job.run(DeviceJobTrials(launch, MixedTrials(parts), context, watch), job.seconds - spent)
                finally:
                    cost = Cost.total(trials.finish() for trials in made)
        except UntunableError as error:
            outcome = Outcome.skipped(job.launch, error.reason)
            if error.reason.code == Code.CONTEXT_LOST and announced:  # Nothing can start afresh, but the next run can.
                suspects = [each for each in announced[-1].configurations if each != job.launch.own_configuration]
                outcome = replace(outcome, candidates=tuple(Candidate(each, None, error.reason) for each in suspects))
        except OutOfTime:
            outcome = Outcome.skipped(job.launch, Reason(Code.OVER_BUDGET))
        return replace(outcome, cost=cost._replace(tuning_ns=round((time.monotonic() - start) * 1e9)))

    def estimate(self, launch: Launch, inputs: Inputs) -> int:
        with self._set_up(launch, inputs) as (launch, live, context):
            trials = DeviceTrials(launch, live, context)
            try:
                return trials.estimate()
            finally:
                trials.finish()

    def clock_scale(self, device: DeviceInfo) -> float | None:
        with _driver_errors_as_reasons():
            return self._context_for(device).clock_scale

    def run_once(self, launch: Launch, inputs: Inputs, steps: Steps) -> Ran:
        with self._set_up(launch, inputs) as (launch, live, context):
            kernel, wrappers, ran = (
                cl.Kernel(live.program, launch.kernel),
                WrapperKernels(live.context, live.device),
                Ran(launch),
            )
            limits = driver.kernel_limits(kernel, live.device, launch.source.options if launch.source else ())
            state = LaunchState(launch, limits, False, ran)
            state.take(steps)
            for number in range(inputs.slices if isinstance(inputs, Case) else 1):
                values = (
                    arguments_of_slice(inputs, live.arguments, number) if isinstance(inputs, Case) else live.arguments
                )
                set_arguments(kernel, values)
                state.enqueue(context.queue, kernel, live.offset, None, wrappers.taking(values))
            context.queue.finish()
        return ran

    def build_wrapper(self, wrapper: Wrapper) -> None:
        for listed in list_devices():
            if wrapper.target in (listed.info.target, listed.info.former_target) and (
                failure := compile_wrapper(wrapper, self._context_for(listed.info))
            ):
                raise UntunableError(failure)

    @contextmanager
    def _set_up(
        self, launch: Launch, inputs: Inputs, for_trials: bool = False
    ) -> Iterator[tuple[Launch, LiveInputs, TrialContext]]:
        with _driver_errors_as_reasons(), ThreadPoolExecutor(1) as builder:
            context = self._context_for(launch.device)
            building = builder.submit(lambda: for_trials and context.comparison_kernel)
            try:
                if isinstance(inputs, RecordedInputs):
                    inputs = set_up_recorded(launch, inputs, context)
                elif isinstance(inputs, Case):
                    launch, inputs = set_up_case(launch, inputs, context)
                building.result()
                yield launch, inputs, context
            finally:
                context.sub_buffers.release()

    def _context_for(self, info: DeviceInfo) -> TrialContext:
        if info.kind not in self._contexts:
            device = self._devices.get(info.kind) or device_like(info, self._device_selector)
            if device is None:
                raise UntunableError(Reason(Code.NO_DEVICE, info.name))
            self._devices[info.kind], self._contexts[info.kind] = device, TrialContext(cl.Context([device]), device)
        return self._contexts[info.kind]


@contextmanager
def _driver_errors_as_reasons() -> Iterator[None]:
    """An error that no one candidate explains costs this launch, and not the run."""
    try:
        yield
    except (cl.Error, MemoryError, OSError) as error:
        if isinstance(error, cl.Error) and error.code in _MEMORY_ERRORS:
            raise UntunableError(Reason(Code.NO_MEMORY, f"scratch copies ({error})")) from error
        raise UntunableError(Reason(Code.TRIAL_FAILED, str(error) or type(error).__name__)) from error
