"""A wrapper runs each of the program's work-items once, with the ids that it has alone, on real drivers."""

import math
import random

import numpy as np
import pyopencl as cl
import pytest

from cltune.analysis.compiler import NotUnderstoodError
from cltune.analysis.kernels import flow_of
from cltune.model.configuration import along
from cltune.model.source import gather_source
from cltune.model.specialisation import Specialisation
from cltune.model.wrapper import Variant
from cltune.runtime import driver
from cltune.runtime.macros import DriverCompiler
from cltune.wrappers import writing
from cltune.wrappers.writing import UnwrappableError, wrapper_text

BY_AXIS = ["global_id", "global_size", "global_offset", "local_id", "local_size", "enqueued_local_size"]
BY_AXIS += ["group_id", "num_groups"]
SEEN = 4 * len(BY_AXIS) + 3
READ_ALL = (
    "for (uint d = 0; d < axes; d++) {"
    + "".join(f"*out++ = get_{name}(d);" for name in BY_AXIS)
    + "} *out++ = get_work_dim(); *out++ = get_global_linear_id(); *out++ = get_local_linear_id();"
)
WITNESS = f"""
#if __OPENCL_C_VERSION__ < 200
#error The linear ids need OpenCL C 2.0.
#endif
void inner(global ulong *out, uint axes) {{ {READ_ALL} }}
void outer(global ulong *out, uint axes) {{ inner(out, axes); }}
kernel void k(global int *runs, global ulong *out, uint axes) {{
    size_t item = get_global_linear_id();
    atomic_inc(runs + item);
    if (item % 5 == 3) return;
    out += item * 2 * {SEEN};
    outer(out + {SEEN}, axes);
    {READ_ALL}
}}
"""
POINTERS = "#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable"
CL3 = "-cl-std=CL3.0"


