"""Runs a reduction with barriers, and one that relies on its work-items' order. Prints a hash of each result."""

import hashlib

import numpy as np
import pyopencl as cl

SOURCE = """
#define START int u = get_local_id(0); sums[u] = in[get_global_id(0)]; barrier(CLK_LOCAL_MEM_FENCE);
#define END if (u == 0) out[get_group_id(0)] = sums[0];
kernel void careful(global const int *in, global int *out, local int *sums) {
    START
    for (int h = 64; h; h /= 2) { if (u < h) sums[u] += sums[u + h]; barrier(CLK_LOCAL_MEM_FENCE); }
    END
}
kernel void lucky(global const int *in, global int *out, local int *sums) {
    START
    if (u < 127) sums[u] += sums[u + 1];
    END
}
"""
ITEMS, GROUP, CALLS = 1 << 15, 128, 12

context = cl.create_some_context(interactive=False)
queue, program = cl.CommandQueue(context), cl.Program(context, SOURCE).build()
given = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.arange(ITEMS, dtype=np.int32))
for kernel in (program.careful, program.lucky):
    sums = np.zeros(ITEMS // GROUP, np.int32)
    out = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=sums)
    for _ in range(CALLS):
        kernel(queue, (ITEMS,), (GROUP,), given, out, cl.LocalMemory(4 * GROUP))
    cl.enqueue_copy(queue, sums, out)
    print(hashlib.sha256(sums).hexdigest())
