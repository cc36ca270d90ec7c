"""Which kernels with barriers may be interleaved. No driver runs here, so no lucky match can help one through."""

import pytest

from cltune.analysis.kernels import analyse, flow_of
from cltune.model.source import gather_source
from cltune.model.specialisation import Constant, Specialisation
from cltune.model.wrapper import Variant
from cltune.wrappers.writing import UnwrappableError, wrapper_text
from tests.support.compilers import StandIn

HEAD = """
#define WAIT barrier(CLK_LOCAL_MEM_FENCE);
typedef struct { float first[64], second[64]; } Halves;
void add(local float *to, int at, int step) { if (at < step) to[at] += to[at + step]; }
void reduce(local float values[], int at) { for (int step = 32; step; step >>= 1) { add(values, at, step); WAIT } }
"""
LOCAL, GLOBAL, DIVERGENT = "same local memory", "same global memory", "reach a barrier"
SAFE = {
    "a reduction": "for (int h = get_local_size(0) / 2; h; h /= 2) { if (u < h) T[u] += T[u + h]; WAIT }",
    "a reduction in helpers": "reduce(T, u); if (u == 0) out[get_group_id(0)] = T[0];",
    "a maximum": "for (int h = 32; h; h /= 2) { if (u < h && T[u + h] > T[u]) T[u] = T[u + h]; WAIT }",
    "tiles up to a count": "for (int t = 0; t < n; t += 64) { T[u] = in[t + u]; WAIT out[x] += T[63 - u]; WAIT }",
    "a lookup by data": "out[x] = T[(int)in[x]];",
    "a halo": "for (int i = u; i < 70; i += 64) given[i] = in[i]; WAIT out[x] = given[u + 6];",
    "two members": "S.first[u] = 1; S.second[63 - u] = 2;",
    "whole vectors": "if (u < 16) vstore4((float4)(1), u, T); WAIT out[x] = T[u];",
    "a histogram": "H[u] = 0; WAIT atomic_inc(H + (int)in[x]); WAIT out[x] = H[u];",
    "one that returns after its barriers": "if (u) return; T[5] = T[6]; out[get_group_id(0)] = T[5];",
}
UNSAFE = {
    "a warp's lockstep": ("if (u < 32) { T[u] += T[u + 32]; T[u] += T[u + 16]; }", LOCAL),
    "lockstep in the last turns": ("for (int h = 32; h; h /= 2) { add(T, u, h); if (h > 4) WAIT }", LOCAL),
    "a scan in place": ("for (int h = 1; h < 64; h *= 2) { if (u >= h) T[u] += T[u - h]; WAIT }", LOCAL),
    "no barrier at a loop's end": ("for (int t = 0; t < n; t++) { T[u] = in[t]; WAIT out[x] += T[63 - u]; }", LOCAL),
    "a barrier that may be left out": ("T[u] = 1; if (n) WAIT out[x] = T[63 - u];", LOCAL),
    "a barrier that continue skips": ("for (int t = 0; t < 2; t++) { T[u ^ t] = t; if (n) continue; WAIT }", LOCAL),
    "the last writer wins": ("if (in[x] > 1e30f) T[0] = u;", LOCAL),
    "a histogram with no atomics": ("H[(int)in[x]]++;", LOCAL),
    "a read beside atomics": ("atomic_inc(H); out[x] = H[0];", LOCAL),
    "a stride that is an argument": ("T[u * n] = 1;", LOCAL),
    "a race in a late turn": ("for (int t = 0; t < 500; t++) if (t == 400) T[0] = u;", LOCAL),
    "overlapping vectors": ("if (u < 8) vstore4((float4)(1), 0, T + u);", LOCAL),
    "bytes of another's number": ("((local char *)T)[u] = 1; out[x] = T[u];", LOCAL),
    "an index that wraps round": ("T[(uchar)(u * 8) / 8] = u;", LOCAL),
    "an index changed through a pointer": ("int i = u, *p = &i; *p = 0; T[i] = u;", LOCAL),
    "a race in a switch": ("switch (n) { case 1: T[0] = u; }", LOCAL),
    "a race in global memory": ("out[get_group_id(0)] = T[u];", GLOBAL),
    "lockstep in global memory": ("out[x] = 1; out[x + 4096] = out[x ^ 1];", GLOBAL),
    "a scatter": ("out[(int)in[x]] = T[u];", "its data decides"),
    "a return before a barrier": ("if (x >= n) return; WAIT", DIVERGENT),
    "a barrier for some": ("if (u < 32) WAIT", DIVERGENT),
}


def source_of(body):
    text = f"""{HEAD} kernel void k(global const float *in, global float *out, local float *given, int n) {{
        local float T[64]; local int H[64]; local Halves S;
        int u = get_local_id(0), x = get_global_id(0);
        T[u] = in[x]; WAIT {body} }}"""
    return gather_source(text.encode(), b"")


def wrapped(body, constants=()):
    compiler, variant = StandIn(), Variant((2, 1, 1), specialisation=Specialisation(constants=constants))
    return wrapper_text(flow_of(source_of(body), "k", compiler), compiler, (4096,), (64,), variant)


@pytest.mark.parametrize("name", SAFE)
def test_a_kernel_whose_order_cannot_matter_gets_half_the_group(name):
    assert analyse(source_of(SAFE[name]), "k", StandIn()).keeps_groups
    assert "reqd_work_group_size(32, 1, 1)" in wrapped(SAFE[name])


@pytest.mark.parametrize("name", UNSAFE)
def test_one_whose_order_can_matter_is_refused(name):
    body, cause = UNSAFE[name]
    with pytest.raises(UnwrappableError, match=cause):
        wrapped(body)


def test_a_constant_argument_can_show_that_there_is_no_race():
    body = "given[u * n] = 1;"
    assert "cltune_wrapper" in wrapped(body, (Constant(3, "n", 2, 4),))
    with pytest.raises(UnwrappableError, match=LOCAL):
        wrapped(body, (Constant(3, "n", 0, 4),))


@pytest.mark.parametrize(
    "body",
    [
        "volatile local float *v = T; out[x] = v[u];",
        "mem_fence(CLK_LOCAL_MEM_FENCE);",
        "event_t done = async_work_group_copy(T, in, 64, 0); wait_group_events(1, &done);",
        "out[x] = get_sub_group_local_id();",
        "out[x] = atomic_inc(H);",
    ],
)
def test_other_ways_to_share_pin_a_kernel(body):
    assert not analyse(source_of(body), "k", StandIn()).is_wrappable
