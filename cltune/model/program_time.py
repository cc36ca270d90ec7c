"""Times that were measured in the real program, and not in trials."""

from typing import NamedTuple, Self


class LaunchTime(NamedTuple):
    ns: int
    """The device time of all its calls."""
    own_samples: tuple[int, ...] = ()
    row_samples: tuple[int, ...] = ()
    """Single calls, while `check` alternated the program's own configuration and the row."""

    def plus(self, other: "LaunchTime | None") -> "LaunchTime":
        return self if other is None else LaunchTime(*(a + b for a, b in zip(self, other, strict=True)))  # type: ignore[operator]

    def scaled(self, factor: float) -> Self:
        own, row = (tuple(round(ns * factor) for ns in samples) for samples in self[1:])
        return type(self)(round(self.ns * factor), own, row)


class RunTime(NamedTuple):
    """Where a run's time went, besides its launches."""

    wall_ns: int
    build_ns: int
    transfer_device_ns: int
    transfer_host_ns: int
    unaccounted_ns: int
    """The device time of kernels that have no id."""
