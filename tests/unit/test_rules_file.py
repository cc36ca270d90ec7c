"""The rules file, and the commands that work on it without a device."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from cltune.cli import diff, load, report, save
from cltune.errors import InputError
from cltune.formats.evidence import read_evidence, render_evidence
from cltune.formats.rules import read_rule_book, render_rule_book
from cltune.formats.store import Store
from cltune.formats.table import read_table, render_table
from cltune.model.configuration import Configuration
from cltune.model.rule import Rule
from cltune.report.heat_maps import heat_maps
from tests.support.runtimes import ROOT

FIXTURE = ROOT / "tests" / "fixtures" / "rules-v1"
TARGET = "intel-xeon-processor-2-00ghz"
WRAPPED_ROW, ITS_RULE = f"grp_6ca8a96ba886_1048576_{TARGET}_MP2", f"grp_6ca8a96ba886_1d_{TARGET}"
ITS_WRAPPER = "d4970dd9b82dcc8bace1f12b"


@pytest.fixture
def table(tmp_path, monkeypatch):
    shutil.copytree(FIXTURE, tmp_path, dirs_exist_ok=True)
    shutil.copy(FIXTURE / "table.csv", tmp_path / "bare.csv")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "table.csv"


def write_rule_book(table, book):
    table.with_suffix(".rules.json").write_bytes(render_rule_book(book))


def output(module, *words):
    return CliRunner().invoke(module.command, words, catch_exceptions=False, env={"COLUMNS": "500"}).output


def test_version_1_is_read_whole(table, tmp_path):
    store = Store.for_update(table)
    assert store.row(WRAPPED_ROW) == Configuration((1024, 1, 1), wrapper=ITS_WRAPPER, factors=(4, 1, 1))
    assert sorted(rule.is_template for rule in store.book.working_rules().values()) == [False, False, False, True]
    write_rule_book(tmp_path / "copy.csv", store.book)
    assert read_rule_book(tmp_path / "copy.csv") == store.book
    assert render_table(store.rows, "acl") == table.read_bytes()
    assert render_evidence(store.evidence) == (FIXTURE / "table.evidence.json").read_bytes()


@pytest.mark.parametrize("form", ["acl", "acl-wbsm", "acl-legacy"])
def test_arms_loader_finds_the_programs_own_size_in_a_wrapped_row(table, form):
    output(save, "-o", "out.csv", "--format", form, "table.csv")
    lines = (table.parent / "out.csv").read_text().splitlines()
    # That loader takes three numbers after the id, and a fourth if the header says so. It ignores the rest.
    count = 4 if form == "acl-wbsm" else 3
    rows = {id_: list(map(int, rest[:count])) for id_, *rest in (line.split(";") for line in lines) if rest}
    assert rows.keys() == read_table(table).rows.keys() and rows[WRAPPED_ROW] == [1, 1, 1, 0][:count]
    assert Store.for_reading(table.with_stem("out")).row(WRAPPED_ROW).wrapper == ITS_WRAPPER


DAMAGE = {
    "cut short": (lambda text: text[: len(text) // 2], "is damaged .*truncated"),
    "emptied": (lambda text: "", "is damaged"),
    "a merge conflict": (lambda text: text.replace('"rules"', '<<<<<<< HEAD\n"rules"'), "merge conflict"),
    "a later version": (lambda text: text.replace('"version": 1', '"version": 99'), "version 99.*upgrade"),
    "an edited wrapper": (lambda text: text.replace("a[i]*2", "a[i]*3"), "was edited"),
    "a lost wrapper": (lambda text: text.replace(f'"{ITS_WRAPPER}": ', '"other": '), "lacks the wrapper"),
    "another coarsening": (lambda text: text.replace('"coarsening":4', '"coarsening":2', 1), "does not fit"),
    "a size of zero": (lambda text: text.replace("[1024,1,1]", "[0,1,1]"), "is damaged .*does not fit"),
    "an unknown condition": (lambda text: text.replace("work_items>=", "moon>="), "is damaged .*when"),
    "a misspelt key": (lambda text: text.replace('"split"', '"spilt"'), "is damaged .*spilt"),
    "a lost wrapper's name": (lambda text: text.replace(',"wrapper":', ',"wraper":'), "is damaged .*wraper"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_file_is_named_and_nothing_is_lost(table, kind):
    (harm, message), path = DAMAGE[kind], table.with_suffix(".rules.json")
    path.write_text(harm(path.read_text()))
    before = {file: file.read_bytes() for file in table.parent.iterdir()}
    for use in (
        lambda: Store.for_update(table),
        lambda: output(load, "table.csv"),
        lambda: output(save, "-o", "table.csv", "table.csv"),
        lambda: output(diff, "bare.csv", "table.csv"),
        lambda: output(report, "-o", "page.html", "table.csv"),
    ):
        with pytest.raises(InputError, match=rf"table\.rules\.json.*{message}"):
            use()
    assert all(file.read_bytes() == data for file, data in before.items())


def test_a_file_that_an_editor_has_saved_reads_the_same(table):
    path, book = table.with_suffix(".rules.json"), read_rule_book(table)
    text = json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True)
    path.write_text(text, "utf-8-sig", newline="\r\n")
    assert read_rule_book(table) == book


def test_save_keeps_the_rules_and_wrappers_of_the_rows_that_it_keeps(table):
    assert "1 row and 1 rule" in output(save, "-o", "out.csv", "--id", WRAPPED_ROW, "table.csv")
    book = read_rule_book(table.with_stem("out"))
    assert (list(book.rows), list(book.rules), list(book.wrappers)) == ([WRAPPED_ROW], [ITS_RULE], [ITS_WRAPPER])
    output(save, "-o", "out.csv", "--target", f"{TARGET}_MP2", "table.csv")
    assert read_rule_book(table.with_stem("out")) == read_rule_book(table)
    output(save, "-o", "out.csv", "--target", "g76", "table.csv")
    assert not (table.parent / "out.rules.json").exists()


@pytest.mark.parametrize("order", [1, -1])
def test_in_a_merge_what_does_nothing_gives_way(table, order):
    assert f"{WRAPPED_ROW} will not apply" in output(save, "-o", "out.csv", "bare.csv")
    book = read_rule_book(table)
    book.rows, book.rules = {}, {ITS_RULE: Rule("grp", (), (64,))}
    write_rule_book(table.with_stem("bare"), book)
    said = output(save, "-o", "out.csv", *["bare.csv", "table.csv"][::order])
    assert said.startswith("Wrote") and read_rule_book(table.with_stem("out")) == read_rule_book(table)
    assert read_evidence(table.with_stem("out")) == read_evidence(table)


def test_of_two_rules_the_first_wins_and_diff_shows_the_change(table):
    shutil.copy(table, "other.csv")
    text = table.with_suffix(".rules.json").read_text()
    (table.parent / "other.rules.json").write_text(text.replace("work_items>=16384", "work_items>=99999"))
    assert f"conflict: rule {ITS_RULE}" in output(save, "-o", "out.csv", "other.csv", "table.csv")
    changes = json.loads(output(diff, "--json", "-", "table.csv", "out.csv"))
    (change,) = changes["rule_changes"]
    assert (changes["changes"], change["id"], change["change"]) == ([], ITS_RULE, "changed")
    assert "at least 99,999 work-items" in output(diff, "table.csv", "out.csv")


def test_load_and_the_report_show_rules_and_wrapped_rows(table):
    for text in (output(load, "table.csv"), output(report, "-o", "-", "table.csv")):
        assert "1024 wrapped, 4 along x if the launch has at least 16,384 work-items in all, and the global" in text
    for text in (output(load, "bare.csv"), output(report, "-o", "-", "bare.csv")):
        assert "not in the file *.rules.json" in text


def test_the_heat_maps_of_a_wrapped_row_have_it_and_the_programs_own_launch(table):
    (evidence, *_) = (each for each in read_evidence(Path("table.csv")).values() if each.wrapper)
    (title, wrapped), *others = heat_maps(evidence)
    assert title.startswith("Wrapped") and sum("winner" in cell[6] for cell in wrapped) == 1
    assert [cell[:3] for _, cells in others for cell in cells if "own" in cell[6]] == [(1, 1, 1)]
