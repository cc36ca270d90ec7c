"""Rules and wrappers of kernels that the program lets the driver size, and of suites, captures and operators."""

import subprocess
import sys
from collections import Counter

import pytest

from cltune.formats.evidence import read_evidence
from cltune.formats.rules import read_rule_book
from tests.support.shell import COUNT, LAUNCH
from tests.support.wrapping import CALLS, GROUPS, WRAPPER, WrappingShell

ROUND, PRIME = 16384, 20011


@pytest.fixture(scope="module")
def template_shell(quickest_runtime, stand_in, tmp_path_factory):
    return WrappingShell.on(quickest_runtime, stand_in, tmp_path_factory.mktemp("empty"))


@pytest.fixture
def shell(template_shell, tmp_path):
    return template_shell.copy_to(tmp_path)


def test_a_kernel_that_is_kept_at_its_round_shape_gets_a_rule_for_the_shapes_that_need_one(shell, quickest_runtime):
    if not quickest_runtime.info.is_cpu:
        pytest.skip("a GPU tries fewer work-items than the driver's, which always win on the made-up clock")
    shell.variables |= {
        "STAND_IN_ITEMS": "1024",
        "WIDEST_GROUP": "1024",
    }  # No group can then be larger than the driver's own.
    assert shell.report("run", *COUNT, ROUND).launches[0]["status"] == "kept"
    done = shell.report("load", "cltune.csv", *COUNT, PRIME, 2 * ROUND, 7)
    assert done.stdout == "".join(f"2 2 {2 * size}\n" for size in (PRIME, 2 * ROUND, 7))
    assert [launch["via"] for launch in done.launches] == ["rule", None, None]
    assert [launch["reason_code"] for launch in done.launches[1:]] == ["rule_stands_aside"] * 2


def test_a_rule_serves_programs_that_differ_in_numbers_that_no_condition_reads(shell, quickest_runtime, monkeypatch):
    if quickest_runtime.name == "pocl":
        pytest.skip("PoCL gets no rule for a template")

    def target(width, mode=1):
        text = f"""
            #define WIDTH {width}
            #define MODE {mode}
            kernel void work(global int *a) {{
            #if MODE == 1
                a[get_global_id(0)] += get_global_id(0) < WIDTH;
            #else
                a[get_global_id(0)] += get_local_size(0) > 0;
            #endif
            }}
        """
        return LAUNCH, shell.write("k.cl", text), width

    shell.report("run", *target(ROUND))
    shell.compiled()
    for way in ("hook", "layer"):  # The layer gets the binary that the hook's run left in pyopencl's cache.
        monkeypatch.setenv("TEST_WAY", way)
        done = shell.report("load", "cltune.csv", *target(PRIME))
        assert (done.stdout, done.launches[0]["via"]) == (f"2 2 {2 * PRIME}\n", "rule")
        assert shell.report("load", "cltune.csv", *target(PRIME, mode=2)).launches[0]["via"] is None
    assert not shell.compiled()


@pytest.mark.parametrize("fault", ["crash", "short"])
def test_a_faulty_wrapper_costs_only_that_candidate(shell, fault):
    shell.variables["WRAPPER_FAULT"] = fault
    done = shell.report("run", *COUNT, PRIME)
    (launch,) = done.launches
    assert (done.stdout, launch["status"], launch["wrapped"]) == (f"2 2 {2 * PRIME}\n", "tuned", False)
    assert shell.compiled() and not read_rule_book(shell.folder / "cltune.csv").wrappers


SUITE = """
    [[kernel]]
    source = "{source}"
    name = "fixed"
    global = ["n"]
    hint = [1]
    shapes = [{{ n = {size} }}]
    args = [{{ random = "int32", count = "n" }}]
"""


def test_a_suite_gets_a_wrapped_row_and_a_rule(shell):
    def suite(size):
        return shell.write("suite.toml", SUITE.format(source=shell.write("k.cl", text), size=size))

    text = GROUPS.with_suffix(".cl").read_text()
    assert shell.report("run", suite(ROUND)).launches[0]["wrapped"]
    shell.enqueued()
    vias = [shell.report("load", "cltune.csv", suite(size)).launches[0]["via"] for size in (ROUND, PRIME)]
    assert (vias, shell.enqueued()[WRAPPER]) == (["row", "rule"], 2)
    text = text.replace("- get_group_id", "+ get_group_id")  # The wrapper still holds the old source.
    assert shell.report("load", "cltune.csv", suite(ROUND)).launches[0]["status"] == "missing"


