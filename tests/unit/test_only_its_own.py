"""Commands delete and replace only what they can show that cltune wrote."""

import os
import shutil

import pytest
from click.testing import CliRunner

from cltune.cli import clean
from cltune.cli.outputs import WrittenFiles
from cltune.errors import InputError
from cltune.formats.capture_folder import draft_of_capture
from cltune.formats.merge import save_merged
from cltune.model.plan import Plan
from cltune.model.source import Source
from cltune.model.space import Space
from cltune.model.trial_result import Candidate
from cltune.runtime import sources
from cltune.spool.bundle import write_bundle
from cltune.spool.environment import table_variables
from cltune.tuning.jobs.journal import Journal
from cltune.wrappers.binaries import binary_path, note_build, write_binary
from tests.support.runtimes import ROOT
from tests.support.sessions import FAST, WRAPPER, launch
from tests.support.stopping import tree

CAPTURE = ROOT / "tests/fixtures/v3/capture"


def put(folder, *names, text="the user's"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize("is_link", [False, True])
def test_clean_takes_only_the_caches_out_of_a_checkout(tmp_path, monkeypatch, is_link):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    checkout = tmp_path / ("elsewhere" if is_link else "cltune")
    put(checkout, "README.md", ".git/HEAD", "wrappers/ids.py", "sources/mine.source", f"data/{'a' * 64}.json")
    (checkout / "empty").mkdir()
    if is_link:
        (tmp_path / "cltune").symlink_to(checkout)
    before = tree(checkout)
    sources.remember(launch().source, ["b" * 64])
    write_binary(binary_path(WRAPPER.name, launch().device), b"", b"binary")
    note_build("c" * 24)
    table_variables(tmp_path / "cltune.csv", Plan())
    Journal(launch(), Space("work", ())).add(Candidate(FAST, 1))
    assert len(tree(checkout)) > len(before)
    said = CliRunner().invoke(clean.command, catch_exceptions=False, env={"COLUMNS": "500"}).output
    assert tree(checkout) == before
    assert "which stays: .git, README.md" in said


def test_trimming_the_cache_of_sources_spares_other_files(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(sources, "MAX_BYTES", 1)
    monkeypatch.setattr(sources, "_bytes_until_check", 0)
    put(tmp_path, "cltune/sources/mine.c")
    sources.remember(Source((b"text",), ((),), ()))
    assert os.listdir(tmp_path / "cltune/sources") == ["mine.c"]


@pytest.mark.parametrize(
    ("names", "text", "cause"),
    [
        (["capture.json", "blobs/photo.jpg"], '{"camera": 2}', "is not a file that cltune wrote"),
        (["capture.json", "blobs/photo.jpg"], '{"version": 1}', "is not a file that cltune wrote"),
        ([f"blobs/{'a' * 64}"], "data", "has other files"),
        ([".cltune-notes/in-use"], "data", "has other files"),
    ],
)
def test_record_refuses_a_folder_that_only_looks_like_a_capture(tmp_path, names, text, cause):
    put(tmp_path, *names, text=text)
    before = tree(tmp_path)
    with pytest.raises(InputError, match=cause), draft_of_capture(tmp_path):
        pass
    assert tree(tmp_path) == before


def test_record_refuses_a_capture_whose_blobs_are_a_link(tmp_path):
    capture = shutil.copytree(CAPTURE, tmp_path / "capture")
    (capture / "blobs").symlink_to((capture / "blobs").rename(tmp_path / "elsewhere"))
    with pytest.raises(InputError, match="is a link"), draft_of_capture(capture):
        pass


def test_a_second_recording_leaves_the_drafts_of_a_live_one(tmp_path):
    with draft_of_capture(tmp_path) as draft:
        with pytest.raises(InputError, match="another cltune is writing it"), draft_of_capture(tmp_path):
            pass
        assert draft.is_dir()


def test_bundling_again_keeps_the_folder_its_modes_and_the_users_files(tmp_path):
    folder = tmp_path / "bundle"
    write_bundle(folder, Plan(), [], {})
    put(folder, "wrappers/mine.bin", f"wrappers/{'a' * 24}-{'b' * 16}.bin", "notes/todo.txt")
    (folder / "link").symlink_to("notes")
    for each in (folder, folder / "cltune"):
        each.chmod(0o700)
    before, status = tree(tmp_path), folder.stat()
    write_bundle(folder, Plan(), [], {})
    assert tree(tmp_path) == before
    assert os.path.samestat(folder.stat(), status)


@pytest.mark.parametrize("name", ["README", "run", "binaries", "plan", "checksums"])
def test_bundle_refuses_to_replace_a_file_that_was_changed(tmp_path, name):
    folder = tmp_path / "bundle"
    write_bundle(folder, Plan(), [], {})
    put(folder, name)
    before = tree(tmp_path)
    with pytest.raises(InputError, match="name a new folder"):
        write_bundle(folder, Plan(), [], {})
    assert tree(tmp_path) == before


@pytest.mark.parametrize("name", ["out.rules.json", "out.evidence.json", "out.binaries"])
def test_a_new_table_does_not_replace_a_file_that_only_has_the_name_of_a_side_file(tmp_path, name):
    put(tmp_path, name)
    put(tmp_path, "in.csv", text="k;1;1;1")
    before = tree(tmp_path)
    with pytest.raises(InputError, match=name):
        save_merged([tmp_path / "in.csv"], tmp_path / "out.csv", None, [], [])
    assert tree(tmp_path) == before


def test_no_lock_is_left_or_announced(project):
    watch = WrittenFiles(project.table, None)
    project.run()
    assert sorted(watch.names()) == sorted(map(str, project.table.parent.iterdir()))
    assert sorted(os.listdir(project.table.parent)) == ["cltune.csv", "cltune.evidence.json", "cltune.rules.json"]
