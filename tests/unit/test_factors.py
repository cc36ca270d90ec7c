"""Builds are spent on the factors along which work-items share loads."""

from dataclasses import replace

from cltune.analysis.kernels import flow_of
from cltune.analysis.roles import roles_of
from cltune.model.configuration import DRIVER, SINGLE, Configuration
from cltune.model.roles import Roles
from cltune.model.source import gather_source
from cltune.search.factors import factors_in_groups, factors_to_try
from cltune.search.sampler import Baseline
from tests.support.compilers import StandIn
from tests.support.simulation import GPU

PRODUCT = "for (int k = 0; k < n; k++) a[y * n + x] += b[y * n + k] * b[k * n + x];"
LARGE = Baseline((4096, 4096), DRIVER, 10**6, GPU, 1)


def tried(body, baseline=LARGE, most=3):
    head = "kernel void k(global float *a, global float *b, int n) { int x = get_global_id(0), y = get_global_id(1);"
    roles = roles_of(flow_of(gather_source(f"{head} {body} }}".encode(), b""), "k", StandIn()))
    return factors_to_try(baseline, roles, DRIVER, most, loops_gain=False)


def test_a_product_is_tiled_along_two_axes():
    assert tried(PRODUCT, most=1) == [(4, 4, 1)]
    assert {SINGLE, (4, 8, 1)} < set(tried(PRODUCT))


def test_a_launch_that_would_leave_the_device_idle_is_not_interleaved():
    assert tried(PRODUCT, replace(LARGE, global_size=(32, 32))) == [SINGLE]


def test_only_an_axis_that_shares_loads_gets_a_larger_factor():
    factors = tried("for (int k = 0; k < n; k++) a[y * n + x] += b[y * n + k];")
    assert factors[0] == (4, 1, 1)
    assert [each for each in factors if max(each) > 4] == [(8, 1, 1)]


def test_a_kernel_with_no_loop_gets_no_extra_builds():
    assert tried("a[y * n + x] = b[y];") == [(1, 4, 1), (4, 1, 1), SINGLE]


def test_a_long_kernel_gets_no_extra_builds():
    assert tried(PRODUCT + "a[x] += b[y];" * 300) == [(1, 4, 1), (4, 1, 1), SINGLE]


def test_a_kept_group_is_divided_evenly_and_still_fills_a_warp():
    baseline = replace(LARGE, own=Configuration((32, 6, 1)))
    assert factors_in_groups(baseline, Roles(), 3) == [
        (2, 2, 1),
        (1, 2, 1),
        (4, 1, 1),
        (2, 1, 1),
    ]
