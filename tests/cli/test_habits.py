"""What users expect of any command-line tool."""

import sys

import pytest

from tests.support.runtimes import ROWS_ONLY
from tests.support.shell import CLTUNE, COUNT, LAUNCH


def test_the_table_is_found_or_named_in_either_way_and_a_run_names_what_it_wrote(shell, made_up_clock):
    shell.variables |= made_up_clock
    target = LAUNCH, shell.write("k.cl", COUNT[1].read_text()), "4096/1"
    assert (
        "Wrote cltune.csv, cltune.rules.json, cltune.evidence.json" in shell.report("run", *ROWS_ONLY, *target).stderr
    )
    shell.cltune("save", "-o", "rows.txt")
    (shell.folder / "rows.txt").chmod(0o755)
    for words in ((), ("rows.txt",), ("-t", "rows.txt", sys.executable)):
        assert shell.report("load", *words, *target).launches[0]["status"] == "loaded"
    assert (
        shell.report("check", *target).report["passed"] and "rows.txt" in shell.cltune("env", "-t", "rows.txt").stdout
    )
    assert "Standard output is the same" in shell.cltune("bench", "--runs", 2, *target).stdout
    shell.write("k.cl", f"{COUNT[1].read_text()}// edited")
    assert "its source changed" in shell.cltune("load", *target).stderr


def test_with_no_table_the_error_names_the_default(bare):
    assert all("cltune.csv" in bare.error(*words) for words in (["load", sys.executable], ["env"], ["advise"]))


def test_unset_undoes_env_and_clean_empties_the_cache(bare):
    bare.write("cltune.csv", "")
    bare.variables |= {
        "OPENCL_LAYERS": "/own.so",
        "CLTUNE_FRONT": "always",
        "XDG_CACHE_HOME": str(bare.folder / "cache"),
    }
    script = 'env | sort > a; eval "$("$@" env)"; env | sort > b; eval "$("$@" env --unset)"; env | sort > c'
    bare.run("sh", "-ec", script, "sh", *CLTUNE)
    assert bare.read("a") == bare.read("c") != bare.read("b") and list(bare.folder.glob("cache/cltune/*"))
    assert "Emptied" in bare.cltune("clean").stdout and not list(bare.folder.glob("cache/cltune/*"))


@pytest.mark.parametrize(
    ("words", "offer"),
    [("run ap", "file,ap"), ("load t.csv ap", "file,ap"), ("check -t ", "file,"), ("run --lev", "plain,--level")],
)
def test_a_shell_completes_file_names_and_options(bare, words, offer):
    bare.variables |= {
        "_CLTUNE_COMPLETE": "bash_complete", "COMP_WORDS": f"cltune {words}", "COMP_CWORD": str(words.count(" ") + 1),
    }  # fmt: skip
    assert bare.cltune().stdout.split() == [offer]


def test_a_notebook_is_given_to_jupyter_or_the_error_says_how(bare):
    bare.variables |= {"PATH": str(bare.folder / "bin"), "VIRTUAL_ENV": str(bare.folder)}
    for name in ("python", "jupyter-execute"):
        (bare.folder / bare.write(f"bin/{name}", '#!/bin/sh\necho ran "$@"')).chmod(0o755)
    assert bare.cltune("run", bare.write("nb.ipynb", "{}")).stdout == "ran nb.ipynb\n"
    (bare.folder / "bin/jupyter-execute").unlink()
    assert "pip install nbclient" in bare.error("run", "nb.ipynb")


def test_a_tuner_that_saw_no_launch_says_why(bare):
    assert "sees only pyopencl's" in bare.python("-c", "import cltune\nwith cltune.Tuner(): pass").stderr


def test_device_warns_when_the_program_takes_another(shell, stand_in, quickest_runtime):
    shell.variables |= stand_in
    words = "profile", "--device", quickest_runtime.info.kind
    assert (
        "but the program took Mali"
        in shell.cltune(*words, "env", "STAND_IN_MALI=Mali-G76", sys.executable, *COUNT, 64).stderr
    )
