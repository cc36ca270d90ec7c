"""Files of every released format version still open, whole, and their kernels keep their ids."""

import json

import msgspec
import pytest

from cltune.formats.binaries import binaries_path, read_binary_map
from cltune.formats.capture import read_capture
from cltune.formats.evidence import read_evidence, render_evidence
from cltune.formats.store import Store
from cltune.formats.table import read_table, render_table
from tests.support.runtimes import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
RELEASED = FIXTURES / "f5f4227"
FOLDERS = pytest.mark.parametrize(
    "folder",
    [FIXTURES / "v1", RELEASED, FIXTURES / "v2", FIXTURES / "v3", FIXTURES / "16b74b5"],
    ids=lambda folder: folder.name,
)


@FOLDERS
def test_a_table_and_its_evidence_are_written_back_byte_for_byte(folder):
    rows, evidence = read_table(folder / "table.csv").rows, read_evidence(folder / "table.csv")
    assert render_table(rows, "acl") == (folder / "table.csv").read_bytes()
    assert render_evidence(evidence) == (folder / "table.evidence.json").read_bytes()
    store = Store.whole(folder / "table.csv")
    assert (
        {id_: known.row for id_, known in evidence.items() if known.row} == {id_: store.row(id_) for id_ in rows} != {}
    )


def test_the_map_of_binaries():
    (digest,) = read_binary_map(binaries_path(RELEASED / "table.csv")).values()
    assert {known.program for known in read_evidence(RELEASED / "table.csv").values()} == {digest}


@FOLDERS
def test_a_capture_keeps_every_field_and_its_ids(folder):
    capture, stored = read_capture(folder / "capture"), json.loads((folder / "capture/capture.json").read_text())
    read = json.loads(msgspec.json.encode(capture.manifest))
    assert not any(each.pop("is_opaque") for each in read["programs"].values())
    assert read | {"launches": None} == stored | {"launches": None}
    assert all(each["device"].pop("settings", "") == "" for each in read["launches"])
    assert all(old.items() <= new.items() for old, new in zip(stored["launches"], read["launches"], strict=True))
    ids = {capture.launch(recorded).id for recorded in capture.manifest.launches}
    assert ids <= read_evidence(folder / "table.csv").keys()
