"""Real programs, unedited."""

import shutil

import pytest
from platformdirs import user_cache_path

from cltune.runtime.quirks import forgets_released_handles
from tests.support.runtimes import ONE_CORE, ROWS_ONLY
from tests.support.shell import keeps_its_groups

# For each app: how many launch ids get a row at least, and why the others may get none.
INDEXED = {"group_indexed", "only_wrappable"}
GROUPS = INDEXED | {"shares_in_group", "order_dependent"}
EXPECTED = {
    "gputools_filters": (24, GROUPS), "pyopencl_arrays": (0, GROUPS), "pyopencl_svm": (0, INDEXED),
    "clesperanto_labels": (32, GROUPS | {"unrepeatable"}), "opencv_umat": (13, GROUPS), "two_loaders": (2, INDEXED),
}  # fmt: skip
# The kernels of gputools are free, so they give rules, and pyopencl's can only be wrapped. Both double the time.
OPTIONS = {"gputools_filters": ("--no-wrap",), "pyopencl_arrays": (), "pyopencl_svm": ()}


def last_line(done):
    return done.stdout.splitlines()[-1]


def rows_used(done):
    used = ("tuned", "kept", "loaded")
    return {launch["id"] for launch in done.launches if launch["status"] in used and launch["via"] == "row"}


def with_cold_caches(shell):
    """The libraries' own. PoCL's is apart, and stays."""
    shell.variables.setdefault("POCL_CACHE_DIR", str(user_cache_path("pocl") / "kcache"))
    shell.variables |= {name: str(shell.folder / "cache") for name in ("HOME", "XDG_CACHE_HOME")}
    shell.variables |= ONE_CORE  # OpenCV's Canny has a race, so on several cores its output can vary by itself.
    return shell


@pytest.mark.parametrize("app", sorted(EXPECTED.keys() - {"two_loaders"}))
def test_an_app(shell, shared, app, monkeypatch):
    alone = prints_the_same_alone_under_run_and_under_load(shell, shared, app, *OPTIONS.get(app, ROWS_ONLY))
    if app in OPTIONS:
        again = shell.report("run", *OPTIONS[app], shared / "apps" / f"{app}.py")
        assert sum(launch["trials"] for launch in again.launches) == 0
        monkeypatch.setenv("TEST_WAY", "hook")
        hooked = shell.report("load", "cltune.csv", shared / "apps" / f"{app}.py")
        assert (last_line(hooked), rows_used(hooked)) == (alone, set(shell.rows()))


def test_three_loaders_in_one_process(each, shared, runtime):
    if forgets_released_handles([runtime.device]):
        pytest.skip("the program drops its context, so on this runtime it fails alone too")
    prints_the_same_alone_under_run_and_under_load(each, shared, "two_loaders", *ROWS_ONLY)


def prints_the_same_alone_under_run_and_under_load(each, shared, app, *options):
    """The program fills its binary caches alone first, so the table must apply to binaries that cltune never saw."""
    program = shared / "apps" / f"{app}.py"
    alone = with_cold_caches(each).python(program)
    first = each.report("run", *options, program)
    fewest_rows, true_reasons = EXPECTED[app]
    reasons = {launch["reason_code"] for launch in first.launches if launch["id"] not in rows_used(first)}
    assert reasons <= true_reasons and len(rows_used(first)) >= fewest_rows
    if app.startswith("pyopencl"):  # All its kernels but the random generator index by group.
        indexed = [launch for launch in first.launches if not launch["kernel"].startswith("rng_gen_")]
        assert indexed and all(map(keeps_its_groups, indexed))
    loaded = each.report("load", "cltune.csv", program)
    assert last_line(first) == last_line(loaded) == last_line(alone) and rows_used(loaded) == set(each.rows())
    return last_line(alone)


@pytest.mark.parametrize(
    ("command", "verdict"), [(["clblast_test_xaxpy"], "test(s)"), (["clFFT-client", "-c", "-x", "64"], "Test")]
)
def test_a_library_that_fixes_its_sizes_keeps_its_groups_and_passes_its_own_tests(shell, command, verdict):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    alone = shell.start(*command, stdout=-1, stderr=-3)
    expected = [line for line in alone.communicate()[0].splitlines() if verdict in line]
    tuned = shell.report("run", *command, status=alone.returncode)
    assert [line for line in tuned.stdout.splitlines() if verdict in line] == expected != []
    assert tuned.launches and all(map(keeps_its_groups, tuned.launches))
    assert {launch["status"] for launch in tuned.launches if not launch["wrapped"]} <= {"pinned", "kept"}
