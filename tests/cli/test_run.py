"""`cltune run` as its users meet it."""

import json
import os
import pty
import signal
import subprocess
import sys
import time

import pytest

from tests.support.shell import CLTUNE, COUNT, LAUNCH

ECHO = """
    import sys
    print(sys.argv[1:], __name__, sys.stdin.read())
    print("to stderr", file=sys.stderr)
    sys.exit(7)
"""


@pytest.mark.parametrize("start", [["app.py"], ["--", "app.py"], ["-m", "app"], [sys.executable, "app.py"]], ids=str)
def test_a_programs_streams_arguments_and_status_pass_through(shell, start):
    shell.write("app.py", ECHO)
    done = shell.cltune("run", *start, "--help", "-t", "--", "a b", stdin="typed", status=7)
    assert done.stdout == "['--help', '-t', '--', 'a b'] __main__ typed\n"
    assert done.stderr.startswith("to stderr\n") and "cltune: " in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_reaches_the_program_and_ends_cltune_alike(shell, number):
    shell.write("app.py", "import time; print('up', flush=True); time.sleep(60)")
    with shell.start(*CLTUNE, "run", "app.py", stdout=subprocess.PIPE, start_new_session=True) as process:
        process.stdout.readline()
        process.send_signal(number)
        assert process.wait(30) == -number


def test_a_script_is_main_to_the_end_as_it_is_alone(shell):
    program = """
        import multiprocessing, os
        def double(n): return 2 * n
        if __name__ == "__main__":
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                never_closed = open("out.txt", "w")
                print(pool.apply(double, [4]), os.path.isabs(__file__), file=never_closed)
    """
    shell.cltune("run", shell.write("app.py", program))
    assert shell.read("out.txt") == "8 True\n"


def test_an_exception_is_shown_as_python_would_and_rows_are_kept(shell):
    shell.write("app.py", LAUNCH.read_text() + "raise KeyError('mine')")
    done = shell.report("run", "app.py", COUNT[1], 64, status=1)
    assert done.stderr.count('File "') == 1 and "KeyError: 'mine'" in done.stderr and len(shell.rows()) == 1


def test_a_command_that_crashes_at_the_end_is_still_tuned(shell):
    shell.write("app.py", LAUNCH.read_text() + "os.abort()")
    shell.report("run", sys.executable, "app.py", COUNT[1], 64, status=-signal.SIGABRT)
    assert len(shell.rows()) == 1


def test_the_report_and_the_table_on_screen(shell):
    done = shell.report("run", *COUNT, 64)
    assert {
        "id",
        "kernel",
        "global",
        "calls",
        "status",
        "reason",
        "local",
        "split",
        "trials",
        "before_ns",
        "after_ns",
    } <= set(done.launches[0])
    assert " ".join(done.stderr.splitlines()[1].split()) == "kernel size calls time share before after speed-up outcome"
    assert "Total: 1 launch" in done.stderr and "\x1b" not in done.stderr
    assert shell.cltune("run", "--quiet", *COUNT, 64).stderr == ""


def test_a_terminal_gets_a_progress_bar(shell):
    near, far = pty.openpty()
    shell.variables["TERM"] = "xterm"
    with shell.start(*CLTUNE, "run", "--level", "1", *COUNT, 64, stderr=far, stdout=subprocess.PIPE) as process:
        assert process.stdout.read() == "2 2 128\n"
    assert b"Tuning work 64" in os.read(near, 1 << 16)


def test_a_kernel_that_an_option_leaves_out_is_reported(shell):
    (launch,) = shell.report("run", "--skip", "w*", *COUNT, 64).launches
    assert (launch["reason_code"], launch["trials"], shell.rows()) == ("filtered", 0, {})


def test_a_prime_size_is_split_unless_the_kernel_reads_its_range(shell, made_up_clock):
    shell.variables |= made_up_clock
    (launch,) = shell.report("run", "--no-wrap", *COUNT, 40_009).launches
    assert (launch["status"], launch["split"]) == ("tuned", True)
    shell.write("k.cl", "kernel void work(global int *a) { a[get_global_id(0)] = get_global_size(0); }")
    assert shell.report("run", "--no-wrap", LAUNCH, "k.cl", 40_009).launches[0]["split"] is False


