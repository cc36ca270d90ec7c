"""Enqueues a launch as a configuration says."""

from collections.abc import Sequence

import pyopencl as cl

from cltune.model.configuration import Configuration, Size
from cltune.model.reason import Code, Reason
from cltune.model.split import Part, split_into_parts
from cltune.runtime import driver

WaitList = Sequence[cl.Event] | None


class Refused(Exception):
    """The driver would not take a configuration. `sent` has the events of the parts that did go out."""

    def __init__(self, reason: Reason, sent: list[cl.Event], unsent: list[Part]) -> None:
        super().__init__(reason)
        self.reason, self.sent, self.unsent = reason, sent, unsent


class NotBuilt(Refused):
    """A wrapper has no binary, so the driver was never asked."""

    def __init__(self) -> None:
        super().__init__(Reason(Code.WRAPPER_NOT_BUILT), [], [])


def parts_of(configuration: Configuration, global_size: Size) -> list[Part]:
    local = configuration.for_dimensions(len(global_size))
    if configuration.split and local:
        return split_into_parts(global_size, local)
    return [Part((0,) * len(global_size), global_size, local or ())]


def send(
    queue: cl.CommandQueue,
    kernel: cl.Kernel,
    parts: list[Part],
    wbsm: int = 0,
    offset: Sequence[int] | None = None,
    wait_for: WaitList = None,
) -> list[cl.Event]:
    """Each part waits for the one before, so on any queue the last event stands for all of them."""
    if wbsm and not driver.set_wbsm(kernel, wbsm):
        raise Refused(Reason(Code.REFUSED, f"wbsm {wbsm}"), [], parts)
    events: list[cl.Event] = []
    try:
        for part in parts:
            start = part.offset if offset is None else tuple(map(sum, zip(part.offset, offset, strict=True)))
            after = events[-1:] or wait_for
            events.append(
                driver.enqueue(queue, kernel, part.size, part.local or None, start if any(start) else None, after)
            )
    except cl.Error as error:
        raise Refused(refusal(error), events, parts[len(events) :]) from error
    finally:
        if wbsm:  # it would stay with the kernel, whatever shape comes next
            driver.set_wbsm(kernel, 0)
    return events


def send_rest(
    queue: cl.CommandQueue, kernel: cl.Kernel, refused: Refused, offset: Sequence[int] | None = None
) -> cl.Event:
    """Finishes a split that was refused midway, with the driver's sizes: no work-item may run twice."""
    try:
        rest = [part._replace(local=()) for part in refused.unsent]
        return send(queue, kernel, rest, 0, offset, refused.sent[-1:])[-1]
    except Refused as again:
        raise again.__cause__ or again from None


def refusal(error: cl.Error) -> Reason:
    return Reason(Code.REFUSED, cl.status_code.to_string(error.code, "error %d"))
