"""A bundle's script sets its own variables and no others, in every shell."""

import os
import platform
import re
import shutil
import subprocess

import pytest

from cltune.spool.loading import layer_library
from tests.support.runtimes import ROOT

SCRIPT = ROOT / "cltune/spool/bundle_run.sh"
SHELLS = "dash", "bash", "bash -O lastpipe -o pipefail -euf", "busybox sh", "mksh", "ksh93"
OF_THE_SHELL = "_", "SHLVL", "PWD", "IFS", "A__z", "_AST_FEATURES"


def installed(command):
    if not shutil.which(command.split()[0]):
        pytest.skip(f"{command} is not installed")
    return command.split()


def environment(*command, variables):
    done = subprocess.run([*command, "env", "-0"], env=variables, capture_output=True, text=True, check=True)
    assert done.stderr == ""
    found = dict(each.split("=", 1) for each in done.stdout.split("\0")[:-1])
    return {name: value for name, value in found.items() if name not in OF_THE_SHELL}


@pytest.fixture
def bundle(tmp_path):
    """It has a library that ignores layers beside it, so every part of the script runs."""
    folder = tmp_path / "it's a *"
    libraries = folder / "cltune" / platform.machine()
    libraries.mkdir(parents=True)
    for path in (folder / "plan", libraries / "_layer.so", tmp_path / "libOpenCL.so.1"):
        path.touch()
    shutil.copy(next(layer_library().parent.glob("_loader*.so")), libraries / "_loader.so")
    shutil.copy(SCRIPT, folder / "run")
    return folder


@pytest.mark.parametrize("name", SHELLS)
def test_it_changes_only_the_variables_that_it_lists(bundle, name):
    shell = installed(name)
    given = dict.fromkeys(re.findall(r"\b[a-z][a-z_]+\b", SCRIPT.read_text()), "the program's")
    given |= {"PATH": os.environ["PATH"], "LD_LIBRARY_PATH": str(bundle.parent), "OPENCL_LAYERS": "/a b.so"}
    alone = environment(*shell, "-c", 'exec "$@"', "sh", variables=given)
    listed = subprocess.check_output([*shell, bundle / "run", "--variables"], env=given, text=True)
    added = dict(line.split("=", 1) for line in listed.splitlines())
    libraries = bundle / "cltune" / platform.machine()
    assert added["OPENCL_LAYERS"] == f"/a b.so:{libraries}/_layer.so"
    assert added["LD_AUDIT"] == f"{libraries}/_loader.so"
    assert environment(*shell, bundle / "run", variables=given) == alone | added


@pytest.mark.parametrize("name", SHELLS)
def test_the_program_gets_its_words_and_input_and_gives_its_status(bundle, name):
    command = *installed(name), "run", "sh", "-c", 'cat; printf "[%s]" "$@"; exit 7', "sh", "", "a *"
    done = subprocess.run(command, cwd=bundle, input="typed", capture_output=True, text=True)
    assert done.stdout == "typed[][a *]"
    assert done.returncode == 7


def test_shellcheck_finds_nothing():
    done = subprocess.run([*installed("shellcheck"), SCRIPT], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_layer_uses_no_call_that_android_lacks():
    """musl has some of these, so `make musl` does not find them."""
    lacking = re.compile(r"\b(secure_getenv|program_invocation_\w+|dlmopen|dladdr1|dlinfo|pthread_cancel)\b")
    sources = [path for path in ROOT.glob("cltune/layer/*/*.[ch]") if path.parent.name != "loader"]
    assert sources
    assert [path.name for path in sources if lacking.search(path.read_text())] == []
