"""What the analysis of a kernel's source allows."""

from dataclasses import dataclass, field
from enum import StrEnum

from cltune.model.reason import Code, Reason
from cltune.model.specialisation import Prospects

ANALYSER = "clang-2"
"""Changes whenever a verdict or the verifying of rows can change, so that nothing stored outlives what allowed it."""


class KernelClass(StrEnum):
    FREE = "free"
    """Its result does not depend on how its work-items are grouped."""
    GROUP_INDEXED = "group-indexed"
    """It reads local or group ids or sizes, or requires a size, but its work-items share nothing."""
    PINNED = "pinned"
    """Its work-items may work together, or it is not understood."""


@dataclass(frozen=True)
class FloatCode:
    """A CPU runs a kernel as scalar or as vector code, by its local size, and inexact code differs between the two."""

    is_inexact: bool = False
    is_hidden: bool = False
    """A comparison of outputs may miss some of that code, as when it lies behind a branch."""
    loop_bounds: tuple[tuple[int, int], ...] = ()
    """It may also miss it unless each of these parameters is at least so much."""
    follows_data: bool = False
    """If not, calls with the same shape and the same whole numbers all take the same paths."""


@dataclass(frozen=True)
class Verdict:
    kernel_class: KernelClass = KernelClass.FREE
    why_pinned: Reason | None = None
    """Set unless the kernel is free: its local size must stay as the program gave it."""
    why_skipped: Reason | None = None
    """Set when a scratch copy cannot contain its effects, so that it must not be tried at all."""
    reads_range: Reason | None = None
    """Set when it asks for the global size, the offset or the linear id, which a split would change."""
    element_types: tuple[str, ...] = ()
    """NumPy's name for the numbers that each parameter holds or points to, or "" if they are of no one type."""
    names: tuple[str, ...] = ()
    """Those of its parameters."""
    macros: tuple[tuple[str, int], ...] = ()
    """The defined numbers that it reads, if it shares in its group."""
    floats: FloatCode = field(default_factory=FloatCode)
    private_bytes: int = 0
    """The size of its private arrays and structs."""
    local_elements: int | None = None
    """The length of its shortest array in local memory."""
    prospects: Prospects = field(default_factory=Prospects)

    @classmethod
    def pinned(cls, reason: Reason) -> "Verdict":
        return cls(KernelClass.PINNED, reason)

    @property
    def is_wrappable(self) -> bool:
        return self.kernel_class != KernelClass.PINNED and not self.why_skipped

    @property
    def why_unsplittable(self) -> Reason | None:
        cause = self.why_pinned or self.reads_range
        return cause and Reason(Code.UNSPLITTABLE, cause)
