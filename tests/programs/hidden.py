"""hidden.py dull|lively prints a digest for each kernel. No dull call shows how its result depends on its compilation.

Lively calls have the same numbers as arguments, so whatever was tuned applies to them.
"""

import hashlib
import sys

import numpy as np
import pyopencl as cl

SOURCE = """
kernel void rare_store(global const float *a, global float *b, uint n) {
    uint i = get_global_id(0);
    if (as_uint(a[i]) % 4096 == 77 && a[i] < 0x1p-100f) b[i] = a[i] * 0x1p120f * (i / n) + 0.1f * n;
}
kernel void rounded(global const float *a, global uchar *b, uint n) {
    b[get_global_id(0)] = convert_uchar_sat_rte(255 * rsqrt(1 + a[get_global_id(0)]));
}
kernel void mask(global const float *a, global float *b, uint n) {
    b[get_global_id(0)] = step(0.5f, a[get_global_id(0)]);
}
kernel void saturated(global const int *a, global int *b, uint n) {
    b[get_global_id(0)] = mad_sat(a[get_global_id(0)], a[get_global_id(0) ^ 1], 3);
}
kernel void two_nans(global const float *a, global float *b, uint n) {
    b[get_global_id(0)] = (a[get_global_id(0)] + a[get_global_id(0) * 7 % 64]) * rsqrt(1 + a[get_global_id(0) ^ 1]);
}
kernel void exact(global const int *a, global int *b, uint n) { b[get_global_id(0)] = a[get_global_id(0)] / n + 1; }
"""
is_dull = sys.argv[1] == "dull"
size = 1 << 14
generator = np.random.default_rng(0)
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)


def inputs(name):
    if is_dull or name == "rounded":
        return generator.random(size, np.float32)
    if name == "rare_store":
        return generator.integers(1 << 11, 1 << 12, size, np.uint32) * 4096 + 77
    if name in ("mask", "two_nans"):
        return generator.choice(np.float32([np.nan, -np.nan, 1]), size)
    return generator.integers(-(1 << 31), 1 << 31, size, np.int32)


program = cl.Program(context, SOURCE).build()
for name in ("rare_store", "rounded", "mask", "saturated", "two_nans", "exact"):
    kernel, digest, output = cl.Kernel(program, name), hashlib.sha256(), np.zeros(size, np.float32)
    a, b = (cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=each) for each in (inputs(name), output))
    for _ in range(20 if is_dull else 200):
        if not is_dull:
            cl.enqueue_copy(queue, a, inputs(name))
        kernel(queue, (size,), (1,), a, b, np.uint32(1000))
        cl.enqueue_copy(queue, output, b)
        digest.update(output)
    print(name, digest.hexdigest())
