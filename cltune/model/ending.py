"""How the work on a launch ended. This steers what happens next, and a reason only explains it."""

from enum import Enum, auto

from cltune.model.reason import Reason


class Ending(Enum):
    ANSWERED = auto()
    CUT_SHORT = auto()
    """There is an answer, and more time might have given a better one."""
    OUT_OF_TIME = auto()
    NO_ANSWER = auto()
    """Another run may get one."""
    NO_OUTPUT = auto()
    """The kernel changed nothing, but a later call may."""
    UNWRAPPABLE = auto()
    """Only a wrapper could change the launch, and it can have none."""
    UNVERIFIABLE = auto()
    """No configuration can be shown to keep the launch's results."""
    BROKEN = auto()
    """The machine or cltune failed, which says nothing of the launch or of any candidate."""
    FATAL = auto()
    """What was running crashed or hung, or spoilt the worker's memory."""


class UntunableError(Exception):
    """One launch cannot be tried. It is reported as skipped, and the run goes on."""

    def __init__(self, reason: Reason, ending: Ending = Ending.NO_ANSWER) -> None:
        super().__init__(reason, ending)
        self.reason, self.ending = reason, ending

    def __str__(self) -> str:
        return str(self.reason)
