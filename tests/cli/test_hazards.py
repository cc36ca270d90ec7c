"""Tuning keeps a program's results, on each runtime and by each way in."""

import json
import os
from unittest import mock

import pytest

from cltune.formats.evidence import read_evidence
from tests.support.shell import PROGRAMS, Shell, keeps_its_groups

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
# Only a wrapper may give these another local size.
GROUP_INDEXED = {
    "in_macro": "uses get_local_id",
    "in_helper": "uses get_local_id",
    "in_ifdef": "uses get_local_id",
    "hard_coded": "uses get_group_id",
}


@pytest.fixture(scope="module", params=["layer", "hook"])
def tuned(request, runtime, tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("hazards"), runtime.quick)
    shell.alone = json.loads(shell.python(PROGRAMS / "hazards.py").stdout)
    shell.way = request.param
    shell.tuning = "run", *runtime.wrap_options, PROGRAMS / "hazards.py"
    with mock.patch.dict(os.environ, TEST_WAY=request.param):
        shell.first = shell.report(*shell.tuning)
    return shell


def test_the_output_under_run_is_the_output_alone(tuned):
    assert json.loads(tuned.first.stdout) == tuned.alone


def test_free_kernels_get_rows(tuned):
    outcomes = {name: (tuned.first.by_kernel[name]["status"], tuned.first.by_kernel[name]["reason"]) for name in FREE}
    assert {name: pair for name, pair in outcomes.items() if pair[0] not in ("tuned", "kept")} == {}
    assert all(tuned.first.by_kernel[name]["id"] in tuned.rows() for name in FREE)


def test_the_others_are_left_alone_with_a_reason(tuned):
    launches = tuned.first.by_kernel
    assert (launches["ticket"]["status"], launches["ticket"]["reason"]) == ("pinned", "uses the result of atomic_inc")
    assert launches["talks"]["status"] == "skipped" and "printf" in launches["talks"]["reason"]
    assert not any(launches[name]["id"] in tuned.rows() or launches[name]["trials"] for name in ("ticket", "talks"))


def assert_is_pinned_or_left_to_wrappers(tuned, runtime, launch, reason):
    """Whether a wrapper is tried, and whether it wins, depends on the kernel's time."""
    assert keeps_its_groups(launch), launch
    if not runtime.wraps:
        assert (launch["status"], launch["reason"], launch["trials"]) == ("pinned", reason, 0)
    if launch["status"] == "pinned":
        assert launch["reason"] in (reason, f"{reason}, and it is too brief for a wrapper to pay")
        assert launch["id"] not in tuned.rows()
    else:
        assert launch["status"] == ("tuned" if launch["wrapped"] else "kept") and launch["id"] in tuned.rows()


def test_a_group_indexed_kernel_is_never_tried_bare_at_another_size(tuned, runtime):
    for name, reason in GROUP_INDEXED.items():
        assert_is_pinned_or_left_to_wrappers(tuned, runtime, tuned.first.by_kernel[name], reason)
        assert bare_sizes_tried(tuned, tuned.first.by_kernel[name]) <= {(16,)}


def bare_sizes_tried(tuned, launch):
    timings = read_evidence(tuned.folder / "cltune.csv")[launch["id"]].candidates
    return {timing.local for timing in timings if not timing.wrapper}


def test_two_kernels_of_one_name_are_told_apart(tuned, runtime):
    free, indexed = [launch for launch in tuned.first.launches if launch["kernel"] == "twin"]
    assert free["id"] in tuned.rows() and bare_sizes_tried(tuned, indexed) <= {(16,)} < bare_sizes_tried(tuned, free)
    assert_is_pinned_or_left_to_wrappers(tuned, runtime, indexed, "uses get_local_id")


def test_calls_and_sizes_are_the_programs_own(tuned):
    launches = tuned.first.by_kernel
    assert [launches[name]["calls"] for name in ("increment", "gated", "threaded")] == [3, 2, 12]
    assert (launches["by_hand"]["global"], launches["by_hand"]["own_local"]) == ([512], [64])


def test_the_table_applies_by_either_way_in(tuned, way):
    loaded = tuned.report("load", "cltune.csv", PROGRAMS / "hazards.py")
    assert json.loads(loaded.stdout) == tuned.alone
    assert {
        launch["id"] for launch in loaded.launches if (launch["status"], launch["via"]) == ("loaded", "row")
    } == set(tuned.rows())


def test_a_second_run_makes_no_trials_and_changes_nothing(tuned):
    before = tuned.read("cltune.csv"), tuned.read("cltune.evidence.json")
    with mock.patch.dict(os.environ, TEST_WAY=tuned.way):
        second = tuned.report(*tuned.tuning)
    assert sum(launch["trials"] for launch in second.launches) == 0
    assert (tuned.read("cltune.csv"), tuned.read("cltune.evidence.json")) == before
