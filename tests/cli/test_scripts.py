"""`cltune run app.py` behaves as `python app.py`."""

import json
import os
import signal
import subprocess
import time

import pytest

from tests.support.runtimes import ROWS_ONLY, compile_c
from tests.support.shell import CLTUNE, COUNT

WORK = """
import logging, multiprocessing, os, signal, subprocess, sys
import numpy as np, pyopencl as cl

def work(items=64, name="add", before=lambda queue: None):
    context = cl.create_some_context(False)
    queue, host = cl.CommandQueue(context), np.zeros(items, np.int32)
    source = "kernel void %s(global int *a) { a[get_global_id(0)] += 1; }" % name
    program = cl.Program(context, source).build(options=[])
    kernel, buffer = cl.Kernel(program, name), cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=host)
    assert program.get_info(arg=cl.program_info.NUM_DEVICES) == 1
    kernel.set_arg(arg_index=0, arg=buffer)
    before(queue)
    cl.enqueue_nd_range_kernel(queue=queue, kernel=kernel, global_work_size=(items,), local_work_size=(1,))
    cl.enqueue_copy(queue, host, buffer)
    print("sum", host.sum(), flush=True)

if __name__ == "__main__":
"""


def app(shell, *lines):
    return shell.write("app.py", WORK + "".join(f"    {line}\n" for line in lines))


def test_it_starts_as_it_does_alone(shell):
    shell.start_python_with("import builtins; builtins.customized = True")
    shell.write("app.py", "import sys; print(sorted(sys.modules), sys.path, sys.orig_argv[1:], customized)")
    assert shell.cltune("run", "app.py", "word").stdout == shell.python("app.py", "word").stdout


def test_its_log_is_its_own_and_cltunes_shows_only_with_v(shell):
    app(shell, "logging.basicConfig(level=0, stream=sys.stdout, format='%(name)s')", "work()")
    shell.python("app.py")  # It fills pyopencl's caches, which log otherwise when they are cold.
    alone, quiet = shell.python("app.py"), shell.report("run", "-q", "app.py")
    assert (quiet.stdout, quiet.stderr) == (alone.stdout, "")
    assert "tried" in shell.report("run", "-v", "--retune", "app.py").stderr.partition("started worker")[2]


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        ("os._exit(3)", 3),
        ("os.kill(os.getpid(), signal.SIGTERM)", -15),
        ("os.kill(os.getpid(), 9)", -9),
        ("os.abort()", -6),
    ],
)
def test_any_way_of_ending_gives_a_report_and_the_same_status(shell, ending, status):
    (launch,) = shell.report("run", app(shell, "work()", ending), status=status).launches
    assert launch["calls"] == 1 and list(shell.rows()) == [launch["id"]] * (status in (3, -6))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_childs_launches_are_reported_and_survive_pruning(shell, quickest_runtime, method):
    start = (
        f"child = multiprocessing.get_context({method!r}).Process(target=work, args=(8,)); child.start(); child.join()"
    )
    app(shell, start, "work(4)")
    for _ in range(2):
        done = shell.report("run", "--prune", "--device", quickest_runtime.info.kind, "app.py")
        assert sorted((launch["global"], launch["calls"]) for launch in done.launches) == [([4], 1), ([8], 1)]
        assert done.stdout == "sum 8\nsum 4\n" and len(shell.rows()) == 2


def test_the_launches_of_a_child_in_c_are_tuned_too(shell):
    compile_c(shell.folder / "child", "examples/transpose.c", "-lOpenCL")
    done = shell.report("run", "--no-wrap", app(shell, "work()", "subprocess.run('./child', check=True)"))
    assert {launch["kernel"]: launch["calls"] for launch in done.launches} == {"add": 1, "transpose": 51}
    assert len(shell.rows()) == 2


def test_it_is_tuned_afterwards_or_with_no_layer_at_its_first_call(shell, stand_in, way):
    shell.variables |= stand_in | {"STAND_IN_CLOCK": "1"}
    (launch,) = shell.report("run", *ROWS_ONLY, *COUNT, "4096/1").launches
    sizes = [sent[2] for sent in shell.sent("work")]
    assert launch["local"] != [1] and (sizes[:2] == [1, 1] if way == "layer" else sizes[-2:] == launch["local"] * 2)


