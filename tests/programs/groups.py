"""groups.py KERNELS SIZE... runs kernels of groups.cl, and prints a digest of each output and what OpenCL says of it.

KERNELS is a list with commas. With the variable BINARY, the program keeps its binary in that file and builds from it.
"""

import hashlib
import os
import sys
import time
from pathlib import Path

import numpy as np
import pyopencl as cl

CALLS = 12
LINE = np.dtype([("factor", "i4"), ("term", "i1")], align=True)

context = cl.create_some_context(interactive=False)
(device,) = context.devices
queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
cache = Path(os.environ["BINARY"]) if "BINARY" in os.environ else None
if cache and cache.exists():
    program = cl.Program(context, [device], [cache.read_bytes()]).build()
else:
    program = cl.Program(context, Path(__file__).with_suffix(".cl").read_text()).build(cache_dir=False)
    if cache:
        cache.write_bytes(program.binaries[0])

flags = cl.mem_flags.COPY_HOST_PTR
pixels = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.SIGNED_INT32)
image = cl.create_image(context, flags, pixels, (16, 2), hostbuf=np.arange(128, dtype=np.int32))
samplers = [
    cl.Sampler(context, False, mode, cl.filter_mode.NEAREST)
    for mode in (cl.addressing_mode.CLAMP, cl.addressing_mode.CLAMP_TO_EDGE)
]
terms = [cl.SVM(cl.csvm_empty(context, 16, np.int32)) for _ in range(2)]
for number, each in enumerate(terms):
    cl.enqueue_copy(queue, each, np.arange(16, dtype=np.int32) << number)
# The arguments change from call to call, so a wrapper that kept old ones would give another output.
ARGUMENTS = {
    "shifted": lambda call: [np.array((call, 3), LINE)[()]],
    "fixed": lambda call: [],
    "pictured": lambda call: [image, samplers[call % 2]],
    "virtual_memory": lambda call: [terms[call % 2]],
}

for name in sys.argv[1].split(","):
    kernel = cl.Kernel(program, name)
    for size in map(int, sys.argv[2:]):
        values = np.zeros(size, np.int32)
        out = cl.Buffer(context, flags, hostbuf=values)
        for call in range(CALLS):
            offset, start = (call + 1,) if name == "shifted" else None, time.perf_counter_ns()
            event = kernel(queue, (size,), (1,), out, *ARGUMENTS[name](call), global_offset=offset)
            event.wait()
            times = event.profile
            assert times.queued <= times.submit <= times.start < times.end or "STAND_IN_CLOCK" in os.environ
            assert times.end - times.start <= time.perf_counter_ns() - start or "STAND_IN_CLOCK" in os.environ
        cl.enqueue_copy(queue, values, out)
        print(
            kernel.function_name, size, hashlib.sha256(values).hexdigest()[:16], kernel.num_args,
            kernel.program.int_ptr == program.int_ptr, program.kernel_names, program.num_kernels,
            kernel.get_work_group_info(cl.kernel_work_group_info.COMPILE_WORK_GROUP_SIZE, device),
            event.command_type, event.command_queue == queue, event.command_execution_status,
        )  # fmt: skip
