"""What became of one launch."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from cltune.model.configuration import Configuration
from cltune.model.ending import Ending, UntunableError
from cltune.model.launch import Launch
from cltune.model.reason import Reason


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


class Problem(StrEnum):
    """Why a launch fails `check`."""

    MISSING = "missing"
    ILLEGAL = "illegal"
    OUTPUT = "output"
    SLOWER = "slower"


class Times(NamedTuple):
    """The device time of one call, with the program's own configuration and with the row."""

    before_ns: int
    after_ns: int


class Fallback(NamedTuple):
    """What some calls of a launch got, because its row's wrapper could not serve them."""

    configuration: Configuration
    calls: int


@dataclass(frozen=True)
class Outcome:
    launch: Launch
    status: Status
    reason: Reason | None = None
    row: Configuration | None = None
    """Set when the status is tuned, kept or loaded."""
    times: Times | None = None
    is_lasting: bool = False
    """The reason holds for as long as the source and the analyser stay the same, so later runs need not look again."""
    is_via_rule: bool = False
    """`row` is what a rule gives at this shape, and the table has no row for it."""
    fallbacks: tuple[Configuration, ...] = ()
    ending: Ending | None = None
    """How the work on it ended, if any was begun."""
    is_left_out: bool = False
    """It has no row because of an option, or because its kernel's rule is to serve it."""
    is_open_to_rules: bool = False
    is_provisional: bool = False
    """Some of its calls were not tried, so the next `run` takes it up."""
    problem: Problem | None = None
    """What `check` makes of it."""

    @classmethod
    def skipped(cls, launch: Launch, reason: Reason) -> "Outcome":
        return cls(launch, Status.SKIPPED, reason)

    @classmethod
    def missing(cls, launch: Launch, reason: Reason, problem: Problem | None = None) -> "Outcome":
        return cls(launch, Status.MISSING, reason, is_open_to_rules=True, problem=problem)

    @classmethod
    def of_error(cls, launch: Launch, error: UntunableError) -> "Outcome":
        return cls(launch, Status.SKIPPED, error.reason, ending=error.ending)
