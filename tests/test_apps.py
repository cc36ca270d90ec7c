"""Real programs, unedited."""

import shutil
import sys

import pytest

from tests.support.shell import WAYS

# With the share of launch ids that must get a row.
HOOKED = {"gputools_filters": 0.8, "pyopencl_arrays": 0, "pyopencl_svm": 0}
LAYERED = HOOKED | {"clesperanto_labels": 0.8, "opencv_umat": 0.4, "two_loaders": 0.1}


def last_line(done):
    return done.stdout.splitlines()[-1]


def rows_used(done):
    return {launch["id"] for launch in done.launches if launch["status"] in ("tuned", "kept", "loaded")}


@pytest.mark.parametrize(("way", "app"), [*(("hook", app) for app in HOOKED), *(("layer", app) for app in LAYERED)])
def test_an_app_prints_the_same_alone_under_run_and_under_load(each, shared, way, app):
    program = shared / "apps" / f"{app}.py"
    target = *WAYS[way], program
    # The libraries' own caches start cold. PoCL's is apart, and stays.
    each.variables |= {name: str(each.folder / "cache") for name in ("HOME", "XDG_CACHE_HOME")}
    each.variables.setdefault("POCL_CACHE_DIR", str(each.folder.parent / "pocl"))
    first = each.report("run", *target)
    assert first.launches and len(rows_used(first)) >= LAYERED[app] * len(first.launches)
    loads = [each.report("load", "cltune.csv", *target) for _ in ("cold", "warm")]
    second = each.report("run", *target)
    assert {last_line(done) for done in (first, *loads, second)} == {last_line(each.python(program))}
    assert all(rows_used(done) == set(each.rows()) for done in loads)
    assert sum(launch["trials"] for launch in second.launches) == 0


@pytest.mark.parametrize("app", ["clesperanto_labels", "opencv_umat", "gputools_filters"])
def test_a_table_applies_to_binaries_that_were_cached_before_tuning(each, shared, app):
    target = sys.executable, shared / "apps" / f"{app}.py"
    each.variables |= {name: str(each.folder / "cache") for name in ("HOME", "XDG_CACHE_HOME")}
    each.variables.setdefault("POCL_CACHE_DIR", str(each.folder.parent / "pocl"))
    alone = each.run(*target)
    only = "--only", "*gauss*", "--only", "RGB2Gray", "--only", "conv_sep2_x"
    tuned, loaded = each.report("run", *only, *target), each.report("load", "cltune.csv", *target)
    assert last_line(alone) == last_line(tuned) == last_line(loaded)
    assert rows_used(loaded) == set(each.rows()) != set()


@pytest.mark.parametrize(
    ("command", "verdict"), [(["clblast_test_xaxpy"], "test(s)"), (["clFFT-client", "-c", "-x", "64"], "Test")]
)
def test_a_library_that_fixes_its_sizes_is_pinned_and_passes_its_own_tests(each, command, verdict):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    alone = each.start(*command, stdout=-1, stderr=-3)
    expected = [line for line in alone.communicate()[0].splitlines() if verdict in line]
    tuned = each.report("run", *command, status=alone.returncode)
    assert [line for line in tuned.stdout.splitlines() if verdict in line] == expected != []
    assert {launch["status"] for launch in tuned.launches} == {"pinned"}
