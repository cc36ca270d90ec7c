"""The real OpenCL runtimes of this machine, one at a time."""

import atexit
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pyopencl
import pytest

from cltune.model.driver_variables import FOR_ONE_QUEUE
from cltune.runtime.bundled import SYSTEM_VENDORS
from cltune.runtime.devices import list_devices, why_broken
from cltune.spool.libraries import ignores_layers, opencl_libraries

ROOT = Path(__file__).parent.parent.parent
_INCLUDES = "-Icltune/layer", "-isystem", "cltune/layer/vendor"
ROWS_ONLY = ("--no-wrap", "--exact")
# A CPU runtime's idle threads spin, and so take the core of the test that runs beside this one.
ONE_CORE = {"DPCPP_CPU_NUM_CUS": "1", "POCL_MAX_PTHREAD_COUNT": "1"}


def list_drivers_in_a_folder():
    """Turns OCL_ICD_FILENAMES into .icd files, since a loader would add its drivers to those that a test chooses."""
    libraries = list(filter(None, os.environ.pop("OCL_ICD_FILENAMES", "").split(os.pathsep)))
    if not libraries:
        return
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    for icd in Path(os.environ.get("OCL_ICD_VENDORS", SYSTEM_VENDORS)).glob("*.icd"):
        if icd.read_text().strip() not in libraries:
            shutil.copy(icd, folder)
    for library in libraries:
        (folder / f"{Path(library).name}.icd").write_text(f"{library}\n")
    os.environ["OCL_ICD_VENDORS"] = f"{folder}/"


@cache
def _working():
    os.environ.setdefault("RUSTICL_ENABLE", "llvmpipe" * ("rusticl" in os.environ.get("CLTUNE_TEST_RUNTIMES", "")))
    return {
        entry.info.target.partition("-")[0]: entry for entry in reversed(list_devices()) if not why_broken(entry.device)
    }


def runtime_names():
    return sorted(os.environ.get("CLTUNE_TEST_RUNTIMES", "").split() or _working() or ["none"])


def quickest_name():
    """PoCL compiles a kernel again for each size."""
    return min(runtime_names(), key=lambda name: name in ("pocl", "rusticl"))


class Runtime:
    def __init__(self, name, folder):
        if name not in _working():
            pytest.fail(f"no working OpenCL device for the runtime {name!r}; `make test` installs one")
        self.name, self.device, self.info = name, _working()[name].device, _working()[name].info
        for icd in Path(os.environ.get("OCL_ICD_VENDORS", SYSTEM_VENDORS)).glob(f"*{name}*.icd"):
            shutil.copy(icd, folder)
        self.variables = {"OCL_ICD_VENDORS": f"{folder}/", "PYOPENCL_CTX": "0"} | FOR_ONE_QUEUE
        self.quick = self.variables | ({"POCL_WORK_GROUP_SPECIALIZATION": "0"} if name == "pocl" else {})
        """For what does not depend on the driver. PoCL then compiles a kernel once, and not for each size."""
        self.wraps = name == quickest_name()
        """Tests that are not about wrappers and rules meet them on one runtime only, since building them is slow."""
        self.wrap_options = () if self.wraps else ROWS_ONLY


@cache
def loader_for_layers():
    """Gives the variables under which a C program obeys OPENCL_LAYERS, which the system's loader may ignore."""
    if not any(map(ignores_layers, opencl_libraries(None))):
        return {}
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    (loader,) = Path(pyopencl.__file__).parent.parent.glob("pyopencl*/**/libOpenCL*")
    (folder / "libOpenCL.so.1").symlink_to(loader)
    return {"LD_LIBRARY_PATH": ":".join(filter(None, [str(folder), os.environ.get("LD_LIBRARY_PATH")]))}


def compile_c(output, *words):
    """A program links the loader by its versioned name, so that no development package is needed."""
    words = ["-l:libOpenCL.so.1" if word == "-lOpenCL" else word for word in words]
    compiler = ["c++"] if any(str(word).endswith(".cpp") for word in words) else ["cc", "-std=gnu11"]
    subprocess.run([*compiler, *_INCLUDES, "-o", output, *words], cwd=ROOT, check=True)
    return output
