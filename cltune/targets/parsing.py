"""What a command line's TARGET means."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from cltune.errors import InputError
from cltune.formats.capture import MANIFEST
from cltune.targets.capture import CaptureFolder
from cltune.targets.command import Command
from cltune.targets.suite import Suites, bundled_suites
from cltune.targets.target import Description

BUILTIN = "builtin:"


def parse_target(words: Sequence[str]) -> Command | Description:
    first, *rest = words or [BUILTIN]
    suffix = "" if os.path.isdir(first) else Path(first).suffix.lower()
    if first == "-m" and not rest:
        raise InputError("-m needs the name of a module")
    if first.startswith("-") and first != "-m":
        raise InputError(f"there is no option {first} here; see --help (options come before the table and the target)")
    if suffix in (".py", ".toml", ".ipynb") and not first.startswith(BUILTIN) and not os.path.isfile(first):
        raise InputError(f"{first}: there is no such file")
    if first == "-m" or (suffix == ".py" and not first.startswith(BUILTIN)):
        return Command((_python(), *words), is_script=True)
    if suffix == ".ipynb":
        return Command((_jupyter_execute(first), *words))
    is_capture = os.path.exists(Path(first, MANIFEST)) or (os.path.isdir(first) and not shutil.which(first))
    if not (first.startswith(BUILTIN) or suffix == ".toml" or is_capture):
        return _command(tuple(words))
    if rest:
        raise InputError(f"{first} takes no arguments, and got {rest[0]!r}; options come before the target")
    if first.startswith(BUILTIN):
        name = first.removeprefix(BUILTIN) or None
        return Suites(bundled_suites(name), is_filtered=name is not None)
    return CaptureFolder(Path(first)) if is_capture else Suites([Path(first)])


def _python() -> str:
    """cltune may be installed apart from the program's packages, as pipx and uv do it."""
    folders = (f"{os.environ[name]}/bin" for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if os.environ.get(name))
    return shutil.which("python", path=os.pathsep.join(folders)) or sys.executable


def _jupyter_execute(notebook: str) -> str:
    if found := shutil.which(
        "jupyter-execute", path=os.pathsep.join([os.path.dirname(_python()), *os.get_exec_path()])
    ):
        return found
    raise InputError(
        f"{notebook}: a notebook is run by `jupyter execute`, which `pip install nbclient ipykernel` brings; "
        "or use `with cltune.Tuner():` inside it"
    )


def _command(words: tuple[str, ...]) -> Command:
    first = words[0]
    if shutil.which(first) is None:
        remedy = f" (to run it from this folder, write ./{first})" if "/" not in first else ""
        raise InputError(
            f"{first}: is not a command{remedy}"
            if os.path.exists(first)
            else f"{first}: there is no such file or command"
        )
    return Command(words)
