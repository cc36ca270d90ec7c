"""A shell in which wrappers win by a made-up clock, and which tells what was compiled and what reached the driver."""

import shutil
from collections import Counter

from tests.support.runtimes import ONE_CORE, compile_c
from tests.support.shell import PROGRAMS, Shell

GROUPS = PROGRAMS / "groups.py"
CALLS = 12
WRAPPER = "cltune_wrapper"


class WrappingShell(Shell):
    """It has a cache of its own, so that a test can empty it."""

    def __init__(self, folder, variables):
        super().__init__(folder, variables | {"XDG_CACHE_HOME": str(folder / "cache")})

    @classmethod
    def on(cls, runtime, stand_in, folder):
        faults = compile_c(folder / "wrapper_faults.so", "tests/c/wrapper_faults.c", "-shared", "-fPIC")
        layers = {"OPENCL_LAYERS": f"{stand_in['OPENCL_LAYERS']}:{faults}", "WRAPPER_LOG": "compiler.log"}
        # The made-up clock runs one group at a time, whatever the real device can do.
        clock = {"STAND_IN_CLOCK": "1", "CLOCK_FACTOR": "1000", "STAND_IN_UNITS": "1"}
        return cls(folder, runtime.variables | stand_in | layers | clock | ONE_CORE)

    def copy_to(self, folder):
        shutil.copytree(self.folder, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.log"))
        return WrappingShell(folder, self.variables)

    def use_true_clock(self):
        del self.variables["STAND_IN_CLOCK"], self.variables["CLOCK_FACTOR"]

    def enqueued(self):
        """How often each kernel reached the driver since this was last asked."""
        return Counter(line.split()[0] for line in self._take("driver.log"))

    def compiled(self):
        """How many wrappers were compiled since this was last asked."""
        return len(self._take("compiler.log"))

    def wrapper_binaries(self):
        return sorted((self.folder / "cache/cltune/wrappers").glob("*.bin"))

    def _take(self, name):
        lines = self.read(name).splitlines() if (self.folder / name).exists() else []
        self.write(name, "")
        return lines
