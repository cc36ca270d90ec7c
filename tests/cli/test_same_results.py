"""Results stay the same where the tuned calls could not show a difference. On the made-up clock, wrappers win."""

import sys

import pytest

from tests.support.shell import LAUNCH, PROGRAMS
from tests.support.wrapping import WRAPPER, WrappingShell

HIDDEN, COUNTS = PROGRAMS / "hidden.py", PROGRAMS / "counts.py"
TILES = '[[kernel]]\nname = "*"\nparams = { TILE = [2, 16, 64] }\nlocal = ["TILE"]\n'


@pytest.fixture
def shell(quickest_runtime, stand_in, tmp_path):
    return WrappingShell.on(quickest_runtime, stand_in, tmp_path)


def test_code_that_no_call_reached_and_built_ins_with_two_forms_keep_their_results(runtime, stand_in, tmp_path):
    shell = WrappingShell.on(runtime, stand_in, tmp_path)
    shell.variables["TEST_SPECIALISING_GAINS"] = "1"
    tuned = shell.report("run", "--exact", HIDDEN, "dull").by_kernel
    assert tuned["exact"]["constants"] == {"n": 1000}
    assert not tuned["rare_store"]["wrapped"]
    assert shell.under_env((), sys.executable, HIDDEN, "lively").stdout == shell.python(HIDDEN, "lively").stdout


def test_a_point_serves_only_its_count_however_that_is_passed(shell, monkeypatch):
    tuned = shell.report("run", "--params", shell.write("p.toml", TILES), COUNTS, 128)
    assert [launch["params"] for launch in tuned.launches] == [{"TILE": 64}] * 3 + [{}]
    for way in ("layer", "hook"):
        monkeypatch.setenv("TEST_WAY", way)
        sums = shell.cltune("load", "cltune.csv", COUNTS, 70).stdout.split()[1::2]
        assert sums == [str(sum(range(70)))] * 4


def test_a_point_that_reads_past_the_end_of_a_buffer_fails(shell, quickest_runtime):
    if not quickest_runtime.info.is_cpu:
        pytest.skip("only a CPU has protected pages")
    source = """
        #define TILE 2
        kernel void work(global int *a) {
            local volatile int tile[TILE];
            tile[get_local_id(0)] = TILE > 16 ? ((global volatile int *)a)[get_global_id(0) + TILE] : 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            a[get_global_id(0)] += 1;
        }
    """
    done = shell.report("run", "--params", shell.write("p.toml", TILES), LAUNCH, shell.write("k.cl", source), "4096/2")
    assert done.launches[0]["params"] == {"TILE": 16}


def test_a_full_disk_ends_no_search_of_parameters(shell):
    """At a tile of 8 the kernel does not build, as none would on a full disk."""
    target = "--params", shell.write("p.toml", TILES.replace("2, 16, 64", "8, 32")), PROGRAMS / "tiles.py", "faulty"
    shell.variables["TEST_FULL_DISK"] = "1"
    assert "is full" in shell.report("run", *target).launches[0]["reason"]
    del shell.variables["TEST_FULL_DISK"]
    assert shell.report("run", *target).launches[0]["params"] == {"TILE": 32}


def test_svm_and_a_buffer_over_it_count_as_shared_memory(shell, quickest_runtime, way):
    if not quickest_runtime.info.is_cpu:
        pytest.skip("it needs fine-grained SVM")
    program = """
        import sys, numpy as np, pyopencl as cl
        context = cl.create_some_context(interactive=False)
        queue = cl.CommandQueue(context)
        body = "for (int j = 0; j < 4; j++) b[get_global_id(0)] += a[get_global_id(0)];"
        kernel = cl.Program(context, "kernel void k(global const int *a, global int *b) { %s }" % body).build().k
        shared = cl.fsvm_empty(context, 16384, np.int32)
        shared[:] = 1
        values = np.ones(16384, np.int32)
        b = cl.Buffer(context, cl.mem_flags.USE_HOST_PTR, hostbuf=shared if sys.argv[1] == "same" else values.copy())
        for _ in range(6):
            kernel(queue, values.shape, (1,), cl.SVM(shared), b)
        cl.enqueue_copy(queue, values, b)
        print(values.max())
    """
    shell.variables["TEST_SPECIALISING_GAINS"] = "1"
    assert shell.report("run", shell.write("app.py", program), "apart").launches[0]["restrict"] == ["a", "b"]
    shell.enqueued()
    assert shell.cltune("load", "cltune.csv", "app.py", "same").stdout == f"{2**24}\n"
    assert WRAPPER not in shell.enqueued()


def test_strides_in_another_order_are_other_calls_and_other_numbers_are_not(shell):
    program = """
        import sys, numpy as np, pyopencl as cl
        context = cl.create_some_context(interactive=False)
        queue = cl.CommandQueue(context)
        body = "*(global int *)(a + get_global_id(0) * across + get_global_id(1) * down) += step.x + step.y;"
        source = "kernel void k(global char *a, int down, int across, int2 step) { %s }" % body
        kernel, values = cl.Program(context, source).build().k, np.zeros((128, 128), np.int32, order=sys.argv[1])
        a = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)
        for step in np.ndindex(4, 4):
            kernel(queue, values.shape, (1, 1), a, *np.int32(values.strides), np.int32(step))
        queue.finish()
    """
    (tuned,) = shell.report("run", "--no-wrap", shell.write("app.py", program), "C").launches
    assert tuned["status"] == "tuned"
    assert tuned["other_calls"] == []
    assert shell.report("load", "cltune.csv", "app.py", "C").launches[0]["status"] == "loaded"
    assert shell.report("load", "cltune.csv", "app.py", "F").launches[0]["reason_code"] == "other_calls"


def test_the_files_hold_no_key_and_no_source_that_the_kernel_does_not_need(shell):
    program = """
        import numpy as np, pyopencl as cl
        context = cl.create_some_context(interactive=False)
        queue = cl.CommandQueue(context)
        kernel = cl.Program(context, open("k.cl").read()).build(["-I", "private_folder"]).stir
        a = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.zeros(16384, np.uint32))
        for _ in range(20):
            kernel(queue, (16384,), (1,), a, np.uint64(0x1122334455667788), np.uint32(0x7654321F), np.int32(5))
        queue.finish()
    """
    source = """
        #include "step.h"
        constant uint private_table[] = {987654321u, 1};
        #if 0
        kernel void private_draft(void) {}
        #endif
        #define MAKE(name) kernel void name(global uint *a) { a[0] *= private_table[a[1] & 1]; }
        MAKE(private_kernel)
        kernel void stir(global uint *a, ulong key, uint seed, int rounds) {
            for (int r = 0; r < rounds; r++) a[get_global_id(0)] += (key >> r) % seed + STEP;
        }
    """
    shell.write("k.cl", source)
    shell.write("private_folder/step.h", "#define STEP 3")
    shell.variables["TEST_SPECIALISING_GAINS"] = "1"
    assert shell.report("run", shell.write("app.py", program)).launches[0]["constants"] == {"rounds": 5}
    shell.cltune("bundle", "cltune.csv", "-o", "bundle")
    shell.cltune("report", "cltune.csv", "-o", "cltune.html")
    written = [*shell.folder.glob("cltune.*"), *shell.folder.glob("bundle/**/*")]
    text = b"".join(path.read_bytes() for path in written if path.is_file() and ".so" not in path.name)
    secrets = ["private_", "987654321", str(0x1122334455667788), "8877665544332211", str(0x7654321F), "1f325476"]
    assert [secret for secret in secrets if secret.encode() in text] == []
