"""The variables by which a driver compiles a program otherwise. The layer gets these lists in the plan.

Each is by a glob of the platform's name. Those of PoCL and of Intel's CPU runtime were seen at work, and the others are
from each driver's documentation or source.
"""

import os
from collections.abc import Mapping
from fnmatch import fnmatchcase

from cltune.model.ids import INTEL_CPU, POCL

_INTEL_GPU = "Intel*Graphics"

BUILD_FLAGS = {
    POCL: ("POCL_EXTRA_BUILD_FLAGS",),
    "*AMD*": ("AMD_OCL_BUILD_OPTIONS", "AMD_OCL_BUILD_OPTIONS_APPEND"),
    INTEL_CPU: ("OPENCL_PROGRAM_COMPILE_OPTIONS",),
    _INTEL_GPU: ("IGC_ExtraOCLOptions", "InjectInternalBuildOptions"),
    "*Clover*": ("CLOVER_EXTRA_BUILD_OPTIONS", "CLOVER_EXTRA_COMPILE_OPTIONS"),
    "clvk": ("CLVK_CLSPV_OPTIONS",),
}
"""They hold build options that the program never gave, and so are a part of its id."""

SETTINGS = {
    POCL: ("POCL_*",),
    INTEL_CPU: ("CL_CONFIG_*",),
    _INTEL_GPU: ("IGC_*",),
    "rusticl": ("RUSTICL_FEATURES", "GALLIVM_PERF", "LP_NATIVE_VECTOR_WIDTH"),
}
"""They may change the machine code, so a row serves only the settings that it was verified under."""

IDLE = {
    POCL: ("*CACHE*", "*DEBUG*", "*TRACING*", "*THREAD*", "*_CU_*", "*AFFINITY", "*_LIMIT", "*_DEVICES"),
    INTEL_CPU: ("*_DUMP_*", "*_LOG*", "*_NUM_WORKERS", "*_MEM_SIZE", "*_ALLOC_SIZE"),
}
"""These look like settings, and are known to leave the code as it is."""

# NVIDIA's driver sets up eight channels to the device for a context, which takes as long as all the rest. Trials
# have one queue, and so use only one.
FOR_ONE_QUEUE = {"CUDA_DEVICE_MAX_CONNECTIONS": "1"}


def environment_flags(platform: str) -> bytes:
    """What this platform's driver appends to every build's options, with a space before each variable's value."""
    values = map(os.environ.get, _listed(BUILD_FLAGS, platform))
    return b"".join(b" " + os.fsencode(value) for value in values if value)


def environment_settings(platform: str) -> str:
    """A sorted line NAME=VALUE for each."""
    return "".join(sorted(f"{name}={value}\n" for name, value in os.environ.items() if _is_setting(name, platform)))


def environment_for_trials(settings: str | None) -> dict[str, str]:
    """This process's, with these settings in place of its own. A launch's options already hold the build flags."""
    flags = {name for names in BUILD_FLAGS.values() for name in names}
    variables = {name: value for name, value in os.environ.items() if name not in flags}
    if settings is None:
        return variables
    others = {name: value for name, value in variables.items() if not any(_is_setting(name, each) for each in SETTINGS)}
    return others | dict(line.partition("=")[::2] for line in settings.splitlines())


def _is_setting(name: str, platform: str) -> bool:
    def is_in(table: Mapping[str, tuple[str, ...]]) -> bool:
        return any(fnmatchcase(name, glob) for glob in _listed(table, platform))

    return is_in(SETTINGS) and not is_in(IDLE) and not is_in(BUILD_FLAGS)


def _listed(table: Mapping[str, tuple[str, ...]], platform: str) -> list[str]:
    return [name for glob, names in table.items() if fnmatchcase(platform, glob) for name in names]
