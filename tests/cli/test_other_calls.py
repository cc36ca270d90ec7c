"""The promises hold for calls that are unlike those which were tuned. On the made-up clock, wide groups always win."""

import json
import sys

import pytest

from benchmarks import other_data
from cltune.formats.evidence import read_evidence
from cltune.formats.rules import read_rule_book
from tests.support.runtimes import ONE_CORE, ROWS_ONLY
from tests.support.shell import COUNT, LAUNCH, PROGRAMS, Shell

CALLS = PROGRAMS / "calls.py"


def test_dull_calls_give_no_row_or_rule_that_changes_other_calls(runtime, made_up_clock, tmp_path):
    """PoCL must compile for each size here, since that is where its scalar and vector code differ."""
    shell, program = Shell(tmp_path, runtime.variables | made_up_clock), PROGRAMS / "other_calls.py"
    tuned = shell.report("run", program, "dull").by_kernel
    outputs = shell.under_env((), sys.executable, program, "lively"), shell.python(program, "lively")
    loaded, alone = (dict(map(str.split, each.stdout.splitlines())) for each in outputs)
    if not runtime.info.is_cpu:  # Only a CPU runs a group's items in order, so elsewhere this one races even alone.
        del loaded["scatter"], alone["scatter"]
    assert loaded == alone
    assert tuned["down"]["status"] == "tuned" and tuned["flushed"]["trials"]
    if runtime.info.is_cpu:
        assert tuned["scatter"]["status"] == "kept" and tuned["branches"]["local"][0] < 8
    clauses = [clause for rule in read_rule_book(tmp_path / "cltune.csv").rules.values() for clause in rule.clauses]
    assert runtime.name != "pocl" or not any(clause.configuration.split for clause in clauses)


def test_generated_kernels_keep_their_outputs(runtime, tmp_path):
    changed, counts = other_data.compare(
        range(2 if runtime.name == "pocl" else 8), Shell(tmp_path, runtime.variables).variables
    )
    assert changed == [] and counts["calls"] >= 16


def test_a_row_does_not_apply_under_other_settings_of_the_driver(each, runtime, way):
    setting = {"pocl": ("POCL_WORK_GROUP_METHOD", "loops"), "intel": ("CL_CONFIG_USE_VECTORIZER", "False")}
    if runtime.name not in setting:
        pytest.skip("no setting of this driver is known")
    each.plant("16;1;1", *COUNT, 64)
    each.variables |= [setting[runtime.name]]
    assert each.report("load", "cltune.csv", *COUNT, 64).launches[0]["reason_code"] == "other_calls"


def test_run_verifies_a_row_again_after_an_update_of_the_driver(shell, made_up_clock):
    shell.variables |= made_up_clock | {"PYOPENCL_NO_CACHE": "1", "STAND_IN_ITEMS": "256"}
    shell.plant("256;1;1", *COUNT, 4096)
    shell.variables["STAND_IN_DRIVER"] = "99"
    first, second = (shell.report("run", *COUNT, 4096).launches[0] for _ in range(2))
    assert (first["status"], first["local"], first["trials"] > 0, second["trials"]) == ("loaded", [256], True, 0)


def test_a_templates_rule_keeps_the_numbers_that_are_1_or_that_size_private_memory(shell, made_up_clock):
    shell.variables |= made_up_clock
    text = """
        #define WIDTH 16384
        #define DEPTH 3
        #define STRIDE 1
        kernel void work(global int *a) { int own[DEPTH] = {1}; a[get_global_id(0) * STRIDE] += own[a[WIDTH - 1] & 0]; }
    """
    shell.report("run", "--no-wrap", LAUNCH, shell.write("k.cl", text), "16384/1")
    (rule,) = (rule for rule in read_rule_book(shell.folder / "cltune.csv").rules.values() if rule.is_template)
    guards = [str(guard) for guard in rule.clauses[0].conditions if guard.fact.startswith("n")]
    assert guards == ["n0>=2", "n1>=3", "n1<=3", "n2>=1", "n2<=1"]


def test_an_unpinned_kernel_gets_no_group_that_is_larger_than_its_local_memory(shell, made_up_clock):
    shell.variables |= made_up_clock
    shell.write("k.cl", "kernel void k(global int *a, local int *b) { a[get_global_id(0)] = b[get_local_id(0)] = 5; }")
    lines = 'source = "k.cl"', 'name = "k"', "global = [4096]", "hint = [2]"
    arguments = 'args = [{ zeros = "int32", count = 4096 }, { local = 8 }]'
    suite = shell.write("s.toml", "\n".join(["[[kernel]]", *lines, arguments]))
    assert shell.report("run", "--unpin", "k", suite).launches[0]["local"] == [2]


@pytest.mark.parametrize("body", ["a[(size_t)(a[i] != 0) << 40] = 0", "while (((volatile global float *)a)[i]) {}"])
def test_made_up_inputs_that_crash_or_hang_the_programs_own_launch_tell_nothing(
    shell, quickest_runtime, made_up_clock, body
):
    if not quickest_runtime.info.is_cpu:
        pytest.skip("it would hang a GPU")
    shell.variables |= made_up_clock | ONE_CORE
    shell.write("k.cl", f"kernel void work(global float *a) {{ size_t i = get_global_id(0); {body}; }}")
    done = shell.report("run", *ROWS_ONLY, LAUNCH, "k.cl", "4096/1", "8192/1")
    assert [launch["status"] for launch in done.launches] == ["tuned"] * 2
    assert "is left out" not in done.stderr


