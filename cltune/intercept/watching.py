"""A launch of a script under `run` or `check`. It is timed, and some of its calls are offered to cltune."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyopencl as cl

from cltune.intercept import arguments
from cltune.intercept.layer_timer import Arm, LayerTimer
from cltune.intercept.planner import FetchInputs
from cltune.intercept.requests import Answer, Call
from cltune.intercept.usage import MemoryUsage
from cltune.runtime import driver
from cltune.runtime.launch_state import LaunchState, WrapperKernel
from cltune.runtime.launching import WaitList
from cltune.trials.live import LiveInputs

_BY_VALUE = (bytes, tuple, np.number)
# As in `layer/offers.c`.
_MOST_VALUE_HASHES = 8

ReadyInputs = Callable[[cl.CommandQueue, cl.Kernel, Any, WaitList], LiveInputs]
"""From an enqueue's queue, kernel, offset and wait list, to its inputs once they are ready."""


@dataclass(frozen=True)
class Watcher:
    """What a process's watched launches share."""

    timer: LayerTimer
    usage: MemoryUsage
    offer: Callable[[LaunchState, Call, FetchInputs], Answer | None]
    alternates: bool
    coin: random.Random


class WatchedLaunch:
    """The hook finds it in the place of its state, and these two attributes keep it off the hook's fast paths."""

    is_plain, wrapped = False, None

    def __init__(self, state: LaunchState, watcher: Watcher, slot: int, ready: ReadyInputs, is_offered: bool) -> None:
        self.launch, self._state, self._watcher, self._slot, self._ready = state.launch, state, watcher, slot, ready
        self._calls, self._next_offer, self._answer = 0, int(is_offered), Answer((), 0)
        self._arms: list[Arm] = []
        self._value_hashes: set[int] = set()

    def enqueue(
        self,
        queue: cl.CommandQueue,
        kernel: cl.Kernel,
        offset: Sequence[int] | None,
        wait_for: WaitList,
        wrapper_kernel: WrapperKernel,
    ) -> cl.Event:
        state, watcher = self._state, self._watcher
        self._calls += 1
        try:
            if self._next_offer and (self._has_new_values(kernel) or self._next_offer <= self._calls):
                self._offer(queue, kernel, offset, wait_for)
            arm = self._next_arm() if watcher.alternates and state.configuration else Arm.PLAIN
            watcher.timer.time_as(self._slot, arm)
            if arm == Arm.OWN:
                state.calls[0] += 1
                event = driver.enqueue(queue, kernel, self.launch.global_size, self.launch.own_local, offset, wait_for)
            else:
                event = state.enqueue(queue, kernel, offset, wait_for, wrapper_kernel)
        finally:
            watcher.timer.time_as(0, Arm.PLAIN)
        watcher.usage.stamp((arguments.notes_of(kernel).values or {}).values())
        return event

    def _has_new_values(self, kernel: cl.Kernel) -> bool:
        """A rare call may be the one that takes the time, so the first few with new values are offered out of turn."""
        known = len(self._value_hashes)
        if known < _MOST_VALUE_HASHES:
            notes = (arguments.notes_of(kernel).values or {}).values()
            with suppress(TypeError):  # A number was given as an array.
                self._value_hashes.add(hash(tuple(note for note in notes if isinstance(note, _BY_VALUE))))
        return len(self._value_hashes) > known

    def _next_arm(self) -> Arm:
        """Each pair of calls has one of each, in an order that cannot lock on to a period of the program's."""
        self._arms = self._arms or self._watcher.coin.sample([Arm.OWN, Arm.STEP], 2)
        return self._arms.pop()

    def _offer(self, queue: cl.CommandQueue, kernel: cl.Kernel, offset: Any, wait_for: WaitList) -> None:
        self._next_offer = 0  # Other threads go on meanwhile.
        self._watcher.timer.time_as(0, Arm.CLTUNE)
        try:
            call = self._watcher.usage.describe(self._calls, arguments.arguments_of(kernel), offset)
        except cl.Error:  # The program's own call will fail too.
            call = Call(self._calls)
        if answer := self._watcher.offer(self._state, call, partial(self._ready, queue, kernel, offset, wait_for)):
            if answer.steps != self._answer.steps:  # A step that the driver has refused is not taken again.
                self._state.take(answer.steps)
            self._answer, self._next_offer = answer, answer.next_in and self._calls + answer.next_in
