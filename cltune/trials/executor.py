"""What the tuner asks of a device. It needs no OpenCL itself, so every request can go to another process."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Protocol, TypeAlias

from cltune.formats.capture import RecordedInputs
from cltune.formats.suite import Case
from cltune.model.configuration import Configuration
from cltune.model.launch import Launch
from cltune.model.outcome import Outcome
from cltune.model.reason import Reason
from cltune.model.verdict import Verdict
from cltune.search.sampler import Trials

if TYPE_CHECKING:
    from cltune.trials.live import LiveInputs

Inputs: TypeAlias = "RecordedInputs | Case | LiveInputs"
"""A launch's arguments: as a recording, as a suite describes them, or on a device of this process."""


class Job(Protocol):
    """Work on one launch that takes trials. It is plain data, so that it can travel to where the device is."""

    @property
    def launch(self) -> Launch: ...

    @property
    def is_pinned(self) -> bool:
        """The user unpinned the kernel, so at a wrong size it may do anything."""

    @property
    def seconds(self) -> float:
        """How long it may take, with setting up."""

    @property
    def avoid(self) -> Mapping[Configuration, Reason]:
        """Configurations that are known to crash or hang. They fail without being run."""

    def run(self, trials: Trials, seconds_left: float) -> Outcome:
        """Raises UntunableError or OutOfTime when it has no answer."""


class Executor(Protocol):
    """Where kernels are built and run: in this process, in a worker process, or on a cluster."""

    def start(self) -> None:
        """Does now what the first request would have to, so that a budget is not spent on it."""

    def analyse(self, launch: Launch, case: Case | None) -> Verdict:
        """A suite's `case` is built if it is pinned, so that its author sees the compiler's errors."""

    def run(self, job: Job, inputs: Inputs) -> Outcome: ...

    def estimate(self, launch: Launch, inputs: Inputs) -> int:
        """The nanoseconds of one run with the program's own configuration."""

    def run_once(self, launch: Launch, inputs: Inputs, row: Configuration | None) -> tuple[Launch, Reason | None]:
        """Runs a launch that no program has run. Gives it as it was set up, and why its row was refused, if it was."""
