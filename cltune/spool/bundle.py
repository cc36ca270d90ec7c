"""A bundle: the layer, a plan and built wrappers, in one folder that can be moved. It holds no table and no source."""

import platform
import re
from collections.abc import Iterable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from cltune.errors import InputError
from cltune.formats.binaries import read_binary_map, render_binary_map
from cltune.formats.drafts import real_path
from cltune.formats.files import MIB, checked, naming, read_bytes
from cltune.formats.own_files import File, has_own_files, is_unused, locked_folder, own_names, replace_own_files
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
    if ":" in str(real_path(folder)):
        raise InputError(
            f"{real_path(folder)}: has a colon, which no path in OPENCL_LAYERS can hold; name another folder"
        )
    refusal = InputError(f"{folder}: is not empty, and is no bundle of this release of cltune; name a new folder")
    with naming(folder, "use it for a bundle"):
        if not (is_unused(folder) or has_own_files(folder)):
            raise refusal
        if not (folder / "plan").exists():
            return []
    plan = checked(read_bytes(folder / "plan", _MAX_PLAN_BYTES))
    header, *lines = (plan or b"").decode(errors="surrogateescape").removesuffix("\n").split("\n")
    if header != HEADER:
        raise refusal
    return lines


def write_bundle(folder: Path, plan: Plan, kinds: Iterable[str], binaries: Mapping[str, str]) -> Contents:
    """Replaces what the folder has for these kinds of device. What it has for others stays, as do the user's files."""
    with naming(folder, "write the bundle"), locked_folder(folder) as real:
        lines, wrappers = _merged_plan(real, plan, kinds)
        made = _libraries_and_wrappers(real, wrappers)
        devices = _devices_served(lines)
        glibc = _glibc_needed(file.data for name, file in made.items() if name.endswith(".so"))
        readme = _README.format(devices="".join(f"    {each}\n" for each in devices), glibc=glibc)
        made["README"] = File(readme.encode())
        made["binaries"] = File(render_binary_map({**read_binary_map(real / "binaries"), **binaries}))
        made["run"] = File(files(__package__).joinpath("bundle_run.sh").read_bytes(), mode=0o755)
        # The plan comes last, since nothing that is new is used without it.
        made["plan"] = File(plan_file(["\t".join(line) for line in lines if line[0] != "preload" or line[2:]]))
        replace_own_files(real, made)
    return Contents(devices, wrappers, wrappers - set(map(_wrapper_of, made)), glibc)


def built_wrappers(folder: Path, wrappers: Iterable[str]) -> set[str]:
    """Gives those that have a binary on this machine, or in the folder from another."""
    with naming(folder, "use it for a bundle"):
        shipped = set(map(_wrapper_of, own_names(folder)))
    return {name for name in wrappers if name in shipped or any(stored_binaries(name))}


def _devices_served(lines: list[list[str]]) -> list[str]:
    """Gives the kinds that have rows, and the models that have only rules."""
    kinds = {kind for line in lines if line[0] == "step" and (kind := device_kind_of(line[1]))}
    models = {_device_of(line) for line in lines if line[0] in ("rule", "template")}
    return sorted(kinds | (models - {kind.rpartition("_")[0] for kind in kinds}))


def _merged_plan(folder: Path, plan: Plan, kinds: Iterable[str]) -> tuple[list[list[str]], set[str]]:
    """Gives the fields of each line of the new plan, and the wrappers that it needs."""
    own, earlier = plan_lines(plan), [line.split("\t") for line in require_bundle_folder(folder)]
    replaced = {name for kind in kinds for target in [target_of(f"_{kind}")] for name in (kind, target, f"{target}_MP")}
    lines = [line.split("\t") for line in own]
    replaced |= {_device_of(line) for line in lines if line[0] in _STEPS}
    lines += [line for line in earlier if line[0] in _STEPS and _device_of(line) not in replaced]
    kept = {line[1] for line in earlier if line[0] == "keep" and device_kind_of(line[1]) not in replaced}
    lines += [["keep", launch_id] for launch_id in sorted(kept - {*plan.keep})]
    wrappers = {name for line in lines if line[0] in _STEPS and (name := wrapper_of_line(line))}
    preloaded = {name for line in lines if line[0] == "preload" for name in line[2:]}
    lines += [[*line[:2], *sorted({*line[2:]} & wrappers - preloaded)] for line in earlier if line[0] == "preload"]
    return lines, wrappers


def _libraries_and_wrappers(folder: Path, wrappers: set[str]) -> dict[str, File]:
    """Gives those of this machine, and those that other machines have put into the folder."""
    kept = [name for name in sorted(own_names(folder)) if name.endswith(".so") or _wrapper_of(name) in wrappers]
    sources = {name: folder / name for name in kept}
    sources |= {f"cltune/{platform.machine()}/_{name}.so": built_library(name) for name in ("layer", "loader")}
    sources |= {f"wrappers/{path.name}": path for name in sorted(wrappers) for path in stored_binaries(name)}
    return {name: File(path.read_bytes()) for name, path in sources.items()}


def _wrapper_of(file_name: str) -> str:
    return file_name.removeprefix("wrappers/").partition("-")[0]


def _device_of(line: list[str]) -> str:
    """The kind of a row, the model and `_MP` of a row that is lent, or the model of a rule."""
    return "_".join(line[1].rsplit("_", 2)[-2 if line[0] == "step" else -1 :])


def _glibc_needed(libraries: Iterable[bytes]) -> str:
    versions = (found for library in libraries for found in re.findall(rb"GLIBC_2\.([0-9]+)", library))
    return f"2.{max(map(int, versions), default=17)}"
