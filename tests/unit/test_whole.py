"""Wherever a command is stopped, it leaves the old state or the new one, and the next command clears its drafts."""

import errno
import os
import shutil
from unittest import mock

import pytest

from cltune.cli.outputs import Output
from cltune.errors import InputError
from cltune.formats import contents, stand_in
from cltune.formats.capture import read_capture
from cltune.formats.capture_folder import draft_of_capture, publish
from cltune.formats.conflicts import resolve_conflicts
from cltune.formats.merge import save_merged
from cltune.formats.store import Store
from cltune.model.plan import Plan
from cltune.model.selection import Selection
from cltune.spool import bundle
from cltune.targets.capture import CaptureFolder
from cltune.tuning.plan import compile_plan
from cltune.tuning.sessions import pruning
from tests.support.runtimes import ROOT
from tests.support.sessions import WRAPPED, Project, launch, workload
from tests.support.stopping import after_each_full_disk, after_each_kill, tree
from tests.support.stores import Repository, change, learn, prune, sizes, tune

FIXTURES = ROOT / "tests/fixtures"


@pytest.fixture(params=["kill", "full disk"])
def stopped(request):
    """Gives the folders that a command leaves when it is stopped. The last is from a run that was not."""
    if request.param == "kill":
        return after_each_kill
    return lambda folder, command: after_each_full_disk(folder, command, InputError)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


def held(folder, name="cltune.csv"):
    """Gives what a reader finds, or None if there is no table."""
    try:
        return Store.whole(folder / name).copy()
    except InputError as error:
        if os.strerror(errno.ENOENT) not in str(error):
            raise
        return None


def held_read_only(folder):
    with mock.patch.object(contents, "locked", side_effect=PermissionError):
        return held(folder)


def retune_and_prune(folder):
    change(folder / "cltune.csv", (tune, "a", 16), (prune, "b"), (tune, "c", 4, "new"), (learn, "c", 4, "new"))


TABLE_COMMANDS = {
    "run": retune_and_prune,
    "prune all": lambda folder: change(folder / "cltune.csv", (prune, "a"), (prune, "b")),
    "save": lambda folder: save_merged(
        [folder / "other.csv", folder / "cltune.csv"], folder / "cltune.csv", None, [], []
    ),
}


@pytest.mark.parametrize(("name", "is_new"), [("run", False), ("run", True), ("prune all", False), ("save", False)])
def test_a_table_is_old_or_new_for_every_reader(folder, stopped, name, is_new):
    if not is_new:
        change(folder / "cltune.csv", (tune, "a", 2, "old"), (tune, "b", 2), (learn, "b", 2, "old"))
        change(folder / "other.csv", (tune, "a", 4), (tune, "b", 4, "other"))
    *copies, finished = stopped(folder, TABLE_COMMANDS[name])
    states, trees = [held(folder), held(finished)], [tree(folder), tree(finished)]
    seen = set()
    for copy in copies:
        state = states.index(held_read_only(copy))
        assert held(copy) == states[state]
        assert tree(copy) == trees[state]
        seen.add(state)
    assert seen == {0, 1}


def test_a_tuning_run_and_its_prune_leave_each_row_with_its_wrapper_and_its_evidence(folder):
    Project(folder).run(workload(), workload(launch(8192)), answer=WRAPPED)
    copies = after_each_kill(folder, lambda copy: pruning.prune(Project(copy).run(workload(), retune=True)))
    for store in map(held, copies):
        assert launch().id in store.rows
        assert {id_: store.row(id_) for id_ in store.rows} == {id_: each.row for id_, each in store.evidence.items()}
    assert list(held(copies[-1]).rows) == [launch().id]


def test_resolve_leaves_the_conflict_or_its_result(folder):
    repository = Repository(folder)
    repository.diverge([(tune, "a", 2)], [(tune, "b", 4, "one")], [(prune, "a"), (tune, "c", 8, "other")])
    assert repository.has_conflict_in("merge", "theirs")
    *copies, finished = after_each_kill(folder, lambda copy: resolve_conflicts(copy / "tables/cltune.csv"))
    assert sizes(finished / "tables/cltune.csv") == {"b": 4, "c": 8}
    for copy in copies:
        try:
            held(copy / "tables")
        except InputError:
            assert tree(copy / "tables") == tree(folder / "tables")
        else:
            assert tree(copy / "tables") == tree(finished / "tables")


