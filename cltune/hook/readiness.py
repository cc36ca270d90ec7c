"""Waits for a launch's inputs, but never for ever: they may hang on a user event that this thread has yet to set."""

import time
from collections.abc import Sequence
from typing import Any

import pyopencl as cl

from cltune.model.ending import UntunableError
from cltune.model.reason import Code, Reason

# By choice: while a user event is unset, the first wait is this long, and each one that fails shortens the next.
_WARY_SECONDS, _LEAST_SECONDS = 1.0, 0.02
# By choice: a queue may be held up by a user event that was made before the block, and that the hook cannot know of.
_PATIENCE_SECONDS = 15
_COMPLETE = cl.command_execution_status.COMPLETE
_user_events: set[Any] = set()


class UserEvent(cl.UserEvent):  # type: ignore[misc]
    """Takes the place of pyopencl's class, whose constructor cannot be patched, to know when an event is unset."""

    def __init__(self, context: cl.Context) -> None:
        super().__init__(context)
        _user_events.add(self)

    def set_status(self, *given: Any, **named: Any) -> None:
        super().set_status(*given, **named)
        _user_events.discard(self)


PATCHES = {(cl, "UserEvent"): UserEvent}


class Waiter:
    def __init__(self) -> None:
        self._wary = _WARY_SECONDS
        self._overdue: dict[int, cl.Event] = {}

    def wait_for_inputs(self, queue: cl.CommandQueue, wait_for: Sequence[cl.Event]) -> None:
        if any(event.command_type == cl.command_type.USER and not _is_over(event) for event in wait_for):
            raise UntunableError(Reason(Code.NOT_READY))
        overdue = self._overdue.get(queue.int_ptr)
        if overdue is not None and not _is_over(overdue):  # What held up the last launch still holds up this one.
            raise UntunableError(_why_late())
        marker = cl.enqueue_marker(queue, wait_for or None)
        queue.flush()
        start = time.monotonic()
        while not _is_over(marker):
            waited = time.monotonic() - start
            if waited > (self._wary if _user_events else _PATIENCE_SECONDS):
                self._overdue[queue.int_ptr] = marker
                self._wary = max(_LEAST_SECONDS, self._wary / 4)  # A program that did it once will do it again.
                raise UntunableError(_why_late())
            time.sleep(min(waited / 8, 0.005))
        marker.wait()  # A poll is no synchronization point, so only now may another queue read the inputs.


def _why_late() -> Reason:
    return Reason(Code.NOT_READY if _user_events else Code.QUEUE_BUSY)


def _is_over(event: cl.Event) -> bool:
    """Errors are below COMPLETE."""
    return bool(event.command_execution_status <= _COMPLETE)
