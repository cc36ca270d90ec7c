"""Commands and errors that need no device."""

import json
import os
import subprocess

import pytest

from tests.support.runtimes import ROOT
from tests.support.shell import CLTUNE

FIXTURES = ROOT / "tests" / "fixtures"


@pytest.fixture
def tables(bare):
    bare.write("a.csv", "lws\nk_8_g76_MP8;1;2;3\nboth_8_g76_MP8;4;1;1\n")
    bare.write("b.csv", "lws wbsm\nboth_8_g76_MP8;8;1;1;0\nk_9_g52_MP2;2;1;1;-2;split\n")
    return bare


@pytest.mark.parametrize(
    "words", ["--help", "run --help", "load a.csv", "save -o c.csv a.csv", "diff a.csv b.csv", "report a.csv -o a.html"]
)
def test_it_does_not_import_pyopencl(tables, words):
    assert "pyopencl" not in tables.python("-X", "importtime", "-m", "cltune", *words.split()).stderr


def test_load_shows_rows_as_json(tables):
    rows = json.loads(tables.cltune("load", "b.csv", "--json", "-").stdout)["rows"]
    assert rows[1] == {"id": "k_9_g52_MP2", "local": [2, 1, 1], "wbsm": -2, "split": True}


def test_save_keeps_the_first_row_and_reports_the_conflict(tables):
    done = tables.cltune("save", "-o", "c.csv", "a.csv", "b.csv")
    assert "both_8_g76_MP8: kept 4x1x1 from a.csv, not 8x1x1 from b.csv" in done.stderr
    assert tables.read("c.csv") == "lws wbsm\nboth_8_g76_MP8;4;1;1;0\nk_8_g76_MP8;1;2;3;0\nk_9_g52_MP2;2;1;1;-2;split\n"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--target g76 --id k_* --format acl-legacy", "k_8_g76_MP8;1;2;3\n"),
        ("--target g52_MP2 --format acl", "lws\nk_9_g52_MP2;2;1;1;split\n"),
        ("--id k_8* --format acl-wbsm", "lws wbsm\nk_8_g76_MP8;1;2;3;0\n"),
    ],
)
def test_save_filters_and_converts(tables, options, expected):
    tables.cltune("save", "-o", "c.csv", *options.split(), "a.csv", "b.csv")
    assert tables.read("c.csv") == expected


def test_save_carries_the_evidence(bare):
    bare.cltune("save", "-o", "c.csv", FIXTURES / "v1" / "table.csv")
    assert bare.read("c.evidence.json") == (FIXTURES / "v1" / "table.evidence.json").read_text()


def test_diff(tables):
    lines = [line.split() for line in tables.cltune("diff", "a.csv", "b.csv").stdout.splitlines()]
    assert lines[1:3] == [["changed", "both_8_g76_MP8", "4x1x1", "8x1x1"], ["removed", "k_8_g76_MP8", "1x2x3"]]
    assert lines[3][:2] == ["added", "k_9_g52_MP2"]
    assert "No change" in tables.cltune("diff", "a.csv", "a.csv").stdout


