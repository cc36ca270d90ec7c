"""Rows must win in the real program. On the stand-in's clock, wide groups win unless STAND_IN_WIDE says otherwise."""

import json
import signal
import subprocess
import sys

import pytest

from cltune.formats.capture import blobs_of, read_capture
from tests.support.runtimes import ROWS_ONLY
from tests.support.shell import CLTUNE, COUNT, LAUNCH, PROGRAMS

CALLS = PROGRAMS / "calls.py"
OWN_NS = 1000 + 65536 + 16 * 1024


@pytest.fixture
def timed(shell, made_up_clock):
    shell.variables |= made_up_clock
    return shell


def only(done):
    (launch,) = done.launches
    return launch


def test_a_row_must_win_over_the_calls_that_take_the_time(timed):
    timed.variables["STAND_IN_WIDE"] = "argument"
    launch = only(timed.report("run", "--no-wrap", CALLS, "1:0", "40:3"))
    assert (launch["status"], launch["local"], launch["before_ns"]) == ("kept", [64], OWN_NS)
    assert json.loads(timed.read("cltune.rules.json"))["rules"].popitem()[1]["clauses"] == []
    launch = only(timed.report("run", "-t", "other.csv", *ROWS_ONLY, CALLS, "1:3", "40:0"))
    assert launch["status"] == "tuned" and launch["local"][0] > 64


def test_a_launch_whose_calls_disagree_still_gets_a_rule(timed):
    timed.variables["STAND_IN_WIDE"] = "argument"
    launch = only(timed.report("run", "--no-wrap", sys.executable, CALLS, "3:0", "2:3"))
    assert launch["status"] == "kept" and len(json.loads(timed.read("cltune.rules.json"))["rules"]) == 1


def test_a_row_goes_if_a_later_call_cannot_be_verified(timed):
    timed.write("k.cl", "kernel void work(global int *a, int n) { a[get_global_id(0) + n] = 1; }")
    # The program's own call must stay in bounds, so its buffer is a part of a larger one.
    wider = "WHOLE.get_sub_region(0, values.nbytes)"
    program = CALLS.read_text().replace(
        "cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.zeros_like(values))", wider
    )
    program = program.replace("for run in", "WHOLE = cl.Buffer(context, 1, 1 << 20)\nfor run in")
    launch = only(timed.report("run", "--no-wrap", timed.write("app.py", program), "1:0", "1:4"))
    assert (launch["reason_code"], timed.rows()) == ("out_of_bounds", {})


def test_a_launch_whose_first_call_changes_nothing_is_tuned_on_a_later_one(timed):
    timed.write("k.cl", "kernel void work(global int *a, int n) { a[get_global_id(0)] += n; }")
    assert only(timed.report("run", *ROWS_ONLY, CALLS, "1:0", "5:2"))["status"] == "tuned"


def test_retune_drops_a_stored_row_that_wins_only_on_the_costliest_calls(timed):
    timed.plant("4096;1;1", CALLS, "1:0")
    timed.variables["STAND_IN_WIDE"] = "argument"
    launch = only(timed.report("run", "--retune", *ROWS_ONLY, sys.executable, CALLS, "3:0", "2:3"))
    assert (launch["status"], [row.local for row in timed.rows().values()]) == ("kept", [(64, 1, 1)])


def test_a_row_must_match_the_output_of_later_calls(timed):
    timed.write("k.cl", "kernel void work(global int *a, int n) { a[get_global_id(0)] = 1 + n * get_local_size(0); }")
    launch = only(timed.report("run", "--unpin", "work", CALLS, "500:0", "1:2"))
    assert (launch["status"], launch["local"]) == ("kept", [64])


def test_trials_meet_their_data_as_cold_as_the_program_does(timed):
    timed.variables["STAND_IN_WIDE"] = "cold"
    assert only(timed.report("run", *ROWS_ONLY, CALLS, "100:0:20"))["status"] == "kept"


def test_a_capture_keeps_what_the_program_did_and_stores_equal_inputs_once(timed):
    timed.variables["STAND_IN_WIDE"] = "argument"
    timed.cltune("record", "-o", "capture", CALLS, "1:0", "100:3:20")
    (recorded,) = read_capture(timed.folder / "capture").manifest.launches
    assert [snapshot.calls for snapshot in recorded.snapshots] == [1, 100] and len(blobs_of(recorded.snapshots)) == 1
    assert (recorded.program_ns, recorded.reuse_bytes) == (101 * OWN_NS, 19 << 18)
    assert only(timed.report("run", *ROWS_ONLY, "capture"))["status"] == "kept"


def test_check_judges_a_row_in_the_program(timed):
    timed.plant("256;1;1", CALLS, "1:0")
    timed.variables["STAND_IN_WIDE"] = "argument"
    done = timed.report("check", "cltune.csv", CALLS, "1:0", "60:3", status=1)
    assert (only(done)["problem"], only(done)["reason_code"]) == ("slower", "row_slower_in_program")
    assert (done.stdout, only(done)["before_ns"]) == (f"{241 << 16}\n", OWN_NS)
    # A row that only the first call dislikes passes.
    assert only(timed.report("check", "cltune.csv", CALLS, "1:3", "60:0"))["problem"] is None


def test_a_wrong_event_clock_is_corrected_and_a_stopped_one_is_replaced(timed):
    timed.variables["STAND_IN_TICK"] = "42"
    done = timed.report("run", *ROWS_ONLY, sys.executable, CALLS, "10:0")
    # The correction is measured, and a busy machine can only make it larger.
    assert only(done)["before_ns"] > 0.9 * OWN_NS and "disagree with the wall clock" in done.stderr
    assert only(done)["program_ns"] == pytest.approx(10 * only(done)["before_ns"], rel=0.01)
    timed.variables["STAND_IN_TICK"] = "0"
    # A driver may report the start and the end of one brief call together, which then has no time.
    launch = only(timed.report("run", "-t", "other.csv", *ROWS_ONLY, CALLS, "20:0"))
    assert launch["before_ns"] > 0
    assert launch["program_ns"] > 0


