"""Files of every released format version still open, whole, and their kernels keep their ids."""

import json
from dataclasses import replace

import msgspec
import pytest

from cltune.formats.binaries import binaries_path, read_binary_map
from cltune.formats.capture import read_capture
from cltune.formats.evidence import read_evidence, render_evidence
from cltune.formats.rules import render_rule_book
from cltune.formats.store import Store
from cltune.formats.table import read_table, render_table
from cltune.model.verdict import ANALYSER
from cltune.tuning.gate.clauses import is_possible
from tests.support.runtimes import ROOT
from tests.support.simulation import CPU, GPU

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


def test_a_table_whose_patterns_spelt_each_value_opens_whole():
    store = Store.whole(FIXTURES / "0012eb4/table.csv")
    (sums,), (window,) = store.book.rows.values()
    assert sums.scope.pattern == "m,m,.,."
    assert list(map(str, sums.scope.conditions)) == ["2:0:4!=1", "3:0:4==1"]
    constants = store.book.specialisation(sums.configuration).constants
    assert {each.name: each.value for each in constants} == {"count": 256, "step": 1}
    assert store.book.specialisation(window.configuration).point.params == (("TILE", 64),)
    assert store.evidence.keys() == store.rows.keys()


def test_such_a_table_is_saved_with_nothing_lost(tmp_path):
    old = Store.whole(FIXTURES / "0012eb4/table.csv")
    old.save_to(tmp_path / "new.csv")
    new = Store.whole(tmp_path / "new.csv")
    assert new.book == old.book
    assert new.evidence == old.evidence


def test_version_3_of_the_rules_file_is_written_back_byte_for_byte():
    table = FIXTURES / "rules-v3/table.csv"
    book = Store.whole(table).book
    assert book.spaces.keys() == {"window"}
    assert render_rule_book(book) == table.with_suffix(".rules.json").read_bytes()


def test_version_4_of_a_capture_has_its_values_and_its_ids():
    capture = read_capture(FIXTURES / "rules-v3/capture")
    launches = list(map(capture.launch, capture.manifest.launches))
    assert {launch.id for launch in launches} == read_table(FIXTURES / "rules-v3/table.csv").rows.keys()
    assert launches[0].values[2] == (256).to_bytes(4, "little")


@pytest.mark.parametrize("table", sorted(ROOT.glob("tuning_tables/*.csv")), ids=lambda table: table.stem)
def test_a_bundled_table_is_of_this_release_and_each_of_its_clauses_can_hold(table):
    book = Store.whole(table).book
    own_sizes = {row.kernel: row.own_local for rows in book.rows.values() for row in rows}
    limits = replace(GPU if table.stem.startswith("nvidia") else CPU, non_uniform=True)
    if table.stem.startswith("intel"):
        limits = replace(limits, max_items=8192, max_sizes=(8192, 8192, 8192))  # As Intel's runtime reports them.
    assert {row.analyser for rows in book.rows.values() for row in rows} == {ANALYSER}
    for rule in book.rules.values():
        for clause in rule.clauses:
            assert is_possible(clause, len(rule.learnt_at), own_sizes[rule.kernel], limits), (rule.kernel, clause)
