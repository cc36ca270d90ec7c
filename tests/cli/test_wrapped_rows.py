"""Wrapped rows and their rules, from tuning to every way of applying them."""

import shutil
import sys

import pytest

from cltune.formats.rules import read_rule_book
from tests.support.runtimes import compile_c
from tests.support.wrapping import CALLS, GROUPS, WRAPPER, WrappingShell

KERNELS = "shifted,fixed,pictured,virtual_memory"
TUNED, OTHER = 16384, 20011
BOTH_SHAPES = GROUPS, "shifted", TUNED, OTHER


@pytest.fixture(scope="module")
def first_run(quickest_runtime, stand_in, tmp_path_factory):
    shell = WrappingShell.on(quickest_runtime, stand_in, tmp_path_factory.mktemp("tuned"))
    alone = shell.python(GROUPS, KERNELS, TUNED, OTHER).stdout.splitlines(keepends=True)
    shell.variables["BINARY"] = "program.bin"
    done = shell.report("run", GROUPS, KERNELS, TUNED)
    # From here on the program builds from its binary, which is quicker, unless a test takes the variable away.
    return shell, alone, done


@pytest.fixture
def tuned(first_run, tmp_path):
    return first_run[0].copy_to(tmp_path)


@pytest.fixture
def alone(first_run):
    """What the program prints without cltune."""

    def output(kernels="shifted", sizes=(TUNED, OTHER)):
        starts = tuple(f"{kernel} {size} " for kernel in kernels.split(",") for size in sizes)
        return "".join(line for line in first_run[1] if line.startswith(starts))

    return output


def ways_of(done):
    return [(launch["status"], launch["via"], launch["wrapped"]) for launch in done.launches]


def warnings_of(done):
    return [line for line in done.stderr.splitlines() if line.startswith("cltune:")]


def test_offsets_structs_required_sizes_images_samplers_and_svm_are_wrapped(first_run, alone):
    shell, _, done = first_run
    assert ways_of(done) == [("tuned", "row", True)] * 4 and done.stdout == alone(KERNELS, [TUNED])
    assert all(line.endswith(";1;1;1;wrapped") for line in shell.read("cltune.csv").splitlines()[1:])


def test_rows_and_rules_apply_with_no_trial_or_build_and_the_program_cannot_tell(tuned, alone, way):
    tuned.use_true_clock()  # The program then holds its events' times against the wall clock.
    done = tuned.report("load", "cltune.csv", GROUPS, KERNELS, TUNED, OTHER)
    assert done.stdout == alone(KERNELS) and not warnings_of(done)
    assert ways_of(done) == [("loaded", "row", True), ("loaded", "rule", True)] * 4
    assert (tuned.enqueued(), tuned.compiled()) == ({WRAPPER: 8 * CALLS}, 0)


def test_a_c_program_is_tuned_and_env_applies_its_row_and_its_rule(tuned):
    command = compile_c(tuned.folder / "groups", "tests/c/groups.c", "-lOpenCL"), GROUPS.with_suffix(".cl")
    expected = tuned.run(*command, TUNED, OTHER).stdout
    for path in tuned.folder.glob("cltune.*"):
        path.unlink()
    assert ways_of(tuned.report("run", *command, TUNED)) == [("tuned", "row", True)]
    for options, wrapped_shapes in (((), 2), (("--exact",), 1), (("--no-wrap",), 0)):
        tuned.enqueued()
        done = tuned.under_env(options, *command, TUNED, OTHER)
        assert (done.stdout, done.stderr, tuned.enqueued()[WRAPPER]) == (expected, "", wrapped_shapes * CALLS)


def test_a_tuner_applies_rows_and_rules_unless_told_not_to(tuned, alone):
    program = f"""
        import runpy, sys, cltune
        sys.argv[1:] = "shifted", "{TUNED}", "{OTHER}"
        for options in ({{}}, {{"exact": True}}, {{"wrap": False}}):
            with cltune.Tuner("cltune.csv", mode="use", **options) as tuner:
                runpy.run_path("{GROUPS}")
            print(*(result.via for result in tuner.results), file=sys.stderr)
    """
    done = tuned.python(tuned.write("app.py", program))
    assert (done.stdout, done.stderr) == (alone() * 3, "row rule\nrow None\nNone None\n")
    assert (tuned.enqueued(), tuned.compiled()) == ({WRAPPER: 3 * CALLS, "shifted": 3 * CALLS}, 0)


@pytest.mark.parametrize(
    ("command", "option", "vias"),
    [("load", "--exact", ["row", None]), ("load", "--no-wrap", [None, None]), ("check", "--no-wrap", [None, None])],
)
def test_exact_leaves_out_rules_and_no_wrap_leaves_out_wrappers(tuned, alone, command, option, vias):
    done = tuned.report(command, option, "cltune.csv", *BOTH_SHAPES)
    assert (done.stdout, [launch["via"] for launch in done.launches]) == (alone(), vias)
    assert tuned.enqueued()[WRAPPER] == CALLS * vias.count("row")


def test_run_tunes_a_new_shape_though_a_rule_serves_it_and_prune_keeps_that_rule(tuned, alone):
    del tuned.variables["BINARY"]
    done = tuned.report("run", "--prune", *BOTH_SHAPES)
    assert sorted(ways_of(done)) == [("loaded", "row", True), ("tuned", "row", True)] and done.stdout == alone()
    book = read_rule_book(tuned.folder / "cltune.csv")
    assert (len(book.rows), len(book.rules)) == (2, 1)
    assert book.wrappers.keys() == book.wrapper_names()
    assert len(done.report["pruned"]) == len(done.report["pruned_rules"]) == done.stderr.count("Pruned the rule") == 3


