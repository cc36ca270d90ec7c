"""What the worker process does with its devices. `executor.py` describes each request."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import pyopencl as cl

from cltune.analysis.kernels import analyse, numbers_read, with_roles
from cltune.formats.capture import RecordedInputs
from cltune.formats.suite import Case
from cltune.model.device import DeviceInfo
from cltune.model.ending import Ending, UntunableError
from cltune.model.launch import Launch
from cltune.model.plan import Steps
from cltune.model.reason import Code, Reason
from cltune.model.specialisation import Specialisation
from cltune.model.trial_result import Cost, TrialResult
from cltune.model.verdict import Verdict
from cltune.model.wrapper import Variant, Wrapper
from cltune.runtime import driver
from cltune.runtime.devices import device_like, list_devices, pick_device, pyopencl_ctx_for
from cltune.runtime.launch_state import LaunchState, fallback_of, state_for
from cltune.runtime.live import LiveInputs, set_arguments, values_of
from cltune.runtime.macros import DriverCompiler
from cltune.search.sampler import OutOfTime
from cltune.trials.context import TrialContext
from cltune.trials.device_trials import DeviceTrials
from cltune.trials.executor import Inputs, Job, Ran
from cltune.trials.job_trials import DeviceJobTrials
from cltune.trials.mixed import MixedTrials
from cltune.trials.replay import set_up_recorded
from cltune.trials.snapshots import set_up_snapshots
from cltune.trials.suite_inputs import arguments_of_slice, build_case, set_up_case
from cltune.trials.watched import BUILD_SECONDS, Announcement, Watch
from cltune.wrappers.building import WrapperKernels, build_wrapper, path_of, write_wrapper

_MEMORY_ERRORS = (
    cl.status_code.MEM_OBJECT_ALLOCATION_FAILURE,
    cl.status_code.OUT_OF_HOST_MEMORY,
    cl.status_code.INVALID_BUFFER_SIZE,
)


class OnDevice:
    def __init__(self, device_selector: str | None, announce: Callable[[Announcement], None]) -> None:
        self._device_selector, self._announce = device_selector, announce
        self._contexts: dict[str, TrialContext] = {}

    def start(self) -> None:
        """Importing this module was all that there is to start."""

    def choose_device(self, preferred_kind: str | None = None) -> tuple[DeviceInfo, str]:
        """The selected device, and the value of PYOPENCL_CTX that names it."""
        listed = pick_device(self._device_selector, preferred_kind)
        return listed.info, pyopencl_ctx_for(listed)

    def analyse(self, launch: Launch, case: Case | None) -> Verdict:
        if launch.source is None:
            return Verdict.pinned(launch.why_no_source)
        with _driver_errors_as_reasons():
            context = self._context_for(launch.device)
            compiler = DriverCompiler(context.context, context.device)
            verdict = analyse(launch.source, launch.kernel, compiler)
            if case and verdict.why_pinned:
                build_case(case, context)
            if verdict.shares_in_group and launch.own_local:
                verdict = replace(verdict, macros=numbers_read(launch.source, launch.kernel, compiler))
        return verdict

    def with_roles(self, launch: Launch, verdict: Verdict) -> Verdict:
        assert launch.source
        with _driver_errors_as_reasons():
            context = self._context_for(launch.device)
            return with_roles(verdict, launch.source, launch.kernel, DriverCompiler(context.context, context.device))

    def run(self, job: Job, inputs: Inputs, is_careful: bool = False) -> TrialResult:
        start, cost, made = time.monotonic(), Cost(), list[DeviceTrials]()
        try:
            with self._set_up(job.launch, inputs, for_trials=True) as (launch, live, context):
                job = replace(job, launch=launch)
                try:
                    snapshots = set_up_snapshots(job, inputs, live, context, start + job.seconds, made)
                    spent = time.monotonic() - start
                    watch = Watch(self._announce, job.avoid, job.is_unpinned, is_careful, spent)
                    result = job.run(DeviceJobTrials(job, MixedTrials(snapshots), context, watch), job.seconds - spent)
                    result = replace(result, offset=live.offset)
                finally:
                    cost = Cost.total(trials.finish() for trials in made)
        except UntunableError as error:
            result = TrialResult.of_error(job.launch, error)
        except OutOfTime:
            result = TrialResult(job.launch, Ending.OUT_OF_TIME, reason=Reason(Code.OVER_BUDGET))
        return replace(result, cost=cost, was_unpinned=job.is_unpinned)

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
            kernel, ran = cl.Kernel(live.program, launch.kernel), Ran(launch)
            wrappers = WrapperKernels(live.context, live.device)
            limits = driver.kernel_limits(kernel, live.device, launch.source.options if launch.source else ())
            states: list[LaunchState] = []
            for number in range(inputs.slices if isinstance(inputs, Case) else 1):
                values = (
                    arguments_of_slice(inputs, live.arguments, number) if isinstance(inputs, Case) else live.arguments
                )
                set_arguments(kernel, values)
                if not (state := state_for(states, values_of(values))):
                    states.append(state := LaunchState(replace(launch, values=values_of(values)), limits, False, ran))
                    state.take(steps)
                state.enqueue(context.queue, kernel, live.offset, None, wrappers.taking(values))
            context.queue.finish()
        return replace(ran, fallback=fallback_of(states))

    def build_wrapper(self, wrapper: Wrapper) -> None:
        for listed in list_devices():
            if wrapper.target == listed.info.target:
                context = self._context_for(listed.info)
                if failure := build_wrapper(wrapper, context.context, context.device):
                    raise UntunableError(failure)

    def build_point(self, launch: Launch, specialisation: Specialisation) -> tuple[Wrapper | Reason, bool]:
        """Also says whether its binary is new."""
        self._announce(Announcement((), BUILD_SECONDS))
        context = self._context_for(launch.device)
        built = write_wrapper(launch, Variant(specialisation=specialisation), context.context, context.device)
        is_new = isinstance(built, Wrapper) and not path_of(built.name, context.device).exists()
        if isinstance(built, Wrapper):
            built = build_wrapper(built, context.context, context.device) or built
        return built, is_new

    @contextmanager
    def _set_up(
        self, launch: Launch, inputs: Inputs, for_trials: bool = False
    ) -> Iterator[tuple[Launch, LiveInputs, TrialContext]]:
        with _driver_errors_as_reasons(), ThreadPoolExecutor(1) as builder:
            context = self._context_for(launch.device)
            building = builder.submit(lambda: for_trials and context.comparison_kernel)
            try:
                if isinstance(inputs, RecordedInputs):
                    live = set_up_recorded(launch, inputs, context)
                else:
                    launch, live = set_up_case(launch, inputs, context)
                building.result()
                yield launch, live, context
            finally:
                context.sub_buffers.release()

    def _context_for(self, info: DeviceInfo) -> TrialContext:
        if info.kind not in self._contexts:
            device = device_like(info, self._device_selector)
            if device is None:
                raise UntunableError(Reason(Code.NO_DEVICE, info.name), Ending.BROKEN)
            self._contexts[info.kind] = TrialContext(cl.Context([device]), device)
        return self._contexts[info.kind]


@contextmanager
def _driver_errors_as_reasons() -> Iterator[None]:
    """An error that no one candidate explains costs this launch, and not the run."""
    try:
        yield
    except (cl.Error, MemoryError, OSError) as error:
        if isinstance(error, cl.Error) and error.code in _MEMORY_ERRORS:
            raise UntunableError(Reason(Code.NO_MEMORY, f"scratch copies ({error})")) from error
        raise UntunableError(Reason(Code.TRIAL_FAILED, str(error) or type(error).__name__), Ending.BROKEN) from error
