"""The hook's way to the layer, which stays beneath pyopencl to time the launches that the hook names."""

import ctypes
from enum import IntEnum

import pyopencl as cl


class Arm(IntEnum):
    """What a call is timed as. `layer/timing.c` has the same numbers."""

    CLTUNE = -1
    """cltune's own work, of which nothing is counted."""
    PLAIN = 0
    OWN = 2
    STEP = 3


class LayerTimer:
    """Where there is no layer, nothing is timed."""

    def __init__(self, layers: str) -> None:
        """Also tells the layer to leave pyopencl's launches to the hook, since no launch may go through both."""
        try:
            layer = ctypes.PyDLL(layers.rpartition(":")[2])
            layer.cltune_ignore_loader(ctypes.CDLL(cl._cl.__file__).clGetPlatformIDs)
        except (OSError, AttributeError):
            return
        layer.cltune_new_slot.restype = ctypes.c_uint64
        layer.cltune_time_as.argtypes, layer.cltune_time_as.restype = (ctypes.c_uint64, ctypes.c_int), None
        vars(self).update(new_slot=layer.cltune_new_slot, time_as=layer.cltune_time_as)

    def new_slot(self) -> int:
        return 0

    def time_as(self, slot: int, arm: Arm) -> None:
        """This thread's enqueues are one call of that slot, until the next word. Slot 0 is not timed."""
