"""Tuner, operators, context control and regions."""

import gc
import re

import numpy as np
import pyopencl as cl
import pytest

import cltune
from cltune import CltuneError, ContextControl, InputError, Operator, Tuner
from cltune.hook.arguments import arguments_of
from cltune.runtime import driver
from tests.support.runtimes import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::pyopencl.CompilerWarning")
SOURCE = "kernel void add(global int *a, int slice) { a[slice * 256 + get_global_id(0)] += slice + 1; }"
EXPECTED = np.repeat(np.arange(1, 17), 256)


def sliced(control, **options):
    def bind():
        operator.region = control.region(np.zeros(16 * 256, np.int32))

    options.setdefault("config_id", "add")
    operator = Operator(
        control, SOURCE, "add", (256, 1, 1, 16), lambda at: [operator.region, np.int32(at[3])], **options
    )
    operator.bind = bind
    bind()
    return operator


@pytest.fixture
def sent(monkeypatch):
    """The local size of each enqueue of `add` that cltune makes."""
    seen, real = [], driver.enqueue

    def noting(queue, kernel, size, local, *rest):
        seen.extend([local] * (kernel.function_name == "add"))
        return real(queue, kernel, size, local, *rest)

    monkeypatch.setattr(driver, "enqueue", noting)
    return seen


def test_tuning_makes_no_trial_in_the_programs_process(control, sent):
    operator = sliced(control)
    result = Tuner(level="rapid").tune(operator)
    assert sent == [] and result.trials > 0 and operator.lws_hint == result.local
    assert not operator.region.map(np.int32).any()
    operator.region.unmap()
    operator.run()
    assert sent == [result.local] * 16 and (operator.region.map(np.int32) == EXPECTED).all()


@pytest.mark.parametrize("steps", [["clear_cache"], ["unload", "load"]])
def test_a_hint_outlives_the_cache(runtime, tmp_path, sent, steps):
    (tmp_path / "t.csv").write_text(f"add_{runtime.info.kind};32;1;1\n")
    with ContextControl(Tuner(tmp_path / "t.csv"), device=runtime.device) as control:
        operator, program = sliced(control), control.program(SOURCE)
        operator.run()
        for step in steps:
            getattr(control, step)()
        with pytest.raises(CltuneError, match="make a new one"):
            operator.run()
        operator.bind()
        operator.run()
        assert sent == [(32, 1, 1)] * 32 and (operator.region.map(np.int32) == EXPECTED).all()
        assert control.program(SOURCE) is not program


def test_no_config_id_means_no_tuning_and_an_illegal_hint_means_the_drivers_choice(control, sent):
    operator, other = sliced(control, config_id=None, lws_hint=(7, 1, 1)), sliced(control, lws_hint=(8, 1, 1))
    assert Tuner().tune(operator).status == "skipped" and sent == []
    operator.run()
    assert sent == [None] * 16 and (operator.region.map(np.int32) == EXPECTED).all() and other.lws_hint == (8, 1, 1)


def test_a_window_has_steps_and_up_to_six_dimensions(control):
    operator = Operator(control, SOURCE, "add", (range(2, 10, 2), 3, 1, range(0, 4, 2), 1, range(5, 7)))
    assert operator.global_size == (4, 3, 1)
    assert [at[3:] for at in operator.slices()] == [(0, 0, 5), (2, 0, 5), (0, 0, 6), (2, 0, 6)]
    with pytest.raises(InputError, match="1 to 6 dimensions"):
        Operator(control, SOURCE, "add", (1,) * 7)


