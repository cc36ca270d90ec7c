"""counts.py COUNT sums that many values by tiles, with the count passed in several ways. It prints each sum."""

import sys

import numpy as np
import pyopencl as cl

SOURCE = """
#define TILE 2
typedef struct { int spare, count; } Sizes;
typedef enum { FEW = 70, MANY = 128 } Amount;
#define SUM(count) { \\
    local int tile[TILE]; \\
    int sum = 0; \\
    for (int start = 0; start < (count) / TILE; start++) { \\
        tile[get_local_id(0)] = in[start * TILE + get_local_id(0)]; \\
        barrier(CLK_LOCAL_MEM_FENCE); \\
        for (int i = 0; i < TILE; i++) sum += tile[i]; \\
        barrier(CLK_LOCAL_MEM_FENCE); \\
    } \\
    out[get_global_id(0)] = sum; }
kernel void in_vector(global const int *in, global int *out, int2 sizes) SUM(sizes.y)
kernel void in_struct(global const int *in, global int *out, Sizes sizes) SUM(sizes.count)
kernel void in_enum(global const int *in, global int *out, Amount amount) SUM((int)amount)
kernel void in_buffer(global const int *in, global int *out, constant Sizes *sizes) SUM(sizes->count)
"""
SIZE = 4096
context = cl.create_some_context(interactive=False)
queue, program = cl.CommandQueue(context), cl.Program(context, SOURCE).build()
values, sizes = np.arange(SIZE, dtype=np.int32), np.array([0, sys.argv[1]], np.int32)
a, stored = (cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=each) for each in (values, sizes))
for name, count in {"in_vector": sizes, "in_struct": sizes, "in_enum": sizes[1], "in_buffer": stored}.items():
    kernel, b = cl.Kernel(program, name), cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values * 0)
    for _ in range(8):
        kernel(queue, (SIZE,), (2,), a, b, count)
    cl.enqueue_copy(queue, values, b)
    print(name, values[0])
