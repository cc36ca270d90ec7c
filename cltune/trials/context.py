"""What the trials on one device of one context share: a profiling queue, built programs, and a comparison kernel."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pyopencl as cl

from cltune.model.configuration import Size
from cltune.model.source import Source
from cltune.model.specialisation import Specialisation
from cltune.runtime import driver, quirks
from cltune.runtime.programs import Built, ProgramCache
from cltune.trials.clock import event_clock_scale
from cltune.trials.uploading import Uploader

_BYTES_PER_ITEM = 64
# The driver chooses this kernel's local size, since it may refuse one that it reports as legal. A global size that is
# a multiple of this number leaves it a good choice.
_ITEMS_MULTIPLE = 256
_COMPARE = b"""
kernel void cltune_differ(global const uchar *a, global const uchar *b, ulong start, ulong end,
                          global int *flags, int flag) {
    uint4 difference = 0;
    for (int step = 0; step < 4; step++) {
        ulong i = start / 16 + get_global_id(0) + step * (ulong)get_global_size(0);
        if (i < end / 16) difference |= ((global const uint4 *)a)[i] ^ ((global const uint4 *)b)[i];
    }
    if (get_global_id(0) == 0)
        for (ulong i = end / 16 * 16; i < end; i++) difference.x |= a[i] ^ b[i];
    if (difference.x | difference.y | difference.z | difference.w) flags[flag] = 1;
}
kernel void cltune_nothing(void) {}
"""
_SHOW_GROUP = b"""
kernel void cltune_group(global uint *local_size) {
    if (!get_global_id(0) && !get_global_id(1) && !get_global_id(2))
        for (int axis = 0; axis < 3; axis++) local_size[axis] = get_local_size(axis);
}
"""


class Pair(NamedTuple):
    """The same bytes of two buffers or SVM allocations. `start` is a multiple of 16."""

    first: Any
    second: Any
    start: int
    end: int


class TrialContext:
    def __init__(self, context: cl.Context, device: cl.Device) -> None:
        self.context, self.device, self._programs = context, device, ProgramCache()
        self.sub_buffers = quirks.SubBuffers(device)
        self.specialisations: dict[str, Specialisation] = {}
        """Of each wrapper that trials may run, by its name."""

    @cached_property
    def queue(self) -> cl.CommandQueue:
        return quirks.queue_for_timing(self.context, self.device)

    @cached_property
    def uploader(self) -> Uploader:
        return Uploader(self.queue, is_staged=not self.device.type & cl.device_type.CPU)

    @cached_property
    def clock_scale(self) -> float | None:
        return event_clock_scale(self.queue) if driver.has_profiling(self.queue) else None

    @cached_property
    def _comparison_program(self) -> cl.Program:
        return driver.build_program(self.context, self.device, _COMPARE, (), "cltune's comparison kernel")

    @cached_property
    def comparison_kernel(self) -> cl.Kernel:
        return cl.Kernel(self._comparison_program, "cltune_differ")

    @cached_property
    def empty_kernel(self) -> cl.Kernel:
        return cl.Kernel(self._comparison_program, "cltune_nothing")

    def built(self, source: Source, kernel: str) -> Built:
        return self._programs.built(self.context, self.device, source, "", f"the source of {kernel}")

    def drivers_choice(self, global_size: Size) -> Size:
        """The local size that it picks for a plain kernel."""
        source, local = Source((_SHOW_GROUP,), ((),), ()), np.zeros(3, np.uint32)
        kernel = self.built(source, "cltune_group").kernel("cltune_group")
        kernel.set_arg(0, buffer := cl.Buffer(self.context, cl.mem_flags.READ_WRITE, local.nbytes))
        driver.enqueue(self.queue, kernel, global_size, None)
        cl.enqueue_copy(self.queue, local, buffer)
        return tuple(local.tolist())

    def differences(self, pairs: list[Pair], events: list[cl.Event]) -> list[bool]:
        """For each pair, whether any bit differs. The data stays put."""
        if not pairs:
            return []
        flags = np.zeros(len(pairs), np.int32)
        flag_buffer = cl.Buffer(self.context, cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR, hostbuf=flags)
        for flag, (first, second, start, end) in enumerate(pairs):
            kernel = quirks.kernel_for(self._comparison_program, self.comparison_kernel, first)
            kernel.set_args(first, second, np.uint64(start), np.uint64(end), flag_buffer, np.int32(flag))
            items = -((start - end) // (_BYTES_PER_ITEM * _ITEMS_MULTIPLE)) * _ITEMS_MULTIPLE
            events.append(driver.enqueue(self.queue, kernel, (items,), None))
        cl.enqueue_copy(self.queue, flags, flag_buffer)
        return [bool(flag) for flag in flags]

    def is_lost(self) -> bool:
        """After some faults a driver fails every later command of the context."""
        try:
            buffer = cl.Buffer(self.context, cl.mem_flags.READ_WRITE, 16)
            self.differences([Pair(buffer, buffer, 0, 16)], [])
        except cl.Error:
            return True
        return False