def test_non_uniform_groups_take_one_launch(each, runtime, made_up_clock):
    each.variables |= made_up_clock | {"OPTIONS": "-cl-std=CL3.0"}
    done = each.report("run", "--no-wrap", *COUNT, 40_009)
    assert done.stdout == "2 2 80018\n"
    assert done.launches[0]["status"] == "tuned" and 40_009 % done.launches[0]["local"][0]
    assert not done.launches[0]["split"] if runtime.device.non_uniform_work_group_support else done.launches[0]["split"]


def test_a_size_that_the_driver_refuses_costs_that_candidate(shell, stand_in):
    shell.variables |= stand_in | {"STAND_IN_REFUSE": "32"}
    assert shell.report("run", "--level", "3", *COUNT, 64).launches[0]["status"] in ("tuned", "kept")
    (evidence,) = json.loads(shell.read("cltune.evidence.json"))["launches"]
    assert [timing["local"] for timing in evidence["candidates"] if "refuses" in timing.get("failure", "")] == [[32]]
    assert len(evidence["candidates"]) == 8


def test_too_little_memory_skips_the_launch(shell, stand_in):
    shell.variables |= stand_in | {"STAND_IN_MEMORY": "1000000"}
    done = shell.report("run", *COUNT, 100_000)
    assert done.stdout == "2 2 200000\n" and "too little device memory" in done.launches[0]["reason"]


def test_a_launch_stuck_behind_a_user_event_passes_through(each):
    stuck = "gate = cl.UserEvent(context); cl.enqueue_barrier(queue, [gate]); work(queue, (4,), None, buffer)"
    each.write("app.py", f"{LAUNCH.read_text()}{stuck}; gate.set_status(0); queue.finish()")
    assert each.report("run", "app.py", COUNT[1], 8).launches[1]["reason_code"] == "not_ready"


@pytest.mark.parametrize(("number", "delay"), [(signal.SIGINT, 0.013), (signal.SIGKILL, 0), (signal.SIGKILL, 0.05)])
def test_an_interrupt_leaves_a_table_that_loads(shell, number, delay):
    with shell.start(*CLTUNE, "run", "--level", "1", *COUNT, *range(64, 640, 8), stdout=subprocess.DEVNULL) as process:
        while not (shell.folder / "cltune.csv").exists():
            assert process.poll() is None
            time.sleep(0.01)
        time.sleep(delay)
        process.send_signal(number)
        assert process.wait(60) == -number
    assert shell.rows()
    shell.cltune("report", "cltune.csv", "-o", "report.html")


def test_two_runs_on_one_table_lose_no_row(shell):
    runs = [
        shell.start(*CLTUNE, "run", "-q", "--level", "1", *COUNT, *range(first, 200, 16), stdout=-3)
        for first in (8, 16)
    ]
    assert [run.wait() for run in runs] == [0, 0] and len(shell.rows()) == 24


def test_prune_drops_only_this_devices_unused_rows_and_only_after_a_whole_run(shell):
    used, unused = shell.plant("8;1;1", *COUNT, 64, 128)
    shell.write("cltune.csv", shell.read("cltune.csv") + "k_64_g76_MP8;1;1;1\n")
    assert "filtered" in shell.cltune("run", "--prune", "--only", "work", *COUNT, 64).stderr
    assert "program failed" in shell.cltune("run", "--prune", *COUNT, 64, "nonsense", status=1).stderr
    assert len(shell.rows()) == 3
    assert f"Pruned {unused}" in shell.cltune("run", "--prune", *COUNT, 64).stderr
    assert set(shell.rows()) == {used, "k_64_g76_MP8"}


def test_a_run_with_nothing_new_leaves_even_an_untidy_table_as_it_was(shell):
    (launch_id,) = shell.plant("8;1;1", *COUNT, 64)
    text = f"# mine\n {launch_id} , 8, 1, 1\n"
    (shell.folder / "cltune.csv").write_text(text)
    shell.cltune("run", "--prune", *COUNT, 64)
    assert shell.read("cltune.csv") == text


def test_devices_are_listed_proved_and_chosen(each, runtime):
    devices = json.loads(each.cltune("devices", "--json", "-").stdout)["devices"]
    assert [(device["kind"], device["works"]) for device in devices][:1] == [(runtime.info.kind, True)]
    assert "matches no device" in each.error("run", "--device", "abacus", status=3)
    each.variables["PYOPENCL_CTX"] = "7"
    assert "PYOPENCL_CTX '7' matches no device" in each.error("run", status=3)
