"""The CI gate."""

import json
import shutil
import sys
from xml.etree import ElementTree

import pytest

from cltune.formats.table import render_table
from cltune.model.configuration import Configuration
from cltune.targets.suite import BUNDLED
from tests.support.runtimes import ROWS_ONLY
from tests.support.shell import COUNT, LAUNCH, Shell

pytestmark = pytest.mark.xdist_group("check")


@pytest.fixture(scope="module")
def fresh(quickest_runtime, made_up_clock, tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("fresh"), quickest_runtime.variables | made_up_clock)
    for file in BUNDLED.glob("transpose.*"):
        shell.write(file.name, file.read_text().replace("1024", "256").replace("4096", "256"))
    shell.report("run", *ROWS_ONLY, "transpose.toml")
    return shell


@pytest.fixture
def tuned(fresh, shell, made_up_clock):
    shutil.copytree(fresh.folder, shell.folder, dirs_exist_ok=True)
    shell.variables |= made_up_clock
    return shell


def set_rows(shell, row):
    (shell.folder / "cltune.csv").write_bytes(render_table(dict.fromkeys(shell.rows(), row), "acl"))


def failure(shell, *words):
    (launch,) = shell.report("check", "cltune.csv", *(words or ["transpose.toml"]), status=1).launches
    return launch["problem"]


def test_a_fresh_table_passes_and_no_file_changes(tuned):
    def files():
        return {path: path.read_bytes() for path in tuned.folder.iterdir()}

    before = files()
    assert "Check passed, with 0 warnings" in tuned.cltune("check", "cltune.csv", "transpose.toml").stdout
    assert files() == before


def test_an_edited_kernel_fails_and_its_old_row_is_unused(tuned):
    tuned.write("transpose.cl", tuned.read("transpose.cl").replace("= in[", "= 2 * in["))
    assert (
        failure(tuned) == "missing" and "nothing used the row" in json.loads(tuned.read("report.json"))["warnings"][0]
    )


def test_a_deleted_row_fails_and_the_table_is_said_to_have_none_for_this_device(tuned, quickest_runtime):
    tuned.write("cltune.csv", "lws\nk_8_g76_MP8;1;1;1\n")
    assert failure(tuned) == "missing"
    assert json.loads(tuned.read("report.json"))["errors"] == [
        f"cltune.csv has no row for this device ({quickest_runtime.info.kind}), only for g76_MP8"
    ]


def test_a_slow_row_fails_unless_timing_is_off_or_tolerant(tuned):
    set_rows(tuned, Configuration((1, 1, 1)))
    assert failure(tuned) == "slower"
    for option in (["--no-timing"], ["--tolerance", "100000%"]):
        tuned.cltune("check", *option, "cltune.csv", "transpose.toml")


@pytest.mark.parametrize("local", [(3, 1, 1), (1024, 1024, 1), (4, 4, 2)])
def test_an_illegal_row_fails(tuned, local):
    set_rows(tuned, Configuration(local))
    assert failure(tuned, "--no-timing", "transpose.toml") == "illegal"


def test_a_changed_driver_is_a_warning(tuned, quickest_runtime):
    tuned.write("cltune.evidence.json", tuned.read("cltune.evidence.json").replace(quickest_runtime.info.driver, "0.1"))
    done = tuned.report("check", "--no-timing", "cltune.csv", "transpose.toml")
    assert "changed from 0.1" in done.stderr


def test_without_timing_the_stored_times_are_shown(tuned):
    (measured,) = json.loads(tuned.read("report.json"))["launches"]
    (shown,) = tuned.report("check", "--no-timing", "cltune.csv", "transpose.toml").launches
    assert (shown["before_ns"], shown["after_ns"]) == (measured["before_ns"], measured["after_ns"]) != (None, None)


def test_a_row_that_changes_the_output_fails(shell):
    target = (
        LAUNCH,
        shell.write("k.cl", "kernel void work(global int *a) { a[get_global_id(0)] = get_local_id(0); }"),
        "64/4",
    )
    shell.plant("8;1;1", *target)
    assert (failure(shell, *target), failure(shell, "--unpin", "work", *target)) == ("illegal", "output")


def test_programs_and_captures_are_checked_too(shell, way):
    shell.plant("8;1;1", *COUNT, 64)
    assert shell.cltune("check", "--no-timing", "cltune.csv", *COUNT, 64).stdout == "2 2 128\n"
    assert failure(shell, *COUNT, 32) == "missing"
    assert "program itself failed" in shell.cltune("check", "cltune.csv", *COUNT, "nonsense", status=4).stderr
    if way == "layer":
        shell.cltune("record", "-o", "capture", *COUNT, 64)
        shell.cltune("check", "--no-timing", "cltune.csv", "capture")


def test_a_check_that_saw_nothing_does_not_pass(shell):
    assert "never loaded" in shell.cltune("check", shell.write("t.csv", ""), sys.executable, "-c", "", status=1).stderr


def test_ids_stay_text_in_junit_and_markdown(tuned, quickest_runtime):
    name = "<b>&|*x*](y)`"
    tuned.write("transpose.toml", tuned.read("transpose.toml") + f'config_id = "{name}"\n')
    tuned.write("cltune.csv", f"{name}_{quickest_runtime.info.kind};1;1;1\n")
    tuned.cltune("check", "--junit", "j.xml", "--markdown", "m.md", "cltune.csv", "transpose.toml", status=1)
    suite = ElementTree.parse(tuned.folder / "j.xml").find("testsuite")
    assert (suite.get("failures"), suite.find("testcase/failure").get("type")) == ("1", "missing")
    assert suite.find("testcase").get("name").startswith(name)
    assert "&#60;b&#62;&#38;&#124;&#42;x&#42;&#93;(y)&#96;" in tuned.read("m.md")
