"""Blurs an image many times, and prints a checksum: `python blur.py [WIDTH]`. It knows nothing of cltune."""

import hashlib
import sys

import numpy as np
import pyopencl as cl

SOURCE = """
kernel void blur(global const int *in, global int *out, int stride) {
    int at = (get_global_id(1) + 1) * stride + get_global_id(0) + 1;
    out[at] = (4 * in[at] + in[at - 1] + in[at + 1] + in[at - stride] + in[at + stride]) / 8;
}
"""

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
blur = cl.Program(context, SOURCE).build().blur

width = int(sys.argv[1]) if len(sys.argv) > 1 else 8209
height = 4096 if queue.device.type & cl.device_type.GPU else 128
image = np.random.default_rng(0).integers(0, 1 << 16, (height + 2, width + 2), np.int32)  # It has a border.
old, new = (cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=image) for _ in range(2))
for _ in range(100):
    blur(queue, (width, height), None, old, new, np.int32(width + 2))
    old, new = new, old
cl.enqueue_copy(queue, image, old)
print(hashlib.sha256(image).hexdigest())
