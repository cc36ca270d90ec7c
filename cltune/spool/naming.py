"""Tells the layer, where a program runs under it, that a thread's launches are an operator's."""

import ctypes
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache


@contextmanager
def launches_named(config_id: str | None) -> Iterator[None]:
    """An operator that has no id gives an empty one."""
    _namer()(None if config_id is None else config_id.encode())
    try:
        yield
    finally:
        _namer()(None)


@cache
def _namer() -> Callable[[bytes | None], object]:
    with suppress(OSError, AttributeError):  # The layer is not loaded, or is that of another release.
        if layer := os.environ.get("CLTUNE_LAYERS", "").rpartition(":")[2]:
            return ctypes.CDLL(layer, os.RTLD_NOLOAD).cltune_name_launches
    return lambda _: None