def test_a_capture_that_a_dask_worker_tunes_gives_rows_and_rules_for_its_program(shell, template_shell, tmp_path):
    distributed = pytest.importorskip("distributed")
    target = GROUPS, "pictured", ROUND, PRIME
    alone = shell.cltune("record", "-o", "capture", *target[:-1]).stdout
    elsewhere = template_shell.copy_to(tmp_path / "worker")
    with (
        distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        distributed.Client(cluster) as client,
    ):
        words = "-m", "dask", "worker", cluster.scheduler_address, "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"
        with elsewhere.start(sys.executable, *words, stderr=subprocess.DEVNULL) as worker:
            try:
                client.wait_for_workers(1, timeout=60)
                shell.report("run", "--scheduler", cluster.scheduler_address, "capture")
            finally:
                worker.kill()
    assert elsewhere.compiled() and not shell.compiled()
    shell.enqueued()
    assert shell.cltune("load", "cltune.csv", *target).stdout.startswith(alone)
    assert shell.enqueued()[WRAPPER] == 2 * CALLS


OPERATOR = """
    import sys, numpy as np, cltune
    source = "kernel void add(global int *a, int at) { a[at * get_global_size(0) + get_group_id(0)] += at + 1; }"
    tuner = cltune.Tuner("cltune.csv", level="rapid") if "tune" in sys.argv else None
    with cltune.ContextControl(tuner) as control:
        for size in map(int, sys.argv[1].split(",")):
            region = control.region(np.zeros(3 * size, np.int32))
            arguments = lambda at: [region, np.int32(at[3])]
            name = f"add{size}"
            cltune.Operator(control, source, "add", (size, 1, 1, 3), arguments, config_id=name, lws_hint=(1,)).run()
            assert (region.map(np.int32) == np.repeat([1, 2, 3], size)).all()
            region.unmap()
    if tuner:
        tuner.save()
"""


def test_an_operator_is_wrapped_for_every_slice_and_load_builds_its_wrapper(shell):
    shell.python(shell.write("app.py", OPERATOR), ROUND, "tune")
    assert [row.wrapper != "" for row in shell.rows().values()] == [True]
    for path in shell.wrapper_binaries():
        path.unlink()
    shell.enqueued()
    done = shell.report("load", "cltune.csv", "app.py", f"{ROUND},{PRIME}")
    assert [launch["via"] for launch in done.launches] == ["row", "rule"] and shell.enqueued()[WRAPPER] == 6


def test_a_tuner_wraps_the_launches_of_its_block(shell):
    program = f"""
        import runpy, sys, cltune
        sys.argv[1:] = "pictured,virtual_memory", "{ROUND}"
        runpy.run_path("{GROUPS}")
        with cltune.Tuner("cltune.csv", level="rapid") as tuner:
            runpy.run_path("{GROUPS}")
        assert [result.wrapped for result in tuner.results] == [True, True], tuner.results
    """
    lines = shell.python(shell.write("app.py", program)).stdout.splitlines()
    assert lines[:2] == lines[2:] and len(read_rule_book(shell.folder / "cltune.csv").working_rules()) == 2


def test_of_many_shapes_a_few_get_a_row_and_the_rule_serves_the_rest(shell):
    shell.variables["CLOCK_FACTOR"] = "10"
    target = *COUNT, *(f"{size}/1" for size in range(70_000, 69_940, -1))
    done = shell.report("run", *target)
    assert len(shell.rows()) == 3 and len(done.stderr.splitlines()) < 15
    assert len(read_evidence(shell.folder / "cltune.csv")) == 3
    done = shell.report("load", "cltune.csv", *target)
    assert Counter(launch["via"] for launch in done.launches) == {"row": 3, "rule": 57}
    assert done.stdout == shell.python(*target).stdout
    assert done.stderr.startswith("Total: 60 launches (60 loaded).")


def test_on_a_cpu_a_rule_fits_a_wide_group_to_the_shape(shell, quickest_runtime, way):
    if not quickest_runtime.info.is_cpu:
        pytest.skip("it is a rule for CPUs")
    items = 4 * 4096 * quickest_runtime.info.compute_units
    shell.report("run", "--no-wrap", *COUNT, 2 * items)
    done = shell.report("load", "cltune.csv", *COUNT, 1009 * (items // 1000 | 1))
    assert done.launches[0]["via"] == "rule" and done.launches[0]["local"][0] % 1009 == 0
    assert shell.sent("work")[-1][2] == done.launches[0]["local"][0]
