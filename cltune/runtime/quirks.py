"""Each way in which drivers differ, under one name, with where it was seen."""

import ctypes
import os
import re
import tempfile
from collections.abc import Sequence

import pyopencl as cl

from cltune.model.configuration import Size
from cltune.model.ids import INTEL_CPU, POCL
from cltune.model.source import Source

# pyopencl's wheel for macOS is built for OpenCL 1.2, and lacks these.
SVM_POINTER = getattr(cl, "SVMPointer", ())
PIPE = getattr(cl.mem_object_type, "PIPE", None)
_QUEUE_RECORDABLE_QCOM = 1 << 30
# Seen on PoCL 3.1: no compile of a size was quicker.
_POCLS_QUICKEST_COMPILE_NS = 40_000_000


def allows_non_uniform_groups(device: cl.Device, options: Sequence[bytes]) -> bool:
    """Needs OpenCL C 2.0 or later in the build. Every 2.x device then has it; from 3.0 on it is optional.

    That is the specification's rule. Intel's CPU runtime 2026.2 has them; PoCL 3.1 and NVIDIA's driver 580 do not.
    Arm's extension cl_arm_non_uniform_work_group_size gives them to OpenCL C 1 too, under an option of its own.
    """
    if b"-cl-uniform-work-group-size" in options:
        return False
    if b"-cl-arm-non-uniform-work-group-size" in options and "cl_arm_non_uniform_work_group_size" in device.extensions:
        return True
    standards = [option.removeprefix(b"-cl-std=CL") for option in options if option.startswith(b"-cl-std=CL")]
    if not standards or not standards[-1].startswith((b"2", b"3")):
        return False
    major = device.version.split()[1][0]
    return bool(major == "2" or (major > "2" and device.non_uniform_work_group_support))


def svm_capabilities(device: cl.Device) -> int:
    """Devices before OpenCL 2.0 fail the query where later ones answer 0, as the specification allows."""
    try:
        return int(device.svm_capabilities) if SVM_POINTER else 0
    except (cl.LogicError, AttributeError):
        return 0


def copies_only_through_host(image: cl.Image) -> bool:
    """NVIDIA's driver 580 refuses to copy between a buffer and any layer but the first of a 1D image array."""
    return bool(image.type == cl.mem_object_type.IMAGE1D_ARRAY)


def listed_devices() -> list[list[cl.Device]]:
    """By platform. A loader with no platform, and a platform with no device, both answer with an error.

    Seen with ocl-icd 2.3.1 and with the loader in pyopencl's wheel.
    """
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
    return any(device.platform.name == INTEL_CPU and device.type & cl.device_type.CPU for device in devices)


def is_recordable(queue: cl.CommandQueue) -> bool:
    """On Qualcomm's drivers, such a queue records its enqueues, and the program changes and replays them later."""
    return bool(queue.properties & _QUEUE_RECORDABLE_QCOM)


def forgets_released_handles(devices: Sequence[cl.Device]) -> bool:
    """A program or a context that only a kernel or a queue still holds goes on working, but its handle is refused.

    So is that of a buffer which only a sub-buffer or an image holds. Seen on Intel's CPU runtime 2026.2.
    """
    return is_intels_cpu_runtime(devices)


def fills_groups_along_x_only(device: cl.Device) -> bool:
    """Given no local size, it takes a divisor up to 1,024 of the global size along x, and 1 along y and z.

    Seen on NVIDIA's driver 580 at 19 shapes. A prime width over 1,024 gets groups of one work-item. Intel's CPU
    runtime 2026.2 also filled only x at 41 shapes, but gave some smaller primes such groups too. PoCL 3.1 makes a group
    tall where it makes it narrow, which it does at some widths that have large divisors.
    """
    return _is_nvidia(device) or is_intels_cpu_runtime([device])


def queue_for_timing(context: cl.Context, device: cl.Device) -> cl.CommandQueue:
    """It has profiling if it can. rusticl refuses that on a Mali with no timestamps."""
    try:
        return cl.CommandQueue(context, device, cl.command_queue_properties.PROFILING_ENABLE)
    except cl.Error:
        return cl.CommandQueue(context, device)


