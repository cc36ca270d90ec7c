"""Interleaved wrappers give the kernel's own output on real drivers, and keep its loops once."""

import numpy as np
import pyopencl as cl
import pytest

from benchmarks.interleaved_forms import compare
from cltune.analysis.kernels import flow_of
from cltune.model.specialisation import Specialisation
from cltune.model.wrapper import Variant, shape_argument
from cltune.runtime import driver
from cltune.wrappers.writing import wrapper_text
from tests.device.test_wrapper_source import Bench, source_of

HEAD = """
typedef struct { int step, more[2]; } Steps;
constant sampler_t nearest = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP_TO_EDGE;
int row(void) { return get_global_id(1); }
int2 sum(global const int in[], int n, int *calls) {
    int2 s = 0;
    for (int k = 0; k < 77 + n; k++) s += (int2)(in[k % 9 + row()], k);
    if (s.x & 1) return s.yx;
    ++*calls;
    return s;
}
"""
LOOP = "for (int k = 0; k < 77 + n; k++)"
# Each has its one loop only in the kernel itself, and in the interleaved form.
IN_STEP = {
    "a bounds test": f"if (x < 21 && y != 4) {LOOP} *mine += in[k % 9 + y] * x;",
    "an early return": f"if (x >= 21) return; {LOOP} *mine += in[k % 9 + x];",
    "a helper": "int calls = 0; int2 s = sum(in, n, &calls); *mine = s.x - s.y + calls;",
    "a private array": f"int t[3] = {{x}}; {LOOP} t[(k + y) % 3] += in[k % 9]; *mine = t[0] * t[1] - t[2];",
    "an image": f"{LOOP} *mine += read_imagei(image, nearest, (int2)(x + k % 3, y)).y;",
    "constant memory": f"constant int w[2] = {{3, 5}}; {LOOP} *mine += w[k & 1] * x;",
    "changed parameters": f"in += y; steps.more[1] += x; {LOOP} *mine += *in * steps.more[k & 1];",
    "a name that is hidden": f"int s = x; {LOOP} {{ int t = s, s = k; *mine += s * t; }}",
    "a continue for some": f"{LOOP} {{ if ((k + x) % 3) continue; *mine += k; }}",
}
ONE_AFTER_ANOTHER = {
    "goto": "int k = 0; again: *mine += k * x; if (++k < y) goto again;",
    "a named type": "struct Pair { int a, b; } p = {x, y}; *mine = p.a * 100 + p.b;",
}


@pytest.fixture(scope="module")
def bench(quickest_runtime):
    return Bench(quickest_runtime.device)


def wrapper_of(bench, body, restrict=(), is_cpu=False):
    """Gives its text, once its output has matched on a shape that its groups do not divide."""
    parameters = "global int *out, global const int *in, int n, Steps steps, read_only image2d_t image"
    opening = "int x = get_global_id(0), y = get_global_id(1); global int *mine = out + 32 * y + x;"
    source = source_of(f"{HEAD} kernel void k({parameters}) {{ {opening} {body} }}")
    numbers = np.random.default_rng(1).integers(100, size=1024, dtype=np.int32)
    form = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.SIGNED_INT32)
    image = cl.create_image(bench.context, cl.mem_flags.COPY_HOST_PTR, form, (16, 16), hostbuf=numbers)
    arguments = [np.zeros(1024, np.int32), numbers, np.int32(2), numbers[:3].tobytes(), image]
    size, offset = (27, 11), (1, 2)
    # The groups have one item, since PoCL would share a struct parameter among more.
    expected = bench.run(bench.alone(source), arguments, size, (1, 1), offset)
    assert any(expected[0])

    variant = Variant((2, 3, 1), specialisation=Specialisation(restrict))
    text = wrapper_text(flow_of(source, "k", bench.compiler), bench.compiler, size, None, variant, is_cpu)
    # An advised kernel is built with its program's options, so the text must draw no warning.
    program = driver.build_program(bench.context, bench.device, text.encode(), ["-Werror"], "it")
    wrapper = cl.Kernel(program, "cltune_wrapper")
    assert bench.run(wrapper, [*arguments, shape_argument(size, offset)], (16, 4), (4, 2)) == expected
    return text


@pytest.mark.parametrize("name", IN_STEP)
def test_all_copies_go_through_one_loop(bench, name):
    assert wrapper_of(bench, IN_STEP[name]).count("77 +") == 2


