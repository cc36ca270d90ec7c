"""Executes a plan's step for one launch, and falls back when the driver refuses it. The layer does the same in C."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import pyopencl as cl

from cltune.model.arguments import Conditions, Values, all_hold, as_observed
from cltune.model.configuration import Configuration, Size
from cltune.model.device import Limits
from cltune.model.launch import Launch
from cltune.model.outcome import Fallback
from cltune.model.plan import Step, choose_step
from cltune.model.reason import Reason
from cltune.model.specialisation import Point
from cltune.model.wrapper import Extra, wrapper_launch
from cltune.runtime import driver
from cltune.runtime.launching import NotBuilt, Refused, WaitList, parts_of, refusal, send, send_rest

WrapperKernel = Callable[[cl.CommandQueue, cl.Kernel, str, Extra], cl.Kernel]
"""From a queue, the program's kernel, a wrapper's name and its extra arguments, to that wrapper ready to enqueue."""


class Reporter(Protocol):
    def rule_applied(self, launch: Launch, configuration: Configuration) -> None: ...

    def refused(self, launch: Launch, reason: Reason) -> None:
        """Its step could not be executed."""


@dataclass(slots=True, eq=False)
class LaunchState:
    """It is for the calls whose arguments meet the same conditions as `launch.values` do."""

    launch: Launch
    limits: Limits
    is_timed: bool
    """The program can read this launch's times from its event."""
    reporter: Reporter | None = None
    calls: int = 0
    conditions: Conditions = ()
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

    def take(self, steps: Sequence[Step]) -> None:
        """Chooses among the launch's steps, and notes the conditions by which it chose."""
        tested = [*self.launch.conditions, *(each for step in steps for each in step.conditions)]
        self.conditions = as_observed(tested, self.launch.values)
        self._choose([step for step in steps if all_hold(step.conditions, self.launch.values)])

    def _choose(self, steps: Sequence[Step]) -> None:
        """Guards are checked before any enqueue, since some drivers refuse a size only when it is too late."""
        chosen = choose_step(steps, self.launch, self.limits, self.is_timed)
        if isinstance(chosen, Reason):
            self._refuse(chosen)
            return
        configuration = chosen and chosen.at_shape(self.launch.global_size)
        self.point = chosen and chosen.specialisation.point
        self._use(configuration)
        self.later_steps = steps[steps.index(chosen) + 1 :] if chosen else ()
        self.is_fallback = bool(chosen and chosen.is_fallback)
        if chosen and configuration and chosen.is_of_rule and self.reporter:
            self.reporter.rule_applied(self.launch, configuration)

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
        except NotBuilt as error:
            self.calls -= 1
            self._go_on_without(configuration, error.reason)
            return self.enqueue(queue, kernel, offset, wait_for, wrapper_kernel)
        except Refused as error:
            refused = error
        except cl.Error as error:
            refused = Refused(refusal(error), [], [])
        # If the program's own launch fails too, the fault is the program's, and so is the error.
        if refused.sent:
            event = send_rest(queue, kernel, refused, offset)
        else:
            event = driver.enqueue(queue, kernel, launch.global_size, launch.own_local, offset, wait_for)
        self._go_on_without(configuration, refused.reason)
        return event

    def _go_on_without(self, refused: Configuration, reason: Reason) -> None:
        later = self.later_steps if refused.wrapper else ()
        has_fallback = later and later[0].is_fallback and later[0].configuration != self.launch.own_configuration
        if not has_fallback:
            self._refuse(reason)
        if has_fallback or (later and later[0].is_of_rule):
            self._choose(later)

    def _refuse(self, reason: Reason) -> None:
        self._use(None)
        if self.reporter:
            self.reporter.refused(self.launch, reason)

    def _use(self, configuration: Configuration | None) -> None:
        size, own = self.launch.global_size, self.launch.own_configuration
        used = configuration or own
        self.configuration = None if used == own else used
        self.local = used.for_dimensions(len(size))
        wrapped = wrapper_launch(used, self.point, size, None) if used.wrapper else None
        self.wrapped = wrapped and (used.wrapper, *wrapped)
        self.is_plain = not (used.split or used.wbsm or used.wrapper)


def state_for(states: Iterable[LaunchState], values: Values) -> LaunchState | None:
    """The one among a launch's states that is for a call with these arguments."""
    return next((state for state in states if all_hold(state.conditions, values)), None)


def fallback_of(states: Iterable[LaunchState]) -> Fallback | None:
    """What the calls of a launch got where its row's wrapper could not serve them."""
    fallen = [state for state in states if state.is_fallback and state.calls]
    if not fallen:
        return None
    configuration = fallen[0].configuration or fallen[0].launch.own_configuration
    return Fallback(configuration, sum(state.calls for state in fallen))
