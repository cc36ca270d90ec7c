"""Kernels whose group is tied to a macro or to a `__local` argument. On the made-up clock, larger groups win."""

import signal
import subprocess
import sys
import time

import pytest

from cltune.formats.evidence import read_evidence
from tests.support.shell import CLTUNE, PROGRAMS
from tests.support.wrapping import WRAPPER, WrappingShell

TILES = PROGRAMS / "tiles.py"
BOTH = TILES, "window,total"


def space(name, values=(8, 64), more=""):
    return f'[[kernel]]\nname = "{name}"\nparams = {{ TILE = {list(values)} }}\nlocal = ["TILE"]\n{more}\n'


TOTAL = """
[[kernel]]
name = "total"
params = { GROUP = [8, 64], WORK = [4] }
local = ["GROUP"]
global = ["global_x // WORK"]
"""


@pytest.fixture(scope="module")
def empty(quickest_runtime, stand_in, tmp_path_factory):
    return WrappingShell.on(quickest_runtime, stand_in, tmp_path_factory.mktemp("params"))


@pytest.fixture(scope="module")
def first_run(empty, tmp_path_factory):
    shell = empty.copy_to(tmp_path_factory.mktemp("tuned"))
    shell.write("p.toml", space("window") + TOTAL + 'local_bytes = { part = "4 * GROUP" }')
    return shell, shell.report("run", "--params", "p.toml", *BOTH), shell.python(*BOTH).stdout


@pytest.fixture
def shell(empty, tmp_path):
    return empty.copy_to(tmp_path)


@pytest.fixture
def tuned(first_run, tmp_path):
    return first_run[0].copy_to(tmp_path)


def points(done):
    return [launch["params"] for launch in done.launches]


WINNERS = [{"TILE": 64}, {"GROUP": 64, "WORK": 4}]


def test_the_report_names_the_winners_and_only_their_binaries_stay(first_run):
    shell, done, alone = first_run
    assert (points(done), done.stdout) == (WINNERS, alone) and "tuned: 64, GROUP=64 WORK=4" in done.stderr
    assert len(shell.wrapper_binaries()) == 2 and not list(shell.folder.glob("cache/cltune/searches/*"))


def test_load_applies_them_with_no_file(tuned, first_run, way):
    done = tuned.report("load", "cltune.csv", *BOTH)
    assert (points(done), done.stdout) == (WINNERS, first_run[2])
    assert tuned.sent(WRAPPER) == [(0, 4096, 64, 0)] * 8 + [(0, 1024, 64, 0)] * 8


def test_env_builds_them_anew_and_check_judges_them(tuned, first_run):
    for path in tuned.wrapper_binaries():
        path.unlink()
    assert tuned.under_env((), sys.executable, *BOTH).stdout == first_run[2] and tuned.enqueued()[WRAPPER] == 16
    assert points(tuned.report("check", "cltune.csv", *BOTH)) == WINNERS
    tuned.variables["WRAPPER_FAULT"] = "short"
    assert {each["problem"] for each in tuned.report("check", "cltune.csv", *BOTH, status=1).launches} == {"output"}


def test_a_call_with_another_loop_bound_is_left_as_it_is(tuned, way):
    """The winning tile would read past this bound."""
    target = TILES, "window", 256, 12
    done = tuned.report("load", "cltune.csv", *target)
    assert tuned.enqueued() == {WRAPPER: 8, "window": 8} and done.stdout == tuned.python(*target).stdout


def test_only_a_changed_space_is_searched_again(tuned):
    for options in ((), ("--params", "p.toml")):
        assert not any(launch["trials"] for launch in tuned.report("run", *options, *BOTH).launches)
    tuned.write("p.toml", space("window", [128]))
    assert points(tuned.report("run", "--params", "p.toml", *BOTH)) == [{"TILE": 128}, WINNERS[1]]


