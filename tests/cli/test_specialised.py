"""Specialised wrappers serve only the calls that they were compiled for, whatever a program goes on to do."""

import sys

import pytest

from tests.support.shell import PROGRAMS
from tests.support.wrapping import WRAPPER, WrappingShell

PROGRAM = PROGRAMS / "arguments.py"
SPECIALISED = ["a", "b"], {"count": 5, "late": 1000}


@pytest.fixture(scope="module")
def first_run(quickest_runtime, stand_in, tmp_path_factory):
    shell = WrappingShell.on(quickest_runtime, stand_in, tmp_path_factory.mktemp("specialised"))
    shell.variables["TEST_SPECIALISING_GAINS"] = "1"
    return shell, shell.report("run", PROGRAM, "dull")


@pytest.fixture
def tuned(first_run, tmp_path):
    return first_run[0].copy_to(tmp_path)


def specialisation(launch):
    return launch["restrict"], launch["constants"]


def test_the_report_names_the_distinct_buffers_and_the_constants(first_run):
    (launch,), text = first_run[1].launches, first_run[1].stderr
    assert specialisation(launch) == SPECIALISED and "restrict, count=5, late=1000" in text


@pytest.mark.parametrize("seed", [1, 2])
def test_whatever_later_calls_do_the_output_is_the_programs_own(tuned, way, seed):
    alone = tuned.python(PROGRAM, seed).stdout
    before = tuned.enqueued()
    done = tuned.report("load", "cltune.csv", PROGRAM, seed)
    after = tuned.enqueued()
    assert done.stdout == alone and after.total() == before.total() and after[WRAPPER] and after["sums"]


def test_a_call_with_another_value_takes_the_fallback_and_is_counted(tuned, way):
    (launch,) = tuned.report("load", "cltune.csv", PROGRAM, "count").launches
    assert (launch["calls"], launch["fallback_calls"], tuned.enqueued()[WRAPPER]) == (101, 1, 101)


def test_an_argument_that_changes_only_at_the_last_call_is_not_folded(tuned):
    done = tuned.report("run", PROGRAM, "late")
    assert specialisation(done.launches[0]) == (["a", "b"], {"count": 5})
    assert tuned.under_env((), sys.executable, PROGRAM, "late").stdout == tuned.python(PROGRAM, "late").stdout


def test_memory_that_another_argument_reaches_is_never_restrict(tuned):
    (launch,) = tuned.report("run", PROGRAM, "overlap").launches
    assert [each["restrict"] for each in (launch, *launch["other_calls"]) if "=" in each["pattern"]] == [[]]


def test_another_driver_gets_no_specialised_wrapper_until_run_has_verified_it(tuned, way):
    tuned.variables |= {"STAND_IN_DRIVER": "99", "PYOPENCL_NO_CACHE": "1"}
    tuned.cltune("env", "cltune.csv")
    (launch,) = tuned.report("load", "cltune.csv", PROGRAM, "dull").launches
    assert (launch["reason_code"], launch["wrapped"], tuned.enqueued()[WRAPPER]) == ("fallback", False, 0)
    assert specialisation(tuned.report("run", PROGRAM, "dull").launches[0]) == SPECIALISED


def test_no_wrap_applies_the_best_plain_size(tuned, way):
    (launch,) = tuned.report("load", "--no-wrap", "cltune.csv", PROGRAM, "dull").launches
    assert launch["local"][0] > 1 and not tuned.enqueued()[WRAPPER]


def test_the_library_specialises_too(tuned, monkeypatch):
    monkeypatch.setenv("TEST_WAY", "hook")
    done = tuned.report("run", "-t", "new.csv", PROGRAM, "count")
    assert done.stdout == tuned.python(PROGRAM, "count").stdout and done.launches[0]["restrict"] == ["a", "b"]
    assert "count" not in done.launches[0]["constants"]


def test_a_capture_keeps_which_values_never_changed(tuned):
    tuned.cltune("record", "-o", "capture", PROGRAM, "late")
    (launch,) = tuned.report("run", "-t", "new.csv", "capture").launches
    assert specialisation(launch) == (["a", "b"], {"count": 5})
    assert tuned.report("check", "new.csv", "capture").report["passed"]


def test_a_suite_folds_no_number_that_differs_between_its_slices(tuned):
    tuned.write("k.cl", PROGRAM.read_text().split('"""')[3])
    arguments = '{ random = "int32", count = 16384 }, ' * 2 + '{ scalar = "int32", value = 5 }, '
    lines = 'source = "k.cl"', 'name = "sums"', "global = [16384]", "slices = 9"
    text = "\n".join(["[[kernel]]", *lines, f'args = [{arguments} {{ scalar = "int32", value = "9 + slice" }}]'])
    (launch,) = tuned.report("run", "-t", "new.csv", tuned.write("s.toml", text)).launches
    assert specialisation(launch) == (["a", "b"], {"count": 5})
    assert tuned.report("load", "new.csv", "s.toml").launches[0]["fallback_calls"] == 0
