"""other_calls.py dull|lively prints a digest for each kernel. Dull calls hide what another local size would change."""

import hashlib
import sys

import numpy as np
import pyopencl as cl

SOURCE = """
#define AT (get_global_id(1) * get_global_size(0) + get_global_id(0))
#define ID (get_global_id(1) * n + get_global_id(0))
kernel void sums(global const float *a, global float *b, int n, int step) {
    float sum = 0;
    for (int j = 0; j < 4; j++) sum += a[(AT + j) % 65536] * a[AT] / (1 + a[j]);
    b[AT] = sum;
}
kernel void to_byte(global const float *a, global uchar *b, int n, int step) { b[AT] = (uchar)(a[AT] * 300.f); }
kernel void branches(global const float *a, global float *b, int n, int step) {
    b[AT] = step == 40 ? a[AT] * rsqrt(1 + a[AT] * a[AT]) + sin(a[AT]) : a[AT];
}
kernel void narrow(global const float *a, global float *b, int n, int step) {
    b[ID] = exp(a[ID]) * rsqrt(1 + a[ID] * a[ID]);
}
// In place, each work-item reads what the one before it in its group wrote. Reading from another group would be a race.
kernel void down(global const int *a, global int *b, int n, int step) {
    b[AT] = a[get_global_id(1) % 128 ? AT - n : AT] + 1;
}
kernel void scatter(global const int *a, global int *b, int n, int step) {
    b[(uint)a[get_global_id(1)] % 256 * n + get_global_id(0)] = get_global_id(1);
}
kernel void flushed(global const float *a, global float *b, int n, int step) {
    b[AT] = a[get_group_id(1) * get_local_size(1) + get_local_id(1)] * 1e-36f;
}
"""
is_dull, generator = sys.argv[1] == "dull", np.random.default_rng(0)
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
floats = (generator.normal(0, 1, 1 << 16) * (not is_dull)).astype(np.float32)
rows = np.arange(1 << 16, dtype=np.int32) if is_dull else generator.integers(0, 16, 1 << 16, np.int32)
for options, names in (("", "sums to_byte branches narrow down scatter"), ("-cl-denorms-are-zero", "flushed")):
    program = cl.Program(context, SOURCE).build(options)
    for name in names.split():
        kernel, data = cl.Kernel(program, name), rows if name in ("down", "scatter") else floats
        a, b = (cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=each) for each in (data, data * 0))
        size, local = ((4, 16384) if is_dull else (256, 256), None) if name == "narrow" else ((256, 256), (1, 128))
        for step in range(200) if is_dull else [40]:
            b = a if name == "down" and not is_dull else b
            kernel(queue, size, local, a, b, np.int32(size[0]), np.int32(step // 10 + 2 if is_dull else step))
        cl.enqueue_copy(queue, output := np.empty_like(data), b)
        print(name, hashlib.sha256(output).hexdigest())