def test_after_an_edit_check_fails_until_run_has_searched_again_with_no_file(tuned):
    edited = tuned.write("tiles.py", TILES.read_text().replace("#define TILE 4", "#define TILE 4 // edited")), "window"
    assert tuned.report("check", "cltune.csv", *edited, status=1).launches[0]["problem"] == "missing"
    assert points(tuned.report("run", "--prune", *edited)) == WINNERS[:1]
    assert tuned.report("check", "--no-timing", "cltune.csv", *edited).report["passed"]


def test_a_new_driver_needs_no_file_to_verify_them_again(tuned):
    tuned.variables |= {"STAND_IN_DRIVER": "99", "PYOPENCL_NO_CACHE": "1"}
    assert points(tuned.report("load", "cltune.csv", *BOTH)) == [{}, {}]
    tuned.report("run", *BOTH)
    assert points(tuned.report("load", "cltune.csv", *BOTH)) == WINNERS


def test_a_tuner_takes_the_file(shell, first_run):
    shell.write("p.toml", space("window") + TOTAL)
    program = f"""
        import runpy, sys, cltune
        sys.argv[1:] = ["window,total"]
        with cltune.Tuner(params="p.toml") as tuner:
            runpy.run_path("{TILES}")
        print([result.params for result in tuner.results])
    """
    assert shell.python(shell.write("own.py", program)).stdout == f"{first_run[2]}{WINNERS}\n"


@pytest.mark.parametrize("stated", ["", "local_bytes = { part = 4 }"])
def test_a_local_argument_is_never_too_small_for_its_group(shell, stated):
    shell.report("run", "--params", shell.write("p.toml", TOTAL + stated), TILES, "total")
    assert f'"local_bytes":[[2,{256 if stated else 1024}]]' in shell.read("cltune.rules.json")


def test_a_kernel_that_writes_a_sum_for_each_group_keeps_its_launch_and_the_report_says_why(shell):
    (launch,) = shell.report(
        "run", "--params", shell.write("p.toml", space("partial", [2, 64])), TILES, "partial"
    ).launches
    assert (launch["status"], launch["reason_code"]) == ("kept", "needs_its_groups")


def test_another_rounding_passes_only_with_a_tolerance_which_is_shown_and_kept(shell):
    target = TILES, "rounded"
    assert points(shell.report("run", "--params", shell.write("p.toml", space("rounded")), *target)) == [{}]
    shell.write("p.toml", space("rounded", more="tolerance = { rtol = 1e-5 }"))
    done = shell.report("run", "--params", "p.toml", *target)
    assert "TILE=64, within rtol=1e-05 atol=0" in done.stderr and done.launches[0]["tolerance"]["rtol"] == 1e-5
    assert points(shell.report("check", "cltune.csv", *target)) == [{"TILE": 64}]


def test_each_failure_costs_one_point_and_is_counted(shell, quickest_runtime):
    if not quickest_runtime.info.is_cpu:
        pytest.skip("it would fault a GPU")
    done = shell.report(
        "run", "--params", shell.write("p.toml", space("faulty", [8, 16, 32, 128, 256])), TILES, "faulty"
    )
    causes = "passed", "did not build", "exceeded local memory", "crashed", "changed the output"
    assert points(done) == [{"TILE": 32}] and all(f"1 {cause}" in done.stderr for cause in causes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (space("widow"), "no kernel named 'widow' was launched; these were: window"),
        (space("window").replace("{ TILE", "{ TYLE = [1], TILE"), "never reads the macro TYLE"),
        (space("window", [7, 9]), "no point of its space is legal at the global size"),
        (space("window", more="local_bytes = { tile = 4 }"), "no __local argument named 'tile'"),
        (space("window", more='restrictions = ["TILE <= cuont"]'), "uses 'cuont', which is not one of: TILE, "),
        (space("window").replace("{ TILE", '{ count = ["int"], TILE'), "its argument count cannot hold 'int'"),
    ],
    ids=range(6),
)
def test_a_space_that_does_not_fit_is_refused_before_any_trial(shell, text, message):
    assert message in shell.error("run", "--params", shell.write("p.toml", text), TILES, "window")
    assert shell.enqueued()["window"] == 8 and not shell.compiled()