def test_markup_in_an_id_stays_text_on_a_terminal(bare):
    bare.variables |= {"FORCE_COLOR": "1", "COLUMNS": "100"}
    assert "[/bold]:smile:" in bare.cltune("load", bare.write("a.csv", "[/bold]:smile:;1;1;1")).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("load none.csv", "none.csv: cannot read it"),
        ("load none.csv true", "none.csv: cannot read it"),
        ("run -t bad.csv true", "bad.csv:2: found 2 of the three sizes, expected 'kernel_id;lws[0];lws[1];lws[2]'"),
        ("save -o bad.csv a.csv", "bad.csv:2: "),
        ("run -t none/t.csv true", "none/t.csv: cannot write it"),
        ("run -t . true", "is a folder"),
        ("run -t t.binaries true", "cltune keeps a file of that name beside a table"),
        ("save -o t.evidence.json a.csv", "cltune keeps a file of that name beside a table"),
        ("run -t /dev/null true", "is not a regular file"),
        ("run -t loop.csv true", "loop.csv: cannot write it: Too many levels"),
        ("load loop.csv", "loop.csv: cannot read it: Too many levels"),
        ("load --json loop.csv a.csv", "loop.csv: cannot write it: Too many levels"),
        pytest.param(f"run -t {'t' * 250} true", "File name too long", id="a long name"),
        pytest.param(f"run {'t' * 300}", "no such file or command", id="a long target"),
        ("run --json - true", "standard output belongs to the program"),
        ("load --json a.csv a.csv", "is one of this command's inputs"),
        ("run --level 4", "there is no level '4'"),
        ("run --budget nan", "not a number from 0"),
        ("run --budget", "requires an argument"),
        ("run --fast", "No such option"),
        ("run none.py", "none.py: there is no such file"),
        ("run ./none", "no such file or command"),
        ("run builtin:gemm --level 1", "options come before the target"),
        ("run --scheduler tcp://127.0.0.1:1 true", "takes a capture or a suite"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(tables, words, message):
    tables.write("bad.csv", "lws\na;1;2\n")
    (tables.folder / "loop.csv").symlink_to("loop.csv")
    text = tables.error(*words.split())
    assert message in text and text.count("\n") == 1 and tables.read("bad.csv") == "lws\na;1;2\n"


@pytest.mark.parametrize("words", ["load a.csv", "load a.csv --json -", "diff a.csv b.csv", "--help"])
def test_standard_output_on_a_full_disk_is_one_error(tables, words):
    with (
        open("/dev/full", "w") as full,
        tables.start(*CLTUNE, *words.split(), stdout=full, stderr=subprocess.PIPE) as done,
    ):
        assert (done.stderr.read(), done.wait()) == ("cltune: cannot write the output: No space left on device\n", 2)


def test_an_id_that_the_locale_cannot_spell_is_escaped(bare):
    bare.variables |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "gr\\xf6\\xdfe" in bare.cltune("load", bare.write("a.csv", "gr\xf6\xdfe;1;1;1")).stdout


def test_env_gives_a_name_that_is_not_utf8_as_it_is(bare):
    bare.write(os.fsdecode(b"gr\xf6\xdfe.csv"), "lws\n")
    script = 'eval "$("$@" env gr*e.csv)"; cat "$CLTUNE_TABLE"'
    assert bare.run("sh", "-c", script, "sh", *CLTUNE).stdout == "lws\n"


def test_a_linked_table_has_one_set_of_side_files(bare):
    (bare.folder / "link.csv").symlink_to("real.csv")
    bare.cltune("save", "-o", "link.csv", FIXTURES / "f5f4227" / "table.csv")
    assert {path.name for path in bare.folder.glob("[!.]*")} == {
        "link.csv",
        "real.csv",
        "real.evidence.json",
        "real.binaries",
    }


def test_a_conflict_in_the_evidence_is_named(tables):
    tables.write("a.evidence.json", '{"version": 1, "launches": [\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n]}')
    assert "a.evidence.json:2: has the marker of a merge conflict" in tables.error("report", "a.csv", "-o", "a.html")


@pytest.mark.parametrize("command", ["run", "devices"])
def test_no_device_is_status_3_with_a_remedy(bare, command):
    assert "pocl-opencl-icd" in bare.error(command, status=3)


def test_mlgo_shows_and_answers(bare):
    file = FIXTURES / "gemm.mlgo"
    assert "is valid: 2 trees" in bare.cltune("mlgo", file).stdout
    done = bare.cltune("mlgo", file, "--query", "target=g76,dtype=f32,m=10,n=1,k=1,b=1", "--json", "-")
    assert json.loads(done.stdout) == {
        "version": 1,
        "answers": {"gemm-config-native": [1, 4, 4], "gemm-type": "native"},
    }
    assert "cannot read the query" in bare.error("mlgo", "--query", "m=ten", file)


def test_with_no_standard_error_nothing_of_cltunes_joins_the_programs_output(tables):
    assert tables.run("sh", "-c", '"$@" 2>&-', "sh", *CLTUNE, "load", "a.csv", "echo", "mine").stdout == "mine\n"


def test_a_signal_that_comes_while_the_rows_are_saved_still_gives_a_report(tables):
    start = (
        "import os, cltune.cli, cltune.tuning.sessions.tune as t; finish = t.TuneSession.finish; "
        "t.TuneSession.finish = lambda self: (os.kill(os.getpid(), 15), finish(self)); cltune.cli.main()"
    )
    tables.python("-c", start, "run", "--json", "r.json", "true", status=-15)
    assert json.loads(tables.read("r.json"))["launches"] == []
