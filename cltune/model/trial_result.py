"""What the trials of one launch found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from cltune.model.configuration import Configuration, Size
from cltune.model.ending import Ending, UntunableError
from cltune.model.launch import Launch
from cltune.model.outcome import Problem, Times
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


class Accepted(NamedTuple):
    """A configuration that the gate found legal, the same and faster, with what it costs a program."""

    configuration: Configuration
    times: Times
    load_ns: int = 0
    """What its wrapper costs in a process's first context."""
    reload_ns: int = 0
    """What it costs in each further one."""
    compile_ns: int = 0
    """What the driver takes to compile a local size that is new to it."""

    @property
    def share(self) -> float:
        """Of the time that the program's own configuration takes."""
        return self.times.after_ns / max(self.times.before_ns, 1)


class AdvisedKernel(NamedTuple):
    """A wrapper as a kernel that the program can enqueue itself, which the gate has accepted in that form."""

    name: str
    built: Wrapper
    configuration: Configuration
    times: Times


class Stage(StrEnum):
    """A part of a job that can crash or hang, as a configuration can. The evidence has it in a wrapper's place."""

    WRITING = "writing"
    PROBES = "probes"
    INSTRUMENTED = "instrumented"
    FENCED = "fenced"


class Recipe(StrEnum):
    """A kind of made-up inputs."""

    WIDE = "floats of either sign, over a wide range"
    POSITIVE = "floats near 1, also as arguments"
    SPECIAL = "NaNs, infinities, zeros of both signs and extremes"
    NANS = "mostly NaNs, of both signs"
    DRAWN = "whole numbers that are drawn from the buffer's own"
    WILD = "whole numbers of any sign and size"
    ONE_LESS = "counts that are smaller by one"
    UNEVENLY_LESS = "counts that are smaller by different amounts"


Suspect = Configuration | Stage | Recipe
"""What may have been running when a worker was lost."""


@dataclass(frozen=True)
class TrialResult:
    launch: Launch
    """As it was set up, which may have shown a suite's hint to be illegal."""
    ending: Ending = Ending.ANSWERED
    accepted: tuple[Accepted, ...] = ()
    """The best comes first, and the program's own configuration last. It is empty if there is no answer."""
    reason: Reason | None = None
    """Why there is no answer, or what is to be said of it."""
    cost: Cost = field(default_factory=Cost)
    candidates: tuple[Candidate, ...] = ()
    fatal: Mapping[Configuration | Stage, Reason] = field(default_factory=dict)
    """What crashed or hung."""
    rules: Mapping[str, Rule] = field(default_factory=dict)
    """What the trials taught about other shapes, by family."""
    wrappers: Mapping[str, Wrapper] = field(default_factory=dict)
    """Those that the accepted configurations and the rules need, by name."""
    advised: AdvisedKernel | None = None
    offset: Size | None = None
    """The global offset of the first call that was tried."""
    most_units: int = 0
    """The best also suits the same model of device with up to this many compute units."""
    space: str = ""
    """The digest of the space of parameters that was searched."""
    was_unpinned: bool = False
    """It was tried only because the user overrode the analysis."""
    was_busy: bool = False
    """Other programs competed with the trials."""
    checked: "Checked | None" = None

    @classmethod
    def of_error(cls, launch: Launch, error: UntunableError) -> "TrialResult":
        return cls(launch, error.ending, reason=error.reason)


class Checked(NamedTuple):
    """What `check` found of the configuration that a launch would get."""

    configuration: Configuration | None
    problem: Problem | None = None
    times: Times | None = None
    is_via_rule: bool = False
    has_false_events: bool = False
    """The wall clock contradicted the device's event times, and was used in their place."""
