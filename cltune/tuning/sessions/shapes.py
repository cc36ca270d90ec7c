"""Effort goes to kernels, and not to shapes: of a kernel's many shapes, only the costliest are recorded and tried."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from cltune.model.configuration import Size
from cltune.model.launch import Launch
from cltune.model.rule import family_of
from cltune.tuning.sessions.entry import Entry
from cltune.tuning.workload import Wish

# All by choice. Up to this many shapes of a kernel each get a row, and the first of them get the usual snapshots.
FEW, _FULLY_RECORDED = 12, 3
# Of more, this many are tuned, and so is any other that takes this share of the kernel's time.
_TUNED, _SHARE = 3, 1 / 16
# Before times are known, a shape is taken to be costly if it is this many times as large as any that was taken.
_MUCH_LARGER = 4
# It is also if it has that share of the kernel's work-items, once it has had this many calls.
_CALLS_TO_COUNT = 4


def kernel_of(launch: Launch) -> Hashable:
    """What the launches that one rule would serve have in common. One that a user has named stands alone."""
    return (
        launch.key
        if launch.has_given_id
        else (family_of(launch), launch.device, launch.pattern, launch.conditions, launch.why_fixed)
    )


@dataclass
class _Offered:
    items_run: dict[Size, int] = field(default_factory=dict)
    total: int = 0
    wishes: dict[Size, Wish] = field(default_factory=dict)


class SnapshotQuota:
    """Decides while the program runs, and so goes by work-items."""

    def __init__(self) -> None:
        self._kernels: dict[Hashable, _Offered] = defaultdict(_Offered)

    def wish(self, launch: Launch, calls: int) -> Wish:
        kernel, shape, items = self._kernels[kernel_of(launch)], launch.global_size, math.prod(launch.global_size)
        kernel.total += calls * items - kernel.items_run.get(shape, 0)
        kernel.items_run[shape] = calls * items
        if shape not in kernel.wishes and (
            len(kernel.wishes) < FEW
            or items >= _MUCH_LARGER * max(map(math.prod, kernel.wishes))
            or (calls >= _CALLS_TO_COUNT and calls * items >= _SHARE * kernel.total)
        ):
            kernel.wishes[shape] = Wish.ALL if len(kernel.wishes) < _FULLY_RECORDED else Wish.A_FEW
        return kernel.wishes.get(shape, Wish.NOT_YET)


def deserves_trials(entry: Entry, shapes: Sequence[Entry], has_had_effort: Callable[[Entry], object]) -> bool:
    """`shapes` are all the entries of its kernel. They come to this in the order of their cost, if that is known."""
    done = [each for each in shapes if has_had_effort(each)]
    if len(shapes) <= FEW or len(done) < _TUNED or entry.stored or entry.trial:
        return True
    if entry.ns:
        return entry.ns >= _SHARE * sum(each.ns or 0 for each in shapes)
    return math.prod(entry.launch.global_size) >= _MUCH_LARGER * max(math.prod(e.launch.global_size) for e in done)