def test_on_a_cpu_a_race_on_drawn_indices_does_not_excuse_a_size_from_them(shell, made_up_clock, quickest_runtime):
    """Real races are not reliable enough to test with, so the program's own launch is said to differ there."""
    if not quickest_runtime.info.is_cpu:
        pytest.skip("only a CPU runs a group's items in order")
    breaker = """
        import sys
        if "-P" in sys.orig_argv:
            from cltune.model.reason import Code, Reason
            from cltune.trials.device_trials import DeviceTrials
            real = DeviceTrials.mismatch

            def mismatch(self, configuration, scratch=None, parts=None):
                if scratch and configuration == self.baseline.own:
                    return Reason(Code.OUTPUT_DIFFERS)
                return real(self, configuration, scratch, parts)

            DeviceTrials.mismatch = mismatch
    """
    shell.start_python_with(breaker)
    shell.variables |= made_up_clock
    done = shell.report("run", "--only", "scatter", *ROWS_ONLY, PROGRAMS / "other_calls.py", "dull")
    assert done.by_kernel["scatter"]["status"] == "kept"


def test_a_kernel_that_disagrees_with_itself_is_skipped(shell):
    """Real races are not reliable enough to test with, so the second run starts from the first one's output."""
    breaker = """
        import sys
        if "-P" in sys.orig_argv:
            from cltune.trials.copies import BufferCopy
            BufferCopy.undo_run = lambda _: None
    """
    shell.start_python_with(breaker)
    assert shell.report("run", *COUNT, 64).launches[0]["reason_code"] == "unrepeatable"


def test_a_win_that_the_wall_clock_contradicts_is_none(shell, stand_in, quickest_runtime):
    """Groups of one item are really the slowest here by far, and their events say that they are the fastest."""
    shell.variables |= stand_in | {"STAND_IN_FALSE": "1", "STAND_IN_LOG": "/dev/null"}
    # On a GPU that other tests share, any run may wait a few milliseconds for its turn, so the slow one must be longer.
    items = 1 << (18 if quickest_runtime.info.is_cpu else 23)
    target = *COUNT, f"{items}/1024"
    assert shell.report("run", "--level", "3", *ROWS_ONLY, *target).launches[0]["local"] != [1]
    (evidence,) = read_evidence(shell.folder / "cltune.csv").values()
    assert [timing.failure_code for timing in evidence.candidates if timing.local == (1,)] == ["false_time"]
    shell.write_rows({evidence.id: "1;1;1"}, is_verified=False)
    assert shell.report("check", "cltune.csv", *target, status=1).launches[0]["problem"] == "slower"


def test_a_device_with_no_profiling_queue_is_tuned_and_profiled_by_the_wall_clock(shell, stand_in):
    shell.variables |= stand_in | {"STAND_IN_NO_PROFILING": "1"}
    done = shell.report("run", *ROWS_ONLY, CALLS, "20:0")
    assert done.launches[0]["before_ns"] and done.launches[0]["program_ns"] and "wall clock" in done.stderr


def test_the_wall_clock_leaves_out_a_wait_for_another_queue(shell, stand_in):
    program = """
        import numpy as np, pyopencl as cl
        context = cl.create_some_context(interactive=False)
        first, second = cl.CommandQueue(context), cl.CommandQueue(context)
        source = '''
            kernel void slow(global uint *a) { uint h = *a; for (int j = 0; j < 1 << 25; j++) h = h * h + j; *a = h; }
            kernel void brief(global uint *a) { ++*a; }
        '''
        program = cl.Program(context, source).build()
        slow, brief = program.slow, program.brief
        a = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.ones(1, np.uint32))
        for _ in range(6):
            done = slow(first, (1,), (1,), a)
            first.flush()
            brief(second, (1,), (1,), a, wait_for=[done]).wait()
    """
    shell.variables |= stand_in | {"STAND_IN_TICK": "0"}
    launches = shell.report("profile", shell.write("app.py", program)).by_kernel
    assert (launches["brief"]["program_ns"] or 0) < launches["slow"]["program_ns"] / 2


def test_a_home_that_cannot_be_written_costs_nothing(shell, made_up_clock):
    (shell.folder / "tmp").mkdir()
    home = shell.folder / shell.write("home", "")  # Even root cannot make a folder in a file.
    shell.variables |= made_up_clock | {
        "HOME": str(home),
        "XDG_CACHE_HOME": str(home / "cache"),
        "TMPDIR": str(shell.folder / "tmp"),
    }
    shell.variables.pop("POCL_CACHE_DIR", None)
    arguments = 'args = [{ zeros = "int32", count = 4096 }]'
    suite = shell.write("s.toml", f'[[kernel]]\nsource = "{COUNT[1]}"\nname = "work"\nglobal = [4096]\n{arguments}')
    assert json.loads(shell.cltune("devices", "--json", "-").stdout)["devices"][0]["works"]
    (launch,) = shell.report("run", *ROWS_ONLY, suite).launches
    assert (
        launch["status"] == "tuned" and f"CLTUNE_PLAN={shell.folder}/tmp/" in shell.cltune("env", "cltune.csv").stdout
    )
    shell.write("cltune.csv", f"{launch['id']};1;1;1")
    assert shell.report("check", "cltune.csv", suite, status=1).launches[0]["problem"] == "slower"


def test_a_program_that_is_linked_from_one_source_is_tuned_and_one_from_two_is_told_why_not(shell, made_up_clock, way):
    shell.variables |= made_up_clock | {"LINKED": "1"}
    assert shell.report("run", *ROWS_ONLY, *COUNT, "4096/1").launches[0]["status"] == "tuned"
    assert shell.report("load", "cltune.csv", *COUNT, "4096/1").launches[0]["status"] == "loaded"
    shell.variables["LINKED"] = "2"
    done = shell.report("run", *COUNT, "4096/1")
    assert done.launches[0]["reason_code"] == "opaque" and "cache" not in done.stderr
