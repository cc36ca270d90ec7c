"""What the tuner asks of a device. It needs no OpenCL itself, since every request goes to another process."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from math import inf
from typing import Any, Protocol, cast

from cltune.formats.capture import RecordedInputs
from cltune.formats.suite import Case
from cltune.model.configuration import Configuration, Size
from cltune.model.device import DeviceInfo
from cltune.model.launch import Launch
from cltune.model.outcome import Fallback
from cltune.model.plan import Steps
from cltune.model.reason import Reason
from cltune.model.specialisation import Tolerance, Values
from cltune.model.trial_result import TrialResult
from cltune.model.verdict import Verdict
from cltune.model.wrapper import Variant, Wrapper
from cltune.search.points import PointBuilds
from cltune.search.sampler import Trials

Inputs = RecordedInputs | Case


@dataclass
class Ran:
    """What the executing of a launch's steps reported."""

    launch: Launch
    """As it was set up, which may have shown a suite's hint to be illegal."""
    by_rule: Configuration | None = None
    refusal: Reason | None = None
    fallback: Fallback | None = None

    def rule_applied(self, launch: Launch, configuration: Configuration) -> None:
        self.by_rule = configuration

    def refused(self, launch: Launch, reason: Reason) -> None:
        self.refusal = reason


class JobTrials(Trials, Protocol):
    """What a job can do beyond what the search of one kernel needs."""

    wrappers: dict[str, Wrapper]
    """Those that have been built or added, by name."""
    values: Values
    """Those of the costliest snapshot."""
    most_items: int
    """The device's limit for a group. That of a kernel may be lower than what it can really run."""
    driver_fills_only_x: bool
    driver_compiles_each_size: bool

    def time_every_snapshot(self) -> bool:
        """At first only the costliest snapshot of the inputs is timed. Says whether there are others."""

    def use_wall_clock(self) -> None: ...

    def is_machine_busy(self) -> bool:
        """Whether other programs have competed with these trials."""

    def has_one_result(self) -> bool:
        """Whether scalar and vector code give the same bits."""

    def numbers_sizing_memory(self) -> set[int]:
        """The places of the template's numbers that decide how much private memory the kernel needs."""

    def build_wrappers(self, variants: Sequence[Variant]) -> list[Configuration | Reason]:
        """For each, a configuration that lacks only its local size, or why there is no such wrapper."""

    def add_wrapper(self, wrapper: Wrapper) -> None:
        """Makes a stored wrapper usable. If it does not build, its trials fail."""

    def point_builds(self, most_builders: int) -> AbstractContextManager[PointBuilds]:
        """At its end, the binaries that it made are deleted, unless they were kept."""

    def quick_mismatch(self, configuration: Configuration) -> Reason | None:
        """Compares on the program's own inputs alone."""

    def unload(self, wrapper: str) -> None:
        """Frees it until it runs again."""

    def load_ns(self, wrapper: str) -> int:
        """How long this wrapper takes to load."""

    def preload_ns(self, wrapper: str) -> int:
        """What is left of that if it loads while the program builds its own source."""

    def at_shape(self, global_size: Size, is_mixed: bool) -> Trials:
        """The costliest snapshot, or all that are timed, at another global size. Earlier shapes are then forgotten."""


@dataclass(frozen=True)
class Job(ABC):
    """Work on one launch that takes trials. It is plain data, so that it can travel to where the device is."""

    launch: Launch
    verdict: Verdict
    is_unpinned: bool = field(default=False, kw_only=True)
    """The user unpinned the kernel, so at a wrong size it may do anything."""
    has_params: bool = field(default=False, kw_only=True)
    """It runs points of the kernel's parameters, which may do anything too."""
    output_tolerance: Tolerance | None = field(default=None, kw_only=True)
    seconds: float = field(default=inf, kw_only=True)
    """How long it may take, with setting up."""
    avoid: Mapping[Configuration, Reason] = field(default_factory=dict, kw_only=True)
    """Configurations that are known to crash or hang. They fail without being run."""

    @abstractmethod
    def run(self, trials: JobTrials, seconds_left: float) -> TrialResult:
        """Raises UntunableError or OutOfTime when it has no answer."""


class Executor(ABC):
    """Has kernels built and run, in a worker process or on a cluster."""

    @abstractmethod
    def ask(self, device: DeviceInfo, method: str, *arguments: Any) -> Any:
        """Calls a method of `on_device.OnDevice` where this device is."""

    def start(self) -> None:  # noqa: B027
        """Does now what the first request would have to, so that a budget is not spent on it."""

    def build_wrapper(self, wrapper: Wrapper) -> None:  # noqa: B027
        """Stores its binary for each device of this machine that is of the model that it was made for."""

    def analyse(self, launch: Launch, case: Case | None) -> Verdict:
        """A suite's `case` is built if it is pinned, so that its author sees the compiler's errors."""
        return cast(Verdict, self.ask(launch.device, "analyse", launch, case))

    def run(self, job: Job, inputs: Inputs) -> TrialResult:
        return cast(TrialResult, self.ask(job.launch.device, "run", job, inputs))

    def estimate(self, launch: Launch, inputs: Inputs) -> int:
        """The nanoseconds of one run with the program's own configuration."""
        return cast(int, self.ask(launch.device, "estimate", launch, inputs))

    def clock_scale(self, device: DeviceInfo) -> float | None:
        """What the device's event times must be multiplied by, or None if they are of no use."""
        return cast(float | None, self.ask(device, "clock_scale", device))

    def run_once(self, launch: Launch, inputs: Inputs, steps: Steps) -> Ran:
        """Runs a launch that no program has run."""
        return cast(Ran, self.ask(launch.device, "run_once", launch, inputs, steps))
