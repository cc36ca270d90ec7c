"""What the trials of one launch found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cltune.model.configuration import Configuration
from cltune.model.launch import Launch
from cltune.model.outcome import Times
from cltune.model.reason import Reason
from cltune.model.rule import Rule
from cltune.model.specialisation import Params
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
    params: Params = ()


class Finding(NamedTuple):
    """A configuration that was verified, with its confirmed times."""

    row: Configuration
    times: Times
    load_ns: int = 0
    """What its wrapper costs each process."""

    @property
    def share(self) -> float:
        """Of the time that the program's own configuration takes."""
        return self.times.after_ns / max(self.times.before_ns, 1)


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
    findings: tuple[Finding, ...] = ()
    """For a wrapped row: that, and then the next best, each less specialised. The last has no wrapper."""
    alternatives: tuple[Finding, ...] = ()
    """They are no row's fallback, but take a smaller edit of the source than the winner does."""
    most_units: int = 0
    """The row also suits the same model of device with up to this many compute units."""
    space: str = ""
    """The digest of the space of parameters that was searched."""
    is_via_rule: bool = False
    was_unpinned: bool = False
    """It was tried only because the user overrode the analysis."""
    was_busy: bool = False
    """Other programs competed with the trials."""
    has_false_events: bool = False
    """The wall clock contradicted the device's event times, and was used in their place."""
