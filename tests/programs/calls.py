"""calls.py RUN... launches one kernel over 65,536 ints in groups of 64, and prints a checksum.

RUN is CALLS:NUMBER or CALLS:NUMBER:BUFFERS: so many calls with that int argument, taking turns among so many buffers.
The kernel is in `k.cl`, if there is one. At its end it sleeps if WAIT is set.
"""

import os
import sys
import time
from pathlib import Path

import numpy as np
import pyopencl as cl

SOURCE = "kernel void work(global int *a, int n) { a[get_global_id(0)] += n + 1; }"
context = cl.create_some_context(interactive=False)
queue, values, total = cl.CommandQueue(context), np.zeros(1 << 16, np.int32), 0
work = cl.Program(context, Path("k.cl").read_text() if Path("k.cl").exists() else SOURCE).build().work
work.set_scalar_arg_dtypes([None, np.int32])
for run in sys.argv[1:]:
    calls, number, count = map(int, (*run.split(":"), 1)[:3])
    buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.zeros_like(values)) for _ in range(count)]
    for call in range(calls):
        work(queue, values.shape, (64,), buffers[call % count], number)
    cl.enqueue_copy(queue, values, buffers[0])
    total += int(values.sum())
print(total, flush=True)
if "WAIT" in os.environ:
    time.sleep(600)
