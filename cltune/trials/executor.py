"""What the tuner asks of a device. It needs no OpenCL itself, so every request can go to another process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeAlias

from cltune.formats.capture import RecordedInputs
from cltune.formats.suite import Case
from cltune.model.configuration import Configuration, Size
from cltune.model.device import DeviceInfo
from cltune.model.launch import Launch
from cltune.model.outcome import Outcome
from cltune.model.plan import Steps
from cltune.model.reason import Reason
from cltune.model.verdict import Verdict
from cltune.model.wrapper import Variant, Wrapper
from cltune.search.sampler import Trials

if TYPE_CHECKING:
    from cltune.trials.live import LiveInputs

Inputs: TypeAlias = "RecordedInputs | Case | LiveInputs"
"""A launch's arguments: as a recording, as a suite describes them, or on a device of this process."""


@dataclass
class Ran:
    """What the executing of a launch's steps reported."""

    launch: Launch
    """As it was set up, which may have shown a suite's hint to be illegal."""
    by_rule: Configuration | None = None
    refusal: Reason | None = None

    def rule_applied(self, launch: Launch, configuration: Configuration) -> None:
        self.by_rule = configuration

    def refused(self, launch: Launch, reason: Reason) -> None:
        self.refusal = reason


class JobTrials(Trials, Protocol):
    """What a job can do beyond what the search of one kernel needs."""

    wrappers: dict[str, Wrapper]
    """Those that have been built or added, by name."""
    driver_fills_only_x: bool

    def time_every_snapshot(self) -> bool:
        """At first only the costliest snapshot of the inputs is timed. Says whether there are others."""

    def is_machine_busy(self) -> bool:
        """Whether other programs have competed with these trials."""

    def build_wrappers(self, variants: Sequence[Variant]) -> list[Configuration | Reason]:
        """For each, a configuration that lacks only its local size, or why there is no such wrapper."""

    def add_wrapper(self, wrapper: Wrapper) -> None:
        """Makes a stored wrapper usable. If it does not build, its trials fail."""

    def load_ns(self, wrapper: str) -> int:
        """How long this wrapper takes to load."""

    def at_shape(self, global_size: Size, is_mixed: bool) -> Trials:
        """The costliest snapshot, or all that are timed, at another global size. Earlier shapes are then forgotten."""


class Job(Protocol):
    """Work on one launch that takes trials. It is plain data, so that it can travel to where the device is."""

    @property
    def launch(self) -> Launch: ...

    @property
    def is_unpinned(self) -> bool:
        """The user unpinned the kernel, so at a wrong size it may do anything."""

    @property
    def seconds(self) -> float:
        """How long it may take, with setting up."""

    @property
    def avoid(self) -> Mapping[Configuration, Reason]:
        """Configurations that are known to crash or hang. They fail without being run."""

    def run(self, trials: JobTrials, seconds_left: float) -> Outcome:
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

    def clock_scale(self, device: DeviceInfo) -> float | None:
        """What the device's event times must be multiplied by, or None if they are of no use."""

    def run_once(self, launch: Launch, inputs: Inputs, steps: Steps) -> Ran:
        """Runs a launch that no program has run."""

    def build_wrapper(self, wrapper: Wrapper) -> None:
        """Stores its binary for each device here of the model that it was made for."""
