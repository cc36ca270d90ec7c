"""The driver's calls as they are before any interception, and the facts about a kernel that it reports."""

import ctypes
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pyopencl as cl

from cltune.errors import InputError
from cltune.model.device import DeviceInfo, Limits
from cltune.model.driver_variables import environment_settings
from cltune.model.ids import device_name
from cltune.model.source import LINK_MARK, Source, file_name
from cltune.runtime import quirks

enqueue = cl._cl.enqueue_nd_range_kernel
set_bytes = cl.Kernel._set_arg_buf

_SCHEDULING_CONTROLS = 0x41E4
_WBSM_BIT = 1 << 2
_WBSM_PARAMETER = 0x41E6


def describe(device: cl.Device) -> DeviceInfo:
    name, is_cpu = device_name(device.name, device.version), bool(device.type & cl.device_type.CPU)
    platform = device.platform.name
    return DeviceInfo(
        platform, name, device.driver_version, device.max_compute_units, is_cpu, environment_settings(platform)
    )


def kernel_limits(kernel: cl.Kernel, device: cl.Device, options: Sequence[bytes]) -> Limits:
    info = cl.kernel_work_group_info
    required = tuple(kernel.get_work_group_info(info.COMPILE_WORK_GROUP_SIZE, device))
    return Limits(
        max_items=min(device.max_work_group_size, kernel.get_work_group_info(info.WORK_GROUP_SIZE, device)),
        max_sizes=tuple(device.max_work_item_sizes[:3]),
        multiple=max(1, kernel.get_work_group_info(info.PREFERRED_WORK_GROUP_SIZE_MULTIPLE, device)),
        compute_units=device.max_compute_units,
        is_cpu=bool(device.type & cl.device_type.CPU),
        required=required if any(required) else None,
        non_uniform=quirks.allows_non_uniform_groups(device, options),
    )


def lacks_local_memory(kernel: cl.Kernel, device: cl.Device) -> bool:
    """With its `__local` arguments as they are set."""
    return bool(kernel.get_work_group_info(cl.kernel_work_group_info.LOCAL_MEM_SIZE, device) > device.local_mem_size)


def has_profiling(queue: cl.CommandQueue) -> bool:
    return bool(queue.properties & cl.command_queue_properties.PROFILING_ENABLE)


def build_program(context: cl.Context, device: cl.Device, text: bytes, options: Sequence[str], name: str) -> cl.Program:
    """Builds from source with just these options. pyopencl's own cache would add to the source and the options."""
    program = cl._cl._Program(context, text.decode(errors="replace"))
    own, is_linked, of_link = " ".join(options).encode().partition(LINK_MARK.encode())
    try:
        if is_linked:
            program.compile(own, [device], [])
            return cl.Program(cl._cl._Program.link(context, [program], of_link.strip(), [device]))
        program._build(own, [device])
    except cl.Error as error:
        log = program.get_build_info(device, cl.program_build_info.LOG).strip()
        raise InputError(f"{name} does not build on {device.name}:\n{log or error}") from error
    return cl.Program(program)


def build_gathered(context: cl.Context, device: cl.Device, source: Source, name: str) -> cl.Program:
    """Builds from the texts that the digest covers, and not from whatever files are there now."""
    options = [option.decode(errors="replace") for option in source.options]
    if len(source.texts) == 1:
        return build_program(context, device, source.files[file_name(0)], options, name)
    with TemporaryDirectory(prefix="cltune-", dir=quirks.place_for_headers()) as folder:
        for header, text in source.files.items():
            Path(folder, header).write_bytes(text)
        return build_program(context, device, source.files[file_name(0)], ["-I", folder, *options], name)


def has_wbsm(device: cl.Device) -> bool:
    if "cl_arm_scheduling_controls" not in device.extensions:
        return False
    controls = ctypes.c_uint64()
    status = _loader().clGetDeviceInfo(*_handle_and_value(device.int_ptr, _SCHEDULING_CONTROLS, controls), None)
    return status == 0 and bool(controls.value & _WBSM_BIT)


def set_wbsm(kernel: cl.Kernel, modifier: int) -> bool:
    """Says whether the driver took it."""
    arguments = _handle_and_value(kernel.int_ptr, _WBSM_PARAMETER, ctypes.c_int32(modifier))
    return bool(_loader().clSetKernelExecInfo(*arguments) == 0)


def _handle_and_value(handle: int, parameter: int, value: ctypes.c_uint64 | ctypes.c_int32) -> tuple[object, ...]:
    return ctypes.c_void_p(handle), ctypes.c_uint(parameter), ctypes.c_size_t(ctypes.sizeof(value)), ctypes.byref(value)


@cache
def _loader() -> ctypes.CDLL:
    """pyopencl has no call for Arm's extension. Looking symbols up through its module finds the loader it uses."""
    return ctypes.CDLL(cl._cl.__file__)
