"""What a target yields: a launch, how often it ran, and the way to its inputs."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from cltune.formats.suite import Case
from cltune.model.arguments import Values
from cltune.model.configuration import Configuration
from cltune.model.ending import Ending, UntunableError
from cltune.model.launch import Launch
from cltune.model.outcome import Fallback
from cltune.model.program_time import LaunchTime
from cltune.model.reason import Code, Reason
from cltune.trials.executor import Inputs

CALLS_UNKNOWN = 0
"""For a launch of a program that is still running. Its calls are counted when the program ends."""

HELD_BYTES = 16 << 30
"""By choice: most programs' snapshots fit in this. A launch that is tried earlier has no known share of the time."""


class Wish(IntEnum):
    """Which snapshots are wanted of a launch that a program offers."""

    NONE = 0
    NOT_YET = 1
    A_FEW = 2
    ALL = 3


class Recording(NamedTuple):
    """How a program's inputs are recorded, and when they are tried."""

    is_on: bool = False
    max_bytes: int | None = None
    """The most that the layer records in all."""
    held_bytes: int | None = None
    """Beyond this, or when the disk is full, the program waits while snapshots are tried and deleted."""
    tries_at_once: bool = False
    """A launch is tried as soon as it has been recorded, and its program waits for that."""


@dataclass(frozen=True)
class Workload:
    launch: Launch
    calls: int = 0
    inputs: Inputs | Callable[[], Inputs] | UntunableError | None = None
    """Or why there are none, or None if there is no news of them. The library's function copies only what is tried."""
    is_timed: bool = False
    """The program can read this launch's times from its event."""
    has_run: bool = True
    """A program has run it. The launches of a suite or a capture run only if cltune runs them."""
    refusal: Reason | None = None
    """Why the layer did not apply its row."""
    by_rule: Configuration | None = None
    """What a rule gave it."""
    time: LaunchTime | None = None
    """What it took in the program, by the event clock."""
    has_news: bool = False
    """Its inputs show more than they did when it was last yielded."""
    constants: Values | None = None
    """The arguments that had one value at all of its calls so far, if that is known."""
    fallback: Fallback | None = None
    contexts: int = 1
    """In how many contexts it was enqueued."""
    is_time_its_own: bool = True
    """If not, its time is a share of that of other calls too."""

    @property
    def has_inputs(self) -> bool:
        return self.inputs is not None and not isinstance(self.inputs, UntunableError)

    @property
    def case(self) -> Case | None:
        return self.inputs if isinstance(self.inputs, Case) else None

    def fetch_inputs(self) -> Inputs:
        """Raises UntunableError when there are none."""
        if self.inputs is None or isinstance(self.inputs, UntunableError):
            raise self.inputs or UntunableError(Reason(Code.NOT_RECORDED))
        return self.inputs() if callable(self.inputs) else self.inputs


def lack_of_inputs(reason: Reason) -> UntunableError:
    """The layer and captures give only a reason. A full disk is the machine's failure, and the others are not."""
    return UntunableError(reason, Ending.BROKEN if reason.code == Code.UNWRITABLE else Ending.NO_ANSWER)
