"""What the tuner asks of a device. It needs no OpenCL itself, since every request goes to another process."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from math import inf
from typing import Any, Protocol, cast

from cltune.formats.capture import RecordedInputs
from cltune.formats.suite import Case
from cltune.model.arguments import Values
from cltune.model.configuration import Configuration, Size
from cltune.model.device import DeviceInfo
from cltune.model.inexact import InexactCode, Signature
from cltune.model.launch import Launch
from cltune.model.outcome import Fallback
from cltune.model.plan import Steps
from cltune.model.reason import Reason
from cltune.model.roles import Roles
from cltune.model.specialisation import Tolerance
from cltune.model.trial_result import Recipe, Suspect, TrialResult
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


class Comparisons(Protocol):
    """What can be measured of a configuration's output, beyond comparing it on the program's own inputs."""

    has_one_kind_of_code: bool
    """The device runs the same instructions at every local size."""
    failed_recipes: set[Recipe]
    """On their inputs the program's own launch crashes, hangs or is unrepeatable."""

    def kind_of_code(self, configuration: Configuration) -> object:
        """Gives what is equal for two local sizes only if they run the same mix of scalar and vector code."""

    def code_of(self, configuration: Configuration) -> InexactCode | None:
        """Describes the source that it runs, which is the program's unless it is a point. None if that is not known."""

    def roles_of(self, configuration: Configuration) -> Roles | None: ...

    def has_two_forms(self, signature: Signature) -> bool:
        """Whether scalar and vector code give other bits for this built-in."""

    def can_make(self, recipe: Recipe, configuration: Configuration) -> bool:
        """Whether there are such inputs on which the program's own launch works and which this configuration serves."""

    def mismatch(self, configuration: Configuration, recipe: Recipe) -> Reason | None: ...

    def order_mismatch(self, recipe: Recipe) -> Reason | None:
        """Compares the program's own launch with one whose groups run their work-items in another order.

        Other local sizes show such a dependence only by chance. It gives None if these inputs cannot show one.
        """

    def site_counts(self, configuration: Configuration, recipe: Recipe | None) -> list[int] | None:
        """How often each site of its code runs, on made-up inputs or on the program's. None if that is not known."""

    def unrounded_sum(self, configuration: Configuration, recipe: Recipe | None) -> int | None:
        """A hash of the floats that it rounds, as they are before that. None if that is not known."""

    def overread(self, configuration: Configuration) -> Reason | None:
        """On a CPU, runs it on copies that end at a protected page. If it reads past one, the worker is lost."""


class JobTrials(Trials, Protocol):
    """Trials over every snapshot of a launch, and all else that a job can do."""

    @property
    def costliest(self) -> Trials:
        """Trials of the snapshot that stands for the most time. They are these very trials if there is no other."""

    @property
    def comparisons(self) -> Comparisons: ...

    wrappers: dict[str, Wrapper]
    """Those that have been built or added, by name."""
    values: Values
    """Those of the costliest snapshot."""
    most_items: int
    """The device's limit for a group. That of a kernel may be lower than what it can really run."""
    driver_fills_only_x: bool

    def unexplained_ns(self, configuration: Configuration, runs: int, is_empty: bool = False) -> float:
        """The wall time of each of these runs that no event accounts for. With `is_empty`, the enqueues do no work."""

    def compile_ns(self) -> int:
        """How long the driver takes over a local size that is new to it."""

    def use_wall_clock(self) -> None: ...

    def is_machine_busy(self) -> bool:
        """Whether other programs have competed with these trials."""

    def numbers_sizing_memory(self) -> set[int]:
        """The places of the template's numbers that decide how much private memory the kernel needs."""

    def build_wrappers(self, variants: Sequence[Variant]) -> list[Configuration | Reason]:
        """For each, a configuration that lacks only its local size, or why there is no such wrapper."""

    def build_standalone(self, wrapped: Configuration, name: str) -> Configuration | Reason:
        """Builds its wrapper as a kernel of this name that takes only the program's arguments, for this global size."""

    def add_wrapper(self, wrapper: Wrapper) -> None:
        """Makes a stored wrapper usable. If it does not build, its trials fail."""

    def point_builds(self, most_builders: int) -> AbstractContextManager[PointBuilds]:
        """At its end, the binaries that it made are deleted, unless they were kept."""

    def unload(self, wrapper: str) -> None:
        """Frees it until it runs again."""

    def load_ns(self, wrapper: str) -> int:
        """How long this wrapper takes to load."""

    def preload_ns(self, wrapper: str) -> int:
        """What is left of that if it loads while the program builds its own source."""

    def at_shape(self, global_size: Size, is_mixed: bool) -> Trials:
        """The costliest snapshot, or all that are timed, at another global size."""


@dataclass(frozen=True)
class Job(ABC):
    """Work on one launch that takes trials. It is plain data, so that it can travel to where the device is."""

    launch: Launch
    verdict: Verdict
    is_unpinned: bool = field(default=False, kw_only=True)
    """The user unpinned the kernel, so at a wrong size it may do anything."""
    has_params: bool = field(default=False, kw_only=True)
    """It runs points of the kernel's parameters, which may do anything too."""
    is_timed: bool = field(default=False, kw_only=True)
    """The program can read this launch's times from its event."""
    output_tolerance: Tolerance | None = field(default=None, kw_only=True)
    seconds: float = field(default=inf, kw_only=True)
    """How long it may take, with setting up."""
    avoid: Mapping[Suspect, Reason] = field(default_factory=dict, kw_only=True)
    """What is known to crash or hang. It fails without being run."""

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

    def with_roles(self, launch: Launch, verdict: Verdict) -> Verdict:
        """Adds what the kernel does with its arguments, which only its trials need."""
        return cast(Verdict, self.ask(launch.device, "with_roles", launch, verdict))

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
