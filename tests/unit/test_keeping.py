"""No command loses what a user has stored."""

import os
import shutil
import subprocess

import pytest

from cltune.errors import InputError
from cltune.formats.binaries import read_binary_map
from cltune.formats.conflicts import resolve_conflicts
from cltune.formats.files import _draft_beside
from cltune.formats.locks import private_folder
from cltune.formats.merge import save_merged
from cltune.formats.rules import read_rule_book, render_rule_book
from cltune.formats.store import Store
from cltune.formats.suite import Suite
from cltune.formats.table import parse_table
from tests.support.runtimes import ROOT
from tests.support.sessions import FAST, OTHER, WRAPPED, launch, workload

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


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_resolve_keeps_both_of_two_tuned_branches(project, style):
    def git(*words, check=True):
        settings = "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", f"merge.conflictStyle={style}"
        return subprocess.run(["git", *settings, *words], cwd=project.table.parent, check=check, capture_output=True)

    def commit(kernel, answer):
        store = project.run(
            workload(launch(kernel=kernel)), workload(launch(kernel=f"z{kernel[0]}")), answer=answer
        ).store
        store.link_binaries({kernel[-1] * 64: "0" * 64})
        store.save()
        git("add", "cltune.*")
        git("commit", "-m", kernel)

    git("init", "-b", "main")
    commit("a0", FAST)
    git("switch", "-c", "theirs")
    commit("k1", WRAPPED)
    git("switch", "main")
    commit("k2", OTHER)
    assert git("merge", "theirs", check=False).stdout.count(b"CONFLICT") == 4
    with pytest.raises(InputError, match="cltune resolve"):
        project.load()
    _, (note,) = resolve_conflicts(project.table)
    store = project.store
    rows = {id_.partition("_")[0]: store.row(id_) for id_ in store.rows}
    assert rows == {"a0": FAST, "za": FAST, "k1": WRAPPED, "k2": OTHER, "zk": OTHER} and "zk_" in note
    assert store.evidence.keys() == store.book.rows.keys() == store.rows.keys() and len(store.binaries) == 3


def test_the_next_run_clears_what_a_killed_one_left(project, tmp_path):
    draft, inputs = _draft_beside(project.table), tmp_path / "temporary/.cltune-killed"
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


def test_version_2_of_the_rules_file_is_written_back_byte_for_byte():
    book = read_rule_book(FIXTURES / "rules-v2/table.csv")
    assert render_rule_book(book) == (FIXTURES / "rules-v2/table.rules.json").read_bytes()
    assert book.wrappers and book.working_rules() and all(row.scope.driver for (row,) in book.rows.values())
