"""A driver that misbehaves at one size costs that size, for every kind of target."""

import json
import sys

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
    targets = {"script": (*COUNT, 64), "command": (sys.executable, *COUNT, 64), "capture": ("capture",)}
    return targets.get(name) or (shell.write("s.toml", SUITE),)


def failures(shell):
    (evidence,) = json.loads(shell.read("cltune.evidence.json"))["launches"]
    return {timing["local"][0]: timing["failure_code"] for timing in evidence["candidates"] if "failure" in timing}


@pytest.mark.parametrize(
    ("name", "fault", "code", "options"),
    [
        ("script", "exit", "crashed", ()),
        ("script", "hang", "hung", ROWS_ONLY),
        ("script", "lose", "context_lost", ()),
        ("command", "lose", "context_lost", ROWS_ONLY),
        ("capture", "exit", "crashed", ROWS_ONLY),
        ("suite", "exit", "crashed", ROWS_ONLY),
    ],
)
def test_a_fatal_size_is_named_and_the_next_run_avoids_it(faulty, name, fault, code, options):
    target = *options, *target_of(faulty, name)
    faulty.variables["STAND_IN_FATAL"] = fault
    done = faulty.report("run", "--level", "3", *target)
    assert "size 32 is left out" in done.stderr and failures(faulty) == {32: code} and len(faulty.rows()) == 1
    assert name not in ("script", "command") or done.stdout == "2 2 128\n"
    again = faulty.report("run", "-v", "--level", "3", "--retune", *target)
    assert again.launches[0]["trials"] and "was lost" not in again.stderr


def test_a_context_that_the_library_lost_stores_no_row_and_the_next_run_avoids_the_size(faulty):
    program = """
        import cltune, runpy, sys
        del sys.argv[0]
        with cltune.Tuner("cltune.csv", level=3):
            runpy.run_path(sys.argv[0])
    """
    faulty.variables["STAND_IN_FATAL"] = "lose"
    faulty.python(faulty.write("app.py", program), *COUNT, 64, status=1)
    assert faulty.rows() == {} and failures(faulty) == {32: "context_lost"}
    assert faulty.python("app.py", *COUNT, 64).stdout == "2 2 128\n" and len(faulty.rows()) == 1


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
    shell.write("site/sitecustomize.py", breaker)
    shell.variables["PYTHONPATH"] += f":{shell.folder}/site"
    done = shell.report("run", "-v", *COUNT, 64)
    assert done.launches[0]["reason_code"] == "internal_error" and "device_trials.py" in done.stderr
