"""How the run of a target ended."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cltune.model.program_time import RunTime


@dataclass(frozen=True)
class RunOutcome:
    status: int = 0
    """The program's exit status, or the negated number of the signal that ended it."""
    notices: tuple[str, ...] = ()
    """Warnings about the run as a whole."""
    is_complete: bool = True
    """Every launch of the target was seen."""
    is_filtered: bool = False
    """The target was only a part of what its table is for."""
    was_interrupted: bool = False
    """A signal ended cltune's own work, and `status` is that signal's."""
    binaries: Mapping[str, str] = field(default_factory=dict)
    """From the keys of the program binaries that were seen to the digests of their source."""
    times: RunTime | None = None
    lacked_wrappers: bool = False
    """A wrapper's binary was missing or damaged, as after an update of the driver."""
