"""A driver that misbehaves at one size costs that size, for every kind of target."""

import json

import pytest

from tests.support.runtimes import ROWS_ONLY
from tests.support.shell import COUNT

SUITE = f"""
[[kernel]]
source = "{COUNT[1]}"
name = "work"
global = [64]
args = [{{ zeros = "int32", count = 64 }}]
"""


@pytest.fixture
def faulty(shell, stand_in):
    shell.variables |= stand_in
    return shell


def target_of(shell, name):
    if name == "capture":
        shell.cltune("record", "-o", "capture", *COUNT, 64)
    targets = {"script": (*COUNT, 64), "capture": ("capture",)}
    return targets.get(name) or (shell.write("s.toml", SUITE),)


def failures(shell):
    (evidence,) = json.loads(shell.read("cltune.evidence.json"))["launches"]
    return {timing["local"][0]: timing["failure_code"] for timing in evidence["candidates"] if "failure" in timing}


@pytest.mark.parametrize(
    ("name", "fault", "code", "options"),
    [
        ("script", "exit", "crashed", ()),
        ("script", "hang", "hung", ROWS_ONLY),
        ("capture", "lose", "context_lost", ROWS_ONLY),
        ("suite", "exit", "crashed", ROWS_ONLY),
    ],
)
def test_a_fatal_size_is_named_and_the_next_run_avoids_it(faulty, name, fault, code, options):
    target = *options, *target_of(faulty, name)
    faulty.variables |= {"STAND_IN_FATAL": fault} | ({"TEST_HANGS": "1"} if fault == "hang" else {})
    done = faulty.report("run", "--level", "3", *target)
    assert "size 32 is left out" in done.stderr and failures(faulty) == {32: code} and len(faulty.rows()) == 1
    assert name != "script" or done.stdout == "2 2 128\n"
    # Real times decide whether a wrapper is tried, so this run could be the first to meet one.
    again = faulty.report("run", "-v", "--level", "3", "--retune", "--no-wrap", *target)
    assert again.launches[0]["trials"] and "was lost" not in again.stderr, again.stderr


def test_a_size_that_loses_the_context_does_no_harm_to_a_tuners_program(faulty):
    program = """
        import cltune, runpy, sys
        del sys.argv[0]
        with cltune.Tuner("cltune.csv", level=3):
            runpy.run_path(sys.argv[0])
    """
    faulty.variables["STAND_IN_FATAL"] = "lose"
    assert faulty.python(faulty.write("app.py", program), *COUNT, 64).stdout == "2 2 128\n"
    assert len(faulty.rows()) == 1 and failures(faulty) == {32: "context_lost"}


def test_a_driver_that_refuses_large_groups_is_tuned_within_the_rest(faulty):
    faulty.variables |= {"STAND_IN_ITEMS": "16", "STAND_IN_CLOCK": "1"}
    assert faulty.report("run", "--level", "3", *COUNT, "64/1").launches[0]["status"] == "tuned"
    assert failures(faulty) == {32: "refused", 64: "refused"}


def test_a_search_that_could_try_no_other_size_stores_no_row(faulty):
    faulty.variables["STAND_IN_ITEMS"] = "0"
    (launch,) = faulty.report("run", "--level", "3", *COUNT, 64).launches
    assert launch["reason_code"] == "no_candidate_ran" and faulty.rows() == {}


def test_an_error_of_cltunes_in_the_worker_is_not_blamed_on_the_kernel(shell):
    breaker = "import sys\nif '-P' in sys.orig_argv:\n    import cltune.trials.copies as c; c.Copy.reset = None"
    shell.start_python_with(breaker)
    done = shell.report("run", "-v", *COUNT, 64)
    assert done.launches[0]["reason_code"] == "internal_error" and "device_trials.py" in done.stderr
