"""Builds and loads wrappers. Only a worker process compiles one; a program only ever loads its binary."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyopencl as cl

from cltune.analysis.compiler import NotUnderstoodError
from cltune.analysis.kernels import flow_of
from cltune.errors import InputError
from cltune.log import log
from cltune.model.ending import Ending, UntunableError
from cltune.model.launch import Launch
from cltune.model.macros import with_macros
from cltune.model.reason import Code, Reason
from cltune.model.specialisation import Point
from cltune.model.wrapper import KERNEL, Extra, Variant, Wrapper
from cltune.runtime import driver, quirks
from cltune.runtime.launch_state import WrapperKernel
from cltune.runtime.launching import NotBuilt, Refused
from cltune.runtime.live import set_arguments, with_extra
from cltune.runtime.macros import DriverCompiler
from cltune.runtime.room import require_room
from cltune.wrappers.binaries import binary_path, read_binary, write_binary
from cltune.wrappers.writing import UnwrappableError, renamed_text, wrapper_text

_MAX_LOG_CHARACTERS = 200


def write_wrapper(launch: Launch, variant: Variant, context: cl.Context, device: cl.Device) -> Wrapper | Reason:
    if launch.source is None:
        return Reason(Code.UNWRAPPABLE, "it has no source")
    compiler, point = DriverCompiler(context, device), variant.specialisation.point
    try:
        source = with_macros(launch.source, point.macros) if point else launch.source
        # The text goes into a file that users commit, so it has only what this kernel needs.
        flow = flow_of(source, launch.kernel, compiler)
        source = flow.kernel.source
        sizes = launch.global_size, launch.own_local
        if point:
            text = renamed_text(source, launch.kernel)
        else:
            text = wrapper_text(flow, compiler, *sizes, variant, launch.device.is_cpu)
    except (UnwrappableError, NotUnderstoodError) as error:
        require_room()
        return _why_none(point, str(error))
    options = b" ".join(source.options).decode(errors="replace")
    target, settings = launch.device.target, launch.device.settings
    return Wrapper(target, variant.factors, options, text, settings, variant.specialisation)


def build_wrapper(wrapper: Wrapper, context: cl.Context, device: cl.Device) -> Reason | None:
    """Does nothing if it has a binary that loads."""
    try:
        load_wrapper(wrapper.name, context, device)
        return None
    except Refused as refused:
        log.debug("wrapper %s is built now: %s", wrapper.name, refused.reason)
    try:
        options = ["-w", wrapper.options]  # A program's -Werror is not meant for generated code.
        program = driver.build_program(context, device, wrapper.text.encode(), options, "its wrapper")
        built = wrapper.options.encode(), bytes(program.binaries[program.devices.index(device)])
        _program_of(*built, context, device)  # A binary that crashes the driver must never reach a program.
    except (InputError, cl.Error) as error:
        require_room()
        log.debug("wrapper %s: %s", wrapper.name, error)
        if quirks.lacked_local_memory(str(error)):
            return Reason(Code.TOO_MUCH_LOCAL)
        return _why_none(wrapper.specialisation.point, " ".join(str(error).split())[:_MAX_LOG_CHARACTERS])
    try:
        write_binary(path_of(wrapper.name, device), *built)
    except InputError as error:
        raise UntunableError(Reason(Code.TRIAL_FAILED, str(error)), Ending.BROKEN) from error
    return None


def _why_none(point: Point | None, cause: str) -> Reason:
    return Reason(Code.BUILD_FAILED, f"it does not build: {cause}") if point else Reason(Code.UNWRAPPABLE, cause)


def path_of(name: str, device: cl.Device) -> Path:
    return binary_path(name, driver.describe(device))


def load_wrapper(name: str, context: cl.Context, device: cl.Device) -> cl.Program:
    built = read_binary(path_of(name, device))
    if built is None:
        raise NotBuilt
    try:
        return _program_of(*built, context, device)
    except cl.Error as error:
        raise Refused(Reason(Code.WRAPPER_NOT_LOADED, f"error {error.code}"), [], []) from error


def wrapper_kernel(program: cl.Program) -> cl.Kernel:
    return cl.Kernel(program, KERNEL)


def _program_of(options: bytes, binary: bytes, context: cl.Context, device: cl.Device) -> cl.Program:
    """PoCL takes some options from this build, such as whether denormals are flushed."""
    program = cl._cl._Program(context, [device], [binary])
    program._build(options, [device])
    return program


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
            program = load_wrapper(name, self._context, self._device)
            self._load_ns[name] = time.perf_counter_ns() - start
            self._loaded[name] = program, wrapper_kernel(program)
        return self._loaded[name][1]

    def unload(self, name: str) -> None:
        self._loaded.pop(name, None)

    def taking(self, arguments: list[Any]) -> WrapperKernel:
        """For a caller that knows the arguments, and so has no need to follow the program's kernel."""

        def with_arguments(_queue: cl.CommandQueue, _kernel: cl.Kernel, name: str, extra: Extra) -> cl.Kernel:
            set_arguments(kernel := self.kernel(name), with_extra(arguments, extra))
            return kernel

        return with_arguments
