"""cltune works when installed outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.support.runtimes import ROOT
from tests.support.shell import COUNT


@pytest.fixture
def checkout(tmp_path):
    """A repository of the working tree as it is, committed or not."""
    folder = tmp_path / "checkout"
    for name in ("cltune", "kernels"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("*.so", "__pycache__"))
    for name in ("pyproject.toml", "setup.py", "MANIFEST.in", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    for words in ("init", "add .", "-c user.name=test -c user.email=test@example.invalid commit -m test"):
        subprocess.run(["git", *words.split()], cwd=folder, check=True, capture_output=True)
    return folder


def pip(shell, *words):
    shell.python("-m", "pip", words[0], "--no-deps", "--no-build-isolation", "--no-cache-dir", *words[1:])


def install(shell, what):
    pip(shell, "install", "--target", "site", what)
    shell.variables["PYTHONPATH"] = str(shell.folder / "site")
    assert shell.python("-c", "import cltune; print(cltune.__file__)").stdout.startswith(str(shell.folder / "site"))


def test_from_a_wheel(shell, checkout):
    shell.variables["CFLAGS"] = "-O0"  # Optimising the layer takes longer than all the rest.
    pip(shell, "wheel", checkout)
    install(shell, next(shell.folder.glob("cltune-*-py3-none-linux_*.whl")))
    shell.run("site/bin/cltune", "run", "--level", "1", "--no-wrap", "builtin:pooling")
    shell.report("run", sys.executable, *COUNT, 64)
    shell.cltune("report", "cltune.csv", "-o", "report.html")
    assert len(shell.rows()) == 2


def test_from_a_git_url_with_no_compiler(shell, checkout):
    shell.variables["CC"] = "no-such-compiler"
    install(shell, f"git+{checkout.as_uri()}")
    del shell.variables["CC"]
    shell.report("run", "--no-wrap", "builtin:pooling")
    assert len(shell.rows()) == 1 and "install a C compiler" in shell.error("run", "true")
