"""Files of every released format version still open, whole."""

from cltune.formats.capture import read_capture
from cltune.formats.evidence import read_evidence, render_evidence
from cltune.formats.table import read_table, render_table
from tests.support.runtimes import ROOT

V1 = ROOT / "tests" / "fixtures" / "v1"


def test_a_version_1_table_and_its_evidence():
    rows, evidence = read_table(V1 / "table.csv").rows, read_evidence(V1 / "table.csv")
    assert render_table(rows, "acl") == (V1 / "table.csv").read_bytes()
    assert render_evidence(evidence) == (V1 / "table.evidence.json").read_bytes()
    assert {id_: result.choice for id_, result in evidence.items() if result.has_row} == rows != {}


def test_a_version_1_capture_keeps_its_ids_and_is_tuned(shell):
    capture = read_capture(V1 / "capture")
    assert {capture.site(launch).id for launch in capture.manifest.launches} <= set(read_table(V1 / "table.csv").rows)
    assert [launch["status"] in ("tuned", "kept") for launch in shell.report("run", V1 / "capture").launches] == [True]
