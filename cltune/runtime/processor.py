"""What the host's processor can do, which decides the machine code that a CPU driver makes."""

import ctypes
from functools import cache
from pathlib import Path


@cache
def processor_features() -> int:
    """Asks the layer, so that the two agree. Where there is no layer, no bundle can carry a binary to another host."""
    for library in Path(__file__).parent.parent.glob("spool/_layer*.so"):
        ask = ctypes.CDLL(str(library)).cltune_processor_features
        ask.restype = ctypes.c_uint64
        return int(ask())
    return 0
