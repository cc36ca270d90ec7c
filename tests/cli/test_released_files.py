"""What earlier releases stored is of use on a device."""

import json
import shutil

import pytest

from cltune.formats.capture import read_capture
from tests.support.runtimes import ROOT

RELEASED = ROOT / "tests" / "fixtures" / "f5f4227"


def test_a_released_capture_is_tuned(shell):
    statuses = [
        launch["status"].replace("kept", "tuned") for launch in shell.report("run", RELEASED / "capture").launches
    ]
    assert statuses == ["tuned", "tuned", "pinned", "skipped", "tuned"]


@pytest.fixture
def released(shell, quickest_runtime):
    """The released files, as if they had been made on this machine's device."""
    shutil.copytree(RELEASED, shell.folder, dirs_exist_ok=True)
    kind = read_capture(RELEASED / "capture").manifest.launches[0].device.kind
    for name in ("table.csv", "table.evidence.json"):
        shell.write(name, shell.read(name).replace(kind, quickest_runtime.info.kind))
    return shell


def test_a_released_table_is_withheld_until_one_run_has_verified_it(released):
    done = released.report("load", "table.csv", "program.py")
    assert "run `cltune run` once" in done.stderr and "row_outdated" in {each["reason_code"] for each in done.launches}
    assert all(each["local"] == each["own_local"] for each in done.launches)
    assert "are withheld" in released.cltune("env", "table.csv").stderr
    ids = set(released.rows("table.csv"))
    released.report("run", "--no-wrap", "-t", "table.csv", "program.py")
    launches = released.report("load", "table.csv", "program.py").launches
    assert {each["id"] for each in launches if each["status"] == "loaded"} == ids
    assert released.cltune("env", "table.csv").stderr == ""
    keys = json.loads((RELEASED / "table.evidence.json").read_text())["launches"][0].keys() - {"candidates"}
    added = {"reason_code", "via", "wrapped", "coarsening", "coarsening_axis", "program_ns", "pattern", "other_calls"}
    added |= {"restrict", "constants", "fallback_calls", "params", "tolerance", "params_to_try", "interleaved"}
    assert all(launch.keys() == keys | added for launch in launches)
