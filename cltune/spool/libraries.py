"""Finds the OpenCL libraries that a program might load, without loading any."""

import mmap
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from glob import glob
from pathlib import Path

# Loaders, and the vendors' libraries that Arm Compute Library, TensorFlow Lite and MNN open by name.
_NAME = re.compile(r"lib(OpenCL|[Mm]ali|GLES_mali|PVROCL)[^/]*\.so[.\d]*")
# Where tinygrad, OpenCV and the dynamic linker are told of one file.
_FILE_VARIABLES = ("OPENCL_PATH", "OPENCV_OPENCL_RUNTIME", "LD_PRELOAD")
# The dynamic linker and tinygrad search these, whatever the linker's cache holds. Programs' RUNPATHs name CUDA's.
_FOLDERS = (
    "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/local/cuda*/lib64",
    f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}",
)  # fmt: skip


def opencl_libraries(program: str | None = None) -> set[Path]:
    """Those that the system and the environment offer, and those that `program` links."""
    folders = [folder for pattern in _FOLDERS for folder in glob(pattern)]
    folders += [f"{sys.prefix}/lib", *filter(None, re.split("[:;]", os.environ.get("LD_LIBRARY_PATH", "")))]
    found = [path for folder in folders for path in _listed(folder)]
    found += _resolved("/sbin/ldconfig", "-p")
    if program and (executable := shutil.which(program)):
        found += _resolved("ldd", os.path.abspath(executable))
    named = [path for name in _FILE_VARIABLES for path in re.split("[: ]", os.environ.get(name, ""))]
    candidates = [path for path in found if _NAME.fullmatch(os.path.basename(path))] + named
    return {Path(path).resolve() for path in candidates if os.path.isfile(path)}


def ignores_layers(library: Path) -> bool:
    """It is the test that loader/audit.c makes in the program: such a library never names the variable."""
    try:
        with library.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            is_opencl = data[:5] == b"\x7fELF\x02" and data.find(b"clGetPlatformIDs\0") >= 0
            return is_opencl and data.find(b"OPENCL_LAYERS") < 0
    except (OSError, ValueError):  # No program can load a file that is unreadable or empty.
        return False


def _listed(folder: str) -> Iterator[str]:
    return (os.path.join(folder, name) for name in glob("lib*.so*", root_dir=folder))


def _resolved(*command: str) -> list[str]:
    """ldconfig and ldd both print `name => path`. Systems without glibc lack them."""
    if not shutil.which(command[0]):
        return []
    listing = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False).stdout
    return re.findall(r" => (.+?)(?: \(0x\w+\))?$", os.fsdecode(listing), re.MULTILINE)
