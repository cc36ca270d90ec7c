"""What became of one launch."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from cltune.model.configuration import Configuration
from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason
from cltune.model.rule import Rule
from cltune.model.wrapper import Wrapper


class Status(StrEnum):
    TUNED = "tuned"
    """A faster configuration was found."""
    KEPT = "kept"
    """Nothing beat the program's own configuration, so the row holds that."""
    LOADED = "loaded"
    """The table already had its row."""
    PINNED = "pinned"
    """Another local size might change its result."""
    SKIPPED = "skipped"
    """It could not be tried, or its row could not be applied."""
    MISSING = "missing"
    """It has no row, and this command tunes nothing."""


class Times(NamedTuple):
    """The device time of one call, with the program's own configuration and with the row."""

    before_ns: int
    after_ns: int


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
class Outcome:
    launch: Launch
    status: Status
    reason: Reason | None = None
    row: Configuration | None = None
    """Set when the status is tuned, kept or loaded."""
    times: Times | None = None
    cost: Cost = field(default_factory=Cost)
    candidates: tuple[Candidate, ...] = ()
    is_lasting: bool = False
    """The reason holds for as long as the source and the analyser stay the same, so later runs need not look again."""
    was_unpinned: bool = False
    """It was tried only because the user overrode the analysis."""
    is_via_rule: bool = False
    """`row` is what a rule gives at this shape, and the table has no row for it."""
    rules: Mapping[str, Rule] = field(default_factory=dict)
    """What its trials taught about other shapes, by family."""
    wrappers: Mapping[str, Wrapper] = field(default_factory=dict)
    """Those that its row and its rules need, by name."""
    unwrapped: "Unwrapped | None" = None
    """For a wrapped row, what to store if the program turns out to have too few calls."""
    was_brief: bool = False
    """Its search was short, since it did not seem to matter."""
    was_busy: bool = False
    """Other programs competed with its trials."""

    @classmethod
    def skipped(cls, launch: Launch, reason: Reason) -> "Outcome":
        return cls(launch, Status.SKIPPED, reason)

    @classmethod
    def until_tried(cls, launch: Launch) -> "Outcome":
        """For a launch that awaits its trials. It is reported only if the run is interrupted before them."""
        return cls.skipped(launch, Reason(Code.NOT_TRIED))
