"""launch.py FILE.cl SIZE... runs the kernel `work` twice on one array of ints at each SIZE, and prints the sums.

SIZE is GLOBAL or GLOBAL/LOCAL, as in 64x8/4x2. The variables OPTIONS and PROFILING set the build and the queue.
With LINKED, the source is compiled and then linked from that many parts.
"""

import math
import os
import sys
from pathlib import Path

import numpy as np
import pyopencl as cl

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE * ("PROFILING" in os.environ))
source, options = cl.Program(context, Path(sys.argv[1]).read_text()), os.environ.get("OPTIONS", "")
if "LINKED" in os.environ:
    texts = [f"kernel void other{n}(global int *a) {{}}" for n in range(int(os.environ["LINKED"]) - 1)]
    others = [cl.Program(context, text).compile() for text in texts]
    work = cl.link_program(context, [source.compile(options), *others]).work
else:
    work = source.build(options).work
for text in sys.argv[2:]:
    size, *local = (tuple(map(int, part.split("x"))) for part in text.split("/"))
    values = np.zeros(math.prod(size), np.int32)
    buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)
    for _ in range(2):
        work(queue, size, local[0] if local else None, buffer)
    cl.enqueue_copy(queue, values, buffer)
    print(values.min(), values.max(), values.sum())
