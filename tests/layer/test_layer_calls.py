"""The layer, built with sanitizers, under the less common uses of OpenCL and on a disk that is full."""

import os
import subprocess

import pytest

from tests.support.layer import ASAN_OPTIONS, LOST_LINES, SANITIZERS, UNACCOUNTED, LayerRun, sanitized_layer, step
from tests.support.runtimes import Runtime, compile_c, runtime_names

pytestmark = [pytest.mark.xdist_group("layer")]

RECORD = [("record", 1)]
FLAG_VARIABLES = {"pocl": "POCL_EXTRA_BUILD_FLAGS", "intel": "OPENCL_PROGRAM_COMPILE_OPTIONS"}


class Cases:
    def __init__(self, folder, layer):
        self.folder, self.layer = folder, layer
        self.program = compile_c(folder / "api_cases", *SANITIZERS, "tests/c/api_cases.c", "-lOpenCL")

    def run(self, runtime, case, plan=RECORD, before=(), spool=True, **variables):
        variables = runtime.variables | {"OPENCL_LAYERS": str(self.layer), "ASAN_OPTIONS": ASAN_OPTIONS} | variables
        done = LayerRun(self.folder, [*before, self.program, case], variables, plan, spool, pattern="m,.")
        if "unsupported" in done.stdout:
            pytest.skip(f"{runtime.name} cannot do {case}")
        return done


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    return Cases(tmp_path_factory.mktemp("calls"), sanitized_layer(tmp_path_factory.getbasetemp()))


def options_of(done):
    """For each launch, the options of the build that the layer says it ran."""
    options = {line["digest"]: bytes.fromhex(line["options"]).decode() for line in done.lines("program")}
    return [options[launch["program"]] for launch in done.launches]


def options_that_ran(done):
    return [f"-DWHICH={line.split()[1]}" for line in done.stdout.splitlines()]


def summary(done):
    return [(launch["global"][0], launch["calls"], launch["reason"]) for launch in done.launches]


def test_only_a_build_that_succeeds_changes_the_id(cases, runtime):
    done = cases.run(runtime, "rebuild")
    assert options_of(done) == options_that_ran(done) == ["-DWHICH=1"] * 4 + ["-DWHICH=2"]


def test_a_build_on_the_drivers_thread_counts_only_if_it_succeeds(cases, quickest_runtime):
    late = compile_c(cases.folder / "late.so", "-shared", "-fPIC", "-pthread", "tests/c/late_builds.c")
    done = cases.run(quickest_runtime, "late_builds", OPENCL_LAYERS=f"{late}:{cases.layer}")
    assert options_of(done) == options_that_ran(done) == ["-DWHICH=1"] * 3


def test_each_device_has_the_id_of_its_own_build(cases, runtime):
    done = cases.run(runtime, "build_each_device", POCL_DEVICES="pthread basic")
    assert options_of(done) == options_that_ran(done) == ["-DWHICH=2"]


def test_a_sub_device_whose_sibling_was_built_otherwise_has_no_wrong_id(cases, runtime):
    done = cases.run(runtime, "build_each_sub_device")
    assert done.counters[UNACCOUNTED] <= 1
    assert options_of(done) == options_that_ran(done)[done.counters[UNACCOUNTED] :]


def test_build_flags_from_the_environment_count_for_their_own_platform(cases, runtime):
    if runtime.name not in FLAG_VARIABLES:
        pytest.skip("this runtime takes no flags from the environment")
    variables = {
        name: f"-D{name}" for name in (*FLAG_VARIABLES.values(), "AMD_OCL_BUILD_OPTIONS", "IGC_ExtraOCLOptions")
    }
    both = f"-DWHICH=1 -D{FLAG_VARIABLES[runtime.name]}"
    done = cases.run(runtime, "plain", OPTIONS="-DWHICH=1", **variables)
    assert options_of(done) == [both]
    assert done.launches[0]["id"] == cases.run(runtime, "plain", OPTIONS=both).launches[0]["id"]


def test_a_kernel_from_a_links_callback_is_seen(cases, runtime):
    done = cases.run(runtime, "link_with_callback")
    from_callback, same, other = (launch["program"] for launch in done.launches)
    assert from_callback == same != other
    assert {line["digest"] for line in done.lines("program") if "source" in line} == {same, other}


def test_a_sub_device_has_its_own_units(cases, runtime):
    [launch] = cases.run(runtime, "sub_device").launches
    assert (launch["units"], launch["reason"]) == (1, None)


def test_tasks_and_native_kernels_are_counted(cases, runtime):
    done = cases.run(runtime, "tasks")
    assert (summary(done), done.counters[UNACCOUNTED]) == ([(1, 3, ("task",)), (1, 1, None)], 2)
    assert [(launch["local"], launch.get("is_fixed")) for launch in done.launches] == [([1], True), ([1], None)]


COMMANDS = [(2, 8, ("command_buffer",)), (3, 4, ("command_buffer",)), (2, 1, None)]


def test_commands_count_for_each_enqueue_of_their_buffer_and_get_no_step(cases, runtime):
    done = cases.run(runtime, "command_buffers")
    assert summary(done) == COMMANDS
    done = cases.run(runtime, "command_buffers", [("step", done.launches[0]["id"], *step(2, guards="unheard_of>=1"))])
    assert [(launch.get("is_fixed"), len(launch["refused"])) for launch in done.launches] == [(True, 0)] * 2 + [
        (None, 1)
    ]


