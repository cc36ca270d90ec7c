"""Lists devices, proves them, and picks one. A device that is listed may still not work."""

import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyopencl as cl

from cltune.errors import InputError, NoDeviceError
from cltune.model.device import DeviceInfo
from cltune.runtime import quirks
from cltune.runtime.bundled import bundled_runtime_was_added, expose_bundled_runtime
from cltune.runtime.driver import build_program, describe, enqueue

REMEDY = (
    "install a driver, or a CPU runtime: `pip install '.[cpu]'` in a clone on x86-64, or `apt install pocl-opencl-icd`"
)
_PROOF = b"kernel void cltune_prove(global int *out) { int i = get_global_id(0); out[i] = 3 * i + 1; }"


@dataclass(frozen=True)
class ListedDevice:
    place: tuple[int, int]
    """Platform and device, numbered as PYOPENCL_CTX numbers them."""
    device: cl.Device
    info: DeviceInfo

    @property
    def type(self) -> str:
        return "gpu" if self.device.type & cl.device_type.GPU else "cpu" if self.info.is_cpu else "other"


def list_devices() -> list[ListedDevice]:
    expose_bundled_runtime()
    platforms = quirks.listed_devices()
    if bundled_runtime_was_added():  # it comes last, so that the numbers mean what they do without cltune
        platforms.sort(key=quirks.is_intels_cpu_runtime)
    listed: dict[int, ListedDevice] = {}  # a platform can be listed twice
    for platform_number, devices in enumerate(platforms):
        for number, device in enumerate(devices):
            listed.setdefault(device.int_ptr, ListedDevice((platform_number, number), device, describe(device)))
    return list(listed.values())


@cache
def why_broken(device: cl.Device) -> str | None:
    """None when it builds a kernel, runs it and gives the right answer."""
    try:
        context = cl.Context([device])
        queue = cl.CommandQueue(context)
        kernel = cl.Kernel(build_program(queue.context, device, _PROOF, (), "a test kernel"), "cltune_prove")
        answers = np.zeros(64, np.int32)
        buffer = cl.Buffer(queue.context, cl.mem_flags.WRITE_ONLY, answers.nbytes)
        kernel.set_arg(0, buffer)
        enqueue(queue, kernel, answers.shape, None)
        cl.enqueue_copy(queue, answers, buffer)
    except (cl.Error, InputError) as error:
        return " ".join(str(error).split())
    return None if (answers == 3 * np.arange(64) + 1).all() else "a test kernel gave wrong answers"


def pick_device(selector: str | None = None, preferred_kind: str | None = None) -> ListedDevice:
    """The first working device that `selector` (by default PYOPENCL_CTX) names; GPUs come before CPUs."""
    listed = list_devices()
    if not listed:
        raise NoDeviceError(f"no OpenCL device was found; {REMEDY}")
    setting = "--device" if selector else "PYOPENCL_CTX"
    selector = selector or os.environ.get("PYOPENCL_CTX")
    matching = _matching(listed, selector) if selector else listed
    if not matching:
        raise NoDeviceError(f"{setting} {selector!r} matches no device; `cltune devices` lists them")
    matching.sort(key=lambda entry: (entry.info.kind != preferred_kind, ("gpu", "cpu", "other").index(entry.type)))
    for entry in matching:
        if why_broken(entry.device) is None:
            return entry
    raise NoDeviceError(f"no OpenCL device works ({matching[0].info.name}: {why_broken(matching[0].device)}); {REMEDY}")


def device_like(info: DeviceInfo, selector: str | None) -> cl.Device | None:
    """A device of the same kind, for a launch that was recorded in another process; among several, the selected one."""
    models = [entry for entry in list_devices() if entry.info.target == info.target]
    models = _matching(models, selector or os.environ.get("PYOPENCL_CTX") or info.kind) + models
    for entry in models:
        if entry.info.compute_units == info.compute_units:
            return entry.device
    for entry in models:  # The program may have used a sub-device.
        with suppress(cl.Error):
            return entry.device.create_sub_devices([cl.device_partition_property.EQUALLY, info.compute_units])[0]
    return None


def _matching(listed: list[ListedDevice], selector: str) -> list[ListedDevice]:
    """`gpu`, `cpu`, a target, PYOPENCL_CTX's PLATFORM[:DEVICE], or a part of a name; the first form that fits."""
    selector = selector.strip().lower()
    platform, _, device = selector.partition(",")[0].partition(":")

    def fits(word: str, number: int, name: str) -> bool:
        return word == str(number) if word.isdecimal() else word in name.lower()

    exact = [entry for entry in listed if selector in (entry.type, entry.info.target.lower(), entry.info.kind.lower())]
    placed = [
        entry
        for entry in listed
        if fits(platform, entry.place[0], entry.info.platform) and fits(device, entry.place[1], entry.info.name)
    ]
    named = [entry for entry in listed if selector in entry.info.name.lower() or selector in entry.info.target]
    return exact or placed or (named if len(selector) > 2 else [])


def pyopencl_ctx_for(entry: ListedDevice) -> str:
    """By name, since the loader of another process may number platforms differently."""
    platform = entry.device.platform
    is_ambiguous = sum(platform.name in other.name for other in cl.get_platforms()) > 1
    return f"{cl.get_platforms().index(platform) if is_ambiguous else platform.name}:{entry.place[1]}"
