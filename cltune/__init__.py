"""Finds the fastest OpenCL local work sizes. docs/library.md lists the public names; all else may change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cltune.errors import CltuneError, InputError, NoDeviceError

if TYPE_CHECKING:
    from cltune.formats.heuristics import GemmHeuristics
    from cltune.formats.result import Result
    from cltune.operators import Operator
    from cltune.runtime.availability import opencl_is_available
    from cltune.runtime.control import ContextControl
    from cltune.runtime.regions import Region
    from cltune.tuner import Tuner

__all__ = [
    "CltuneError", "ContextControl", "GemmHeuristics", "InputError", "NoDeviceError", "Operator", "Region", "Result",
    "Tuner", "opencl_is_available",
]  # fmt: skip

# Loaded on first use, so that importing cltune touches no OpenCL.
_HOMES = {
    "ContextControl": "runtime.control",
    "GemmHeuristics": "formats.heuristics",
    "Operator": "operators",
    "Region": "runtime.regions",
    "Result": "formats.result",
    "Tuner": "tuner",
    "opencl_is_available": "runtime.availability",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cltune' has no attribute {name!r}")
    return getattr(import_module(f"cltune.{_HOMES[name]}"), name)