def test_each_platform_keeps_its_own_extension_functions(cases, quickest_runtime, tmp_path):
    if len(runtime_names()) < 2:
        pytest.skip("there is only one runtime")
    for name in runtime_names():
        Runtime(name, tmp_path)
    done = cases.run(quickest_runtime, "every_platform", OCL_ICD_VENDORS=f"{tmp_path}/")
    assert summary(done) == COMMANDS * len(runtime_names())


def test_a_call_goes_on_to_the_library_that_it_came_from(cases):
    program = compile_c(cases.folder / "libraries", *SANITIZERS, "tests/c/libraries.c", "-ldl")
    done = LayerRun(cases.folder, [program], {"LAYER": str(cases.layer), "ASAN_OPTIONS": ASAN_OPTIONS}, RECORD)
    assert done.stdout.split() == ["1", "21", "1", "3", "21", "1"]


def test_a_value_that_may_be_a_handle_is_refused_where_the_driver_says_so(cases, runtime):
    zero, number, unseen, unseen_with_types = cases.run(runtime, "arguments").launches
    assert zero["inputs"]["arguments"][1] == {"kind": "value", "value": "00" * 8}
    assert number["inputs"]["arguments"][1]["kind"] == "value"
    unknown = "unknown_argument", "0", "a memory object of unknown origin"
    assert unseen["reason"] == unknown or unseen["inputs"]["arguments"][0]["kind"] == "value"
    assert unseen_with_types["reason"] == unknown


def test_an_extensions_setter_leaves_no_stale_argument(cases, runtime):
    assert [launch["reason"] for launch in cases.run(runtime, "unified_memory").launches] == [
        ("unknown_argument", "0", "a pointer to unified shared memory"),
        None,
        ("foreign_pointer", "stored in SVM"),
    ]


def test_a_backlog_is_waited_for_but_not_a_user_event_or_in_a_callback(cases, quickest_runtime):
    done = cases.run(quickest_runtime, "waits")
    assert [launch["reason"] for launch in done.launches] == [None, ("not_ready",), ("in_callback",)]


def data_files(done):
    """Those that are there, and those that the log names."""
    named = [line[field] for line in done.lines("program") for field in ("source", "binary") if field in line]
    named += [memory["blob"] for line in done.lines("inputs") for memory in line["memories"]]
    return {path.name for path in (*done.folder.glob("[0-9]*"), *done.folder.glob("blobs/*"))}, set(map(str, named))


def test_a_file_size_limit_stops_only_the_recording(cases, quickest_runtime):
    done = cases.run(quickest_runtime, "large_inputs", FILE_LIMIT="500000")
    assert summary(done) == [(1, 1, None)] + [(size, 1, ("unwritable",)) for size in range(2, 41)]
    assert done.counters[LOST_LINES] == 0

    done = cases.run(quickest_runtime, "large_inputs", FILE_LIMIT="4000")
    written = len(done.launches) + len(done.lines("no_inputs")) + len(done.lines("values"))
    assert done.counters[LOST_LINES] == 1 + 2 * 39 + 40 - written > 0
    assert sum(done.counters[8:]) == 40


def test_a_file_size_limit_spares_a_program_whose_binaries_are_linked_in_the_cache(cases, quickest_runtime, tmp_path):
    (tmp_path / "sources").mkdir()
    for limit, is_linked in (100, False), (1000, True):
        cases.run(
            quickest_runtime,
            "large_inputs",
            [("cache", tmp_path), ("step", "other", *step(1))],
            spool=False,
            FILE_LIMIT=str(limit),
            ASK_FOR_BINARY="1",
        )
        assert any(path.stat().st_size > 100 for path in tmp_path.glob("sources/*.link")) == is_linked


@pytest.mark.parametrize("kib", [8192, 40])
def test_a_full_disk_stops_only_the_recording(cases, quickest_runtime, tmp_path, kib):
    mount = f"mount -t tmpfs -o size={kib}k none {tmp_path}"
    if (
        subprocess.run(f"unshare -rm {mount}", shell=True, capture_output=True).returncode
        or os.sysconf("SC_PAGESIZE") > 4096
    ):
        pytest.skip("a small file system cannot be mounted")
    script = f"{mount} && cd {tmp_path} && mkdir blobs && cp $CLTUNE_SPOOL/counters ."
    script += ' && CLTUNE_SPOOL=$PWD "$@" && cp -r * $CLTUNE_SPOOL'
    done = cases.run(quickest_runtime, "large_inputs", before=["unshare", "-rm", "sh", "-c", script, "sh"])
    there, named = data_files(done)
    assert there == named and sum(done.counters[8:]) == 40
    if kib == 8192:
        assert [launch["reason"] for launch in done.launches] == [None] * 4 + [("unwritable",)] * 36
    else:
        assert done.counters[LOST_LINES] > 0 and done.lines("program")[0]["is_unwritable"]


def test_a_child_gets_the_whole_list_of_layers(cases, quickest_runtime, stand_in):
    other = stand_in["OPENCL_LAYERS"]
    for layers in f"{other}:{cases.layer}", f"{cases.layer}:{other}":
        done = cases.run(quickest_runtime, "child", **stand_in | {"OPENCL_LAYERS": layers, "CLTUNE_LAYERS": layers})
        assert (done.stdout.splitlines()[0], summary(done)) == (layers, [(1, 1, None)])


def test_a_list_that_the_program_shortened_stays_short(cases, quickest_runtime, stand_in):
    done = cases.run(quickest_runtime, "child", CLTUNE_LAYERS=f"{cases.layer}:{stand_in['OPENCL_LAYERS']}")
    assert done.stdout.splitlines()[0] == str(cases.layer)