@pytest.mark.parametrize("name", ONE_AFTER_ANOTHER)
def test_what_cannot_be_interleaved_runs_one_after_another(bench, name):
    assert "cltune_in_step" not in wrapper_of(bench, ONE_AFTER_ANOTHER[name])


@pytest.mark.parametrize(
    ("body", "is_held"),
    [
        (f"{LOOP} *mine += in[k % 9 + y];", True),
        ("for (int k = 0; k < y - 4; k++) { out[32 * y + x] *= 3; out[32 * y + x] += k; }", True),
        (f"{LOOP} if (y < 5) *mine += k;", False),
        (f"{LOOP} {{ *mine += k; mine[512] = out[32 * y + x]; }}", False),
        (f"{LOOP} mine[k % 2 * 512] += k;", False),
        (f"{LOOP} {{ *mine += k; if (k == 9) return; }}", False),
    ],
)
def test_a_sum_in_memory_is_held_in_a_variable_only_where_that_is_the_same(bench, body, is_held):
    assert ("cltune_sum0_0 =" in wrapper_of(bench, body, restrict=("out", "in"))) == is_held


@pytest.mark.parametrize(("operator", "overlaps"), [("=", True), ("+=", False)])
def test_copies_at_the_edge_overlap_others_only_if_a_repeat_does_no_harm(bench, operator, overlaps):
    body = f"int s = 0; {LOOP} s += in[k % 9 + y] * x; *mine {operator} s;"
    assert ("cltune_step0" in wrapper_of(bench, body, restrict=("out", "in"))) == overlaps


@pytest.mark.parametrize(
    ("body", "restarts"),
    [
        (f"float s = 0; {LOOP} s += in[k % 9 + y] * (x % 5 ? 1 : NAN); *mine += isnan(s) ? 7 : s;", True),
        (f"float2 s = 0; {LOOP} s += in[k % 9 + y] * (x % 5 ? 1 : NAN); *mine += isnan(s.y) ? 7 : s.y;", True),
        (f"float s = NAN; *mine += 1; {LOOP} s += in[k % 9 + y]; *mine += isnan(s);", False),
        (f"float s = NAN; for (int i = 0; i < n; i++) {{ {LOOP} s += k; *mine += isnan(s); }}", False),
    ],
    ids=["a sum", "a vector", "after a store", "in a loop that stores"],
)
def test_on_a_cpu_copies_that_get_a_nan_start_again_unless_they_have_written(bench, body, restarts):
    assert ("*cltune_again = 1" in wrapper_of(bench, body, is_cpu=True)) == restarts


@pytest.mark.parametrize(
    ("outer", "is_cpu", "is_unrolled"),
    [
        ("for (int j = -1; j <= 1; j++)", False, True),
        ("const int last = 3; int j; for (j = 0; j < last; ++j)", False, True),
        ("for (int j = -1; j <= 1; j++)", True, False),
        ("for (int j = 0; j < n; j++)", False, False),
        ("for (int j = 0; j < 200; j++)", False, False),
        ("for (int j = 0; j < 3; j += n)", False, False),
        ("for (float j = 0; j < 2.5f; j++)", False, False),
    ],
)
def test_on_a_gpu_a_short_fixed_nest_of_loops_is_unrolled(bench, outer, is_cpu, is_unrolled):
    body = f"int s = 0; {outer} for (int i = 0; i < 3; i++) s += in[32 * (y + (int)j % 9) + x + i]; *mine = s;"
    assert ("#pragma unroll\n" in wrapper_of(bench, body, is_cpu=is_cpu)) == is_unrolled


def test_generated_kernels_that_pocl_compiles_wrongly_are_refused_there(runtime):
    context = cl.Context([runtime.device])
    for seed in (414, 639):
        tally = compare(context, 1, seed)
        assert tally.misses == []
        assert ("with barriers" in tally.forms) == (runtime.name != "pocl")


def test_generated_control_flow_keeps_its_output(runtime):
    """`python -m benchmarks.interleaved_forms` is the full run."""
    kernels = 3 if runtime.name == "pocl" else 6
    tally = compare(cl.Context([runtime.device]), kernels, seed=0)
    assert tally.misses == []
    assert tally.forms == {"with barriers": kernels // 3, "in step": 2 * kernels // 3}
