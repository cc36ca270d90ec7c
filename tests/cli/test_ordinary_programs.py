"""Programs that use OpenCL in less common ways are tuned like any other."""

import subprocess
import sys

import pytest

from tests.support.runtimes import ROWS_ONLY
from tests.support.shell import CLTUNE, COUNT, LAUNCH, Shell
from tests.support.wrapping import WrappingShell

START = """
import numpy as np, pyopencl as cl
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
out = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.zeros(4096, np.int32))
"""
TILES = '[[kernel]]\nname = "k"\nparams = { TILE = [2, 64] }\nlocal = ["TILE", 1, 1]\n'


@pytest.fixture
def shell(quickest_runtime, stand_in, tmp_path):
    return WrappingShell.on(quickest_runtime, stand_in, tmp_path)


def test_images_of_one_dimension_are_tuned(shell, way):
    program = """
from cltune.formats.capture import ImageShape
from cltune.runtime import images
source = "kernel void %s(read_only %s_t a, global int *b) { b[get_global_id(0)] = read_imagei(a, %s).x + 1; }"
for name, layers, place in (("image1d", 0, "0"), ("image1d_array", 2, "(int2)(0, 1)")):
    kind = getattr(cl.mem_object_type, name.upper())
    shape = ImageShape(kind, cl.channel_order.R, cl.channel_type.SIGNED_INT32, 4, 64, 0, 0, layers, 0)
    image = images.make_image(context, shape)
    images.unpack(queue, image, out)
    (kernel,) = cl.Program(context, source % (f"of_{name}", name, place)).build().all_kernels()
    kernel(queue, (4096,), (1,), image, out).wait()
"""
    done = shell.report("run", *ROWS_ONLY, shell.write("app.py", START + program))
    assert [launch["status"] for launch in done.launches] == ["tuned"] * 2


def test_options_that_quote_a_macro_pin_nothing(shell):
    shell.variables["OPTIONS"] = "-D QUOTED(x)=#x -D EXPANDED(x)=QUOTED(x)"
    source = "kernel void work(global int *a) { a[get_global_id(0)] += sizeof(EXPANDED(four)); }"
    done = shell.report("run", *ROWS_ONLY, LAUNCH, shell.write("k.cl", source), "4096/1")
    assert done.launches[0]["status"] == "tuned"


def test_a_buffer_that_is_set_with_no_value_is_not_local_memory(shell):
    program = """
source = '''#define TILE 2
kernel void k(global int *b, global const int *bias) {
    local int tile[TILE];
    tile[get_local_id(0)] = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    b[get_global_id(0)] = tile[get_local_id(0) ^ 1] + (bias ? *bias : 1);
}'''
kernel = cl.Program(context, source).build().k
for _ in range(8):
    kernel(queue, (4096,), (2,), out, cl.LocalMemory(8)).wait()  # This passes a size and no value.
"""
    done = shell.report("run", "--params", shell.write("p.toml", TILES), shell.write("app.py", START + program))
    assert done.launches[0]["params"] == {"TILE": 64}


def test_a_tolerance_applies_to_floats_that_are_written_through_bytes(shell):
    source = """
        #define TILE 2
        kernel void work(global char *a) { ((global float *)a)[get_global_id(0)] = 1 + TILE * 1e-7f; }
    """
    params = shell.write("p.toml", TILES.replace('"k"', '"work"') + "tolerance = { rtol = 1e-4 }")
    done = shell.report("run", "--params", params, LAUNCH, shell.write("k.cl", source), "4096/2")
    assert done.launches[0]["params"] == {"TILE": 64}


def test_a_launch_that_always_waits_for_a_user_event_is_tuned(shell):
    program = """
kernel = cl.Program(context, "kernel void k(global int *b) { b[get_global_id(0)] += 3; }").build().k
for _ in range(20):
    ready = cl.UserEvent(context)
    done = kernel(queue, (4096,), (1,), out, wait_for=[ready])
    ready.set_status(cl.command_execution_status.COMPLETE)
    done.wait()
"""
    assert shell.report("run", *ROWS_ONLY, shell.write("app.py", START + program)).launches[0]["status"] == "tuned"


def test_a_reader_sees_the_end_of_the_output_while_cltune_still_runs(shell):
    """The program closes its output, and goes on until the reader has seen that."""
    program = "sh", "-c", "echo last; exec >&-; read go"
    with shell.start(*CLTUNE, "run", "-q", *program, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.read() == "last\n"
        process.stdin.write("go\n")


def test_a_pinned_launch_is_neither_missing_nor_counted_as_missed(shell):
    source = "kernel void work(global int *a) { a[get_global_id(0)] = atomic_inc(a + get_global_id(0)); }"
    target = LAUNCH, shell.write("k.cl", source), 64
    shell.report("run", *target)
    done = shell.report("load", "cltune.csv", *target)
    assert done.launches[0]["status"] == "pinned"
    assert [line for line in done.stderr.splitlines() if "work" in line] == []
    shell.under_env(
        ("--counts", "counts"),
        "sh",
        "-c",
        f'{sys.executable} "$@"; {sys.executable} {COUNT[0]} {COUNT[1]} 8',
        "sh",
        *target,
    )
    assert [line.partition(";")[2] for line in shell.read("counts").splitlines()[1:]] == ["0;0;0;2"]


def test_a_bundle_does_not_count_a_pinned_launch_as_missed(shell, made_up_clock):
    shell.variables |= made_up_clock
    source = "kernel void work(global int *a) { a[get_global_id(0)] = atomic_inc(a + get_global_id(0)); }"
    pinned = LAUNCH, shell.write("k.cl", source), 64
    shell.report("run", *pinned)
    shell.report("run", *ROWS_ONLY, *COUNT, "4096/1")
    shell.cltune("bundle", "-o", "tuning")
    other_machine = Shell(shell.folder, shell.variables | {"STAND_IN_NAME": "Another device"})
    other_machine.report("run", "-t", "other.csv", *ROWS_ONLY, *COUNT, "4096/1")
    other_machine.cltune("bundle", "other.csv", "-o", "tuning")
    shell.variables["CLTUNE_COUNTS"] = "counts"
    shell.run("tuning/run", sys.executable, *pinned)
    shell.run("tuning/run", sys.executable, *COUNT, 8)
    assert [line.partition(";")[2] for line in shell.read("counts").splitlines()[1:]] == ["0;0;0;2"]


def test_a_parameter_may_be_a_type_or_a_build_option(shell):
    source = """
        #define SUM long
        kernel void work(global int *a) { SUM sum = a[get_global_id(0)] + 1000; a[get_global_id(0)] = sum; }
    """
    keys = 'name = "work"', 'params = { SUM = ["char", "int"], MATH = ["", "-cl-mad-enable"] }', "local = [64]"
    params = shell.write("p.toml", "\n".join(["[[kernel]]", *keys]))
    done = shell.report("run", "--params", params, LAUNCH, shell.write("k.cl", source), "4096/2")
    assert done.launches[0]["params"]["SUM"] == "int"
    assert "4 points tried: 2 passed, 2 changed the output" in done.stderr
    assert shell.report("load", "cltune.csv", LAUNCH, "k.cl", "4096/2").launches[0]["params"]["SUM"] == "int"
    assert "SUM=int" in shell.cltune("advise").stdout
    shell.cltune("report", "-o", "report.html")
