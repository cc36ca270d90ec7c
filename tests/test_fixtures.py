"""Files of every released format version still open, whole, and their kernels keep their ids."""

import json
import shutil
import sys

import msgspec
import pytest

from cltune.formats.binaries import binaries_path, read_binary_map
from cltune.formats.capture import read_capture
from cltune.formats.evidence import read_evidence, render_evidence
from cltune.formats.table import read_table, render_table
from tests.support.runtimes import ROOT
from tests.support.shell import WAYS

FIXTURES = ROOT / "tests" / "fixtures"
RELEASED = FIXTURES / "f5f4227"
FOLDERS = pytest.mark.parametrize(
    "folder", [FIXTURES / "v1", RELEASED, FIXTURES / "v2", FIXTURES / "v3"], ids=lambda folder: folder.name
)


@FOLDERS
def test_a_table_and_its_evidence_are_written_back_byte_for_byte(folder):
    rows, evidence = read_table(folder / "table.csv").rows, read_evidence(folder / "table.csv")
    assert render_table(rows, "acl") == (folder / "table.csv").read_bytes()
    assert render_evidence(evidence) == (folder / "table.evidence.json").read_bytes()
    assert {id_: known.row for id_, known in evidence.items() if known.row} == rows != {}


def test_the_map_of_binaries():
    (digest,) = read_binary_map(binaries_path(RELEASED / "table.csv")).values()
    assert {known.program for known in read_evidence(RELEASED / "table.csv").values()} == {digest}


@FOLDERS
def test_a_capture_keeps_every_field_and_its_ids(folder):
    capture, stored = read_capture(folder / "capture"), json.loads((folder / "capture/capture.json").read_text())
    read = json.loads(msgspec.json.encode(capture.manifest))
    assert read | {"launches": None} == stored | {"launches": None}
    assert all(old.items() <= new.items() for old, new in zip(stored["launches"], read["launches"], strict=True))
    ids = {capture.launch(recorded).id for recorded in capture.manifest.launches}
    assert ids <= read_evidence(folder / "table.csv").keys()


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


@pytest.mark.parametrize("way", WAYS)
def test_a_released_table_still_applies_and_needs_no_new_trials(released, way):
    before = released.read("table.csv")
    for words in (("load", "table.csv"), ("run", "-t", "table.csv")):
        launches = released.report(*words, *WAYS[way], "program.py").launches
        assert {launch["id"] for launch in launches if launch["status"] == "loaded"} == set(released.rows("table.csv"))
        assert sum(launch["trials"] for launch in launches) == 0 and launches[0]["before_ns"] > 0
    assert released.read("table.csv") == before


def test_a_report_has_every_key_of_a_released_one(released):
    keys = json.loads(released.read("table.evidence.json"))["launches"][0].keys() - {"candidates"}
    launches = released.report("load", "table.csv", sys.executable, "program.py").launches
    added = {"reason_code", "via", "wrapped", "coarsening", "coarsening_axis", "program_ns"}
    assert all(launch.keys() == keys | added for launch in launches)