@pytest.mark.parametrize("name", ["VIRTUAL_ENV", "CONDA_PREFIX"])
def test_it_gets_the_python_of_the_active_environment(bare, name):
    (bare.folder / "env").mkdir()
    (bare.folder / bare.write("env/bin/python", '#!/bin/sh\necho "mine $*"')).chmod(0o755)
    bare.variables |= {"VIRTUAL_ENV": "", "CONDA_PREFIX": "", name: str(bare.folder / "env")}
    assert bare.cltune("load", bare.write("t.csv", ""), bare.write("app.py", ""), "x").stdout == "mine app.py x\n"


def test_an_operator_in_a_script_is_tuned_and_applied_under_its_own_id(shell, quickest_runtime):
    program = f"""
        import cltune, numpy as np
        control = cltune.ContextControl()
        region = control.region(np.zeros(64, np.int32), control.region_kinds[-1])
        cltune.Operator(control, {COUNT[1].read_text()!r}, "work", [64], [region], config_id="mine").run()
        print(region.map(np.int32).sum())
    """
    shell.write("app.py", program)
    for words, statuses in ((["run"], ("tuned", "kept")), (["load", "cltune.csv"], ["loaded"])):
        done = shell.report(*words, "app.py")
        assert done.stdout == "64\n" and done.launches[0]["status"] in statuses and done.launches[0]["calls"] == 1
    assert list(shell.rows()) == [f"mine_{quickest_runtime.info.kind}"]


def test_a_name_too_long_for_a_table_costs_only_that_launch(shell, quickest_runtime):
    if quickest_runtime.name == "pocl":
        pytest.skip("PoCL aborts a program with such a name by itself")
    done = shell.report("run", app(shell, "work(8)", "work(name='k' * 2000)", "work(16)"))
    assert [launch["reason_code"] for launch in done.launches] == [None, "id_too_long", None] and len(shell.rows()) == 2


def test_a_long_backlog_is_waited_for(shell, way):
    """The backlog lasts about three times as long as the wait for a queue that a user event may be holding up."""
    source = "kernel void slow(global uint *a, long n) { uint h = *a; while (n--) h = h * h + n; *a = h; }"
    app(
        shell,
        "import time",
        "def backlog(queue):",
        f"    slow, out = cl.Program(queue.context, {source!r}).build().slow, cl.Buffer(queue.context, 1, 4)",
        "    for _ in range(2):",
        "        start = time.time(); slow(queue, (1,), (1,), out, np.int64(10**7)).wait()",
        "    slow(queue, (1,), (1,), out, np.int64(3e7 / (time.time() - start)))",
        "work(before=backlog)",
    )
    assert shell.report("run", "--skip", "slow", "app.py").by_kernel["add"]["id"] in shell.rows()


def test_sigterm_while_tuning_gives_a_report_and_leaves_no_temporary_file(shell):
    (shell.folder / "tmp").mkdir()
    shell.variables["TMPDIR"] = str(shell.folder / "tmp")
    words = "run", "--json", "report.json", *COUNT, *range(64, 640, 8)
    with shell.start(*CLTUNE, *words, stdout=subprocess.DEVNULL) as process:
        while not (shell.folder / "cltune.csv").exists():
            assert process.poll() is None
            time.sleep(0.01)
        process.terminate()
        assert process.wait(60) == -signal.SIGTERM
    assert shell.rows() and "launches" in shell.read("report.json") and os.listdir(shell.folder / "tmp") == []


@pytest.mark.parametrize(("blocks", "codes"), [(8192, [None, "unwritable"]), (64, [])])
def test_a_file_size_limit_stops_the_recording_and_never_the_program(shell, quickest_runtime, blocks, codes):
    if quickest_runtime.name == "pocl" and not codes:
        pytest.skip("PoCL's compiler needs larger files than that")
    shell.python(*COUNT, 8)  # It fills pyopencl's caches.
    limited = (
        "sh",
        "-c",
        f'ulimit -f {blocks}; exec "$@"',
        "sh",
        *CLTUNE,
        "run",
        "--level",
        "1",
        "--json",
        "report.json",
    )
    done = shell.run(*limited, *COUNT, 8, 1 << 22)
    assert done.stdout == f"2 2 16\n2 2 {1 << 23}\n" and ("no room" in done.stderr) == (not codes)
    assert [launch["reason_code"] for launch in json.loads(shell.read("report.json"))["launches"]] == codes
