"""Tuning keeps a program's results, on each runtime and by each way in."""

import json

import pytest

from tests.support.shell import PROGRAMS, WAYS, Shell

pytestmark = pytest.mark.xdist_group("hazards")
FREE = [
    "increment",
    "prime",
    "counter",
    "aliased",
    "overlapping",
    "on_svm",
    "gated",
    "by_hand",
    "cloned",
    "typed",
    "imaged",
    "threaded",
]
PINNED = {
    "ticket": "uses the result of atomic_inc",
    "in_macro": "uses get_local_id",
    "in_helper": "uses get_local_id",
    "in_ifdef": "uses get_local_id",
    "hard_coded": "uses get_group_id",
}


@pytest.fixture(scope="module", params=WAYS)
def tuned(request, runtime, tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("hazards"), runtime.variables)
    shell.way, shell.alone = request.param, json.loads(shell.python(PROGRAMS / "hazards.py").stdout)
    shell.first = shell.report("run", *WAYS[request.param], PROGRAMS / "hazards.py")
    return shell


def test_the_output_under_run_is_the_output_alone(tuned):
    assert json.loads(tuned.first.stdout) == tuned.alone


def test_free_kernels_get_rows(tuned):
    outcomes = {name: (tuned.first.by_kernel[name]["status"], tuned.first.by_kernel[name]["reason"]) for name in FREE}
    assert {name: pair for name, pair in outcomes.items() if pair[0] not in ("tuned", "kept")} == {}
    assert all(tuned.first.by_kernel[name]["id"] in tuned.rows() for name in FREE)


def test_the_others_are_left_alone_with_a_reason(tuned):
    launches = tuned.first.by_kernel
    assert {
        name: launches[name]["reason"] for name in launches if launches[name]["status"] == "pinned" and name != "twin"
    } == PINNED
    assert launches["talks"]["status"] == "skipped" and "printf" in launches["talks"]["reason"]
    assert not any(launches[name]["id"] in tuned.rows() or launches[name]["trials"] for name in [*PINNED, "talks"])


def test_two_kernels_of_one_name_are_told_apart(tuned):
    twins = [launch for launch in tuned.first.launches if launch["kernel"] == "twin"]
    assert [launch["id"] in tuned.rows() for launch in twins] == [True, False]


def test_calls_and_sizes_are_the_programs_own(tuned):
    launches = tuned.first.by_kernel
    assert [launches[name]["calls"] for name in ("increment", "gated", "threaded")] == [3, 2, 12]
    assert (launches["by_hand"]["global"], launches["by_hand"]["own_local"]) == ([512], [64])


@pytest.mark.parametrize("way", WAYS)
def test_the_table_applies_by_either_way_in(tuned, way):
    loaded = tuned.report("load", "cltune.csv", *WAYS[way], PROGRAMS / "hazards.py")
    assert json.loads(loaded.stdout) == tuned.alone
    assert {launch["id"] for launch in loaded.launches if launch["status"] == "loaded"} == set(tuned.rows())


def test_a_second_run_makes_no_trials_and_changes_nothing(tuned):
    before = tuned.read("cltune.csv"), tuned.read("cltune.evidence.json")
    second = tuned.report("run", *WAYS[tuned.way], PROGRAMS / "hazards.py")
    assert sum(launch["trials"] for launch in second.launches) == 0
    assert (tuned.read("cltune.csv"), tuned.read("cltune.evidence.json")) == before
