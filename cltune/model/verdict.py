"""What the analysis of a kernel's source allows."""

from dataclasses import dataclass, field
from enum import StrEnum

from cltune.model.arguments import Values
from cltune.model.reason import Code, Reason
from cltune.model.roles import Number, Roles
from cltune.model.specialisation import Constant

ANALYSER = "clang-3"
"""Changes whenever a verdict or the verifying of rows can change, so that nothing stored outlives what allowed it."""


class KernelClass(StrEnum):
    FREE = "free"
    """Its result does not depend on how its work-items are grouped."""
    GROUP_INDEXED = "group-indexed"
    """It reads local or group ids or sizes, or requires a size, but its work-items share nothing."""
    PINNED = "pinned"
    """Its work-items may work together, or it is not understood."""


@dataclass(frozen=True)
class Verdict:
    kernel_class: KernelClass = KernelClass.FREE
    why_pinned: Reason | None = None
    """Set unless the kernel is free: its local size must stay as the program gave it."""
    why_skipped: Reason | None = None
    """Set when a scratch copy cannot contain its effects, so that it must not be tried at all."""
    reads_range: Reason | None = None
    """Set when it asks for the global size, the offset or the linear id, which a split would change."""
    names: tuple[str, ...] = ()
    """Those of its parameters."""
    local_parameters: frozenset[int] = frozenset()
    """Those that point to local memory. A call does not tell them from a null buffer, since neither has a value."""
    whole_numbers: tuple[Number, ...] = ()
    """The parameters that are one whole number each."""
    macros: tuple[tuple[str, int], ...] = ()
    """The defined numbers that it reads, if it shares in its group."""
    private_bytes: int = 0
    """The size of its private arrays and structs."""
    local_elements: int | None = None
    """The length of its shortest array in local memory."""
    roles: Roles = field(default_factory=Roles)

    shares_in_group: bool = False
    """It uses a barrier, local memory or a function of its group."""
    keeps_groups: bool = False
    """Only barriers and local memory pin it, so a wrapper may interleave the work-items within each of its groups."""

    @classmethod
    def pinned(cls, reason: Reason) -> "Verdict":
        return cls(KernelClass.PINNED, reason)

    def whole_arguments(self, values: Values) -> dict[str, Constant]:
        """Gives the whole-number arguments among these values, by name."""
        known = filter(None, (number.as_constant(values) for number in self.whole_numbers))
        return {each.name: each for each in known}

    @property
    def is_wrappable(self) -> bool:
        return (self.kernel_class != KernelClass.PINNED or self.keeps_groups) and not self.why_skipped

    @property
    def why_unsplittable(self) -> Reason | None:
        cause = self.why_pinned or self.reads_range
        return cause and Reason(Code.UNSPLITTABLE, cause)
