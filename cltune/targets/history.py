"""The offered calls of one launch, and which of them are recorded.

A launch's calls can differ in their arguments, and a row must suit those that take the time. So a few snapshots are
taken, and each stands for the offered calls that are like it.
"""

import random
from collections import Counter
from dataclasses import dataclass, replace
from statistics import median_low

import msgspec

from cltune.formats.blobs import Blobs
from cltune.formats.capture import RecordedInputs, RecordedProgram, Snapshot
from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason
from cltune.model.reuse import copies_to_be_cold
from cltune.spool.offers import Call

# All by choice. Each of the first calls is offered, and then ever fewer: about 200 of a million.
_FIRST_CALLS, _WIDEST_GAP = 16, 1 / 8
# The first few signatures each get a snapshot. Fewer do if the inputs are large, since each is copied and tried.
_SMALL_BYTES = 64 << 20
_SIGNATURES_IF_SMALL, _SIGNATURES_IF_LARGE = 6, 3
# If most calls are like none of those, up to this many more are taken, each this many times as late as the last.
_MOST_LATE, _LATER = 2, 4
# Small inputs are taken again at this call even if no argument has changed, since a warm-up may have run on zeros.
_AFTER_WARM_UP = 16
# After this many failures to record, tries come ever more seldom.
_EAGER_TRIES = 8


@dataclass
class _Taken:
    call: Call
    place: int
    """Among the offered calls."""
    snapshot: Snapshot | None
    """None once its files have been deleted."""


class History:
    def __init__(self, launch: Launch, is_timed: bool, takes_few: bool = False) -> None:
        self.launch, self.is_timed, self._takes_few = launch, is_timed, takes_few
        self.why_none = Reason(Code.NOT_RECORDED)
        self._offered: list[Call] = []
        self._taken: list[_Taken] = []
        self._program = RecordedProgram()
        self._failures = self._last_try = 0
        self._as_tried: tuple[int, bool] | None = None
        self._random = random.Random(0)

    @property
    def snapshots(self) -> list[Snapshot]:
        return [taken.snapshot for taken in self._taken if taken.snapshot]

    @property
    def is_new(self) -> bool:
        """No snapshot has been taken yet."""
        return not self._taken

    def see(self, call: Call) -> bool:
        """Says whether to record this call."""
        self._offered.append(call)
        if self._failures >= _EAGER_TRIES and call.number < 2 * self._last_try:
            return False
        signatures = {taken.call.signature for taken in self._taken}
        is_small = call.size <= _SMALL_BYTES and not self._takes_few
        if call.signature in signatures:
            return is_small and len(self._taken) == 1 and call.number >= _AFTER_WARM_UP > self._last_try
        most = _SIGNATURES_IF_SMALL if is_small else 1 if self._takes_few else _SIGNATURES_IF_LARGE
        if len(self._taken) < most:
            return True
        weights = self._weights()
        unlike = sum(
            weight for each, weight in zip(self._offered, weights, strict=True) if each.signature not in signatures
        )
        is_due = len(self._taken) < most + _MOST_LATE and call.number >= _LATER * self._last_try
        return is_due and 2 * unlike > sum(weights)

    def calls_until_next_offer(self) -> int:
        """The gaps are random, so that they cannot lock on to a period of the program's."""
        number = self._offered[-1].number
        return 1 if number < _FIRST_CALLS else self._random.randint(1, int(number * _WIDEST_GAP))

    def add(self, snapshot: Snapshot, program: RecordedProgram) -> None:
        """For the call that was seen last, as is `fail`."""
        self._last_try, self._program = self._offered[-1].number, program
        if snapshot not in self.snapshots:
            self._taken.append(_Taken(self._offered[-1], len(self._offered) - 1, snapshot))

    def fail(self, reason: Reason) -> None:
        self._last_try, self.why_none = self._offered[-1].number, reason
        self._failures += 1

    def drop_snapshots(self) -> None:
        self._taken = [replace(taken, snapshot=None) for taken in self._taken]

    def take_news(self) -> bool:
        """Whether more is known than when this was last asked."""
        size = max(taken.call.size for taken in self._taken)
        known, self._as_tried = self._as_tried, (len(self._taken), copies_to_be_cold(size, self._reuse_bytes()) > 1)
        return known is None or known[0] < self._as_tried[0] or known[1] < self._as_tried[1]

    def inputs(self, blobs: Blobs, calls: int) -> RecordedInputs:
        """Shares out these calls among the snapshots. There must be one."""
        weights, shares = self._weights(), Counter[int]()
        for place, (call, weight) in enumerate(zip(self._offered, weights, strict=True)):
            alike = [taken for taken in self._taken if taken.call.signature == call.signature] or self._taken
            shares[max((taken.place for taken in alike if taken.place <= place), default=alike[0].place)] += weight
        scale = max(calls / sum(weights), 1)
        counted = [(taken.snapshot, round(shares[taken.place] * scale)) for taken in self._taken]
        snapshots = [msgspec.structs.replace(snapshot, calls=count) for snapshot, count in counted if snapshot]
        other_calls = sum(count for snapshot, count in counted if not snapshot)
        return RecordedInputs(snapshots, self._program, blobs, self._reuse_bytes(), other_calls)

    def _weights(self) -> list[int]:
        """An offered call stands for those since the one before. One with a new signature is the first of its kind."""
        weights, before, seen = list[int](), 0, set[str]()
        for call in self._offered:
            gap = max(1, call.number - before)
            if weights and call.signature not in seen:
                weights[-1], gap = weights[-1] + gap - 1, 1
            weights.append(gap)
            before = call.number
            seen.add(call.signature)
        return weights

    def _reuse_bytes(self) -> int:
        """That of the later half of the offers, which stand for most of the calls.

        A first call tells nothing: no kernel has used its memory, but the host may just have written it.
        """
        later = [call.reuse_bytes for call in self._offered[len(self._offered) // 2 :] if call.number > 1]
        return median_low(later or [0])
