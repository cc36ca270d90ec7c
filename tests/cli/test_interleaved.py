"""A kernel with barriers, from tuning to applying and checking its row."""

import pytest

from tests.support.shell import PROGRAMS
from tests.support.wrapping import CALLS, WRAPPER, WrappingShell

PROGRAM = PROGRAMS / "barriers.py"


@pytest.fixture(scope="module")
def first_run(quickest_runtime, stand_in, tmp_path_factory):
    shell = WrappingShell.on(quickest_runtime, stand_in, tmp_path_factory.mktemp("interleaved"))
    return shell, shell.report("run", PROGRAM)


def test_it_is_tuned_within_its_own_groups(first_run):
    (launch,) = (each for each in first_run[1].launches if each["kernel"] == "careful")
    assert launch["status"] == "tuned"
    assert launch["interleaved"] == [4]
    assert launch["local"] == [32]


def test_one_with_a_race_stays_pinned_though_its_output_would_match(first_run):
    (launch,) = (each for each in first_run[1].launches if each["kernel"] == "lucky")
    assert launch["status"] == "pinned"
    assert "same local memory with no barrier" in launch["reason"]


def test_its_row_applies_and_the_program_cannot_tell(first_run, tmp_path, way):
    shell = first_run[0].copy_to(tmp_path)
    done = shell.report("load", "cltune.csv", PROGRAM)
    assert shell.enqueued() == {WRAPPER: CALLS, "lucky": CALLS}
    assert done.stdout == first_run[1].stdout


def test_its_row_passes_a_check(first_run, tmp_path):
    done = first_run[0].copy_to(tmp_path).report("check", "cltune.csv", PROGRAM)
    assert {each["kernel"]: each["status"] for each in done.launches} == {"careful": "loaded", "lucky": "pinned"}
