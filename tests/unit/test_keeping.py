"""No command loses what a user has stored."""

import json
import os
import shutil

import pytest

from cltune.errors import InputError
from cltune.formats.binaries import read_binary_map
from cltune.formats.drafts import draft_path
from cltune.formats.locks import private_folder
from cltune.formats.merge import save_merged
from cltune.formats.rules import read_rule_book, render_rule_book
from cltune.formats.store import Store
from cltune.formats.suite import Suite
from cltune.formats.table import parse_table
from tests.support.runtimes import ROOT
from tests.support.sessions import WRAPPED

FIXTURES = ROOT / "tests/fixtures"


@pytest.mark.parametrize("name", ["cltune.txt", "cltune", "cltune.CSV"])
def test_saving_under_the_same_stem_leaves_the_input_as_it_is(project, name):
    project.run(answer=WRAPPED)
    before = project.files()
    save_merged([project.table], project.table.with_name(name), None, ["g76"], [])
    assert before.items() <= project.files().items()


def test_the_files_of_an_old_table_with_another_suffix_are_found_and_not_taken_over(tmp_path):
    shutil.copytree(FIXTURES / "16b74b5", tmp_path, dirs_exist_ok=True)
    table = (tmp_path / "table.csv").rename(tmp_path / "table.txt")
    assert Store.whole(table).book == read_rule_book(FIXTURES / "16b74b5/table.csv")
    with pytest.raises(InputError, match="would take over"):
        save_merged([table], tmp_path / "table.csv", None, [], [])


def test_the_next_run_clears_what_a_killed_one_left(project, tmp_path):
    draft, inputs = draft_path(project.table, "0" * 32), tmp_path / "temporary/.cltune-killed"
    draft.touch()
    inputs.mkdir(parents=True)
    (inputs / "in-use").touch()
    project.run()
    with private_folder(inputs.parent) as one, private_folder(inputs.parent) as other:
        assert set(inputs.parent.iterdir()) == {one, other} and not draft.exists()
    assert os.listdir(inputs.parent) == []


def test_a_map_of_binaries_with_no_last_newline_keeps_its_last_line(project):
    project.run()
    (path := project.table.with_suffix(".binaries")).write_text(f"{'a' * 64} {'b' * 64}")
    (store := project.store).link_binaries({"c" * 64: "d" * 64})
    store.save()
    assert len(read_binary_map(path)) == 2


def test_a_spreadsheets_total_is_no_launch():
    assert list(parse_table("id;x;y;z\nk_8_g76_MP8;4;1;1\n\n\nTotal;4;1;1\n", "t").rows) == ["k_8_g76_MP8"]


@pytest.mark.parametrize("newline", ["\n", "\r", "\r\n"])
def test_a_shape_sets_a_define_whatever_the_line_ends(tmp_path, newline):
    (tmp_path / "k.cl").write_text("kernel void k() {}")
    lines = "[[kernel]]", 'source = "k.cl"', 'name = "k"', "global = [8]", "args = []", "defines = { TILE = 1 }"
    (tmp_path / "s.toml").write_text("\n".join([*lines, "shapes = [{ TILE = 2 }, { TILE = 4 }]"]), newline=newline)
    assert [case.source.options for case in Suite(tmp_path / "s.toml").cases(False)] == [(b"-DTILE=2",), (b"-DTILE=4",)]


def test_version_2_of_the_rules_file_is_written_back_with_nothing_lost():
    stored = json.loads((FIXTURES / "rules-v2/table.rules.json").read_text())
    written = json.loads(render_rule_book(read_rule_book(FIXTURES / "rules-v2/table.csv")))
    assert written["rows"] == stored["rows"]
    assert written["rules"] == stored["rules"]
    for name, wrapper in stored["wrappers"].items():
        for key in ("target", "options", "text"):
            assert written["wrappers"][name][key] == wrapper[key]
