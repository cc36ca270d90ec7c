"""The C side of the plan's contract: what the layer does with a plan, and without one."""

import hashlib
import re

import pytest

from tests.support.layer import UNACCOUNTED, LayerRun, built_layer, plan_of, step
from tests.support.runtimes import compile_c

ARM_OPTION = "-cl-arm-non-uniform-work-group-size"


@pytest.fixture(scope="module")
def run(quickest_runtime, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plans")
    program = compile_c(folder / "plan_cases", "tests/c/plan_cases.c", "-lOpenCL")

    def run(launches, variables=None, **options):
        return LayerRun(folder, [program, *launches], quickest_runtime.variables | (variables or {}), **options)

    return run


def ids_of(run, launches, variables=None):
    return [launch["id"] for launch in run(launches, variables).launches]


def test_the_first_guard_that_fails_refuses_the_step(run, quickest_runtime):
    device = quickest_runtime.device
    x, y, z = device.max_work_item_sizes
    cases = [  # The launch, its step, the local sizes that its two enqueues get, and the refusal.
        ("own:8:1", step(4, guards="any_size>=1,dimensions>=1,spare_dimensions>=2,items>=4,x>=4"), "4x1 4x1", []),
        ("own:8x4:1x1", step(4, 2, 0), "4x2 4x2", []),
        ("own:7x5:1x1", step(4, 2, split=1, guards="untimed>=1"), "4x2 4x2", []),
        ("own:12:1", step(4, guards="dimensions>=2,unheard_of>=1"), "1x1 1x1", [("dimensions", 1)]),
        ("own:12x2:1x1", step(4, 0, 0, guards="spare_dimensions>=2"), "1x1 1x1", [("spare_dimensions", 1)]),
        ("own:16:1", step(4, guards="unheard_of>=1"), "1x1 1x1", [("unheard_of", 0)]),
        ("own:20:1", step(4, guards=f"x>={x},y>={y},z>={z + 1}"), "1x1 1x1", [("z", z)]),
        ("own:21:1", step(4, guards="non_uniform>=1"), "1x1 1x1", [("non_uniform", 0)]),
        ("own:22:1", step(4), "1x1 1x1", [("driver", -54)]),
        ("own:24:1", step(4, guards="items=4"), "1x1 1x1", []),
        ("fixed:8:2", step(4, guards="any_size>=1"), "2x1 2x1", [("any_size", 0)]),
        ("fixed:16:2", step(2, guards="any_size>=1"), "2x1 2x1", []),
        ("own:9:1", step(4, split=1, guards="untimed>=1"), "4x1 1x1", [("untimed", 0)]),
    ]
    launches = [case[0] for case in cases]
    launches.insert(-1, "timed")
    steps = [("step", launch_id, *case[1]) for launch_id, case in zip(ids_of(run, launches), cases, strict=True)]
    done = run(launches, plan=[("a line of a later release", 1), *steps])
    assert done.stdout.splitlines() == [case[2] for case in cases]
    assert [(launch["refused"], launch["calls"]) for launch in done.launches] == [(case[3], 2) for case in cases]
    assert done.stderr == ""

    alone = run(launches, plan=steps, spool=False)
    assert alone.stdout == done.stdout
    assert alone.stderr.count("its row was not applied") == sum(len(case[3]) for case in cases)


def test_non_uniform_groups_follow_the_options_of_the_build(run, quickest_runtime, stand_in):
    if quickest_runtime.name != "intel":
        pytest.skip("this runtime has no non-uniform work-groups")
    arm = stand_in | {"OPENCL_LAYERS": f"{stand_in['OPENCL_LAYERS']}:{built_layer()}", "OPTIONS": ARM_OPTION}
    for variables, seen in (
        ({"OPTIONS": "-cl-std=CL2.0"}, "4x1"),
        ({"OPTIONS": "-cl-std=CL2.0 -cl-uniform-work-group-size"}, "1x1"),
        (arm | {"STAND_IN_MALI": "Mali-G71"}, "4x1"),
        (arm, "1x1"),
    ):
        [launch_id] = ids_of(run, ["own:9:1"], variables)
        done = run(["own:9:1"], variables, plan=[("step", launch_id, *step(4, guards="non_uniform>=1"))])
        assert done.stdout.split()[0] == seen
        assert done.launches[0]["refused"] == ([] if seen == "4x1" else [("non_uniform", 0)])


def test_a_plan_that_is_outdated_damaged_or_missing_gives_one_warning_and_changes_nothing(run, tmp_path):
    [launch_id] = ids_of(run, ["own:8:1"])
    table, line = tmp_path / "table", ("step", launch_id, *step(4))
    table.write_text(f"{launch_id};2;1;1\n")
    (tmp_path / "damaged").write_bytes(plan_of([line], "m,m,.").replace(b"local=4", b"local=2"))

    def seen(plan=None, **variables):
        done = run(["own:8:1"], {"CLTUNE_TABLE": str(table)} | variables, plan=plan, spool=False)
        return done.stdout.split()[0], re.findall(r"cltune: the plan for \S+ is (\w+)", done.stderr)

    assert seen([("table", hashlib.sha256(table.read_bytes()).hexdigest()), line]) == ("4x1", [])
    assert seen([("table", "0" * 64), line]) == ("1x1", ["outdated"])
    assert seen(CLTUNE_PLAN=str(tmp_path / "damaged")) == ("1x1", ["damaged"])
    assert seen(CLTUNE_PLAN="nowhere") == seen() == ("1x1", ["missing"])


def test_only_launches_that_have_no_line_are_recorded(run):
    launches = ["own:4:1", "own:8:1", "own:12:1", "other:8:1", "fixed:8:2", "own:16:1"]
    ids = ids_of(run, launches)
    plan = [("record", 1), ("only", "*"), ("skip", "o*r"), ("keep", ids[1])]
    done = run(launches, plan=[*plan, *(("step", launch_id, *step(4)) for launch_id in ids[2:4])])
    assert done.stdout.split()[::2] == ["1x1", "1x1", "4x1", "1x1", "2x1", "1x1"]
    reasons = [None, *[("not_recorded",)] * 3, None, None]
    assert [launch["reason"] for launch in done.launches] == reasons


def test_it_counts_launches_past_the_last_slot_as_unaccounted(run):
    done = run(["own:4:1", "own:8:1", "own:12:1"], counters=10)
    assert (list(done.counters[8:]), done.counters[UNACCOUNTED]) == ([2, 2], 2)
