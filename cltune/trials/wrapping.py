"""Makes the wrappers that trials ask for."""

import time
from collections.abc import Mapping
from typing import Any

import pyopencl as cl

from cltune.analysis.wrapper import UnwrappableError, wrapper_text
from cltune.errors import InputError
from cltune.log import log
from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason
from cltune.model.wrapper import Variant, Wrapper
from cltune.runtime.caches import wrapper_folder
from cltune.runtime.launch_state import WrapperKernel
from cltune.runtime.macros import DriverCompiler
from cltune.runtime.wrappers import build_wrapper, load_wrapper, wrapper_kernel
from cltune.trials.context import TrialContext
from cltune.trials.live import set_arguments

_MAX_LOG_CHARACTERS = 200


def write_wrapper(launch: Launch, variant: Variant, context: TrialContext) -> Wrapper | Reason:
    if launch.source is None:
        return Reason(Code.UNWRAPPABLE, "it has no source")
    try:
        text = wrapper_text(
            launch.source, launch.kernel, DriverCompiler(context.context, context.device), len(launch.global_size),
            launch.own_local, variant.coarsening, variant.axis, launch.global_size if variant.is_sized else None,
        )  # fmt: skip
    except UnwrappableError as error:
        return Reason(Code.UNWRAPPABLE, str(error))
    options = b" ".join(launch.source.options).decode(errors="replace")
    return Wrapper(launch.device.target, variant.coarsening, variant.axis, options, text)


def compile_wrapper(wrapper: Wrapper, context: TrialContext) -> Reason | None:
    try:
        build_wrapper(wrapper_folder(), wrapper, context.context, context.device)
    except (InputError, cl.Error) as error:
        log.debug("wrapper %s: %s", wrapper.name, error)
        return Reason(Code.UNWRAPPABLE, " ".join(str(error).split())[:_MAX_LOG_CHARACTERS])
    return None


class WrapperKernels:
    """They are loaded from their binaries, as a program will load them, so that trials run the very same code."""

    def __init__(self, context: cl.Context, device: cl.Device) -> None:
        self._context, self._device = context, device
        self._loaded: dict[str, tuple[cl.Program, cl.Kernel]] = {}
        self._load_ns: dict[str, int] = {}

    @property
    def load_ns(self) -> Mapping[str, int]:
        return self._load_ns

    def kernel(self, name: str) -> cl.Kernel:
        """Raises Refused if it cannot be loaded."""
        if name not in self._loaded:
            start = time.perf_counter_ns()
            program = load_wrapper(wrapper_folder(), name, self._context, self._device)
            loaded = time.perf_counter_ns()
            wrapper_kernel(program)  # pyopencl generates code for the first such kernel, and keeps it on disk.
            start += time.perf_counter_ns() - loaded
            self._loaded[name] = program, wrapper_kernel(program)
            self._load_ns[name] = time.perf_counter_ns() - start
        return self._loaded[name][1]

    def taking(self, arguments: list[Any]) -> WrapperKernel:
        """For a caller that knows the arguments, and so has no need to follow the program's kernel."""

        def with_arguments(_queue: cl.CommandQueue, _kernel: cl.Kernel, name: str, shape: bytes) -> cl.Kernel:
            set_arguments(kernel := self.kernel(name), [*arguments, shape])
            return kernel

        return with_arguments
