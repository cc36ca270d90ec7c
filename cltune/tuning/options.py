"""What a user asks of tuning."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TuneOptions:
    level: str = "normal"
    retune: bool = False
    budget_seconds: float | None = None
    wbsm: bool = False
    max_bytes: int | None = None
    """The most that is recorded of a command's inputs."""
    counts_calls: bool = True
    """The calls that are seen are all that the program makes, so they must repay the loading of a wrapper."""
