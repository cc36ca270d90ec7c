"""What a target yields: a launch, how often it ran, and the way to its inputs."""

from collections.abc import Callable
from dataclasses import dataclass

from cltune.formats.suite import Case
from cltune.model.configuration import Configuration
from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason, UntunableError
from cltune.trials.executor import Inputs

CALLS_UNKNOWN = 0
"""For a launch of a program that is still running. Its calls are counted when the program ends."""


@dataclass(frozen=True)
class Workload:
    launch: Launch
    calls: int = 0
    inputs: "Inputs | Callable[[], Inputs] | Reason" = Reason(Code.NOT_RECORDED)
    """Or why there are none. A program that is waiting gives a function, so that only what is tried is copied."""
    is_timed: bool = False
    """The program can read this launch's times from its event."""
    has_run: bool = True
    """A program has run it. The launches of a suite or a capture run only if cltune runs them."""
    refusal: Reason | None = None
    """Why the hook or the layer did not apply its row."""
    by_rule: Configuration | None = None
    """What a rule gave it."""

    @property
    def case(self) -> Case | None:
        return self.inputs if isinstance(self.inputs, Case) else None

    def fetch_inputs(self) -> Inputs:
        """Raises UntunableError when there are none."""
        if isinstance(self.inputs, Reason):
            raise UntunableError(self.inputs)
        return self.inputs() if callable(self.inputs) else self.inputs
