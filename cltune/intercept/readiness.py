"""Waits for a launch's inputs, but never for ever: they may hang on a user event that this thread has yet to set."""

import time
from collections.abc import Sequence

import pyopencl as cl

NOT_READY = "its inputs were never ready in time (do they wait on a user event?)"

_FIRST_SECONDS = 4.0
_LEAST_SECONDS = 0.02
_COMPLETE = cl.command_execution_status.COMPLETE


class Waiter:
    def __init__(self) -> None:
        self._seconds = _FIRST_SECONDS
        self._overdue: dict[int, cl.Event] = {}

    def inputs_are_ready(self, queue: cl.CommandQueue, wait_for: Sequence[cl.Event]) -> bool:
        if any(event.command_type == cl.command_type.USER and not _is_over(event) for event in wait_for):
            return False
        overdue = self._overdue.get(queue.int_ptr)
        if overdue is not None and not _is_over(overdue):  # what held up the last launch still holds up this one
            return False
        marker = cl.enqueue_marker(queue, wait_for or None)
        queue.flush()
        start = time.monotonic()
        while not _is_over(marker):
            waited = time.monotonic() - start
            if waited > self._seconds:
                self._overdue[queue.int_ptr] = marker
                self._seconds = max(_LEAST_SECONDS, self._seconds / 4)  # a program that did it once will again
                return False
            time.sleep(min(waited / 8, 0.005))
        return bool(marker.command_execution_status == _COMPLETE)


def _is_over(event: cl.Event) -> bool:
    """Errors are below COMPLETE."""
    return bool(event.command_execution_status <= _COMPLETE)