def test_the_drafts_of_a_killed_save_do_not_replace_what_was_checked_out_since(folder):
    change(folder / "cltune.csv", (tune, "a", 2), (tune, "b", 2))
    copies = after_each_kill(folder, retune_and_prune)
    change(folder / "cltune.csv", (tune, "z", 8))
    for copy in copies:
        shutil.copytree(folder, copy, dirs_exist_ok=True)
        assert held(copy) == held(folder)
        assert tree(copy) == tree(folder)


def test_a_report_is_old_or_new(folder, stopped):
    def report(copy):
        Output(copy / "report.html").write("the new one")

    (folder / "report.html").write_text("the old one")
    for copy in stopped(folder, report):
        assert (copy / "report.html").read_text() in ("the old one", "the new one")
        report(copy)
        assert os.listdir(copy) == ["report.html"]


def record(folder, fixture="v3"):
    with draft_of_capture(folder / "capture") as draft:
        (draft / "blobs").mkdir()
        for path in (FIXTURES / fixture / "capture").rglob("*"):
            if path.is_file():
                (draft / path.relative_to(FIXTURES / fixture / "capture")).write_bytes(path.read_bytes())
        publish(draft, folder / "capture")


def test_a_capture_is_old_or_new(folder, stopped):
    record(folder, "v1")
    (folder / "capture/blobs/mine").write_text("the user's")
    *copies, finished = stopped(folder, record)
    assert read_capture(finished / "capture").manifest == read_capture(FIXTURES / "v3/capture").manifest
    assert set(os.listdir(finished / "capture/blobs")) == {"mine", *os.listdir(FIXTURES / "v3/capture/blobs")}
    manifests = [read_capture(each / "capture").manifest for each in (folder, finished)]
    for copy in copies:
        state = manifests.index(read_capture(copy / "capture").manifest)
        CaptureFolder(copy / "capture")
        assert tree(copy) == tree((folder, finished)[state])


def test_a_first_recording_that_was_stopped_does_not_block_the_next(folder, stopped):
    *copies, finished = stopped(folder, record)
    for copy in copies:
        record(copy)
        assert tree(copy) == tree(finished)


@pytest.fixture
def make_bundle(tmp_path, monkeypatch):
    """Gives a function that bundles one row, whose wrapper has this text."""
    library = tmp_path / "library.so"
    library.write_bytes(b"GLIBC_2.17")
    monkeypatch.setattr(bundle, "built_library", lambda _: library)
    monkeypatch.setattr(bundle, "stored_binaries", lambda name: [tmp_path / f"{name}-0.bin"])
    plans: dict[str, Plan] = {}
    for text in ("old", "new"):
        store = Store()
        tune(store, "a", 8, text)
        (name,) = store.book.wrappers
        (tmp_path / f"{name}-0.bin").write_text(text)
        plans[text] = compile_plan(store, Selection())
    return lambda folder, text="new": bundle.write_bundle(folder / "bundle", plans[text], ["gpu_MP8"], {})


@pytest.mark.parametrize("is_new", [False, True])
def test_a_bundle_is_old_or_new(folder, stopped, make_bundle, is_new):
    if not is_new:
        make_bundle(folder, "old")
        (folder / "bundle/wrappers/mine.bin").write_text("the user's")
    *copies, finished = stopped(folder, make_bundle)
    for copy in copies:
        assert tree(copy / "bundle") in (tree(folder / "bundle"), tree(finished / "bundle"))
        make_bundle(copy)
        assert tree(copy) == tree(finished)


def test_a_bundle_that_cannot_be_moved_always_has_the_wrappers_of_its_plan(folder, make_bundle, monkeypatch):
    monkeypatch.setattr(stand_in, "_exchange", mock.Mock(side_effect=OSError(errno.EBUSY, "It is a mount point")))
    make_bundle(folder, "old")
    *copies, finished = after_each_kill(folder, make_bundle)
    for copy in copies:
        plan = (copy / "bundle/plan").read_bytes()
        (whole,) = (each for each in (folder, finished) if (each / "bundle/plan").read_bytes() == plan)
        assert tree(whole / "bundle/wrappers").items() <= tree(copy / "bundle/wrappers").items()
        make_bundle(copy)
        assert tree(copy) == tree(finished)