class Bench:
    def __init__(self, device):
        self.device, self.context = device, cl.Context([device])
        self.queue, self.compiler = cl.CommandQueue(self.context), DriverCompiler(self.context, device)

    def alone(self, source):
        return cl.Kernel(driver.build_gathered(self.context, self.device, source, "the program"), "k")

    def wrapped(self, source, *layout):
        return cl.Kernel(self.wrapper_program(source, *layout), "cltune_wrapper")

    def wrapper_program(self, source, dimensions, own, factor=1, axis=0, size=None):
        flow, variant = flow_of(source, "k", self.compiler), Variant(along(axis, factor), size is not None)
        text = wrapper_text(flow, self.compiler, size or (1,) * dimensions, own, variant, is_cpu=True)
        options = [word.decode() for word in flow.kernel.source.options]
        return driver.build_program(self.context, self.device, text.encode(), options, "the wrapper")

    def run(self, kernel, arguments, size, local, offset=None):
        """Returns the arrays among the arguments, as the kernel left them."""
        arrays = {n: one.copy() for n, one in enumerate(arguments) if isinstance(one, np.ndarray)}
        buffers = {n: cl.Buffer(self.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=one) for n, one in arrays.items()}
        for n, one in enumerate(arguments):
            kernel.set_arg(n, buffers.get(n, one))
        cl.enqueue_nd_range_kernel(self.queue, kernel, size, local, offset)
        for n, array in arrays.items():
            cl.enqueue_copy(self.queue, array, buffers[n])
        return [array.tolist() for array in arrays.values()]

    def run_wrapped(self, kernel, arguments, size, offset, local, factor=1, axis=0):
        shape = np.array([*(*size, 1, 1)[:3], *(*offset, 0, 0)[:3]], np.uint64).tobytes()
        real = [-(-n // (local[a] * (factor if a == axis else 1))) * local[a] for a, n in enumerate(size)]
        return self.run(kernel, [*arguments, shape], real, local)


@pytest.fixture(scope="module")
def bench(runtime):
    return Bench(runtime.device)


def source_of(text, options="", **headers):
    files = {f"./{name}.h".encode(): (f"./{name}.h".encode(), content.encode()) for name, content in headers.items()}
    return gather_source(text if isinstance(text, bytes) else text.encode(), options.encode(), files.get)


@pytest.fixture(scope="module")
def witness(bench):
    return bench.alone(source_of(WITNESS, CL3))


def seen_by_specification(size, own, offset):
    """What WITNESS stores, if each function answers as OpenCL defines it."""
    axes = list(zip((*size, 1, 1), (*own, 1, 1), (*offset, 0, 0), strict=True))[:3]
    seen = np.zeros((2 * math.prod(size), 2, SEEN), np.uint64)
    for item, zyx in enumerate(np.ndindex(*[extent for extent, _, _ in reversed(axes)])):
        answers, in_group, stride = [], 0, 1
        for at, (extent, group, start) in zip(reversed(zyx), axes, strict=True):
            answers += [start + at, extent, start, at % group, group, group, at // group, extent // group]
            in_group, stride = in_group + stride * (at % group), stride * group
        if item % 5 != 3:
            seen[item, :, : len(answers) + 3] = [*answers, len(size), item, in_group]
    return seen.ravel().tolist()


@pytest.mark.parametrize("seed", range(6))
def test_each_work_item_runs_once_and_sees_what_it_sees_alone(bench, witness, seed):
    chance = random.Random(seed)
    dimensions, axis = [(1, 0), (2, 0), (2, 1), (3, 0), (3, 1), (3, 2)][seed]
    own, local = ([chance.choice([1, 2, 3, 4, 5, 7, 8]) for _ in range(dimensions)] for _ in range(2))
    factor = 1 if seed == 4 else chance.choice([2, 3, 4, 5])
    wrapper = bench.wrapped(source_of(WITNESS, CL3), dimensions, tuple(own), factor, axis)
    for starts in [[0, 1000], [0, 2**30 - 2], [0, 2**31 - 2, 2**32 - 2, 2**40]] * 3:
        size = [one * chance.randint(1, [0, 60, 9, 3][dimensions]) for one in own]
        offset = [chance.choice(starts) + chance.randrange(3) for _ in own]
        items = math.prod(size)
        # The spare half would show a work-item that the program does not have.
        arguments = [np.zeros(2 * items, np.int32), np.zeros(4 * items * SEEN, np.uint64), np.uint32(3)]
        runs, seen = bench.run_wrapped(wrapper, arguments, size, offset, local, factor, axis)
        assert runs == [1] * items + [0] * items
        assert seen == seen_by_specification(size, own, offset)
        # Past 2^31 a launch alone is no witness: NVIDIA's ids wrap round, and Intel's linear id can on AVX2.
        if max(starts) < 2**31 - 2:
            assert seen == bench.run(witness, arguments, size, own, offset)[1]


def test_a_shape_past_32_bits_does_not_wrap_round(bench):
    """The real launch covers only the start of it."""
    text = "kernel void k(global ulong *a) { a[get_global_id(0)] = "
    text += "get_num_groups(0) + get_global_size(0) + get_group_id(0); }"
    size = 7 * (2**32 + 1)
    arguments = [np.zeros(16, np.uint64), np.array([size, 1, 1, 0, 0, 0], np.uint64).tobytes()]
    (seen,) = bench.run(bench.wrapped(source_of(text), 1, (7,)), arguments, (16,), (16,))
    assert seen == [size // 7 + size + item // 7 for item in range(16)]


ITEM = "(get_global_id(0) - get_global_offset(0))"
SPELLINGS = f"""
#define JOIN(a, b) a##b
#define APPLY(f, x) f(x)
#define ALIAS get_num_groups
#define LOCAL_OF(d) get_local_id(d)
#define size 3
size_t lane(void);
size_t old_style();
size_t old_style() {{ return get_group_id(0); }}
__attribute__((noinline)) size_t apart(int d) {{ return get_local_size(d) * __LINE__; }}
inline size_t twice(size_t x) {{ return 2 * x + lane(); }}
size_t twice(size_t x);
global ulong *mine(global ulong *a) {{ return a + 24 * {ITEM}; }}
size_t never_called(void) {{ return lane() + get_local_id(0); }}
kernel void other(global ulong *a) {{ local int s[4]; s[lane()] = 1; barrier(CLK_LOCAL_MEM_FENCE); *a = *s; }}
kernel void called(global ulong *a) {{ constant int table[2] = {{5, 6}}; *a = table[get_local_id(0) % 2]; }}
kernel __attribute__((work_group_size_hint(3, 1, 1))) void unused(global ulong *a) {{ *a = lane(); }}
__attribute__((reqd_work_group_size(size, 1, 1))) __attribute__((vec_type_hint(int)))
kernel void NAME(global ulong *k) {{
    global ulong *a = mine(k);
    int d = 0;
    *a++ = JOIN(get_local, _id)(0);
    *a++ = get_global_id /* apart */ (0);
    *a++ = APPLY(get_local_id, 0) + APPLY(twice, 1);
    *a++ = get_group_id(0) + 100 * ALIAS(0);
    *a++ = LOCAL_OF(d++);
    *a++ = d;
    *a++ = get_global_size(d) + 2 * get_local_size(2) + 4 * get_global_id(1) + 8 * get_num_groups(d);
    *a++ = get_global_id(3) + 2 * get_global_size(3) + 4 * get_local_size(7) + 8 * get_num_groups(3);
    *a++ = sizeof(get_local_id(0)) + 16 * sizeof(get_work_dim());
    *a++ = get_local_id(0) - 1;
    *a++ = twice(twice(old_style())) + apart(0);
    *a++ = get_local_id(get_local_id(0) / 2);
    *a++ = __LINE__;
    called(a);
}}
#line 700
size_t lane(void) {{ return get_local_id(0) + __LINE__; }}
"""
GENERATED = f"""
#define OVERLOADED __attribute__((overloadable))
OVERLOADED size_t at(int x) {{ return get_local_id(0) + x; }}
OVERLOADED size_t at(void) {{ return at(1) + at(2); }}
OVERLOADED size_t at(float x, int y) {{ return at(at() > 9 ? y : 4) * (int)x; }}
#define FAMILY(T) \\
    T first_##T(T x); \\
    T first_##T(T x) {{ return x + get_group_id(0); }} \\
    T second_##T(T x) {{ return first_##T(first_##T(x)); }} \\
    T spare_##T(void) {{ return second_##T(1) + get_local_id(0); }}
FAMILY(int) FAMILY(long)
#define KERNEL(name, body) kernel void name(global ulong *a) {{ body }}
KERNEL(k, a += 24 * {ITEM}; a[0] = at(); a[1] = at(2.f, 3); a[2] = second_int(1) + second_long(__LINE__);)
"""
HEADERS = {
    "a": '#ifndef A\n#define A\n#include "b.h"\nint in_a(void) { return in_b() + __LINE__; }\n#endif',
    "b": '#pragma once\n#include "a.h"\n#include "b.h"\nint in_b(void) { return get_local_id(0) * __LINE__; } // end\\',
    "twice": "int NAME(void) { return get_group_id(0) + 100 * __LINE__; }\n",
}
INCLUDING = f"""#include "a.h" /* a comment
of two lines */
#include "b.h"
/*
#include "twice.h"
*/
#if 0
#include "missing.h"
#endif
#define NAME one
#include "twice.h"
#undef NAME
#define NAME two
#line 50
#include "twice.h"
kernel void k(global ulong *a) {{ a += 24 * {ITEM}; a[0] = in_a(); a[1] = one() + two(); a[2] = __LINE__; }}
"""
PLAIN = f"kernel void k(global ulong *a) {{ a[{ITEM}] = get_local_id(0) + 10 * get_group_id(0); }}"
LONG = f"kernel void k(global ulong *a) {{ {'(void)(1 + 2);' * 500} a[{ITEM}] += get_local_id(0); }}"
POLYFILL = f"""#ifndef get_global_linear_id
#define get_global_linear_id() {ITEM}
#endif
kernel void k(global ulong *a) {{ a[get_global_linear_id()] = get_local_id(0); }}"""
CONSTRUCTS = {
    "spellings": source_of(SPELLINGS, "-DNAME=k -cl-std=CL1.2"),
    "generated and overloaded helpers": source_of(GENERATED),
    "headers": source_of(INCLUDING, **HEADERS),
    "OpenCL C 1.1": source_of(PLAIN, "-cl-std=CL1.1"),
    "warnings as errors, and Latin-1": source_of(b"// caf\xe9\n" + PLAIN.encode(), "-Werror"),
    "too long to repeat": source_of(LONG),
    "a macro with an id function's name": source_of(f"#define get_local_id(d) (get_local_id(d) + 1)\n{PLAIN}"),
    "its own linear id": source_of(POLYFILL),
}


@pytest.mark.parametrize("name", CONSTRUCTS)
def test_a_construct_gives_what_it_gives_alone(bench, name):
    if "overloaded" in name and bench.device.platform.name == "NVIDIA CUDA":
        pytest.skip("its compiler lacks __VA_OPT__, which an overload with no argument needs")
    source, arguments = CONSTRUCTS[name], [np.zeros(24 * 64, np.uint64)]
    expected = bench.run(bench.alone(source), arguments, (21,), (3,), (5,))
    assert any(expected[0])
    assert bench.run_wrapped(bench.wrapped(source, 1, (3,), 4), arguments, (21,), (5,), (4,), 4) == expected


def test_every_kind_of_parameter_is_passed_on(bench):
    text = """
    typedef struct { char c; float4 v; } Pair;
    struct Plain { int x[3]; };
    kernel void k(global float *restrict out, const global float rows[][2], constant float flat[], Pair pair,
                  const struct Plain plain, float3 vector, char small, read_only image2d_t image, sampler_t sampler,
                  global volatile float *shared, global float (*pairs)[2]) {
        int i = get_global_id(0);
        out[i] = rows[i][1] * flat[i] + pair.v.y * pair.c + plain.x[2] / vector.z + small + shared[i] + pairs[i][0]
            + read_imagef(image, sampler, (int2)(i, 1)).x;
    }
    #define Pair int
    """
    numbers = np.random.default_rng(1).random(64, np.float32)
    form = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.FLOAT)
    image = cl.create_image(bench.context, cl.mem_flags.COPY_HOST_PTR, form, (8, 2), hostbuf=numbers)
    sampler = cl.Sampler(bench.context, False, cl.addressing_mode.CLAMP_TO_EDGE, cl.filter_mode.NEAREST)
    shared = cl.SVM(cl.csvm_empty(bench.context, 64, np.float32))
    cl.enqueue_copy(bench.queue, shared, numbers)
    values = [numbers[:8].tobytes(), np.arange(3, dtype=np.int32).tobytes(), numbers[:4].tobytes(), np.int8(3)]
    arguments = [np.zeros(16, np.float32), numbers, numbers, *values, image, sampler, shared, numbers]
    expected = bench.run(bench.alone(source_of(text)), arguments, (11,), None)
    assert all(expected[0][:11])
    assert bench.run_wrapped(bench.wrapped(source_of(text), 1, None), arguments, (11,), (0,), (8,)) == expected


@pytest.mark.parametrize(
    "parameter",
    ["const int2 p", "float4 const p", "const Four p", "global int *const p", "global const float (*const p)[3]"],
)
def test_a_const_parameter_does_not_keep_a_kernel_from_being_wrapped(bench, parameter):
    source = source_of(f"typedef float4 Four; kernel void k(global int *a, {parameter}) {{ *a = sizeof(p); }}")
    variant = Variant(specialisation=Specialisation(("a", "p") if "*" in parameter else ("a",)))
    text = wrapper_text(flow_of(source, "k", bench.compiler), bench.compiler, (12,), None, variant)
    program = driver.build_program(bench.context, bench.device, text.encode(), [], "it")
    assert program.kernel_names == "cltune_wrapper"


@pytest.mark.parametrize("parameter", ["global const float *p", "global const float p[]", "global const float p[][3]"])
def test_a_wrapper_that_loses_the_const_of_a_buffers_elements_is_refused(bench, monkeypatch, parameter):
    declaration = writing._declaration
    monkeypatch.setattr(writing, "_declaration", lambda *given: declaration(*given).replace("const ", ""))
    source = source_of(f"kernel void k(global int *a, {parameter}) {{ *a = 1; }}")
    with pytest.raises(UnwrappableError, match="the kernel's parameters have other types"):
        wrapper_text(flow_of(source, "k", bench.compiler), bench.compiler, (12,), None, Variant())


@pytest.mark.parametrize("parameters", ["", "void"])
def test_a_kernel_without_parameters_gains_one_and_other_kernels_go(bench, parameters):
    text = f"kernel void k({parameters}) {{ get_global_id(0); }} kernel void other(global int *a) {{ *a = 1; }}"
    program = bench.wrapper_program(source_of(text, "-w"), 2, None)
    assert (cl.Kernel(program, "cltune_wrapper").num_args, program.kernel_names) == (1, "cltune_wrapper")


@pytest.mark.parametrize(
    ("before", "body", "own", "cause"),
    [
        ("", "get_local_id(0)", None, "it uses get_local_id, and the program leaves"),
        ("__attribute__((reqd_work_group_size(4, 1, 1)))", "1", None, "it uses reqd_work_group_size"),
        ("constant int cltune_index0 = 1;", "cltune_index0", (4,), "the name cltune_index0, which is kept"),
        ("", "(get_local_id)(0)", (4,), "taking address of function is not allowed"),
        (POINTERS, "(get_local_id)(0)", (4,), "k still calls the driver's get_local_id"),
        ("int (f)(void) { return get_local_id(0); }", "f()", (4,), "in a wrapper, "),
        ('#include "absent.h"', "1", (4,), "an include is not found"),
        ("", "missing", (4,), "k does not parse"),
    ],
)
def test_what_may_be_wrong_is_refused(quickest_runtime, before, body, own, cause):
    source = source_of(f"{before}\nkernel void k(global int *a) {{ *a = {body}; }}")
    compiler = Bench(quickest_runtime.device).compiler
    with pytest.raises((UnwrappableError, NotUnderstoodError), match=cause):
        wrapper_text(flow_of(source, "k", compiler), compiler, (12,), own, Variant())


def test_a_wrapper_holds_no_comment_and_no_definition_that_its_kernel_does_not_need(bench):
    source = source_of(f"// a secret\n{PLAIN}/* another secret */", "-DAPI_TOKEN=secret")
    flow = flow_of(source, "k", bench.compiler)
    assert "secret" not in wrapper_text(flow, bench.compiler, (12,), (3,), Variant((4, 1, 1)))
    assert "secret" not in str(flow.kernel.source.options)
