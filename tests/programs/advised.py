"""Runs the launches of a JSON file, and prints a hash of each one's output. It can follow advice to the letter.

advised.py LAUNCHES.json [ADVICE.json EDIT]   takes each launch's edit of that number, or its last
"""

import hashlib
import json
import sys
from pathlib import Path

import numpy as np
import pyopencl as cl

ITEMS = 1 << 17
context = cl.create_some_context(False)
queues = [cl.CommandQueue(context, properties=each) for each in (0, cl.command_queue_properties.PROFILING_ENABLE)]
described = json.loads(Path(sys.argv[1]).read_text())
advice = json.loads(Path(sys.argv[2]).read_text())["advice"] if sys.argv[2:] else []


def built(text):
    return cl.Program(context, text).build(described["options"], cache_dir=False)


def edit_for(launch):
    for each in advice:
        if all(each[key] == launch[key] for key in ("kernel", "global", "own_local")):
            return each["edits"][min(int(sys.argv[3]), len(each["edits"]) - 1)]
    return {"kernel": None, "parts": [], "local": launch["own_local"]} | {k: launch[k] for k in ("global", "offset")}


program = built(described["source"])
for launch in described["launches"]:
    edit, queue = edit_for(launch), queues[launch["is_timed"]]
    source = built(Path(edit["file"]).read_text()) if edit["kernel"] else program
    kernel = cl.Kernel(source, edit["kernel"] or launch["kernel"])
    values = np.random.default_rng(0).integers(0, 1 << 32, ITEMS, np.uint32)
    given, written = (cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values) for _ in range(2))
    kernel.set_args(given, written, np.int32(launch["n"]))
    for _ in range(10):
        for part in edit["parts"] or [edit]:
            # A written kernel is said to serve any offset, which only a second one can show.
            offset = launch["offset"] if edit["kernel"] and "is_moved" in launch else part["offset"]
            cl.enqueue_nd_range_kernel(queue, kernel, part["global"], part["local"], offset)
    cl.enqueue_copy(queue, values, written)
    print(launch["kernel"], launch["global"], hashlib.sha256(values).hexdigest())
