"""What reaches the driver when a table is applied, by the hook and by the layer."""

import json
import sys
from itertools import product

import pytest

from cltune.model.split import split_into_parts
from tests.support.runtimes import ROWS_ONLY
from tests.support.shell import COUNT, LAUNCH, WAYS


@pytest.fixture(params=WAYS)
def way(request):
    return WAYS[request.param]


def test_a_split_row_runs_every_item_once(shell, stand_in, way):
    shell.variables |= stand_in
    source = shell.write(
        "k.cl",
        "kernel void work(global int *a) { a[(get_global_id(2) * 7 + get_global_id(1)) * 11 + get_global_id(0)]++; }",
    )
    shell.plant("4;2;2;split", *way, LAUNCH, source, "11x7x5")
    assert shell.cltune("load", "cltune.csv", *way, LAUNCH, source, "11x7x5").stdout == "2 2 770\n"
    assert sorted(shell.sent("work")) == [(0, 8, 4, 0)] * 8 + [(8, 3, 3, 0)] * 8


def test_a_header_edited_after_tuning_drops_the_row(shell, way):
    shell.variables |= {
        "OPTIONS": f"-I {shell.folder}/include",
        "CUDA_CACHE_DISABLE": "1",
    }  # that cache ignores headers
    shell.write("include/step.h", "#define STEP 1\n")
    target = (
        *way,
        LAUNCH,
        shell.write("k.cl", '#include "step.h"\nkernel void work(global int *a) { a[get_global_id(0)] += STEP; }'),
        "64/4",
    )
    shell.plant("16;1;1", *target)
    assert shell.report("load", "cltune.csv", *target).launches[0]["status"] == "loaded"
    shell.write("include/step.h", "#define STEP get_local_id(0)\n")
    done = shell.report("run", *target)
    assert (done.stdout, done.launches[0]["status"]) == ("0 6 192\n", "pinned")


def test_a_table_applies_to_a_program_with_a_binary_cache_of_its_own(each, way):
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
    each.report("run", *way, each.write("app.py", program), COUNT[1], 64)
    for other_way in WAYS.values():
        assert each.report("load", "cltune.csv", *other_way, "app.py", COUNT[1], 64).launches[0]["status"] == "loaded"


def test_a_row_does_not_apply_under_other_build_flags_from_the_environment(each, runtime, way):
    if runtime.name != "pocl":
        pytest.skip("only PoCL takes flags from POCL_EXTRA_BUILD_FLAGS")
    text = "#ifdef LANES\n#define STEP get_local_id(0)\n#else\n#define STEP 1\n#endif\n"
    target = *way, LAUNCH, each.write("k.cl", text + COUNT[1].read_text().replace("1;", "STEP;")), "64/4"
    each.plant("16;1;1", *target)
    each.variables["POCL_EXTRA_BUILD_FLAGS"] = "-DLANES"
    done = each.report("load", "cltune.csv", *target)
    assert (done.stdout, done.launches[0]["status"]) == ("0 6 192\n", "missing")
    each.cltune("record", "-o", "capture", *target)
    del each.variables["POCL_EXTRA_BUILD_FLAGS"]
    (replayed,) = each.report("run", "capture").launches
    assert (replayed["id"], replayed["reason"]) == (done.launches[0]["id"], "uses get_local_id")


@pytest.mark.parametrize("status", ["tuned", "pinned"])
def test_the_verdict_of_an_earlier_analyser_is_made_again(shell, way, status):
    body = "get_local_id(0)" if status == "tuned" else "1"
    target = *way, LAUNCH, shell.write("k.cl", COUNT[1].read_text().replace("1;", f"{body};")), "64/4"
    (launch_id,) = shell.plant("16;1;1", *target)
    (old,) = shell.report("load", "cltune.csv", *target).launches
    old |= {"status": status, "lasting": status == "pinned", "reason": None if status == "tuned" else "uses barrier"}
    del old["reason_code"]
    shell.write("cltune.evidence.json", json.dumps({"version": 1, "launches": [old]}))
    shell.write("cltune.csv", shell.read("cltune.csv") if status == "tuned" else "")
    done = shell.report("run", *target)
    assert (done.stdout, list(shell.rows())) == (("0 6 192\n", []) if status == "tuned" else ("2 2 128\n", [launch_id]))


def test_env_applies_a_spreadsheets_table_with_no_cltune_running(shell, stand_in):
    shell.variables |= stand_in
    (launch_id,) = shell.plant("1;1;1", *COUNT, 64)
    (shell.folder / "my table.csv").write_text(f"\ufeffid,x,y,z\r\n{launch_id},16,1,1\r\n")
    exports = shell.cltune("env", "my table.csv").stdout
    done = shell.run("sh", "-c", f'{exports} exec "$@"', "sh", sys.executable, *COUNT, 64)
    assert (done.stdout, done.stderr, shell.sent("work")) == ("2 2 128\n", "", [(0, 64, 16, 0)] * 2)


def test_wbsm_is_searched_stored_and_applied_on_a_stand_in_mali(shell, stand_in, way, quickest_runtime):
    shell.variables |= stand_in | {"STAND_IN_MALI": "Mali-G76 r0p0"}
    (launch,) = shell.report("run", "--wbsm", *ROWS_ONLY, *way, *COUNT, 64).launches
    assert launch["id"].endswith(f"_64_g76_MP{quickest_runtime.info.compute_units}")
    assert (launch["status"], launch["wbsm"]) == ("tuned", 1) and shell.read("cltune.csv").startswith("lws wbsm\n")
    (shell.folder / "driver.log").unlink()
    shell.cltune("load", "cltune.csv", *way, *COUNT, 64, 32)
    assert [sent[3] for sent in shell.sent("work")] == [1, 1, 0, 0]


def test_wbsm_on_a_device_without_it_does_no_harm(each, way):
    each.plant("16;1;1;2", *way, *COUNT, 64, header="lws wbsm")
    done = each.cltune("load", "-q", "cltune.csv", *way, *COUNT, 64)
    assert done.stdout == "2 2 128\n" and done.stderr.count("was not applied") <= 1  # PoCL takes any setting


@pytest.mark.parametrize(("size", "local"), [((11,), (4,)), ((8, 7), (4, 3)), ((5, 6, 7), (2, 4, 3)), ((3,), (8,))])
def test_parts_cover_the_range_once_and_divide(size, local):
    pieces = split_into_parts(size, local)
    items = [
        item for p in pieces for item in product(*(range(a, a + n) for a, n in zip(p.offset, p.size, strict=True)))
    ]
    assert sorted(items) == list(product(*map(range, size)))
    assert all(n % group == 0 for piece in pieces for n, group in zip(piece.size, piece.local, strict=True))
