"""Does a row still stand: on calls that came later, with another driver, or at all if it was typed?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cltune.model.configuration import Configuration
from cltune.model.outcome import Times
from cltune.model.reason import Code, Reason
from cltune.model.rule import Rule
from cltune.model.trial_result import Accepted, Candidate
from cltune.tuning.gate.faster import ProgramTimes
from cltune.tuning.gate.gate import Gate

# By choice: if the program's own launch now takes this many times more or less, another size may well be the best.
_OTHER_CONDITIONS = 1.5


@dataclass(frozen=True)
class Earlier:
    """A stored row, or what this run found when it knew less about the launch."""

    configurations: tuple[Configuration, ...]
    """The row, and then its fallbacks."""
    times: Mapping[Configuration, Times] = field(default_factory=dict)
    other_share: float = 0
    """The share of the launch's calls that only those times are for."""
    rules: Mapping[str, Rule] = field(default_factory=dict)
    candidates: tuple[Candidate, ...] = ()
    space: str = ""
    dimensions: int = 3

    def program_times(self, program_ns: float | None) -> ProgramTimes:
        return ProgramTimes(None, self.other_share, self.times) if self.other_share else ProgramTimes(program_ns)

    def why_lost(self, accepted: Sequence[Accepted]) -> Reason | None:
        row = self.configurations[0]
        return (
            None if accepted[0].configuration == row else Reason(Code.LOSES_ON_OTHER_CALLS, row.label(self.dimensions))
        )


def second_look(earlier: Earlier, gate: Gate) -> list[Accepted] | None:
    """Gives what the gate accepts of it, or None if the launch must be searched again."""
    row, own_ns = earlier.configurations[0], gate.faster.own_ns()
    earlier_ns = earlier.times[row].before_ns if row in earlier.times else own_ns
    # A new row could not be tried on the other calls, so there is no search while those take most of the time.
    may_search = (1 - earlier.other_share) * own_ns >= earlier.other_share * earlier_ns
    has_changed = not 1 / _OTHER_CONDITIONS <= own_ns / max(earlier_ns, 1) <= _OTHER_CONDITIONS
    if may_search and has_changed:
        return None
    *fallbacks, _ = ([each] for each in reversed(earlier.configurations))
    accepted = gate.accept(*fallbacks, stored=row)
    return None if may_search and accepted[0].configuration != row else accepted
