"""Finds the fastest OpenCL local work sizes. docs/library.md lists the public names; all else may change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cltune.errors import CltuneError, InputError, NoDeviceError

if TYPE_CHECKING:
    from cltune.formats.heuristics import GemmHeuristics
    from cltune.formats.result import Result
    from cltune.library.availability import opencl_is_available
    from cltune.library.control import ContextControl
    from cltune.library.operators import Operator
    from cltune.library.regions import Region
    from cltune.library.tuner import Tuner

__all__ = [
    "CltuneError", "ContextControl", "GemmHeuristics", "InputError", "NoDeviceError", "Operator", "Region", "Result",
    "Tuner", "opencl_is_available",
]  # fmt: skip

# Loaded on first use, so that importing cltune touches no OpenCL.
_MODULES = {
    "ContextControl": "library.control",
    "GemmHeuristics": "formats.heuristics",
    "Operator": "library.operators",
    "Region": "library.regions",
    "Result": "formats.result",
    "Tuner": "library.tuner",
    "opencl_is_available": "library.availability",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'cltune' has no attribute {name!r}")
    return getattr(import_module(f"cltune.{_MODULES[name]}"), name)