def test_run_with_no_wrap_compiles_nothing_and_keeps_the_wrapped_rows(tuned, alone):
    del tuned.variables["BINARY"]
    before = tuned.read("cltune.csv"), tuned.read("cltune.rules.json")
    done = tuned.report("run", "--no-wrap", *BOTH_SHAPES)
    assert sorted(launch["status"] for launch in done.launches) == ["pinned", "skipped"] and done.stdout == alone()
    assert (tuned.enqueued(), tuned.compiled()) == ({"shifted": 2 * CALLS}, 0)
    assert (tuned.read("cltune.csv"), tuned.read("cltune.rules.json")) == before


def test_check_tries_a_wrapped_row_and_a_rule(tuned):
    done = tuned.report("check", "cltune.csv", *BOTH_SHAPES)
    assert ways_of(done) == [("loaded", "row", True), ("loaded", "rule", True)]
    assert all(launch["trials"] and launch["before_ns"] > 5 * launch["after_ns"] for launch in done.launches)
    del tuned.variables["BINARY"]
    tuned.variables["WRAPPER_FAULT"] = "short"
    done = tuned.report("check", "cltune.csv", *BOTH_SHAPES, status=1)
    assert [launch["problem"] for launch in done.launches] == ["output", "output"]


def test_a_device_with_other_cores_borrows_the_row_and_uses_the_rule(tuned, alone):
    units = f"_MP{tuned.variables['STAND_IN_UNITS']}"
    for name in ("cltune.csv", "cltune.rules.json", "cltune.evidence.json"):
        tuned.write(name, tuned.read(name).replace(units, f"{units}0"))
    done = tuned.report("load", "cltune.csv", *BOTH_SHAPES)
    assert ways_of(done) == [("loaded", "row", True), ("loaded", "rule", True)]
    assert done.launches[0]["reason_code"] == "borrowed" and done.stdout == alone() and not warnings_of(done)


@pytest.fixture
def one_kernel(tuned):
    """The table has only `shifted`, so that there is one wrapper to build."""
    tuned.cltune("save", "-o", "cltune.csv", "--id", "shifted_*", "cltune.csv")
    return tuned


def test_a_wrapper_that_the_cache_lacks_is_built_once(one_kernel, alone):
    shell = one_kernel
    shutil.rmtree(shell.folder / "cache/cltune")
    assert shell.under_env((), sys.executable, *BOTH_SHAPES).stdout == alone()
    assert (shell.enqueued(), shell.compiled()) == ({WRAPPER: 2 * CALLS}, len(shell.wrapper_binaries()))
    built = shell.wrapper_binaries()
    for path in built:
        path.unlink()
    for builds in (len(built), 0):
        assert shell.cltune("load", "cltune.csv", *BOTH_SHAPES).stdout == alone()
        assert (shell.enqueued(), shell.compiled()) == ({WRAPPER: 2 * CALLS}, builds)


@pytest.mark.parametrize("harm", ["damaged", "of another driver"])
def test_a_binary_that_is_of_no_use_never_reaches_the_driver_and_is_built_again(one_kernel, alone, harm):
    shell, target = one_kernel, (GROUPS, "shifted", OTHER, OTHER + 1)
    exports = shell.cltune("env", "cltune.csv").stdout
    for path in shell.wrapper_binaries():
        if harm == "damaged":
            path.write_bytes(path.read_bytes()[:-4096] + bytes(4096))
        else:
            path.rename(path.with_stem(f"{path.stem[:-16]}{'0' * 16}"))
    done = (
        shell.cltune("load", "cltune.csv", *target)
        if harm != "damaged"
        else shell.run("sh", "-c", f'{exports} exec "$@"', "sh", sys.executable, *target)
    )
    (warning,) = warnings_of(done)
    assert "its wrapper" in warning and done.stdout.startswith(alone(sizes=[OTHER]))
    assert shell.enqueued() == {"shifted": 2 * CALLS}
    assert shell.cltune("load", "cltune.csv", *target).stdout == done.stdout
    assert shell.enqueued() == {WRAPPER: 2 * CALLS}


@pytest.mark.parametrize("fault", ["reject", "crash"])
def test_a_wrapper_that_no_longer_builds_gives_the_programs_own_launch(one_kernel, alone, fault):
    shell, target = one_kernel, (GROUPS, "shifted", TUNED)
    shutil.rmtree(shell.folder / "cache/cltune")
    shell.variables["WRAPPER_FAULT"] = fault
    if fault == "reject":
        done = shell.cltune("load", "cltune.csv", *target)
    else:
        done = shell.under_env((), sys.executable, *target)
    (warning,) = warnings_of(done)
    assert "wrapper" in warning and (done.stdout, shell.enqueued()) == (alone(sizes=[TUNED]), {"shifted": CALLS})


def test_a_table_without_its_rules_file_applies_no_wrapped_row_and_says_why(tuned, alone):
    (tuned.folder / "cltune.rules.json").unlink()
    for done in (
        tuned.cltune("load", "cltune.csv", *BOTH_SHAPES),
        tuned.under_env((), sys.executable, *BOTH_SHAPES),
    ):
        (warning,) = warnings_of(done)
        assert (".rules.json" in warning or "withheld" in warning) and done.stdout == alone()
    assert tuned.enqueued() == {"shifted": 4 * CALLS}
    del tuned.variables["BINARY"]
    assert ways_of(tuned.report("run", "--exact", GROUPS, "shifted", TUNED)) == [("tuned", "row", True)]
    book = read_rule_book(tuned.folder / "cltune.csv")
    assert (len(book.rows), book.rules) == (1, {})
