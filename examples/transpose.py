"""An ordinary pyopencl program that knows nothing of cltune."""

import time

import numpy as np
import pyopencl as cl
import pyopencl.array

SOURCE = """
kernel void transpose(global const float *in, global float *out, int side) {
    int x = get_global_id(0), y = get_global_id(1);
    out[x * side + y] = in[y * side + x];
}
"""
ROUNDS = 50

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
transpose = cl.Program(context, SOURCE).build().transpose

side = 4096 if queue.device.type & cl.device_type.GPU else 1024
picture = np.random.default_rng(0).random((side, side), np.float32)
source = pyopencl.array.to_device(queue, picture)
result = pyopencl.array.empty_like(source)

transpose(queue, picture.shape, None, source.data, result.data, np.int32(side)).wait()  # a warm-up
start = time.perf_counter()
for _ in range(ROUNDS):
    transpose(queue, picture.shape, None, source.data, result.data, np.int32(side))
queue.finish()
print(f"{(time.perf_counter() - start) / ROUNDS * 1e3:.3f} ms for each transpose of {side}x{side}")
print(f"{np.count_nonzero(result.get() != picture.T)} wrong values")
