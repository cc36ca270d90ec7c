"""The bundled kernels against NumPy, and suites that users write."""

from dataclasses import replace

import numpy as np
import pyopencl as cl
import pytest
from numpy.lib.stride_tricks import sliding_window_view as windows

from cltune.errors import InputError
from cltune.formats.suite import Array, Suite
from cltune.runtime.live import set_arguments
from cltune.targets.suite import BUNDLED, bundled_suites, workload_of
from cltune.trials.context import TrialContext
from cltune.trials.suite_inputs import arguments_of_slice, build_case, set_up_case
from tests.support.runtimes import ROOT, ROWS_ONLY


def winograd(images, tx, ty, c, batch):
    transform = np.array([[1, 0, -1, 0], [0, 1, 1, 0], [0, -1, 1, 0], [0, 1, 0, -1]])
    tiles = windows(images.reshape(batch, c, 2 * ty + 2, 2 * tx + 2), (4, 4), (2, 3))[:, :, ::2, ::2]
    return np.einsum("ia,ncyxab,jb->nijyxc", transform, tiles, transform)


def stencil(grid, nx, ny, nz):
    padded = np.pad(grid.reshape(nz, ny, nx), 1, "edge")
    around = sum(np.roll(padded, step, axis) for step in (1, -1) for axis in range(3))
    return (0.4 * padded + 0.1 * around)[1:-1, 1:-1, 1:-1]


def depthwise(image, weights, w, h, c):
    padded = np.pad(image.reshape(h, w, c), ((1, 1), (1, 1), (0, 0)))
    return np.einsum("yxcji,jic->yxc", windows(padded, (3, 3), (0, 1)), weights.reshape(3, 3, c))


def convolution(image, weights, w, h):
    return np.einsum("yxji,ji->yx", windows(np.pad(image.reshape(h, w), 2, "edge"), (5, 5)), weights.reshape(5, 5))


REFERENCES = {
    "saxpy": ({"n": 101}, lambda x, y, n: 2 * x + y),
    "transpose": ({"w": 12, "h": 7}, lambda a, w, h: a.reshape(h, w).T),
    "transpose_tiled": ({"w": 48, "h": 32}, lambda a, w, h: a.reshape(h, w).T),
    "gemm": ({"m": 9, "n": 7, "k": 5}, lambda a, b, m, n, k: a.reshape(m, k) @ b.reshape(k, n)),
    "gemm_tiled": ({"m": 64, "n": 128, "k": 32}, lambda a, b, m, n, k: a.reshape(m, k) @ b.reshape(k, n)),
    "reduction": ({"n": 2048}, lambda a, n: a.sum()),
    "convolution": ({"w": 12, "h": 7}, convolution),
    "depthwise": ({"w": 6, "h": 5, "c": 4}, depthwise),
    "pooling": ({"w": 6, "h": 5, "c": 4}, lambda a, w, h, c: a.reshape(c, h, 2, w, 2).max(axis=(2, 4))),
    "stencil": ({"nx": 6, "ny": 5, "nz": 4}, stencil),
    "winograd": ({"tx": 6, "ty": 5, "c": 8, "batch": 3}, winograd),
}


@pytest.mark.parametrize("path", bundled_suites(), ids=lambda path: path.stem)
def test_a_bundled_kernel_agrees_with_numpy(control, runtime, path):
    shape, reference = REFERENCES[path.stem]
    case = Suite(path).case(0, shape)
    context = TrialContext(control.context, control.device)
    launch, live = set_up_case(workload_of(case, runtime.info).launch, case, context)
    kernel = build_case(case, context)
    for number in range(case.slices):
        set_arguments(kernel, arguments_of_slice(case, live.arguments, number))
        cl.enqueue_nd_range_kernel(context.queue, kernel, launch.global_size, launch.own_local)
    arrays = {number: argument for number, argument in enumerate(case.arguments) if isinstance(argument, Array)}
    output = np.empty(arrays[max(arrays)].count, arrays[max(arrays)].dtype)
    cl.enqueue_copy(context.queue, output, live.arguments[max(arrays)])
    inputs = [array.make() for array in arrays.values() if array.seed is not None]
    np.testing.assert_allclose(output, reference(*inputs, **shape).ravel(), rtol=1e-4, atol=1e-5)


def test_without_wrappers_every_bundled_kernel_but_the_tiled_ones_gets_a_row(shell):
    done = shell.report("run", *ROWS_ONLY)
    left = [launch["kernel"] for launch in done.launches if launch["id"] not in shell.rows()]
    assert left == ["gemm_tiled", "reduction", "transpose_tiled"]
    assert done.by_kernel["winograd_input"]["own_local"] == [1, 1, 8] and done.by_kernel["winograd_input"]["calls"] == 4
    assert {launch["status"] for launch in shell.report("load", "cltune.csv", "builtin:").launches} == {
        "loaded",
        "missing",
    }


