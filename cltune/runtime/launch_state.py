"""Executes a plan's step for one launch, and falls back when the driver refuses it. The layer does the same in C."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import pyopencl as cl

from cltune.model.configuration import Configuration, Size
from cltune.model.device import Limits
from cltune.model.guards import failed_guard
from cltune.model.launch import Launch
from cltune.model.plan import Step
from cltune.model.reason import Reason
from cltune.runtime import driver
from cltune.runtime.launching import Refused, WaitList, parts_of, send, send_rest

Counter = list[int] | memoryview
"""Holds one number. A view of shared memory keeps the count even if the process is killed."""


@dataclass(slots=True, eq=False, weakref_slot=True)
class LaunchState:
    launch: Launch
    limits: Limits
    is_timed: bool
    """The program can read this launch's times from its event."""
    on_refusal: Callable[[Launch, Reason], None]
    calls: Counter = field(default_factory=lambda: [0])
    configuration: Configuration | None = None
    """What is enqueued in place of the program's own."""
    local: Size | None = None
    is_plain: bool = False
    """It goes out as one enqueue with `local`, and nothing is set on the kernel."""

    def take(self, step: Step | None) -> None:
        """Guards are checked before any enqueue, since some drivers refuse a size only when it is too late."""
        launch = self.launch
        if step is None or step.configuration == launch.own_configuration:
            self._use(None)
        elif reason := failed_guard(step.guards, launch.global_size, self.limits, self.is_timed):
            self._use(None)
            self.on_refusal(launch, reason)
        else:
            self._use(step.configuration)

    def enqueue(
        self, queue: cl.CommandQueue, kernel: cl.Kernel, offset: Sequence[int] | None = None, wait_for: WaitList = None
    ) -> cl.Event:
        launch, configuration = self.launch, self.configuration
        self.calls[0] += 1
        if configuration is None:
            return driver.enqueue(queue, kernel, launch.global_size, launch.own_local, offset, wait_for)
        try:
            parts = parts_of(configuration, launch.global_size)
            return send(queue, kernel, parts, configuration.wbsm, offset, wait_for)[-1]
        except Refused as error:
            refused = error
        # If the program's own launch fails too, the fault is the program's, and so is the error.
        if refused.sent:
            event = send_rest(queue, kernel, refused, offset)
        else:
            event = driver.enqueue(queue, kernel, launch.global_size, launch.own_local, offset, wait_for)
        self._use(None)
        self.on_refusal(launch, refused.reason)
        return event

    def _use(self, configuration: Configuration | None) -> None:
        used = configuration or self.launch.own_configuration
        self.configuration, self.local = configuration, used.for_dimensions(len(self.launch.global_size))
        self.is_plain = not (used.split or used.wbsm)
