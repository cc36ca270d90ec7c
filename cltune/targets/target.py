"""What every target offers, and what it is given."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cltune.model.device import DeviceInfo
from cltune.model.launch import Launch
from cltune.model.plan import Plan, Steps
from cltune.model.run import RunOutcome
from cltune.tuning.workload import Recording, Workload

if TYPE_CHECKING:
    from cltune.formats.heuristics import GemmHeuristics

Batches = Generator[list[Workload], None, None]


@dataclass(frozen=True)
class ProgramSetup:
    """What a program's hook and layer are to execute."""

    plan: Plan
    binaries: Mapping[str, str]
    recording: Recording = field(default_factory=Recording)
    seconds: float | None = None
    """After running for this long, the program is ended."""
    wants_inputs: Callable[[Workload], bool] = lambda _: True
    """Is asked at each offer."""
    steps_for: Callable[[Launch], Steps] = lambda _: ()
    """Gives the steps of a launch that was offered, once it has been dealt with."""
    on_interrupt: Callable[[], None] = lambda: None
    """Is called when a signal that asks for an end is passed on to the program."""


class Program:
    """A target that runs by itself, on devices of its own choosing."""

    def __init__(self, words: tuple[str, ...]) -> None:
        self.words = words
        self.outcome = RunOutcome()
        """How its run ended. It is set before the last batch is yielded."""

    def run(self, setup: ProgramSetup) -> Batches:
        """Runs it once."""
        raise NotImplementedError


class Description:
    """A target that only describes launches, which can be set up on any device."""

    def __init__(self) -> None:
        self.outcome = RunOutcome()

    def preferred_device_kind(self) -> str | None:
        return None

    def workloads(self, device: DeviceInfo, heuristics: "GemmHeuristics | None" = None) -> list[Workload]:
        raise NotImplementedError


Target = Program | Description