def test_heuristics_choose_the_gemms_blocks(shell, quickest_runtime):
    text = (ROOT / "tests/fixtures/gemm.mlgo").read_text()
    plain = Suite(BUNDLED / "gemm.toml").cases(quickest_runtime.info.is_cpu)[0].global_size
    for target, expected in (("g76", plain), (quickest_runtime.info.target, (plain[0] // 4, plain[1] // 2))):
        heuristics = shell.write("h.mlgo", text.replace("g76", target))
        done = shell.report("run", *ROWS_ONLY, "--mlgo", heuristics, "builtin:gemm")
        assert tuple(done.launches[0]["global"]) == expected and done.launches[0]["id"] in shell.rows()


SUITE = """
[[kernel]]
source = "k.cl"
name = "k"
config_id = "mine"
global = ["n"]
hint = [4]
shapes = [{ n = 64 }, { n = 128 }]
args = [{ npy = "in.npy" }, { zeros = "int32", count = "n" }, { scalar = "int32", value = "n // 2" }]
"""
SOURCE = "kernel void k(global int *a, global int *b, int c) { b[get_global_id(0)] = a[get_global_id(0)] + c; }"


@pytest.fixture
def suite(shell):
    np.save(shell.folder / "in.npy", np.arange(128, dtype=np.int32))
    shell.write("k.cl", SOURCE)
    shell.write("s.toml", SUITE)
    return shell


def test_a_given_id_is_checked_again_before_it_is_applied(suite, quickest_runtime):
    ids = suite.plant("16;1;1", "s.toml", is_verified=False)
    assert ids == [f"mine_{n}_{quickest_runtime.info.kind}" for n in (64, 128)]
    assert [launch["local"] for launch in suite.report("load", "cltune.csv", "s.toml").launches] == [[16], [16]]
    suite.write("k.cl", SOURCE.replace("+ c", "+ get_local_id(0)"))
    assert {launch["status"] for launch in suite.report("load", "cltune.csv", "s.toml").launches} == {"pinned"}


@pytest.mark.parametrize("fault", ["+ undeclared_thing", "+ (undeclared_thing"])
def test_a_kernel_that_does_not_build_shows_the_log(suite, fault):
    suite.write("k.cl", SOURCE.replace("+ c", fault))
    assert "undeclared_thing" in suite.error("run", "s.toml")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('name = "k"', 'name = "j"', "named"), (', { scalar = "int32", value = "n // 2" }', "", "takes 3")],
)
def test_a_suite_that_does_not_fit_its_kernel(suite, old, new, message):
    assert message in suite.error("run", suite.write("s.toml", SUITE.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("n // 2", "__import__('os').getpid()", "cannot work out"),
        ("n // 2", "9 ** 9 ** 9", "cannot work out"),
        ("n // 2", "m", "uses 'm'"),
        ("hint", "hnit", "unknown field `hnit`"),
        ('["n"]', '["n - n"]', "a whole number from 1 up"),
        ("in.npy", "k.cl", "cannot read it as a .npy"),
        ('"k.cl"', '"none.cl"', "cannot read it"),
        ("mine", "a;b", "holds ';'"),
        ("[[kernel]]", "[[kernel]", "line 2"),
        ('"k.cl"', '"k\\u0000.cl"', "NUL"),
        ("in.npy", "in\\u0000.npy", "cannot read it"),
        pytest.param("n = 64", "n = " + "9" * 5000, "digits", id="5,000 digits"),
        pytest.param("n = 64", "n = 0x" + "f" * 5000, "digits", id="5,000 hex digits"),
    ],
)
def test_a_bad_suite_names_the_cause(suite, old, new, message):
    with pytest.raises(InputError, match=r"s\.toml: ") as caught:
        Suite(suite.folder / suite.write("s.toml", SUITE.replace(old, new))).cases(is_cpu=True)
    assert message in str(caught.value)


@pytest.mark.parametrize("hint", ["7", "65536"], ids=["does not divide", "too large"])
def test_an_illegal_hint_means_the_drivers_choice_as_it_does_for_an_operator(suite, hint):
    text = SUITE.replace("[4]", f"[{hint}]").replace("{ n = 64 }, { n = 128 }", "{ n = 65536 }")
    suite.write("s.toml", text.replace('{ npy = "in.npy" }', '{ random = "int32", count = "n" }'))
    for words in (["run", "--no-wrap"], ["load", "cltune.csv"], ["check", "--no-timing", "cltune.csv"]):
        (launch,) = suite.report(*words, "s.toml").launches
        assert launch["own_local"] is None and launch["before_ns"]


@pytest.mark.parametrize(
    ("items", "codes"), [(72, {"out_of_bounds"}), (1 << 28, {"out_of_bounds", "own_launch_failed"})]
)
def test_a_count_that_is_too_small_skips_that_launch_and_no_other(suite, items, codes):
    text = SUITE.replace('count = "n"', "count = 64").replace(
        "{ n = 64 }, { n = 128 }", f"{{ n = {items} }}, {{ n = 64 }}"
    )
    small, right = suite.report("run", suite.write("s.toml", text)).launches
    assert small["status"] == "skipped" and small["reason_code"] in codes and list(suite.rows()) == [right["id"]]


def test_a_scalar_is_never_passed_for_a_pointer(suite):
    suite.write("s.toml", SUITE.replace('{ npy = "in.npy" }', '{ scalar = "int64", value = 4096 }'))
    assert "argument 0 is a scalar, and k takes a pointer" in suite.error("run", "s.toml")


def test_a_header_is_found_when_the_temporary_folder_has_a_space(each):
    (each.folder / "a b").mkdir()
    each.variables["TMPDIR"] = str(each.folder / "a b")
    each.write("h.h", "#define STEP 1")
    each.write("k.cl", '#include "h.h"\nkernel void k(global int *a) { a[get_global_id(0)] += STEP; }')
    text = '[[kernel]]\nsource = "k.cl"\nname = "k"\nglobal = [4]\nargs = [{ zeros = "int32", count = 4 }]'
    assert each.report("run", each.write("s.toml", text)).launches[0]["id"] in each.rows()


def test_random_arguments_are_seeded():
    array = Array("float32", 8, seed=1)
    assert array.make().tolist() == array.make().tolist() != replace(array, seed=2).make().tolist()
