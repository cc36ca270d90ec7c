"""Sets a suite's case up on a device. A suite's mistakes are its author's to hear of, so they raise InputError."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
import pyopencl as cl

from cltune.errors import InputError
from cltune.formats.suite import Array, Case, LocalBytes, Scalar
from cltune.model.ending import UntunableError
from cltune.model.guards import legal_hint
from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason
from cltune.runtime import driver
from cltune.runtime.live import Argument, LiveInputs, as_argument
from cltune.trials.context import TrialContext
from cltune.trials.parameters import number_for_handle


def build_case(case: Case, context: TrialContext) -> cl.Kernel:
    try:
        kernel = context.built(case.source, case.kernel).kernel(case.kernel)
    except InputError as error:
        raise InputError(f"{case.origin}: {error}") from error
    if kernel.num_args != (count := len(case.arguments)):
        raise InputError(f"{case.origin}: {case.kernel} takes {kernel.num_args} argument(s), not {count}")
    return kernel


def set_up_case(launch: Launch, case: Case, context: TrialContext) -> tuple[Launch, LiveInputs]:
    """Gives the inputs of its first slice. Only now is it known whether the hint is legal, so the launch may change."""
    with ThreadPoolExecutor(1) as builder:  # Making large arguments takes as long as a build.
        building = builder.submit(build_case, case, context)
        arguments, kernel = _first_arguments(case, context), building.result()
    program = context.built(case.source, case.kernel).program
    inputs = LiveInputs(context.context, context.device, program, arguments)
    if (number := number_for_handle(launch, inputs, context)) is not None:
        raise InputError(f"{case.origin}: argument {number} is a scalar, and {case.kernel} takes a pointer there")
    for number, value in enumerate(arguments):
        try:
            kernel.set_arg(number, value)
        except cl.LogicError as error:
            raise InputError(f"{case.origin}: argument {number} does not fit {case.kernel}: {error}") from error
    limits = driver.kernel_limits(kernel, context.device, case.source.options)
    return replace(launch, own_local=legal_hint(case.hint, case.global_size, limits)), inputs


def arguments_of_slice(case: Case, first: list[Argument], number: int) -> list[Argument]:
    """Slices differ only in their scalars."""
    pairs = zip(case.arguments, first, strict=True)
    return [as_argument(given.make(number)) if isinstance(given, Scalar) else made for given, made in pairs]


def _first_arguments(case: Case, context: TrialContext) -> list[Argument]:
    sizes = [argument.nbytes for argument in case.arguments if isinstance(argument, Array)]
    if max(sizes, default=0) > context.device.max_mem_alloc_size or sum(sizes) > context.device.global_mem_size:
        raise UntunableError(Reason(Code.NO_MEMORY, f"its {sum(sizes) >> 20} MiB of arguments"))
    return [as_argument(_made(argument, context)) for argument in case.arguments]


def _made(argument: Array | Scalar | LocalBytes, context: TrialContext) -> Any:
    if isinstance(argument, Scalar):
        return argument.make(0)
    if isinstance(argument, LocalBytes):
        return cl.LocalMemory(argument.size)
    buffer = cl.Buffer(context.context, cl.mem_flags.READ_WRITE, argument.nbytes)
    cl.enqueue_copy(context.queue, buffer, np.ascontiguousarray(argument.make()))
    return buffer
