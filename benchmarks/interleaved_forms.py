"""Checks that interleaved wrappers of generated kernels keep their output, on ragged shapes and with offsets.

python -m benchmarks.interleaved_forms [KERNELS [SEED]]
"""

import math
import random
import sys
from collections import Counter, deque
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import pyopencl as cl

from benchmarks.flow_generator import INPUTS, OUTPUTS_EACH, Generator
from cltune.analysis.kernels import flow_of
from cltune.model.configuration import Configuration, Size, three_axes
from cltune.model.source import gather_source
from cltune.model.specialisation import Constant, Specialisation
from cltune.model.wrapper import KERNEL, Variant, padded_size, shape_argument
from cltune.runtime import driver
from cltune.runtime.macros import DriverCompiler
from cltune.wrappers.writing import UnwrappableError, wrapper_text

_FACTORS: dict[int, list[Size]] = {
    1: [(2,), (3,), (4,)],
    2: [(1, 2), (2, 1), (2, 2), (1, 4), (3, 1)],
    3: [(1, 1, 2), (2, 1, 2), (1, 3, 1)],
}
_SHAPES_EACH = 3


@dataclass
class Tally:
    forms: Counter[str] = field(default_factory=Counter)
    """How many kernels were interleaved, and why others were not."""
    misses: list[int] = field(default_factory=list)
    """The seeds of those whose output changed."""


def compare(context: cl.Context, kernels: int, seed: int) -> Tally:
    """One kernel in three has barriers."""
    tally = Tally()
    for number in range(seed, seed + kernels):
        try:
            form, is_same = _compare_one(context, random.Random(number), has_barriers=number % 3 == 0)
        except UnwrappableError as error:
            form, is_same = f"refused: {error}", True
        tally.forms[form] += 1
        tally.misses += [] if is_same else [number]
    return tally


def _compare_one(context: cl.Context, chance: random.Random, has_barriers: bool) -> tuple[str, bool]:
    device, dimensions = context.devices[0], chance.choice([1, 2, 2, 2, 3])
    factors, count = chance.choice(_FACTORS[dimensions]), chance.randrange(1, 8)
    local = tuple(chance.choice(sizes) for sizes in ([2, 4, 8, 16], [1, 2], [1, 2])[:dimensions])
    own = tuple(size * factor for size, factor in zip(local, factors, strict=True)) if has_barriers else None
    generator = Generator(chance, has_barriers, has_sums=chance.random() < 0.6)
    source = gather_source(generator.source().encode(), b"-w")
    constants = (Constant(2, "n", count, 4),) * chance.randrange(2)
    restrict = chance.choice([(), ("in", "out"), ("in", "out")])
    variant = Variant(three_axes(factors), False, Specialisation(restrict, constants))
    compiler = DriverCompiler(context, device)
    text = wrapper_text(flow_of(source, "k", compiler), compiler, own or local, own, variant, chance.random() < 0.5)
    alone = cl.Kernel(driver.build_gathered(context, device, source, "the kernel"), "k")
    wrapper = cl.Kernel(driver.build_program(context, device, text.encode(), ["-w"], "its wrapper"), KERNEL)

    queue, is_same = cl.CommandQueue(context), True
    for _ in range(_SHAPES_EACH):
        most = (70, 19, 5)[:dimensions]
        size = tuple(each * chance.randint(1, 3) for each in own) if own else tuple(chance.randint(1, n) for n in most)
        offset = tuple(chance.randint(1, 1000) for _ in size)
        numbers = np.array([chance.getrandbits(32) for _ in range(INPUTS)], np.uint32)
        counts = np.uint32(count), np.uint32(chance.randrange(8))
        expected = _output(queue, alone, numbers, counts, size, (size, own or (1,) * dimensions, offset))
        real = padded_size(Configuration(three_axes(local), factors=variant.factors), size)
        found = _output(queue, wrapper, numbers, (*counts, shape_argument(size, offset)), size, (real, local))
        is_same &= expected == found
    return "with barriers" if has_barriers else "in step" if "cltune_in_step" in text else "one after another", is_same


def _output(
    queue: cl.CommandQueue,
    kernel: cl.Kernel,
    numbers: Any,
    values: tuple[Any, ...],
    size: Size,
    launch: tuple[Size, ...],
) -> bytes:
    """The spare half would show a work-item that the program does not have."""
    out = np.ones(2 * OUTPUTS_EACH * math.prod(size), np.uint32)
    buffers = [cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=each) for each in (numbers, out)]
    kernel.set_args(*buffers, *values)
    cl.enqueue_nd_range_kernel(queue, kernel, *launch)
    cl.enqueue_copy(queue, out, buffers[1])
    return out.tobytes()


@cache
def _context() -> cl.Context:
    return cl.create_some_context(interactive=False)


def _compare_in_worker(seed: int) -> Tally:
    return compare(_context(), 1, seed)


def main(kernels: int = 1000, seed: int = 0) -> None:
    """PoCL's compiler aborts on a few kernels, so they run in a worker, as cltune's trials do."""
    tally, crashes, waiting = Tally(), [], deque(range(seed, seed + kernels))
    while waiting:
        with ProcessPoolExecutor(1) as worker:
            try:
                while waiting:
                    one = worker.submit(_compare_in_worker, waiting[0]).result()
                    tally.forms += one.forms
                    tally.misses += one.misses
                    waiting.popleft()
            except BrokenProcessPool:
                crashes.append(waiting.popleft())
    print(f"{dict(tally.forms)}; the output changed for the seeds {tally.misses}; the driver crashed for {crashes}")
    sys.exit(bool(tally.misses))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
