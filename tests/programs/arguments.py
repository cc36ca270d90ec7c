"""arguments.py KIND|SEED prints a digest of a kernel's outputs. Dull calls all have distinct buffers and one count.

With a seed, most calls are dull, and the others change the count, share memory, pass a null, SVM or a clone of the
kernel, or come from other threads.
"""

import hashlib
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyopencl as cl

SOURCE = """
kernel void sums(global const int *a, global int *b, int count, int late) {
    size_t i = get_global_id(0);
    for (int j = 0; j < count; j++) b[i] += (a ? a[i] : 7) % late + j;
}
"""
SIZE, COUNT = 16384, 5
context = cl.create_some_context(interactive=False)
program = cl.Program(context, SOURCE).build()
KINDS = ["dull"] * 3 + ["count", "late", "twice", "overlap", "null", "svm", "svm twice", "clone"]


def calls(kinds):
    queue, kernel, digest = cl.CommandQueue(context), cl.Kernel(program, "sums"), hashlib.sha256()
    values = np.arange(2 * SIZE, dtype=np.int32)
    a, b = (cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values) for _ in range(2))
    shared = [cl.SVM(cl.csvm_empty(context, 2 * SIZE, np.int32)) for _ in range(2)]
    views = a.get_sub_region(0, 4 * SIZE), a.get_sub_region(0, 8 * SIZE)
    memories = {"twice": (b, b), "overlap": views, "null": (None, b), "svm": shared, "svm twice": shared[:1] * 2}
    for each in shared:
        cl.enqueue_copy(queue, each, values)
    for kind in kinds:
        numbers = np.int32(COUNT + 2 * (kind in ("count", "clone"))), np.int32(1000 + (kind == "late"))
        used = cl.Kernel(program, "sums") if kind.startswith("svm") else kernel  # NVIDIA's cannot go back to buffers.
        if kind == "clone":
            kernel.set_args(a, b, np.int32(COUNT), numbers[1])
            used = kernel.clone()
            used.set_arg(2, numbers[0])
        else:
            used.set_args(*memories.get(kind, (a, b)), *numbers)
        cl.enqueue_nd_range_kernel(queue, used, (SIZE,), (1,)).wait()
    for each in (a, b, *shared):
        cl.enqueue_copy(queue, values, each)
        digest.update(values)
    return digest.hexdigest()[:16]


if sys.argv[1] in KINDS:  # The kind comes only after many dull calls.
    print(calls(["dull"] * 100 + [sys.argv[1]]))
else:
    generator = random.Random(sys.argv[1])
    with ThreadPoolExecutor(3) as threads:
        print(*threads.map(calls, [generator.choices(KINDS, k=30) for _ in range(6)]))
