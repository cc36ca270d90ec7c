"""How the enqueues of one launch id go out, and the fallback when the driver refuses them."""

from collections.abc import Callable
from typing import Any

import pyopencl as cl

from cltune.formats.choice import Choice, Size
from cltune.policy.base import Entry, Policy
from cltune.runtime import driver
from cltune.runtime.launching import Refused, WaitList, parts_of, send, send_rest
from cltune.search.space import illegality

TIMED = "it is split, and on a queue with profiling the event would give the times of one part only"


def vet(policy: Policy, entry: Entry, kernel: cl.Kernel, queue: cl.CommandQueue) -> None:
    """Withdraws an entry's choice if it cannot be used here."""
    if entry.choice and (cause := misfit(entry.choice, entry.site.global_size, kernel, queue)):
        policy.refuse(entry, cause)
    elif entry.choice and entry.choice.split and driver.has_profiling(queue):
        policy.refuse(entry, TIMED)


def misfit(choice: Choice, global_size: Size, kernel: cl.Kernel, queue: cl.CommandQueue) -> str | None:
    """Checked before the enqueue, since some drivers refuse a size only when it is too late to fall back."""
    try:
        options = kernel.program.get_build_info(queue.device, cl.program_build_info.OPTIONS).encode().split()
    except cl.LogicError:  # see `quirks.forgets_released_handles`
        options = []
    return illegality(choice, global_size, driver.kernel_limits(kernel, queue.device, options))


def send_or_fall_back(
    policy: Policy,
    entry: Entry,
    queue: cl.CommandQueue,
    kernel: cl.Kernel,
    offset: Any,
    wait_for: WaitList,
    own_launch: Callable[[], cl.Event],
) -> cl.Event:
    if (choice := entry.choice) is None:
        return own_launch()
    try:
        return send(queue, kernel, parts_of(choice, entry.site.global_size), choice.wbsm, offset, wait_for)[-1]
    except Refused as refused:
        # If the program's own launch fails too, the fault is the program's, and so is the error.
        event = send_rest(queue, kernel, refused, offset) if refused.sent else own_launch()
        policy.refuse(entry, str(refused))
        return event
