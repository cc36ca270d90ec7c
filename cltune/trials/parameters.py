"""Keeps a number from being passed where a kernel takes a handle, which the driver would follow as a pointer."""

import struct
from dataclasses import replace

import pyopencl as cl

from cltune.errors import InputError
from cltune.model.launch import Launch
from cltune.runtime.live import LiveInputs
from cltune.trials.context import TrialContext

_HANDLE_BYTES = struct.calcsize("P")
_PRIVATE_HANDLES = ("sampler_t", "queue_t")


def number_for_handle(launch: Launch, inputs: LiveInputs, context: TrialContext) -> int | None:
    """The first argument that is bytes of a handle's size, for a parameter that does take a handle."""
    doubtful = [
        number
        for number, argument in enumerate(inputs.arguments)
        if isinstance(argument, bytes) and len(argument) == _HANDLE_BYTES and any(argument)
    ]
    if not doubtful:
        return None
    kernel = cl.Kernel(inputs.program, launch.kernel)
    if launch.source and not _describes_parameters(kernel):
        described = replace(launch.source, options=(*launch.source.options, b"-cl-kernel-arg-info"))
        try:
            kernel = cl.Kernel(context.built(described, launch.kernel).program, launch.kernel)
        except InputError:
            return doubtful[0]
    takes_handle = _is_declared_as_handle if _describes_parameters(kernel) else _takes_null
    return next((number for number in doubtful if takes_handle(kernel, number)), None)


def _describes_parameters(kernel: cl.Kernel) -> bool:
    try:
        kernel.get_arg_info(0, cl.kernel_arg_info.ADDRESS_QUALIFIER)
    except cl.Error:
        return False
    return True


def _is_declared_as_handle(kernel: cl.Kernel, number: int) -> bool:
    space = kernel.get_arg_info(number, cl.kernel_arg_info.ADDRESS_QUALIFIER)
    name = kernel.get_arg_info(number, cl.kernel_arg_info.TYPE_NAME)
    return bool(space != cl.kernel_arg_address_qualifier.PRIVATE or name in _PRIVATE_HANDLES or "image" in name)


def _takes_null(kernel: cl.Kernel, number: int) -> bool:
    """A binary may not describe its parameters. But only a pointer may be set with no value, as LocalMemory does."""
    try:
        kernel.set_arg(number, cl.LocalMemory(_HANDLE_BYTES))
    except cl.Error:
        return False
    return True
