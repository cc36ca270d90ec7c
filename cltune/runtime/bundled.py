"""Shows loaders the Intel CPU runtime of the `cpu` extra, whose own .icd file holds a placeholder path."""

import hashlib
import os
import sys
from pathlib import Path

from cltune.formats.files import write_atomically
from cltune.runtime.caches import cache_folder

SYSTEM_VENDORS = Path("/etc/OpenCL/vendors")
_LOADER_SETTINGS = ("OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH")


def bundled_runtime() -> Path | None:
    library = Path(sys.prefix, "lib", "libintelocl.so")
    return library if library.exists() else None


def expose_bundled_runtime(only_if_alone: bool = False) -> None:
    """Must come before the first OpenCL call. A user's own loader settings are left as they are.

    `only_if_alone` is for users' programs: one more platform could change which device they pick.
    """
    library = bundled_runtime()
    if library is None or any(name in os.environ for name in _LOADER_SETTINGS):
        return
    system = sorted(SYSTEM_VENDORS.glob("*.icd"))
    if system and only_if_alone:
        return
    # A folder of .icd files is the one setting that every loader reads.
    folder = cache_folder(f"vendors-{hashlib.sha256(repr([library, *system]).encode()).hexdigest()[:12]}")
    entries = {path.name: path.read_bytes() for path in system if os.access(path, os.R_OK)}
    for name, text in (entries | {"cltune-intel-cpu.icd": bytes(library) + b"\n"}).items():
        write_atomically(folder / name, text)
    os.environ["OCL_ICD_VENDORS"] = f"{folder}/"


def bundled_runtime_was_added() -> bool:
    return Path(os.environ.get("OCL_ICD_VENDORS", ""), "cltune-intel-cpu.icd").exists()
