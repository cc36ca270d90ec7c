"""The variables that put cltune's layer between a program and the OpenCL library that it would use alone.

A loader that honours layers needs only OPENCL_LAYERS. For any other library, LD_AUDIT names the one built from loader/.
"""

import os
import platform
import sys
from pathlib import Path

from cltune.errors import CltuneError, InputError
from cltune.spool.libraries import ignores_layers, opencl_libraries

_STATIC_TLS = "glibc.rtld.optional_static_tls"


def layer_library() -> Path:
    return built_library("layer")


def has_layer() -> bool:
    return sys.platform == "linux" and any(Path(__file__).parent.glob("_layer*.so"))


def layer_variables(program: str | None = None) -> dict[str, str]:
    """`program` is the command that will be run, if it is known: its RUNPATH may lead to a library of its own."""
    layers = ":".join([*_others(_inherited_layers(), "layer"), str(layer_library())])
    variables = {"OPENCL_LAYERS": layers, "CLTUNE_LAYERS": layers}
    auditors = _entries("LD_AUDIT")
    others = _others(auditors, "loader")
    if _needs_front(program, is_inherited=others != auditors):
        return variables | {"LD_AUDIT": ":".join([*others, str(built_library("loader"))])} | _glibc_workarounds()
    return variables | ({"LD_AUDIT": ":".join(others)} if others != auditors else {})


def variables_without_layer() -> dict[str, str]:
    """Undoes `layer_variables`. An empty value is to be unset."""
    auditors, layers = _entries("LD_AUDIT"), _others(_inherited_layers(), "layer")
    variables = {"OPENCL_LAYERS": ":".join(layers), "CLTUNE_LAYERS": ""}
    if (others := _others(auditors, "loader")) != auditors:
        tunables = [each for each in _entries("GLIBC_TUNABLES") if each != f"{_STATIC_TLS}=4096"]
        variables |= dict.fromkeys(_glibc_workarounds(), "") | {"LD_AUDIT": ":".join(others)}
        variables["GLIBC_TUNABLES"] = ":".join(tunables)
    return variables


def built_library(name: str) -> Path:
    for library in Path(__file__).parent.glob(f"_{name}*.so") if sys.platform == "linux" else ():
        return library
    why = (
        "was not built: install a C compiler, then cltune again" if sys.platform == "linux" else "exists only on Linux"
    )
    raise CltuneError(
        f"this needs cltune's OpenCL layer, which {why}; run, load and check take a .py file or a suite without it"
    )


def _entries(variable: str) -> list[str]:
    return [entry for entry in os.environ.get(variable, "").split(":") if entry]


def _others(entries: list[str], name: str) -> list[str]:
    """Leaves out this library of cltune's, whichever installation it is from, as it must not run twice."""
    bare = f"_{name}.so"  # A bundle with a long path gives it so.
    return [entry for entry in entries if entry != bare and not Path(entry).match(f"cltune/*/_{name}*.so")]


def _inherited_layers() -> list[str]:
    """ocl-icd cuts OPENCL_LAYERS at its first colon, so a child of an OpenCL program may get only the first layer."""
    layers, whole = _entries("OPENCL_LAYERS"), _entries("CLTUNE_LAYERS")
    ours = str(layer_library())
    return [layer for layer in (whole if layers == whole[:1] else layers) if layer != ours]


def _needs_front(program: str | None, is_inherited: bool) -> bool:
    setting = os.environ.get("CLTUNE_FRONT") or "auto"
    if setting not in ("auto", "always", "never"):
        raise InputError(f"CLTUNE_FRONT is {setting!r}, but must be auto, always or never")
    if setting != "auto":
        return setting == "always"
    return sys.maxsize > 2**32 and (is_inherited or any(map(ignores_layers, opencl_libraries(program))))


def _glibc_workarounds() -> dict[str, str]:
    variables = {}
    # Under LD_AUDIT, glibc sizes static thread-local storage before it has seen the program's libraries. A program that
    # links jemalloc then fails to start (seen with glibc 2.36). Each thread's stack pays for the room, so it is small.
    tunables = _entries("GLIBC_TUNABLES")
    if not any(tunable.startswith(f"{_STATIC_TLS}=") for tunable in tunables):
        tunables.append(f"{_STATIC_TLS}=4096")
    variables["GLIBC_TUNABLES"] = ":".join(tunables)
    # Before 2.35, LD_AUDIT sends each lazily bound call through a profiling stub. On aarch64 that loses register x8,
    # which breaks functions that return a structure (glibc's commit ce9a68c57c).
    name, version = platform.libc_ver()
    if name == "glibc" and platform.machine() == "aarch64" and tuple(map(int, version.split(".")[:2])) < (2, 35):
        variables["LD_BIND_NOW"] = "1"
    return variables
