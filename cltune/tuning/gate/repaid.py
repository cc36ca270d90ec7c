"""The gate's last question: do the run's calls outweigh what the program pays for a configuration?

The program pays for a wrapper's load in each context, and on some drivers for the compile of each local size. Only the
whole run can answer this, so the session asks it, of what the other three questions have let through.
"""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from cltune.model.configuration import Configuration, Size
from cltune.model.reason import Code, Reason
from cltune.model.split import split_into_parts
from cltune.model.trial_result import Accepted

# By choice: a smaller loss is not worth a word.
_NOTABLE = 1.01


class Use(NamedTuple):
    """How the program uses one launch."""

    accepted: Sequence[Accepted]
    """The best comes first, and the program's own configuration last."""
    global_size: Size
    calls: int | None
    """None stands for any number."""
    contexts: int = 1


class Repaid(NamedTuple):
    accepted: Sequence[Accepted]
    """Its row comes first, and then what is left to fall back on."""
    reason: Reason | None
    """Why the best was passed over."""


def repaid(uses: Sequence[Use], others: Collection[Configuration], own: Configuration) -> list[Repaid]:
    """Chooses for the launches of one kernel that have one local size of their own, and so share its compiles.

    `others` are the configurations of its launches that have no choice. If none is left with the program's own size,
    the compile that this saves pays for one other.
    """
    if own not in others:
        chosen = _choose(uses, others, has_credit=True)
        if all(each.accepted[0].configuration != own for each in chosen):
            return chosen
    return _choose(uses, others, has_credit=False)


def _choose(uses: Sequence[Use], others: Collection[Configuration], has_credit: bool) -> list[Repaid]:
    """The launch with the most to gain chooses first."""
    compiled: set[object] = set(others)
    credit = int(has_credit and not others)
    chosen = {}
    for place in sorted(range(len(uses)), key=lambda place: -_saving_ns(uses[place], uses[place].accepted[0])):
        use = uses[place]
        costs = {each: _cost_ns(use, each, len(_compiles(use, each) - compiled) - credit) for each in use.accepted}
        best = use.accepted[0]
        if use.calls is not None:
            best = max(use.accepted, key=lambda each: _saving_ns(use, each) - costs[each])
        chosen[place] = Repaid(use.accepted[use.accepted.index(best) :], _why_unpaid(use, best, costs))
        compiled |= _compiles(use, best)
        credit = 0
    return [chosen[place] for place in range(len(uses))]


def _saving_ns(use: Use, accepted: Accepted) -> float:
    return (use.calls or 0) * (1 - accepted.share) * use.accepted[0].times.before_ns


def _compiles(use: Use, accepted: Accepted) -> set[object]:
    """What a driver that compiles each local size must have for it."""
    configuration = accepted.configuration
    if accepted is use.accepted[-1]:
        return set()
    if not configuration.split:
        return {configuration}
    parts = split_into_parts(use.global_size, configuration.local[: len(use.global_size)])
    return {(part.local, any(part.offset)) for part in parts}


def _cost_ns(use: Use, accepted: Accepted, compiles: int) -> float:
    return accepted.load_ns + (use.contexts - 1) * accepted.reload_ns + max(compiles, 0) * accepted.compile_ns


def _why_unpaid(use: Use, taken: Accepted, costs: dict[Accepted, float]) -> Reason | None:
    best = use.accepted[0]
    if taken.share < _NOTABLE * best.share:
        return None
    gain = f"{taken.share / best.share:.2f}"
    calls = math.ceil((costs[best] - costs[taken]) / ((taken.share - best.share) * best.times.before_ns))
    if best.configuration.wrapper:
        return Reason(Code.WRAPPER_DOES_NOT_PAY, gain, f"{calls:,}")
    return Reason(Code.SIZE_DOES_NOT_PAY, best.configuration.label(len(use.global_size)), gain, f"{calls:,}")
