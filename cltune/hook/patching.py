"""Puts the hook into pyopencl, and takes it out again."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import pyopencl as cl

from cltune.hook import arguments, programs, readiness
from cltune.hook.enqueue import Hook, active_hooks, enqueue
from cltune.hook.planner import Planner
from cltune.runtime import driver

_NAME = "enqueue_nd_range_kernel"
_PATCHES = {
    (cl._cl, _NAME): enqueue,
    (cl, _NAME): enqueue,
    **programs.PATCHES,
    **arguments.PATCHES,
    **readiness.PATCHES,
}
_ORIGINALS = {place: getattr(*place) for place in _PATCHES}
_changing = threading.Lock()


def active_planner() -> Planner | None:
    return active_hooks[-1].planner if active_hooks else None


@contextmanager
def intercepting(hook: Hook) -> Iterator[None]:
    """It gets every pyopencl launch, from any thread."""
    with _changing:
        if not active_hooks:
            arguments.start_watch()
        active_hooks.append(hook)
        _patch(outdated=active_hooks)
    try:
        yield
    finally:
        with _changing:
            hook.planner.link_binaries(programs.links.copy())
            active_hooks.remove(hook)
            _patch(outdated=[*active_hooks, hook])


def _patch(outdated: list[Hook]) -> None:
    """Makes the patches fit the hooks that are active now."""
    for hook in outdated:
        hook.forget_launches()
    for (owner, name), value in (_PATCHES if active_hooks else _ORIGINALS).items():
        setattr(owner, name, value)
    old, new = (driver.enqueue, enqueue) if active_hooks else (enqueue, driver.enqueue)
    for module in list(sys.modules.values()):  # A module may have done `from pyopencl import enqueue_nd_range_kernel`.
        if isinstance(module, type(sys)) and object.__getattribute__(module, "__dict__").get(_NAME) is old:
            setattr(module, _NAME, new)
    if not active_hooks:
        programs.forget()
