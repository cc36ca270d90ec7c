"""What trials on one device of one context share: the profiling queue, and the kernel that compares outputs."""

from functools import cached_property
from typing import Any

import numpy as np
import pyopencl as cl

from cltune.runtime import driver

_BYTES_PER_ITEM = 64
_COMPARE = b"""
kernel void cltune_differ(global const uchar *a, global const uchar *b, ulong size, global int *flags, int flag) {
    ulong first = (ulong)get_group_id(0) * get_local_size(0) * 4 + get_local_id(0);
    uint4 difference = 0;
    for (int step = 0; step < 4; step++) {
        ulong i = first + step * get_local_size(0);
        if (i < size / 16) difference |= ((global const uint4 *)a)[i] ^ ((global const uint4 *)b)[i];
    }
    if (first == 0)
        for (ulong i = size / 16 * 16; i < size; i++) difference.x |= a[i] ^ b[i];
    if (difference.x | difference.y | difference.z | difference.w) flags[flag] = 1;
}
"""


class Workshop:
    def __init__(self, context: cl.Context, device: cl.Device) -> None:
        self.context, self.device = context, device
        self.queue = driver.profiling_queue(context, device)

    def serves(self, context: cl.Context, device: cl.Device) -> bool:
        return bool(self.context == context and self.device == device)

    def differences(self, pairs: list[tuple[Any, Any, int]], events: list[cl.Event]) -> list[bool]:
        """For each two buffers or SVM allocations and their size, whether any bit differs. The data stays put."""
        if not pairs:
            return []
        flags = np.zeros(len(pairs), np.int32)
        flag_buffer = cl.Buffer(self.context, cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR, hostbuf=flags)
        kernel, group = self.comparer
        for flag, (first, second, size) in enumerate(pairs):
            kernel.set_args(first, second, np.uint64(size), flag_buffer, np.int32(flag))
            groups = -(-size // (_BYTES_PER_ITEM * group))
            events.append(driver.enqueue(self.queue, kernel, (groups * group,), (group,)))
        cl.enqueue_copy(self.queue, flags, flag_buffer)
        return [bool(flag) for flag in flags]

    @cached_property
    def comparer(self) -> tuple[cl.Kernel, int]:
        program = driver.build_program(self.context, self.device, _COMPARE, (), "cltune's comparison kernel")
        kernel = cl.Kernel(program, "cltune_differ")
        limits = driver.kernel_limits(kernel, self.device, ())
        return kernel, min(256, limits.max_items, limits.max_sizes[0])


class Workshops:
    """Keeps the last one only, since holding a context keeps the program from freeing it."""

    def __init__(self) -> None:
        self._last: Workshop | None = None

    def get(self, context: cl.Context, device: cl.Device) -> Workshop:
        if self._last is None or not self._last.serves(context, device):
            self._last = Workshop(context, device)
        return self._last
