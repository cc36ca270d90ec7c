"""Variables from which drivers take build options that the program never gave. The layer has the same table."""

import os

from cltune.model.ids import POCL

# By a part of the platform's name. PoCL's was seen on PoCL 3.1; the others are from each driver's documentation.
_VARIABLES = {
    POCL: ("POCL_EXTRA_BUILD_FLAGS",),
    "AMD": ("AMD_OCL_BUILD_OPTIONS", "AMD_OCL_BUILD_OPTIONS_APPEND"),
    "Intel": ("IGC_ExtraOCLOptions", "InjectApiBuildOptions"),
    "Clover": ("CLOVER_EXTRA_BUILD_OPTIONS", "CLOVER_EXTRA_COMPILE_OPTIONS"),
}
BUILD_FLAG_VARIABLES = frozenset(name for names in _VARIABLES.values() for name in names)


def environment_flags(platform: str) -> bytes:
    """What this platform's driver appends to every build's options, with a space before each variable's value."""
    values = (os.environ.get(name) for part, names in _VARIABLES.items() if part in platform for name in names)
    return b"".join(b" " + os.fsencode(value) for value in values if value)
