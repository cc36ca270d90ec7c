"""What every target offers, and what it is given."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field

from cltune.formats.heuristics import GemmHeuristics
from cltune.model.device import DeviceInfo
from cltune.model.launch import Launch
from cltune.model.plan import Plan, Steps
from cltune.model.run import RunOutcome
from cltune.tuning.workload import Recording, Wish, Workload

Batches = Generator[list[Workload], None, None]


@dataclass(frozen=True)
class ProgramSetup:
    """What a program's layer is to execute, and who answers its offers."""

    plan: Plan
    binaries: Mapping[str, str]
    recording: Recording = field(default_factory=Recording)
    seconds: float | None = None
    """After running for this long, the program is ended."""
    take_offer: Callable[[Workload, int], Wish] = lambda *_: Wish.ALL
    """Takes the number of the call too."""
    steps_to_give: Callable[[Launch], Steps] = lambda _: ()
    on_interrupt: Callable[[], None] = lambda: None
    """Is called when a signal that asks for an end is passed on to the program."""
    on_start: Callable[[], None] = lambda: None
    """Is called once the program has its standard streams."""


class Description:
    """A target that only describes launches, which can be set up on any device."""

    def __init__(self) -> None:
        self.outcome = RunOutcome()

    def preferred_device_kind(self) -> str | None:
        return None

    def workloads(self, device: DeviceInfo, heuristics: GemmHeuristics | None = None) -> list[Workload]:
        raise NotImplementedError
