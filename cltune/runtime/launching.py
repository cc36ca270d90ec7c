"""Enqueues a launch as a choice says."""

from collections.abc import Sequence

import pyopencl as cl

from cltune.formats.choice import Choice, Size
from cltune.runtime import driver
from cltune.search.split import Part, parts

WaitList = Sequence[cl.Event] | None


class Refused(Exception):
    """The driver would not take a choice. `sent` has the events of the parts that did go out."""

    def __init__(self, cause: str, sent: list[cl.Event], unsent: list[Part]) -> None:
        super().__init__(cause)
        self.sent, self.unsent = sent, unsent


def parts_of(choice: Choice, global_size: Size) -> list[Part]:
    local = choice.for_dimensions(len(global_size))
    if choice.split and local:
        return parts(global_size, local)
    return [Part((0,) * len(global_size), global_size, local or ())]


def send(
    queue: cl.CommandQueue,
    kernel: cl.Kernel,
    pieces: list[Part],
    wbsm: int = 0,
    offset: Sequence[int] | None = None,
    wait_for: WaitList = None,
) -> list[cl.Event]:
    """Each part waits for the one before, so on any queue the last event stands for all of them."""
    if wbsm and not driver.set_wbsm(kernel, wbsm):
        raise Refused(f"the driver refuses wbsm {wbsm}", [], pieces)
    events: list[cl.Event] = []
    try:
        for piece in pieces:
            start = piece.offset if offset is None else tuple(map(sum, zip(piece.offset, offset, strict=True)))
            after = events[-1:] or wait_for
            events.append(
                driver.enqueue(queue, kernel, piece.size, piece.local or None, start if any(start) else None, after)
            )
    except cl.Error as error:
        raise Refused(refusal(error), events, pieces[len(events) :]) from error
    finally:
        if wbsm:  # it would stay with the kernel, whatever shape comes next
            driver.set_wbsm(kernel, 0)
    return events


def send_rest(
    queue: cl.CommandQueue, kernel: cl.Kernel, refused: Refused, offset: Sequence[int] | None = None
) -> cl.Event:
    """Finishes a split that was refused midway, with the driver's sizes: no work-item may run twice."""
    try:
        return send(queue, kernel, [part._replace(local=()) for part in refused.unsent], 0, offset, refused.sent[-1:])[
            -1
        ]
    except Refused as again:
        raise again.__cause__ or again from None


def refusal(error: cl.Error) -> str:
    return f"the driver refuses it ({cl.status_code.to_string(error.code, 'error %d')})"
