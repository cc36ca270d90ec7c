"""The edits that `cltune advise` reads from the evidence, and the files that it writes."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from cltune.cli import advise
from cltune.errors import InputError
from cltune.formats.evidence import Advised, Evidence, Found
from cltune.formats.store import Store
from cltune.model.arguments import Condition
from cltune.model.configuration import Configuration
from cltune.model.pattern import Scope
from cltune.model.rule_book import VerifiedRow
from cltune.model.specialisation import Tolerance
from cltune.model.verdict import ANALYSER
from cltune.report.advice import advice_of

DISTINCT = Scope("m,m,.,.")
TEXT = "kernel void k_tuned(global int *a) {}\n"


def launch(kernel="k", size=(1000, 1000), kind="nvidia-t4_MP40", **more):
    fields = {"local": (8, 4), "before_ns": 900, "after_ns": 300, "analyser": ANALYSER, "offset": (0,) * len(size)}
    return Evidence(f"{kernel}_{kind}", kernel, size, "tuned", 10, **fields | more)


def advised(after_ns=100, **more):
    return Advised((8, 4), 900, after_ns, factors=(1, 4, 1), kernel="k_tuned", text=TEXT, **more)


def store_of(*launches, scope=DISTINCT, path=None):
    store = Store(path)
    for each in launches:
        row = VerifiedRow(Configuration.of(each.local), each.kernel, "0" * 64, each.global_size, each.own_local, scope)
        store.put_rows(each.id, (row,))
        store.put_evidence(each.id, each)
    return store


def edits_of(known, **options):
    return [edit for each in advice_of(store_of(known, **options)) for edit in each.edits]


def test_a_plain_row_is_a_local_size_and_the_costliest_launch_comes_first():
    kept = launch("kept", own_local=(8, 4), after_ns=900)
    advice = advice_of(store_of(launch("cheap", program_ns=5), kept, launch("costly")))
    assert [each.kernel for each in advice] == ["costly", "cheap"]
    assert advice[0].edits[0].steps[0] == "Pass the local size 8x4."


def test_the_parts_of_a_split_start_at_the_calls_offset():
    (edit,) = edits_of(launch(local=(64, 4), split=True, offset=(1, 2)))
    assert [part["offset"] for part in edit.parts] == [(1, 2), (961, 2)]
    assert "the global offset 1x2" in edit.steps[-1]


def test_a_batch_size_is_part_of_its_edit():
    (edit,) = edits_of(launch(own_local=(8, 4), wbsm=2))
    assert "modifier to 2" in edit.steps[0]


def test_a_kernel_is_listed_only_if_it_was_run_and_gains_more_than_a_size():
    wrapped = {"wrapper": "w", "found": [Found((8, 4), 900, 90, wrapper="w"), Found((16, 4), 900, 300)]}
    assert [edit.local for edit in edits_of(launch(**wrapped))] == [(16, 4)]
    assert [edit.kernel for edit in edits_of(launch(advised=advised(299), **wrapped))] == [None]
    _, edit = edits_of(launch(advised=advised(), **wrapped))
    assert edit.after_ns == 100
    assert edit.global_size == (1000, 252)


def test_an_edit_says_which_calls_it_serves():
    scope = Scope("m,m=0,.,.", conditions=(Condition.parse("2:0:4<=3:0:4"),))
    _, edit = edits_of(launch(advised=advised(constants={"n": 5})), scope=scope)
    assert edit.steps[-1] == (
        "Do this only for calls that now have the global size 1000x1000 and no local size, where argument 1 is the "
        "same memory as argument 0, argument 2 is no larger than argument 3 in magnitude and n is 5. "
        "Leave every other call as it is."
    )


@pytest.mark.parametrize("text", ["second time, with T=64", "global size 256", "part 256 bytes", "rtol=1e-05"])
def test_a_point_is_its_macros_and_its_sizes(text):
    point = Found((64,), 9, 3, wrapper="w", params={"T": 64}, global_size=(256,), local_bytes={"part": 256})
    point.tolerance = Tolerance(1e-5)
    (edit,) = edits_of(launch(size=(1024,), wrapper="w", found=[point]))
    assert text in " ".join(edit.steps)


def test_an_earlier_release_gives_only_local_sizes_on_a_gpu():
    assert len(edits_of(launch(analyser="clang-2"))) == 1
    assert not edits_of(launch(analyser="clang-2", split=True))
    assert not edits_of(launch(analyser="clang-2", kind="pocl-xeon_MP2"))


def test_a_file_keeps_names_inside_its_comment_and_its_folder_and_an_edited_one_stays(tmp_path):
    store_of(launch("../k", advised=advised(), device="*/ #error"), path=tmp_path / "t.csv").save()
    words = [str(tmp_path / "t.csv"), "-o", str(tmp_path / "out"), "--json", str(tmp_path / "advice.json")]
    for _ in range(2):
        CliRunner().invoke(advise.command, words, catch_exceptions=False)
    (advice,) = json.loads((tmp_path / "advice.json").read_text())["advice"]
    file = Path(advice["edits"][-1]["file"])
    assert file.parent == tmp_path / "out"
    assert file.read_text().partition("*/")[2].lstrip().startswith(TEXT)

    file.write_text(edited := file.read_text().replace("{}", "{ a[0] = 1; }"))
    with pytest.raises(InputError, match="not as cltune wrote it"):
        CliRunner().invoke(advise.command, words, catch_exceptions=False)
    assert file.read_text() == edited
