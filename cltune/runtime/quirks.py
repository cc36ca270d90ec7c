"""Each way in which drivers differ, under one name."""

from collections.abc import Sequence

import pyopencl as cl


def allows_non_uniform_groups(device: cl.Device, options: Sequence[bytes]) -> bool:
    """Needs OpenCL C 2.0 or later in the build. Every 2.x device then has it; from 3.0 on it is optional."""
    standards = [option.removeprefix(b"-cl-std=CL") for option in options if option.startswith(b"-cl-std=CL")]
    if not standards or not standards[-1].startswith((b"2", b"3")) or b"-cl-uniform-work-group-size" in options:
        return False
    major = device.version.split()[1][0]
    return bool(major == "2" or (major > "2" and device.non_uniform_work_group_support))


def svm_capabilities(device: cl.Device) -> int:
    """Devices before OpenCL 2.0 fail the query where later ones answer 0."""
    try:
        return int(device.svm_capabilities)
    except cl.LogicError:
        return 0


def listed_devices() -> list[list[cl.Device]]:
    """By platform. A loader with no platform, and a platform with no device, both answer with an error."""
    try:
        platforms = cl.get_platforms()
    except cl.Error:
        return []
    return [_devices_of(platform) for platform in platforms]


def _devices_of(platform: cl.Platform) -> list[cl.Device]:
    try:
        return list(platform.get_devices())
    except cl.Error:
        return []


def is_intels_cpu_runtime(devices: Sequence[cl.Device]) -> bool:
    return any(device.platform.name == "Intel(R) OpenCL" and device.type & cl.device_type.CPU for device in devices)


def forgets_released_handles(devices: Sequence[cl.Device]) -> bool:
    """A program or a context that only a kernel or a queue still holds goes on working, but its handle is refused."""
    return is_intels_cpu_runtime(devices)
