"""Whether the library's memory stays flat."""

import resource
from collections.abc import Callable
from pathlib import Path

import numpy as np

import cltune

_SOURCE = "kernel void touch(global int *a) { a[get_global_id(0)] = 1; }"


def growth_kib(step: Callable[[], object], count: int) -> int:
    """Of resident memory, after a tenth as many steps to settle."""
    sizes = []
    for steps in (count // 10, count):
        for _ in range(steps):
            step()
        sizes.append(int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() // 1024)
    return sizes[1] - sizes[0]


def library_growth() -> dict[str, int]:
    control = cltune.ContextControl()

    def cycle() -> None:
        control.load()
        cltune.Operator(control, _SOURCE, "touch", [1 << 18], [control.region(np.zeros(1 << 18, np.int32))]).run()
        control.unload()

    return {
        "10,000 regions": growth_kib(lambda: control.region(1 << 16), 10_000),
        "200 cycles of load, build, run and unload": growth_kib(cycle, 200),
    }
