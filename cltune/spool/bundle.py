"""A bundle: the layer, a plan and built wrappers, in one folder that can be moved. It holds no table and no source."""

import platform
import re
from collections.abc import Iterable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from cltune.errors import InputError
from cltune.formats.binaries import read_binary_map, render_binary_map
from cltune.formats.files import MIB, checked, naming, read_bytes, write_atomically
from cltune.model.ids import device_kind_of, target_of
from cltune.model.plan import Plan
from cltune.spool.loading import built_library
from cltune.spool.plan_file import HEADER, plan_file, plan_lines, wrapper_of_line
from cltune.wrappers.binaries import stored_binaries

_STEPS = ("step", "rule", "template")
_MAX_PLAN_BYTES = 256 * MIB
_README = """\
This folder makes a program's OpenCL kernels faster on these devices:
{devices}
On any other device, the program runs as it does alone. The folder can be moved, and nothing in it is written to.
It needs Linux with glibc {glibc} or later.

    ./run PROGRAM ARGUMENTS...   runs the program
    ./run --variables            prints the variables to set in its place, in a container or a service

With this folder at DIR, and `uname -m` giving ARCH, those variables are usually:

    OPENCL_LAYERS=DIR/cltune/ARCH/_layer.so
    CLTUNE_LAYERS=DIR/cltune/ARCH/_layer.so
    CLTUNE_BUNDLE=DIR

Set CLTUNE_VERBOSE=1 to be told when nothing here applies. It was made by `cltune bundle`, which has the MIT licence.
"""


class Contents(NamedTuple):
    devices: list[str]
    wrappers: set[str]
    unbuilt: set[str]
    """The wrappers that have no binary for any driver."""
    glibc: str


def require_bundle_folder(folder: Path) -> list[str]:
    """Gives the lines of the plan that is there already."""
    with naming(folder, "use it for a bundle"):
        if not folder.exists() or not any(folder.iterdir()):
            return []
    plan = checked(read_bytes(folder / "plan", _MAX_PLAN_BYTES)) if (folder / "plan").is_file() else None
    header, *lines = (plan or b"").decode(errors="surrogateescape").removesuffix("\n").split("\n")
    if header != HEADER:
        raise InputError(f"{folder}: is not empty, and is no bundle of this release of cltune; name a new folder")
    return lines


def write_bundle(folder: Path, plan: Plan, kinds: Iterable[str], binaries: Mapping[str, str]) -> Contents:
    """What the folder has for these kinds of device is replaced, and what it has for others stays."""
    own, earlier = plan_lines(plan), [line.split("\t") for line in require_bundle_folder(folder)]
    replaced = {name for kind in kinds for target in [target_of(f"_{kind}")] for name in (kind, target, f"{target}_MP")}
    lines = [line.split("\t") for line in own]
    replaced |= {_device_of(line) for line in lines if line[0] in _STEPS}
    lines += [line for line in earlier if line[0] in _STEPS and _device_of(line) not in replaced]
    wrappers = {name for line in lines if line[0] in _STEPS and (name := wrapper_of_line(line))}
    preloaded = {name for line in lines if line[0] == "preload" for name in line[2:]}
    lines += [[*line[:2], *sorted({*line[2:]} & wrappers - preloaded)] for line in earlier if line[0] == "preload"]

    with naming(folder, "write the bundle"):
        _write(folder, "plan", plan_file(["\t".join(line) for line in lines if line[0] != "preload" or line[2:]]))
        for name in ("layer", "loader"):
            _write(folder, f"cltune/{platform.machine()}/_{name}.so", built_library(name).read_bytes())
        for path in (path for name in wrappers for path in stored_binaries(name)):
            _write(folder, f"wrappers/{path.name}", path.read_bytes())
        for path in folder.glob("wrappers/*.bin"):
            if path.name.partition("-")[0] not in wrappers:
                path.unlink()
        _write(folder, "binaries", render_binary_map({**read_binary_map(folder / "binaries"), **binaries}))
        _write(folder, "run", files(__package__).joinpath("bundle_run.sh").read_bytes(), mode=0o755)
        devices = sorted({kind for line in lines if line[0] == "step" and (kind := device_kind_of(line[1]))})
        glibc = _glibc_needed(folder.glob("cltune/*/*.so"))
        _write(
            folder, "README", _README.format(devices="".join(f"    {each}\n" for each in devices), glibc=glibc).encode()
        )
    built = {path.name.partition("-")[0] for path in folder.glob("wrappers/*.bin")}
    return Contents(devices, wrappers, wrappers - built, glibc)


def _device_of(line: list[str]) -> str | None:
    """The kind of a row, the model and `_MP` of a row that is lent, or the model of a rule."""
    return "_".join(line[1].rsplit("_", 2)[-2 if line[0] == "step" else -1 :])


def _write(folder: Path, name: str, data: bytes, mode: int = 0o644) -> None:
    """Any user must be able to read it, whatever the umask is."""
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    for parent in Path(name).parents:
        (folder / parent).chmod((folder / parent).stat().st_mode | 0o755)
    write_atomically(folder / name, data)
    (folder / name).chmod(mode)


def _glibc_needed(libraries: Iterable[Path]) -> str:
    versions = (found for path in libraries for found in re.findall(rb"GLIBC_2\.([0-9]+)", path.read_bytes()))
    return f"2.{max(map(int, versions), default=17)}"
