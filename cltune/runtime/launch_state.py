"""Executes a plan's step for one launch, and falls back when the driver refuses it. The layer does the same in C."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import pyopencl as cl

from cltune.model.configuration import Configuration, Size
from cltune.model.device import Limits
from cltune.model.launch import Launch
from cltune.model.outcome import Fallback
from cltune.model.plan import Step, choose_step
from cltune.model.reason import Reason
from cltune.model.specialisation import Point, Values
from cltune.model.wrapper import Extra, wrapper_launch
from cltune.runtime import driver
from cltune.runtime.launching import Refused, WaitList, parts_of, refusal, send, send_rest

WrapperKernel = Callable[[cl.CommandQueue, cl.Kernel, str, Extra], cl.Kernel]
"""From a queue, the program's kernel, a wrapper's name and its extra arguments, to that wrapper ready to enqueue."""


class Reporter(Protocol):
    def rule_applied(self, launch: Launch, configuration: Configuration) -> None: ...

    def refused(self, launch: Launch, reason: Reason) -> None:
        """Its step could not be executed."""


@dataclass(slots=True, eq=False)
class LaunchState:
    launch: Launch
    limits: Limits
    is_timed: bool
    """The program can read this launch's times from its event."""
    reporter: Reporter | None = None
    calls: int = 0
    configuration: Configuration | None = None
    """What is enqueued in place of the program's own."""
    local: Size | None = None
    is_plain: bool = False
    """It goes out as one enqueue with `local`, and nothing is set on the kernel."""
    wrapped: tuple[str, Size, Sequence[int] | None, Extra] | None = None
    """The wrapper's name, and its launch where the program gives no offset."""
    point: Point | None = None
    later_steps: Sequence[Step] = ()
    is_fallback: bool = False
    constants: tuple[tuple[int, bytes], ...] = ()
    """Its step is only for calls that pass these, and any other has the state `for_other_values`."""
    for_other_values: "LaunchState | None" = None

    def take(self, steps: Sequence[Step]) -> None:
        """Guards are checked before any enqueue, since some drivers refuse a size only when it is too late."""
        chosen = choose_step(steps, self.launch, self.limits, self.is_timed)
        if isinstance(chosen, Reason):
            self._refuse(chosen)
            return
        configuration = chosen and chosen.at_shape(self.launch.global_size)
        self.point = chosen and chosen.specialisation.point
        self._use(configuration)
        self.later_steps = steps[steps.index(chosen) + 1 :] if chosen else ()
        self.constants = tuple((each.index, each.data) for each in chosen.specialisation.required) if chosen else ()
        self.is_fallback = bool(chosen and chosen.is_fallback)
        if chosen and configuration and chosen.is_of_rule and self.reporter:
            self.reporter.rule_applied(self.launch, configuration)
        if self.for_other_values:
            self.for_other_values.take([step for step in steps if not step.specialisation.required])

    def serves(self, values: Values) -> bool:
        return all(values.get(index) == data for index, data in self.constants)

    def for_values(self, values: Values) -> "LaunchState":
        if self.serves(values):
            return self
        if not self.for_other_values:
            other = LaunchState(self.launch, self.limits, self.is_timed, self.reporter)
            other.take([step for step in self.later_steps if not step.specialisation.required])
            self.for_other_values = other
        return self.for_other_values

    @property
    def fallback(self) -> Fallback | None:
        fallen = [each for each in (self, self.for_other_values) if each and each.is_fallback and each.calls]
        calls = sum(each.calls for each in fallen)
        return Fallback(fallen[0].configuration or self.launch.own_configuration, calls) if fallen else None

    def enqueue(
        self,
        queue: cl.CommandQueue,
        kernel: cl.Kernel,
        offset: Sequence[int] | None,
        wait_for: WaitList,
        wrapper_kernel: WrapperKernel,
    ) -> cl.Event:
        launch, configuration = self.launch, self.configuration
        self.calls += 1
        wrapped = self.wrapped and self.wrapped[1:]
        if configuration and wrapped and offset is not None:
            wrapped = wrapper_launch(configuration, self.point, launch.global_size, offset)
        if configuration is None or (configuration.wrapper and not wrapped):
            return driver.enqueue(queue, kernel, launch.global_size, launch.own_local, offset, wait_for)
        try:
            if wrapped:
                size, start, extra = wrapped
                wrapper = wrapper_kernel(queue, kernel, configuration.wrapper, extra)
                return driver.enqueue(queue, wrapper, size, self.local, start, wait_for)
            parts = parts_of(configuration, launch.global_size)
            return send(queue, kernel, parts, configuration.wbsm, offset, wait_for)[-1]
        except Refused as error:
            refused = error
        except cl.Error as error:
            refused = Refused(refusal(error), [], [])
        # If the program's own launch fails too, the fault is the program's, and so is the error.
        if refused.sent:
            event = send_rest(queue, kernel, refused, offset)
        else:
            event = driver.enqueue(queue, kernel, launch.global_size, launch.own_local, offset, wait_for)
        later = self.later_steps if configuration.wrapper else ()
        has_fallback = later and later[0].is_fallback and later[0].configuration != launch.own_configuration
        if not has_fallback:
            self._refuse(refused.reason)
        if has_fallback or (later and later[0].is_of_rule):
            self.take(later)
        return event

    def _refuse(self, reason: Reason) -> None:
        self._use(None)
        if self.reporter:
            self.reporter.refused(self.launch, reason)

    def _use(self, configuration: Configuration | None) -> None:
        size, own = self.launch.global_size, self.launch.own_configuration
        used = configuration or own
        self.configuration, self.local = None if used == own else used, used.for_dimensions(len(size))
        wrapped = wrapper_launch(used, self.point, size, None) if used.wrapper else None
        self.wrapped = wrapped and (used.wrapper, *wrapped)
        self.constants = ()
        self.is_plain = not (used.split or used.wbsm or used.wrapper)
