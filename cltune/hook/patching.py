"""Puts the hook into pyopencl, and takes it out again."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyopencl as cl

from cltune.intercept import arguments, programs, readiness
from cltune.intercept.hook import Hook, active_hooks, enqueue
from cltune.intercept.planner import Planner
from cltune.runtime import driver

_NAME = "enqueue_nd_range_kernel"
_PATCHES = {(cl._cl, _NAME): enqueue, (cl, _NAME): enqueue, **programs.PATCHES}
_PATCHES_FOR_INPUTS = {**arguments.PATCHES, **readiness.PATCHES}
_ORIGINALS = {place: getattr(*place) for place in (*_PATCHES, *_PATCHES_FOR_INPUTS)}
_changing = threading.Lock()


def active_planner() -> Planner | None:
    return active_hooks[-1].planner if active_hooks else None


def install(hook: Hook) -> None:
    """From now on it gets every pyopencl launch, from any thread."""
    with _changing:
        active_hooks.append(hook)
        _patch(outdated=active_hooks)


def follow_more_kernels() -> None:
    """For when a planner's `followed_kernels` has grown."""
    with _changing:
        _patch(outdated=[])


@contextmanager
def intercepting(hook: Hook) -> Iterator[None]:
    install(hook)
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
    wanted: dict[tuple[Any, str], Any] = dict(_PATCHES) if active_hooks else {}
    names = [hook.planner.followed_kernels for hook in active_hooks]
    followed = None if None in names else {kernel for each in names for kernel in each or ()}
    if followed is None or followed:
        arguments.watch(followed, is_new=cl.Kernel.set_arg is not arguments.PATCHES[cl.Kernel, "set_arg"])
        wanted |= _PATCHES_FOR_INPUTS if followed is None else arguments.PATCHES
    for (owner, name), original in _ORIGINALS.items():
        setattr(owner, name, wanted.get((owner, name), original))
    old, new = (driver.enqueue, enqueue) if active_hooks else (enqueue, driver.enqueue)
    for module in list(sys.modules.values()):  # A module may have done `from pyopencl import enqueue_nd_range_kernel`.
        if isinstance(module, type(sys)) and object.__getattribute__(module, "__dict__").get(_NAME) is old:
            setattr(module, _NAME, new)
    if not active_hooks:
        programs.forget()
