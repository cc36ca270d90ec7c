"""Launches whose results a careless tuner would change. Prints a hash of each one's output."""

import hashlib
import json
import threading

import numpy as np
import pyopencl as cl

N = 4096
flags = cl.mem_flags
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
hashes = {}


def kernel(name, parameters, body, preamble=""):
    source = f"{preamble}\nkernel void {name}({parameters}) {{ int i = get_global_id(0);\n{body}\n}}"
    return cl.Kernel(cl.Program(context, source).build(), name)  # the program is dropped at once


def numbers(count=N):
    return cl.Buffer(context, flags.COPY_HOST_PTR, hostbuf=np.arange(count, dtype=np.int32))


def note(name, memory, **where):
    data = np.empty(memory.size, np.uint8)
    cl.enqueue_copy(queue, data, memory, **where)
    hashes[name] = hashlib.sha256(data).hexdigest()


def simple(name, body, preamble="", local=None, label=None, size=N):
    a, launch = numbers(size), kernel(name, "global int *a", body, preamble)
    for _ in range(3):
        launch(queue, (size,), local, a)
    note(label or name, a)


simple("increment", "a[i] += 1;")
simple("prime", "a[i] += i;", size=100_003)
simple("counter", "atomic_inc(&a[i % 4]);")
simple("ticket", "if (i) a[i] = atomic_inc(a) * 0;")
simple("in_macro", "a[i] = LANE;", "#define PASTE(a, b) a##b\n#define LANE PASTE(get_local, _id)(0)", (16,))
simple("in_helper", "a[i] = lane();", "int lane(void) { return get_local_id(0); }", (16,))
simple("in_ifdef", "#ifdef cl_khr_fp64\na[i] = get_local_id(0);\n#else\na[i] = 0;\n#endif", local=(16,))
simple("hard_coded", "a[get_group_id(0) * 16 + get_local_id(0)] += 1;", local=(16,))
simple("talks", 'if (i == 0) printf("%s", ""); a[i] += 1;')
simple("twin", "a[i] += 2;", local=(16,), label="free twin")
simple("twin", "a[i] += get_local_id(0);", local=(16,), label="pinned twin")

a = numbers()
kernel("aliased", "global int *a, global int *b", "a[i] += 1; b[i] *= 2;")(queue, (N,), None, a, a)
note("aliased", a)

# Writing through sub-buffers that overlap is undefined (clCreateSubBuffer), so the two that overlap are only read.
a = numbers(3 * N)
first, second, apart = (a.get_sub_region(start, 4 * N) for start in (0, 4096, 8 * N))
kernel("overlapping", "global const int *a, global const int *b, global int *c", "c[i] += a[i] * 3 + b[i];")(
    queue, (N,), None, first, second, apart
)
note("overlapping", apart)
del apart, second, first  # NVIDIA's driver crashes in the other order; see `quirks.SubBuffers`.

memory = cl.SVMAllocation(context, 4 * N, 0, cl.svm_mem_flags.READ_WRITE)
cl.enqueue_copy(queue, memory, np.arange(N, dtype=np.int32))
kernel("on_svm", "global int *a", "a[i] += 5;")(queue, (N,), None, memory)
note("on_svm", memory)

a, gated, gate = numbers(), kernel("gated", "global int *a", "a[i] += 7;"), cl.UserEvent(context)
gated(queue, (N,), None, a, wait_for=[gate])
gate.set_status(cl.command_execution_status.COMPLETE)
gated(queue, (N,), None, a)
note("gated", a)

a, by_hand = numbers(), kernel("by_hand", "global int *a, int step, global int *none", "a[i] += none ? 0 : step;")
by_hand.set_args(a, np.int32(3), None)
cl.enqueue_nd_range_kernel(queue, by_hand, [8], np.array([64]), global_work_offset=(3,), g_times_l=True)
note("by_hand", a)

a, original = numbers(), kernel("cloned", "global int *a", "a[i] += 9;")
original.set_arg(0, a)
cl.enqueue_nd_range_kernel(queue, original.clone(), (N,), None)
note("cloned", a)

a, typed = numbers(), kernel("typed", "global int *a, short step, float scale", "a[i] = a[i] * scale + step;")
typed.set_scalar_arg_dtypes([None, np.int16, np.float32])
typed(queue, (N,), None, a, 3, 2.0)
note("typed", a)

pixels, form = np.arange(64 * 64, dtype=np.float32), cl.ImageFormat(cl.channel_order.R, cl.channel_type.FLOAT)
source = cl.create_image(context, flags.READ_ONLY | flags.COPY_HOST_PTR, form, (64, 64), hostbuf=pixels)
target = cl.create_image(context, flags.WRITE_ONLY, form, (64, 64))
sampler = cl.Sampler(context, False, cl.addressing_mode.CLAMP_TO_EDGE, cl.filter_mode.NEAREST)
body = "int2 p = (int2)(i, get_global_id(1)); write_imagef(b, p, read_imagef(a, s, p + 1));"
kernel("imaged", "read_only image2d_t a, write_only image2d_t b, sampler_t s", body)(
    queue, (64, 64), None, source, target, sampler
)
cl.enqueue_copy(queue, pixels, target, origin=(0, 0), region=(64, 64))
hashes["imaged"] = hashlib.sha256(pixels).hexdigest()


def in_thread(number, launch):
    unordered = cl.CommandQueue(context, properties=cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE)
    a, events = numbers(), []
    for step in range(4):
        events = [launch(unordered, (N,), None, a, np.int32(step), wait_for=events)]
    events[0].wait()
    note(f"threaded {number}", a)


launches = [kernel("threaded", "global int *a, int step", "a[i] = a[i] * 3 + step;") for _ in range(3)]
threads = [threading.Thread(target=in_thread, args=pair) for pair in enumerate(launches)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()

print(json.dumps(hashes, sort_keys=True))