def test_profile_lists_launches_by_their_time_and_says_what_a_table_missed(timed):
    sizes = [1 << 20, *range(8, 160, 8)]
    pinned = "kernel void pinned(global int *a) { a[get_global_id(0)] = 1; barrier(CLK_GLOBAL_MEM_FENCE); }"
    more = f"cl.Program(context, '{pinned}').build().pinned(queue, (1 << 22,), None, cl.Buffer(context, 1, 1 << 24))"
    target = timed.write("app.py", f"{LAUNCH.read_text()}{more}.wait()"), COUNT[1], *sizes
    done = timed.report("profile", *target)
    first, second = (1000 + items + 16 * (items // 64) for items in (1 << 22, 1 << 20))
    assert (done.by_kernel["pinned"]["program_ns"], done.launches[0]["program_ns"]) == (first, 2 * second)
    assert done.report["kernel_ns"] - done.report["tunable_ns"] == first and done.report["build_ns"] > 0
    lines = done.stderr.splitlines()
    assert lines[0].startswith("Wall time") and "could tune 34% of the kernel time" in lines[1]
    table = lines[lines.index(next(line for line in lines if line.startswith("kernel"))) + 1 :]
    assert "pinned: uses barrier" in table[0] and len(table) == 13 and table[-1].startswith("... and 9 launches with")
    assert not (timed.folder / "cltune.csv").exists()

    timed.write("t.csv", f"{done.launches[0]['id']};256;1;1\n")
    assert (
        "t.csv applied to 1 launch (30% of the kernel time), and missed 19"
        in timed.cltune("profile", "-t", "t.csv", *target).stderr
    )


def test_a_budget_goes_to_a_scripts_costliest_launch_and_a_trifle_gets_little(timed):
    timed.variables["STAND_IN_LOG"] = "driver.log"
    done = timed.report("run", "--level", "2", "--budget", "600", *ROWS_ONLY, *COUNT, 720, 720 << 10, 1)
    trifle, _, single = done.launches
    assert next(sent[1] for sent in timed.sent("work") if sent[2]) == 720 << 10
    assert (single["status"], single["trials"]) == ("kept", 0)
    tried = {each["id"]: len(each["candidates"]) for each in json.loads(timed.read("cltune.evidence.json"))["launches"]}
    assert tried[trifle["id"]] <= 8 < max(tried.values())


LOW_LIMITS = {
    "in all": "import cltune.tuning.workload as workload; workload.HELD_BYTES = 1",
    "half of the disk": """
import shutil, cltune.targets.collecting as collecting
collecting._DISK_MARGIN = 0
usage = shutil.disk_usage(".")._replace(free=1100)
shutil.disk_usage = lambda _: usage""",
}


@pytest.mark.parametrize("limit", LOW_LIMITS)
def test_launches_are_tried_to_make_room_and_none_is_skipped(timed, limit):
    """A script stands in for the command line, to lower a limit from gigabytes."""
    start = f"{LOW_LIMITS[limit]}; from cltune.cli import main; main()"
    peek = "    print('held', len(os.listdir(os.environ['CLTUNE_SPOOL'] + '/blobs')))"
    target = sys.executable, timed.write("app.py", LAUNCH.read_text() + peek), COUNT[1], *range(64, 72)
    done = timed.python("-c", start, "run", "--level", "1", *ROWS_ONLY, *target)
    assert max(int(line.split()[1]) for line in done.stdout.splitlines() if "held" in line) == 4
    assert len(timed.rows()) == 8


def test_after_ctrl_c_what_was_recorded_is_tuned(timed):
    timed.variables["WAIT"] = "1"
    words = *CLTUNE, "run", "--level", "1", *ROWS_ONLY, "--prune", sys.executable, CALLS, "2:0"
    with timed.start(*words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert "nothing was pruned" in process.stderr.read() and process.wait() == -signal.SIGINT
    assert len(timed.rows()) == 1


def test_a_second_ctrl_c_stops_the_tuning_with_a_report(timed):
    app = timed.write("app.py", LAUNCH.read_text() + "print('end', flush=True); import time; time.sleep(600)")
    words = *CLTUNE, "run", "--json", "r.json", sys.executable, app, COUNT[1], *range(64, 1664, 8)
    with timed.start(*words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as process:
        for stream, awaited in ((process.stdout, "end"), (process.stderr, "Ctrl-C stops that")):
            next(line for line in stream if awaited in line)
            process.send_signal(signal.SIGINT)
        assert "Total: " in process.stderr.read() and process.wait() == -signal.SIGINT
    launches = json.loads(timed.read("r.json"))["launches"]
    assert len(launches) == 200 and "not_tried" in {launch["reason_code"] for launch in launches}


def test_duration_ends_a_program_with_its_children(shell):
    done = shell.cltune("run", "--duration", "0.2", "--prune", "sh", "-c", "sleep 600; true")
    assert "nothing was pruned" in done.stderr  # A child that was left would hold the pipes open.
    assert "is not one" in shell.error("run", "--duration", "1")


def test_duration_kills_a_child_that_ignores_sigterm_after_its_parent_has_ended(shell):
    child = "trap '' TERM; echo ready; exec sleep 600"
    done = shell.cltune("run", "--duration", "1", "sh", "-c", 'sh -c "$0"; true', child)
    assert done.stdout == "ready\n"  # A child that was left would hold the pipes open.
