"""What reaches the driver when a table is applied, by the hook and by the layer."""

import sys

import pytest

from tests.support.runtimes import ROWS_ONLY
from tests.support.shell import COUNT, LAUNCH


def test_a_split_row_runs_every_item_once(shell, stand_in, way):
    shell.variables |= stand_in
    source = shell.write(
        "k.cl",
        "kernel void work(global int *a) { a[(get_global_id(2) * 7 + get_global_id(1)) * 11 + get_global_id(0)]++; }",
    )
    shell.plant("4;2;2;split", LAUNCH, source, "11x7x5")
    assert shell.cltune("load", "cltune.csv", LAUNCH, source, "11x7x5").stdout == "2 2 770\n"
    assert sorted(shell.sent("work")) == [(0, 8, 4, 0)] * 8 + [(8, 3, 3, 0)] * 8


def test_a_header_edited_after_tuning_drops_the_row(shell):
    shell.variables |= {
        "OPTIONS": f"-I {shell.folder}/include",
        "CUDA_CACHE_DISABLE": "1",
    }  # that cache ignores headers
    shell.write("include/step.h", "#define STEP 1\n")
    target = (
        LAUNCH,
        shell.write("k.cl", '#include "step.h"\nkernel void work(global int *a) { a[get_global_id(0)] += STEP; }'),
        "64/4",
    )
    shell.plant("16;1;1", *target)
    assert shell.report("load", "cltune.csv", *target).launches[0]["status"] == "loaded"
    shell.write("include/step.h", "#define STEP get_local_id(0)\n")
    done = shell.report("run", *target)
    assert (done.stdout, done.launches[0]["status"]) == ("0 6 192\n", "pinned")


def test_a_table_applies_to_a_program_with_a_binary_cache_of_its_own(each, way, monkeypatch):
    program = """
        import sys, pathlib, pyopencl as cl
        context, cache = cl.create_some_context(interactive=False), pathlib.Path("cache")
        if cache.exists():
            program = cl.Program(context, context.devices, [cache.read_bytes()]).build()
        else:
            program = cl.Program(context, pathlib.Path(sys.argv[1]).read_text()).build()
            cache.write_bytes(program.binaries[0])
        buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=bytes(256))
        program.work(cl.CommandQueue(context), (64,), None, buffer).wait()
    """
    each.report("run", each.write("app.py", program), COUNT[1], 64)
    for other_way in ("layer", "hook"):
        monkeypatch.setenv("TEST_WAY", other_way)
        assert each.report("load", "cltune.csv", "app.py", COUNT[1], 64).launches[0]["status"] == "loaded"


def test_a_row_does_not_apply_under_other_build_flags_from_the_environment(each, runtime):
    variable = {"pocl": "POCL_EXTRA_BUILD_FLAGS", "intel": "OPENCL_PROGRAM_COMPILE_OPTIONS"}.get(runtime.name)
    if not variable:
        pytest.skip("this runtime takes no flags from the environment")
    each.variables["PYOPENCL_NO_CACHE"] = "1"
    text = "#ifdef LANES\n#define STEP get_local_id(0)\n#else\n#define STEP 1\n#endif\n"
    target = LAUNCH, each.write("k.cl", text + COUNT[1].read_text().replace("1;", "STEP;")), "64/4"
    each.plant("16;1;1", *target)
    each.variables[variable] = "-DLANES"
    done = each.report("load", "cltune.csv", *target)
    assert (done.stdout, done.launches[0]["status"]) == ("0 6 192\n", "missing")
    each.cltune("record", "-o", "capture", *target)
    del each.variables[variable]
    (replayed,) = each.report("run", "capture").launches
    assert (replayed["id"], replayed["reason"]) == (done.launches[0]["id"], "uses get_local_id")


def test_env_applies_a_spreadsheets_table_with_no_cltune_running(shell, stand_in):
    shell.variables |= stand_in
    (launch_id,) = shell.plant("16;1;1", *COUNT, 64)
    (shell.folder / "cltune.rules.json").rename(shell.folder / "my table.rules.json")
    (shell.folder / "my table.csv").write_text(f"\ufeffid,x,y,z\r\n{launch_id},16,1,1\r\n")
    exports = shell.cltune("env", "my table.csv").stdout
    done = shell.run("sh", "-c", f'{exports} exec "$@"', "sh", sys.executable, *COUNT, 64)
    assert (done.stdout, done.stderr, shell.sent("work")) == ("2 2 128\n", "", [(0, 64, 16, 0)] * 2)


def test_wbsm_is_searched_stored_and_applied_on_a_stand_in_mali(shell, stand_in, monkeypatch, quickest_runtime):
    shell.variables |= stand_in | {"STAND_IN_MALI": "Mali-G76 r0p0"}
    (launch,) = shell.report("run", "--wbsm", *ROWS_ONLY, *COUNT, 64).launches
    assert launch["id"].endswith(f"_64_g76_MP{quickest_runtime.info.compute_units}")
    assert (launch["status"], launch["wbsm"]) == ("tuned", 1) and shell.read("cltune.csv").startswith("lws wbsm\n")
    for way in ("layer", "hook"):
        monkeypatch.setenv("TEST_WAY", way)
        (shell.folder / "driver.log").unlink()
        shell.cltune("load", "cltune.csv", *COUNT, 64, 32)
        assert [sent[3] for sent in shell.sent("work")] == [1, 1, 0, 0]


def test_wbsm_on_a_device_without_it_does_no_harm(each, way):
    each.plant("16;1;1;2", *COUNT, 64, header="lws wbsm")
    done = each.cltune("load", "-q", "cltune.csv", *COUNT, 64)
    assert done.stdout == "2 2 128\n" and done.stderr.count("was not applied") <= 1  # PoCL takes any setting