def test_the_lines_that_the_report_suggests_work_and_are_never_tried_unasked(shell):
    for _ in range(2):  # The second run analyses nothing.
        done = shell.report("run", "--no-wrap", *BOTH)
        lines = [line for line in done.stderr.splitlines() if line.startswith("    ")]
        assert '    local_bytes = { part = "4 * GROUP" }' in lines and not shell.compiled()
    shell.write("p.toml", "\n".join(lines).replace(", 32, 64, 128, 256, 512, 1024", ""))
    assert points(shell.report("run", "--params", "p.toml", *BOTH)) == [{"TILE": 16}, {"GROUP": 16}]


BLUR = """
[[kernel]]
name = "blur"
params = { block = [8, 64, 128] }
local = ["block"]
restrictions = ["block <= 32 * radius"]
local_bytes = { line = "4 * (block + 2 * radius)" }
"""


def test_a_parameter_sets_an_argument_and_an_expression_reads_one(shell):
    done = shell.report("run", "--params", shell.write("p.toml", BLUR), TILES, "blur", 3)
    assert points(done) == [{"block": 64}]
    assert '"local_bytes":[[4,280]]' in shell.read("cltune.rules.json")
    assert "Give the argument block the value 64." in shell.cltune("advise").stdout

    loaded = shell.report("load", TILES, "blur", 3, 9)
    assert loaded.stdout == shell.python(TILES, "blur", 3, 9).stdout
    assert [(each["calls"], each["fallback_calls"]) for each in loaded.launches] == [(16, 8)]

    shell.enqueued()
    program = f"""
        import runpy, cltune
        with cltune.Tuner("cltune.csv"):
            runpy.run_path("{TILES}")
    """
    assert shell.python(shell.write("own.py", program), "blur", 3, 9).stdout == loaded.stdout
    assert shell.enqueued()[WRAPPER] == 8


def test_other_arguments_get_a_search_of_their_own_and_no_legal_point_is_no_error(shell):
    shell.report("run", "--params", shell.write("p.toml", BLUR), TILES, "blur", 3)
    assert points(shell.report("run", "--retune", TILES, "blur", 1)) == [{"block": 8}]
    (launch,) = shell.report("run", "--retune", TILES, "blur", 0).launches
    assert "no point of its parameters is legal" in launch["reason"]


def test_an_argument_that_equals_the_group_is_suggested(shell):
    assert '    local = ["block"]' in shell.report("run", "--no-wrap", TILES, "blur", 3).stderr.splitlines()


def test_an_interrupted_search_goes_on_where_it_stopped(shell):
    words = "run", "--params", shell.write("p.toml", space("window", [2, 8, 16, 32, 64, 128, 256])), TILES, "window"
    with shell.start(*CLTUNE, *words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        journals = shell.folder / "cache/cltune/searches"
        while process.poll() is None and sum(path.read_text().count('"ns"') for path in journals.glob("*")) < 3:
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
    shell.enqueued()
    assert points(shell.report(*words)) == [{"TILE": 256}]
    (evidence,) = read_evidence(shell.folder / "cltune.csv").values()
    assert len(evidence.candidates) == 7 and len({local for _, _, local, _ in shell.sent(WRAPPER)}) < 7


def test_the_bundled_reduction_is_tuned_by_its_suites_keys_and_check_demands_its_row(shell):
    shell.variables["CLOCK_FACTOR"] = "1"
    shell.write("cltune.csv", "")
    assert shell.report("check", "cltune.csv", "builtin:reduction", status=1).launches[0]["problem"] == "missing"
    winners = points(shell.report("run", "builtin:reduction"))
    assert winners[0]["WORK"] == 64 and points(shell.report("load", "cltune.csv", "builtin:reduction")) == winners