def count_kernels(source: Source) -> int:
    """Gives an estimate. NVIDIA's driver 580 overruns its heap when it lists a kernel with a very long name."""
    return max(1, sum(len(re.findall(rb"\b(?:__)?kernel\s+void\b", text)) for text in source.texts))


def has_one_kind_of_code(device: cl.Device) -> bool:
    """A GPU runs the same instructions at every local size."""
    return not (device.type & cl.device_type.CPU or device.platform.name == INTEL_CPU)


def code_for_size(device: cl.Device, local: Size) -> object:
    """Equal for two local sizes only if a CPU runs the same mix of scalar and vector code at both.

    Intel's runtime 2026.2 runs whole vectors of 8 or 16 items along x, and the rest as scalar code. PoCL 3.1 leaves its
    loops to LLVM, which unrolls a short one along x and may then vectorise the next.
    """
    width = local[0]
    if device.platform.name == INTEL_CPU:
        return "vector" if width % 16 == 0 else "scalar" if width < 8 else width
    return "vector" if width % 64 == 0 else width if width >= 16 else local


def least_compile_ns(device: cl.Device) -> int:
    """PoCL compiles a kernel for each local size that it meets, and so for each part of a split. Others do not."""
    compiles_each_size = device.platform.name == POCL and os.environ.get("POCL_WORK_GROUP_SPECIALIZATION") != "0"
    return _POCLS_QUICKEST_COMPILE_NS if compiles_each_size else 0


def shares_struct_parameters(device: cl.Device) -> bool:
    """PoCL 3.1 gives a whole group one copy of a struct that is passed by value."""
    return bool(device.platform.name == POCL)


def miscompiles_nested_loops(device: cl.Device) -> bool:
    """In a kernel with barriers, PoCL 3.1 may run nested loops wrongly if the turns of one differ within a group.

    It does so to some programs' own kernels too, and a wrapper is not wrong in the same way.
    """
    return bool(device.platform.name == POCL)


def kernel_for(program: cl.Program, shared: cl.Kernel, memory: object) -> cl.Kernel:
    """On NVIDIA's driver 580, a kernel object that was given SVM refuses to run on buffers once that is freed."""
    return shared if isinstance(memory, cl.MemoryObjectHolder) else cl.Kernel(program, shared.function_name)


class SubBuffers:
    """Makes the sub-buffers of one launch's trials, and releases those that are safe to release.

    NVIDIA's driver 580 crashes, in some orders, on releasing sub-buffers that overlap and that a kernel has used. So
    there those are never released, and their parent's memory stays allocated until the process ends.
    """

    def __init__(self, device: cl.Device) -> None:
        self._keeps_overlapping = _is_nvidia(device)
        self._made: list[tuple[cl.Buffer, int, range]] = []

    def make(self, parent: cl.Buffer, offset: int, size: int) -> cl.Buffer:
        made, span = parent.get_sub_region(offset, size), range(offset, offset + size)
        for other, others_parent, others_span in self._made if self._keeps_overlapping else ():
            if others_parent == parent.int_ptr and max(offset, others_span.start) < min(span.stop, others_span.stop):
                for kept in (made, other):  # A list would not do, since Python frees that when it exits.
                    ctypes.pythonapi.Py_IncRef(ctypes.py_object(kept))
        self._made.append((made, parent.int_ptr, span))
        return made

    def release(self) -> None:
        self._made.clear()


def _is_nvidia(device: cl.Device) -> bool:
    return bool(device.platform.name == "NVIDIA CUDA")


def without_pocls_renaming(expansion: str) -> str:
    """PoCL 3.1 renames most built-in functions with macros such as `#define sin _cl_sin`."""
    return re.sub(r"\b_cl_(?=\w)", "", expansion)


def place_for_headers() -> str:
    """A temporary folder whose name needs no quotes in build options, since drivers do not read quotes alike.

    PoCL 3.1 cuts an include folder at a space even within quotes.
    """
    usual = tempfile.gettempdir()
    return usual if re.fullmatch(r"[-\w./+]+", usual, re.ASCII) else "/tmp"


def lacked_local_memory(build_log: str) -> bool:
    """NVIDIA's driver refuses such a kernel when it is built, and others when it is enqueued."""
    return "uses too much shared data" in build_log