def test_a_block_intercepts_saves_and_is_undone_even_by_an_exception(control, tmp_path):
    def patched():
        return cl.enqueue_nd_range_kernel, cl._cl.enqueue_nd_range_kernel, cl.Kernel.set_arg, cl.Program.build

    program, region, before = (
        cl.Program(control.context, SOURCE).build(),
        control.region(np.zeros(256, np.int32)),
        patched(),
    )
    kernel = program.add
    with pytest.raises(KeyError), Tuner(tmp_path / "t.csv", level=1) as tuner:
        kernel(control.queue, (256,), None, region.argument, np.int32(0))
        raise KeyError
    with Tuner(tmp_path / "t.csv", mode="use") as user:
        for size in (256, 128):
            kernel(control.queue, (size,), None, region.argument, np.int32(0))
    kernel(control.queue, (256,), None, region.argument, np.int32(0))
    assert patched() == before and [result.calls for result in tuner.results] == [1]
    assert [result.status for result in user.results] == ["loaded", "missing"]
    assert region.map(np.int32).tolist() == [4] * 128 + [3] * 128


def test_load_and_save(control, tmp_path):
    first, second = Tuner(level="rapid"), Tuner(mode="use")
    tuned = first.tune(sliced(control))
    first.save(tmp_path / "t.csv")
    second.load(tmp_path / "t.csv")
    loaded = second.tune(sliced(control))
    assert (loaded.status, loaded.local, loaded.trials) == ("loaded", tuned.local, 0)


@pytest.mark.parametrize("mode", ["use", "update"])
def test_loaded_rows_and_binaries_are_saved_to_the_tuners_own_table(tmp_path, mode):
    (tmp_path / "own.csv").write_text("lws\nown;1;1;1\n")
    (tmp_path / "other.csv").write_text("lws\nother;2;1;1\n")
    (tmp_path / "other.binaries").write_text(link := f"{'a' * 64} {'b' * 64}\n")
    tuner = Tuner(tmp_path / "own.csv", mode=mode)
    tuner.load(tmp_path / "other.csv")
    tuner.save()
    assert (tmp_path / "own.csv").read_text() == "lws\nother;2;1;1\nown;1;1;1\n"
    assert (tmp_path / "own.binaries").read_text() == link


def test_loading_reaches_an_operator_that_has_run(runtime, tmp_path, sent):
    tuner = Tuner(mode="use")
    with ContextControl(tuner, device=runtime.device) as control:
        operator = sliced(control)
        operator.run()
        for size in (32, 8):
            (tmp_path / "t.csv").write_text(f"add_{runtime.info.kind};{size};1;1\n")
            tuner.load(tmp_path / "t.csv")
            assert operator.lws_hint == (size, 1, 1)
            operator.run()
    assert sent == [None] * 16 + [(32, 1, 1)] * 16 + [(8, 1, 1)] * 16
    assert [(result.status, result.calls) for result in tuner.results] == [("loaded", 48)]


def test_nothing_of_cltunes_reaches_the_programs_log(control, tmp_path, caplog):
    operator = sliced(control)
    with caplog.at_level("DEBUG"), Tuner(tmp_path / "t.csv", level=1) as tuner:
        tuner.tune(operator)
    assert tuner.results[0].trials and not {record.name.partition(".")[0] for record in caplog.records} & {
        "cltune",
        "filelock",
    }


def test_regions_of_each_kind_map_and_share_memory_with_their_sub_regions(control):
    for kind in control.region_kinds:
        region = control.region(np.zeros(2048, np.int32), kind)
        part = region.subregion(4096, 1024)
        part.map(np.int32)[:] = 10
        part.unmap()
        Operator(control, SOURCE, "add", [256], [part, np.int32(0)]).run()
        assert region.map(np.int32).tolist() == [0] * 1024 + [11] * 256 + [0] * 768, kind
        with pytest.raises(InputError, match="do not lie within"):
            part.subregion(1000, 100)


def test_regions_only_borrow_the_queue(control):
    before, kinds = control.queue.reference_count, control.region_kinds
    alive = [control.region(64, kind) for kind in kinds]
    for number in range(10_000):
        control.region(64, kinds[number % len(kinds)])
    gc.collect()
    assert control.queue.reference_count == before and len(alive) == len(kinds)


def test_svm_is_freed_only_after_the_queue_has_finished(control):
    region = control.region(np.zeros(1 << 22, np.int32), "coarse")
    event = Operator(control, SOURCE, "add", [1 << 22], [region, np.int32(0)]).run()
    region.release()
    assert event.command_execution_status == cl.command_execution_status.COMPLETE


