"""What the trials of one launch found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cltune.model.configuration import Configuration
from cltune.model.launch import Launch
from cltune.model.outcome import Times
from cltune.model.reason import Reason
from cltune.model.rule import Rule
from cltune.model.wrapper import Wrapper


class Cost(NamedTuple):
    trials: int = 0
    """How many times cltune ran the kernel."""
    device_ns: int = 0
    """The device time of those trials, and of the copies and comparisons between them."""
    tuning_ns: int = 0
    """The wall time of all of it."""

    @classmethod
    def total(cls, costs: Iterable["Cost"]) -> "Cost":
        return cls(*map(sum, zip(*costs, strict=True)))


class Candidate(NamedTuple):
    """A configuration that the search tried, with its median time or why it was dropped."""

    configuration: Configuration
    ns: int | None = None
    failure: Reason | None = None
    samples: int = 0
    fastest_ns: int | None = None
    """The least of its samples. It moves less than the median when the device's speed changes during the search."""


class Unwrapped(NamedTuple):
    """The best configuration without a wrapper."""

    row: Configuration
    times: Times
    calls_to_repay: int
    """From this many calls on, the wrapper gains more than it takes to load."""


@dataclass(frozen=True)
class TrialResult:
    launch: Launch
    """As it was set up, which may have shown a suite's hint to be illegal."""
    row: Configuration | None = None
    reason: Reason | None = None
    """Why there is no row, or what is to be said of it."""
    times: Times | None = None
    cost: Cost = field(default_factory=Cost)
    candidates: tuple[Candidate, ...] = ()
    rules: Mapping[str, Rule] = field(default_factory=dict)
    """What the trials taught about other shapes, by family."""
    wrappers: Mapping[str, Wrapper] = field(default_factory=dict)
    """Those that the row and the rules need, by name."""
    unwrapped: Unwrapped | None = None
    """For a wrapped row, what to store if the program turns out to have too few calls."""
    is_via_rule: bool = False
    was_unpinned: bool = False
    """It was tried only because the user overrode the analysis."""
    was_busy: bool = False
    """Other programs competed with the trials."""
    has_false_events: bool = False
    """The wall clock contradicted the device's event times, and was used in their place."""
