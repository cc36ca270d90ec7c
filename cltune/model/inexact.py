"""The code of a kernel whose result can depend on how it is compiled."""

from dataclasses import dataclass
from typing import NamedTuple

from cltune.model.arguments import Lane

# Seen on Intel's CPU runtime: a product that is fused otherwise changes one result in eight. So many runs miss that
# about once in a million times.
ENOUGH_RUNS = 100
# By choice: a sum of fewer terms may come out the same, whatever its order is.
FEWEST_TURNS = 3


class Site(NamedTuple):
    """A place with inexact code that may not run, by what decides whether it does."""

    lanes: frozenset[Lane] = frozenset()
    follows_shape: bool = False
    follows_data: bool = False


class Signature(NamedTuple):
    """A built-in function with its types, in OpenCL's names."""

    name: str
    result: str
    arguments: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.arguments)})"


@dataclass(frozen=True)
class InexactCode:
    has_floats: bool = False
    """It has an operation whose last bit can change."""
    sites: tuple[Site, ...] = ()
    is_rounded: bool = False
    """Such a result is converted, compared or narrowed, which nearly always hides its last bit."""
    built_ins: tuple[Signature, ...] = ()
    """Those that compute, with floats or with whole numbers."""