def test_two_controls_live_side_by_side(control, runtime):
    with ContextControl(profiling=True, device=runtime.device) as other:
        assert (
            other.context != control.context
            and driver.has_profiling(other.queue)
            and not driver.has_profiling(control.queue)
        )
    with pytest.raises(CltuneError, match="unloaded"):
        other.region(4)
    assert control.region(4).size == 4


def test_a_process_exits_cleanly_whatever_is_alive(each):
    program = f"""
        import cltune, numpy as np
        tuner = cltune.Tuner(level=1).__enter__()
        control = cltune.ContextControl(tuner)
        regions = [control.region(np.zeros(256, np.int32), kind) for kind in control.region_kinds]
        for region in regions:
            cltune.Operator(control, {SOURCE!r}, "add", [256], [region, np.int32(0)], config_id="add").run()
        mapped = [region.map() for region in regions] + [cltune.ContextControl().region(64, "coarse").map()]
        control.cycle = control
        assert cltune.opencl_is_available()
    """
    assert each.python(each.write("app.py", program)).stderr == ""


@pytest.mark.parametrize("setting", ["", "sys.modules['pyopencl'] = None;"], ids=["no platform", "no loader"])
def test_importing_touches_no_opencl_and_availability_never_raises(bare, setting):
    program = f"import sys, cltune; print('pyopencl' in sys.modules); {setting} print(cltune.opencl_is_available())"
    assert bare.python("-c", program).stdout == "False\nFalse\n"


PAGE = (ROOT / "docs/library.md").read_text()


def test_the_docs_list_every_public_name():
    assert [name for name in cltune.__all__ if f"`{name}" not in PAGE] == []


@pytest.mark.parametrize("example", re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL), ids=lambda _: "example")
def test_the_examples_in_the_docs_run(shell, example):
    shell.write("gemm.mlgo", (ROOT / "tests/fixtures/gemm.mlgo").read_text())
    assert "assert" in example and shell.python(shell.write("example.py", example)).stderr == ""


@pytest.mark.parametrize("how", ["another object", "a method that was bound before"])
def test_an_argument_that_is_set_in_any_way_is_never_taken_for_an_earlier_one(control, how):
    kernel, region = (
        cl.Kernel(cl.Program(control.context, SOURCE).build(), "add"),
        control.region(np.zeros(1024, np.int32)),
    )
    bound = kernel.set_arg if "bound" in how else None
    with Tuner(mode="use") as tuner:
        kernel.set_args(region.argument, np.int32(2))
        cl.enqueue_nd_range_kernel(control.queue, kernel, (256,), None)
        (bound or cl.Kernel.from_int_ptr(kernel.int_ptr).set_arg)(1, np.int32(1))
        cl.enqueue_nd_range_kernel(control.queue, kernel, (256,), None)
        seen = arguments_of(kernel)[1]
    (result,) = tuner.results
    patterns = {each.pattern for each in (result, *result.other_calls)}
    assert (patterns, isinstance(seen, bytes)) == (({"!"}, False) if bound else ({"m,."}, True))
    assert bound or seen == np.int32(1).tobytes()


@pytest.mark.parametrize("memory", ["sub-buffer", "buffer over SVM"])
def test_a_tuner_never_raises_for_memory_whose_parent_cannot_be_asked_about(runtime, memory):
    if not runtime.info.is_cpu:
        pytest.skip("it needs fine-grained SVM, and a driver that lets a sub-buffer outlive its parent")
    with Tuner(level="rapid"):
        context = cl.Context([runtime.device])
        queue, values = cl.CommandQueue(context), np.zeros(256, np.int32)
        if memory == "sub-buffer":
            a = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values).get_sub_region(0, values.nbytes)
        else:
            shared = cl.fsvm_empty(context, 256, np.int32)
            shared[:] = 0
            a = cl.Buffer(context, cl.mem_flags.USE_HOST_PTR, hostbuf=shared)
        cl.Program(context, SOURCE).build().add(queue, (256,), None, a, np.int32(0))
        cl.enqueue_copy(queue, values, a)
    assert values.sum() == 256
