"""A plain program of the kernels in kernels/interleaving.cl: `cltune run python -m benchmarks.interleaving [NAME]...`.

It prints the median time of each launch, and a hash of its result. A CPU gets smaller sizes.
"""

import hashlib
import sys
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
import pyopencl as cl

from cltune.model.configuration import Size

_CALLS, _RADIUS, _BODIES = 12, 7, 4096


class Case(NamedTuple):
    kernel: str
    side: int
    cpu_side: int
    local: Size | None = None
    dimensions: int = 2


CASES = (
    Case("product", 2048, 512),
    Case("rank_k", 1024, 256),
    Case("distances", 2048, 512),
    Case("convolution", 4096, 1024),
    Case("maximum", 4096, 1024),
    Case("bodies", 1 << 18, 1 << 14, dimensions=1),
    Case("product", 2003, 509),
    Case("tiled_product", 2048, 512, (16, 16)),
    Case("tiled_product", 2048, 512, (32, 32)),
    Case("tiled_transpose", 8192, 2048, (16, 16)),
    Case("tiled_blur", 8192, 2048, (16, 16)),
    Case("group_sum", 1 << 26, 1 << 22, (256,), 1),
    Case("group_scan", 1 << 26, 1 << 22, (256,), 1),
    Case("tiled_bodies", 1 << 18, 1 << 14, (256,), 1),
)


def run(case: Case, queue: cl.CommandQueue) -> None:
    side = case.cpu_side if queue.device.type & cl.device_type.CPU else case.side
    hosts = [np.random.default_rng(seed).random(side**case.dimensions, np.float32) for seed in range(3)]
    buffers = [cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=host) for host in hosts]
    source = (Path(__file__).parent / "kernels/interleaving.cl").read_text()
    tile = case.local[0] if case.local and case.dimensions == 2 else 16
    kernel = cl.Kernel(cl.Program(queue.context, source).build(f"-DTILE={tile}"), case.kernel)
    counts = np.int32(side if case.dimensions == 2 else _BODIES), np.int32(_RADIUS)
    events = [kernel(queue, (side,) * case.dimensions, case.local, *buffers, *counts) for _ in range(_CALLS)]
    cl.enqueue_copy(queue, hosts[2], buffers[2])
    ms = median(event.profile.end - event.profile.start for event in events) / 1e6
    print(f"{case.kernel} {side} {case.local}: {ms:.3f} ms {hashlib.sha256(hosts[2]).hexdigest()[:8]}")


def main(names: list[str]) -> None:
    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
    for case in CASES:
        if case.kernel in names or not names:
            run(case, queue)


if __name__ == "__main__":
    main(sys.argv[1:])
