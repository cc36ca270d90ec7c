"""tiles.py KERNELS [COUNT...] runs kernels that share local memory, and prints a digest of each one's output.

`window` runs once for each COUNT, which `blur` takes as its radius.
"""

import hashlib
import sys

import numpy as np
import pyopencl as cl

SOURCE = """
#define TILE 4
#define SUM(part) \\
    for (int s = get_local_size(0) / 2; s; s /= 2) { \\
        barrier(CLK_LOCAL_MEM_FENCE); \\
        if (get_local_id(0) < s) part[get_local_id(0)] += part[get_local_id(0) + s]; \\
    }
kernel void window(global const int *in, global int *out, int count) {
    local int tile[TILE];
    int sum = 0;
    for (int start = 0; start < count; start += TILE) {
        tile[get_local_id(0)] = in[start + get_local_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < TILE; i++) sum += tile[i];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] += sum + get_global_id(0);
}
kernel void total(global const int *in, global int *out, local int *part) {
    part[get_local_id(0)] = 0;
    for (int i = 0; i < WORK; i++) part[get_local_id(0)] += in[get_global_id(0) * WORK + i];
    SUM(part)
    if (!get_local_id(0)) atomic_add(out, part[0]);
}
kernel void partial(global const int *in, global int *out, local int *part) {
    part[get_local_id(0)] = in[get_global_id(0)];
    SUM(part)
    if (!get_local_id(0)) out[get_group_id(0)] = part[0];
}
kernel void rounded(global const float *in, global float *out, int count) {
    local float tile[TILE];
    float sum = 0;
    for (int start = 0; start < count; start += TILE) {
        tile[get_local_id(0)] = in[start + get_local_id(0)];
        SUM(tile)
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += tile[0];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = sum;
}
kernel void faulty(global const int *in, global int *out, int count) {
#if TILE == 8
#error not this one
#endif
    local int tile[TILE == 16 ? 1 << 24 : TILE];
    tile[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0) + (TILE == 128) * (1ul << 40)] = tile[get_local_id(0) * (count > 0)] + (TILE == 256);
}
kernel void blur(global const int *in, global int *out, int radius, const int block, local int *line) {
    int at = get_local_id(0), start = get_group_id(0) * block - radius;
    for (int i = at; i < block + 2 * radius; i += block) line[i] = in[clamp(start + i, 0, 4095)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i <= 2 * radius; i++) out[get_global_id(0)] += line[at + i];
}
"""
SIZE = 4096
context = cl.create_some_context(interactive=False)
queue, program = cl.CommandQueue(context), cl.Program(context, SOURCE).build("-D WORK=1")
for name in sys.argv[1].split(","):
    values = (np.random.default_rng(0).random(SIZE) * 1000).astype("f4" if name == "rounded" else "i4")
    a, b = (cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=each) for each in (values, values * 0))
    kernel = cl.Kernel(program, name)
    for count in (sys.argv[2:] or [256]) * 8:
        rest = [cl.LocalMemory(16) if name in ("total", "partial") else np.int32(count)]
        if name == "blur":
            rest += [np.int32(4), cl.LocalMemory(4 * (4 + 2 * int(count)))]
        kernel(queue, (SIZE,), (4,), a, b, *rest)
    cl.enqueue_copy(queue, values, b)
    print(name, hashlib.sha256(values).hexdigest()[:16])
