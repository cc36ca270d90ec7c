"""Runs one case with plain pyopencl. The judge and Arm's rule use it, so that neither leans on cltune's timing."""

import struct
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl

from benchmarks.cases import is_array
from cltune.formats.suite import Case
from cltune.model.configuration import Configuration
from cltune.model.split import split_into_parts
from cltune.wrappers.binaries import read_binary


class Rig:
    def __init__(self, context: cl.Context, case: Case, arguments: list[Any]) -> None:
        self.size, device = case.global_size, context.devices[0]
        self._queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
        self._program = cl.Program(context, case.source.texts[0].decode()).build(
            b" ".join(case.source.options).decode()
        )
        self._kernel = cl.Kernel(self._program, case.kernel)
        self._arguments = [self._uploaded(value) if is_array(value) else value for value in arguments]
        self._kernel.set_args(*self._arguments)
        self._arrays = [pair for pair in zip(arguments, self._arguments, strict=True) if is_array(pair[0])]
        self._wrappers: dict[str, cl.Kernel] = {}
        self.max_items: int = self._kernel.get_work_group_info(cl.kernel_work_group_info.WORK_GROUP_SIZE, device)
        self.max_sizes = tuple(device.max_work_item_sizes)

    def load_wrappers(self, choices: list[Configuration], cache: Path) -> None:
        """From the binaries that cltune built for this one device, anywhere under `cache`."""
        context, shape = self._queue.context, struct.pack("6Q", *(*self.size, 1, 1)[:3], 0, 0, 0)
        for name in {choice.wrapper for choice in choices} - {""}:
            options, binary = read_binary(next(cache.rglob(f"wrappers/{name}-*.bin"))) or (b"", b"")
            kernel = cl.Kernel(cl.Program(context, context.devices, [binary]).build(options.decode()), "cltune_wrapper")
            kernel.set_args(*self._arguments, shape)
            self._wrappers[name] = kernel

    def output(self, choice: Configuration) -> list[Any]:
        """The bytes of every array after one run on the first inputs.

        It is run as a program would run it, on a plain queue and with its arguments just set, so a `Tuner` can take it.
        """
        queue, kernel = cl.CommandQueue(self._queue.context), cl.Kernel(self._program, self._kernel.function_name)
        kernel.set_args(*self._arguments)
        copies = [np.empty(array.nbytes, np.uint8) for array, _ in self._arrays]
        for array, buffer in self._arrays:
            cl.enqueue_copy(queue, buffer, array)
        self._enqueue(queue, kernel, choice)
        for copy, (_, buffer) in zip(copies, self._arrays, strict=True):
            cl.enqueue_copy(queue, copy, buffer)
        return copies

    def divisors(self) -> list[list[int]]:
        tops = [min(most, self.max_items) for most in self.max_sizes]
        return [[n for n in range(1, top + 1) if extent % n == 0] for extent, top in zip(self.size, tops, strict=False)]

    def dividing_sizes(self) -> list[Configuration]:
        return [Configuration.of(size) for size in product(*self.divisors()) if prod(size) <= self.max_items]

    def time(self, choices: list[Configuration]) -> list[int]:
        """Nanoseconds of one run of each, enqueued back to back."""
        runs = [self._enqueue(self._queue, self._kernel, choice) for choice in choices]
        self._queue.finish()
        return [events[-1].profile.end - events[0].profile.start for events in runs]

    def _uploaded(self, array: Any) -> cl.Buffer:
        buffer = cl.Buffer(self._queue.context, cl.mem_flags.READ_WRITE, array.nbytes)
        cl.enqueue_copy(self._queue, buffer, array)
        return buffer

    def _enqueue(self, queue: cl.CommandQueue, kernel: cl.Kernel, choice: Configuration) -> list[cl.Event]:
        local = choice.for_dimensions(len(self.size))
        if local and choice.wrapper:
            spans = [size * factor for size, factor in zip(local, choice.factors, strict=False)]
            padded = [-(-extent // span) * size for extent, span, size in zip(self.size, spans, local, strict=True)]
            return [cl.enqueue_nd_range_kernel(queue, self._wrappers[choice.wrapper], padded, local)]
        pieces = split_into_parts(self.size, local) if local and choice.split else [(None, self.size, local)]
        return [
            cl.enqueue_nd_range_kernel(queue, kernel, size, group, offset if offset and any(offset) else None)
            for offset, size, group in pieces
        ]
