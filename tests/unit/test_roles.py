"""What the analysis finds of a kernel's arguments and of its inexact code."""

import pytest

from cltune.analysis.floats import float_syntax
from cltune.analysis.kernels import flow_of
from cltune.analysis.roles import roles_of
from cltune.model.source import gather_source
from tests.support.compilers import StandIn

PARAMETERS = "global float *a, global int *b, int n, float scale, int4 sizes, Pair pair, ulong key"


def flow(body):
    text = f"""
        typedef struct {{ short first; int second; }} Pair;
        int twice(int value) {{ return 2 * value; }}
        kernel void k({PARAMETERS}) {{ int i = get_global_id(0), y = get_global_id(1); {body} }}
    """
    return flow_of(gather_source(text.encode(), b""), "k", StandIn())


def code(body):
    return float_syntax(flow(body)).code


def names(numbers):
    return [number.name for number in numbers]


@pytest.mark.parametrize(
    ("body", "has_floats", "is_rounded"),
    [
        ("b[i] = b[i] * n + 2;", False, False),
        ("a[i] = a[i] * a[i] + 1;", True, False),
        ("b[i] = convert_uchar_sat(255 * rsqrt(a[i]));", True, True),
        ("b[i] = a[i] * scale + 1 > 2;", True, True),
    ],
)
def test_inexact_code_is_found_and_so_is_a_rounding_that_hides_it(body, has_floats, is_rounded):
    assert code(body).has_floats == has_floats
    assert code(body).is_rounded == is_rounded


@pytest.mark.parametrize(("before", "sites"), [("", 1), ("a[i] = a[i] * scale;", 2), ("while (--n)", 3)])
def test_an_if_need_be_passed_by_only_where_an_inexact_float_could_come_before_it(before, sites):
    assert len(code(f"{before} if (i < 9) {{ a[i] = 0; a[i] += scale * b[i]; }}").sites) == sites


def test_built_ins_are_named_with_their_types():
    found = code("a[i] = step(0.5f, a[i]); b[i] = mad_sat(b[i], n, 3);").built_ins
    assert sorted(map(str, found)) == ["mad_sat(int, int, int)", "step(float, float)"]


@pytest.mark.parametrize(
    ("condition", "follows_data"),
    [
        ("n == 40", False),
        ("a[i] > 0", True),
        ("b[i]", True),
        ("copied", True),
        ("exponent", True),
        ("twice(b[0])", True),
    ],
)
def test_whether_the_way_to_inexact_code_follows_the_data(condition, follows_data):
    body = f"int copied = b[i], exponent; frexp(a[i], &exponent); if ({condition}) a[i] = a[i] * scale + 1;"
    assert any(site.follows_data for site in code(body).sites) == follows_data


@pytest.mark.parametrize(
    ("bound", "name"), [("n", "n"), ("sizes.z", "sizes.s2"), ("pair.second", "pair.second"), ("twice(n) / 4", "n")]
)
def test_a_loops_bound_is_found_in_any_by_value_argument(bound, name):
    assert names(roles_of(flow(f"for (int j = 0; j < {bound}; j++) b[i] += j;")).loop_bounds) == [name]


def test_a_loops_bound_in_memory_names_its_buffer():
    assert roles_of(flow("for (int j = 0; j < b[0]; j++) a[i] += j;")).count_buffers == {1}


def test_only_sizes_are_compiled_in():
    assert names(roles_of(flow("for (int j = 0; j < n; j++) b[i] ^= (key >> j) + pair.first;")).sizes) == ["n"]


@pytest.mark.parametrize(("term", "sizes"), [("0.1f * n", []), ("a[i] * n", []), ("i % n", ["n"])])
def test_a_size_that_would_make_a_float_constant_is_not_compiled_in(term, sizes):
    assert names(roles_of(flow(f"b[i] = i / n; a[i] += {term};")).sizes) == sizes


@pytest.mark.parametrize(
    ("index", "strides"), [("i * sizes.x + y * sizes.y", ["4:0:4<=4:4:4"]), ("y * n + i + sizes.x", [])]
)
def test_numbers_that_scale_different_ids_are_compared(index, strides):
    assert list(map(str, roles_of(flow(f"b[{index}] = 1;")).strides)) == strides
