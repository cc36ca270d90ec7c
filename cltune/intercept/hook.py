"""The enqueue interceptor for pyopencl."""

import operator
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, repeat, zip_longest
from typing import Any

import pyopencl as cl

from cltune.formats.choice import Size
from cltune.formats.result import Result
from cltune.formats.site import Site
from cltune.intercept import arguments, programs
from cltune.intercept.plan import send_or_fall_back, vet
from cltune.intercept.readiness import NOT_READY, Waiter
from cltune.policy.base import Entry, Policy
from cltune.runtime import driver
from cltune.runtime.driver import enqueue as driver_enqueue
from cltune.trials.bench import open_bench
from cltune.trials.launch import Launch, Unsupported
from cltune.trials.workshop import Workshops

_NAME = "enqueue_nd_range_kernel"


@dataclass(slots=True)
class _Plan:
    """All that the fast path needs."""

    entry: Entry
    result: Result
    global_size: Size
    local: Size | None
    is_plain: bool
    """One enqueue, with nothing to set on the kernel."""


_Plans = dict[tuple[Any, ...], _Plan]


def _enqueue(
    queue: Any,
    kernel: Any,
    global_work_size: Any,
    local_work_size: Any,
    global_work_offset: Any = None,
    wait_for: Any = None,
    g_times_l: Any = False,
    allow_empty_ndrange: Any = False,
) -> Any:
    """Runs at every enqueue, so what is settled costs one look-up."""
    try:
        try:
            plan = kernel._cltune_plans[queue._cltune_kind, global_work_size, local_work_size, g_times_l]
        except TypeError:  # lists or arrays
            local = None if local_work_size is None else tuple(local_work_size)
            plan = kernel._cltune_plans[queue._cltune_kind, tuple(global_work_size), local, g_times_l]
    except (AttributeError, KeyError, TypeError):
        plan = None
    if wait_for is not None and type(wait_for) is not list and hasattr(wait_for, "__next__"):
        wait_for = list(wait_for)  # it may be needed twice
    offset = global_work_offset
    if g_times_l and offset is not None and local_work_size is not None:  # pyopencl counts that in groups too
        offset = [start * size for start, size in zip(offset, chain(local_work_size, repeat(1)), strict=False)]
    if plan is not None and plan.is_plain:
        plan.result.calls += 1
        try:
            return driver_enqueue(queue, kernel, plan.global_size, plan.local, offset, wait_for)
        except cl.Error:
            plan.result.calls -= 1  # the slow path finds out whose fault it is

    def own_launch() -> Any:
        return driver_enqueue(
            queue,
            kernel,
            global_work_size,
            local_work_size,
            global_work_offset,
            wait_for,
            g_times_l,
            allow_empty_ndrange,
        )

    hook = _hooks[-1] if _hooks else None
    key = _key(queue, kernel, global_work_size, local_work_size, g_times_l) if hook and plan is None else None
    if hook and key:
        plan = hook.plan(queue, kernel, key, offset, wait_for)
    if hook is None or plan is None or (offset is not None and len(offset) != len(plan.global_size)):
        return own_launch()
    entry = plan.entry
    entry.result.calls += 1
    event = send_or_fall_back(hook.policy, entry, queue, kernel, offset, wait_for, own_launch)
    if entry.choice is None:
        plan.local, plan.is_plain = entry.site.own_local, True
    return event


def _key(queue: Any, kernel: Any, global_size: Any, local: Any, g_times_l: Any) -> tuple[Any, ...] | None:
    """None for a call that is empty or wrong, which is pyopencl's to answer."""
    if not isinstance(queue, cl.CommandQueue) or not isinstance(kernel, cl.Kernel):
        return None
    try:
        sizes = [None if size is None else tuple(map(operator.index, size)) for size in (global_size, local)]
    except TypeError:
        return None
    if not sizes[0] or not all(size is None or (0 < len(size) <= 3 and min(size) > 0) for size in sizes):
        return None
    if sizes[1] and len(sizes[0]) != len(sizes[1]) and not g_times_l:
        return None
    if not hasattr(queue, "_cltune_kind"):
        queue._cltune_kind = queue.device.int_ptr * 2 + driver.has_profiling(queue)
    return queue._cltune_kind, *sizes, bool(g_times_l)


class _Hook:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        # Shared by every kernel object of one name and program, since some programs make one for each launch.
        self.plans: dict[tuple[str, str], _Plans] = {}
        self._waiter, self._workshops = Waiter(), Workshops()
        self._in_hand: dict[Entry, object] = {}

    def plan(
        self, queue: cl.CommandQueue, kernel: cl.Kernel, key: tuple[Any, ...], offset: Any, wait_for: Any
    ) -> _Plan:
        store, device = self.policy.store, queue.device
        origin = programs.origin_of(kernel, device, store.binaries)
        plans = kernel._cltune_plans = self.plans.setdefault((origin.digest, kernel.function_name), {})
        if key in plans:
            return plans[key]
        _, global_size, local, g_times_l = key
        if g_times_l and local:
            pairs = list(zip_longest(global_size, local, fillvalue=1))
            global_size, local = tuple(groups * size for groups, size in pairs), tuple(size for _, size in pairs)
        site = Site(kernel.function_name, origin.digest, origin.source, global_size, local, driver.describe(device))
        entry = self.policy.meet(site)
        if entry.pending and (offset is None or len(offset) == len(global_size)):
            self._examine(entry, queue, kernel, offset, list(wait_for or ()))
        if origin.cached_as and entry.result.has_row and origin.cached_as not in store.binaries:
            store.link_binaries({origin.cached_as: origin.digest})
        vet(self.policy, entry, kernel, queue)
        choice = entry.choice or site.own_choice
        plan = _Plan(
            entry, entry.result, global_size, choice.for_dimensions(len(global_size)), not (choice.split or choice.wbsm)
        )
        if not entry.pending and entry not in self._in_hand:
            plans[key] = plan
        return plan

    def _examine(
        self, entry: Entry, queue: cl.CommandQueue, kernel: cl.Kernel, offset: Any, wait_for: list[Any]
    ) -> None:
        """Leaves the entry pending when it cannot be tried now; the next launch tries again."""
        claim = object()
        if self._in_hand.setdefault(entry, claim) is not claim:  # another thread has it
            return
        try:
            given = arguments.arguments_of(kernel)
            obstacles = [
                f"argument {n} is {value.what}" for n, value in enumerate(given) if isinstance(value, Unsupported)
            ]
            if not obstacles and not self._waiter.inputs_are_ready(queue, wait_for):
                obstacles = [NOT_READY]
            if obstacles:
                entry.result.reason = obstacles[0]
                return
            start = None if offset is None else tuple(map(operator.index, offset))
            launch = Launch(entry.site, queue.context, queue.device, kernel.program, given, start)
            self.policy.examine(
                entry,
                lambda: open_bench(launch, self._workshops.get(launch.context, launch.device)),
                is_timed=driver.has_profiling(queue),
            )
        except cl.Error as error:  # the program's own launch will meet it too, if it is the program's
            entry.result.reason = f"it could not be tried ({error})"
        finally:
            del self._in_hand[entry]


_hooks: list[_Hook] = []
_changing = threading.Lock()
_PATCHES = {(cl._cl, _NAME): _enqueue, (cl, _NAME): _enqueue, **programs.PATCHES}
_ORIGINALS = {place: getattr(*place) for place in (*_PATCHES, *arguments.PATCHES)}


def active_policy() -> Policy | None:
    return _hooks[-1].policy if _hooks else None


@contextmanager
def intercepting(policy: Policy) -> Iterator[None]:
    """Hands every pyopencl launch, from any thread, to the policy. Of nested blocks the innermost gets them."""
    hook = _Hook(policy)
    try:
        with _changing:
            _hooks.append(hook)
            _install(_hooks)
        yield
    finally:
        with _changing:
            policy.store.link_binaries(programs.links.copy())
            _hooks.remove(hook)
            _install([*_hooks, hook])


def replan() -> None:
    """For when a policy's entries have changed."""
    with _changing:
        _install(_hooks)


def _install(outdated: list[_Hook]) -> None:
    """Makes the patches fit the hooks that are active now."""
    for hook in outdated:
        for plans in hook.plans.values():
            plans.clear()
    wanted: dict[tuple[Any, str], Any] = dict(_PATCHES) if _hooks else {}
    if any(hook.policy.needs_inputs for hook in _hooks):
        if cl.Kernel.set_arg is not arguments.PATCHES[cl.Kernel, "set_arg"]:
            arguments.start_watch()
        wanted |= arguments.PATCHES
    for (owner, name), original in _ORIGINALS.items():
        setattr(owner, name, wanted.get((owner, name), original))
    old, new = (driver_enqueue, _enqueue) if _hooks else (_enqueue, driver_enqueue)
    for module in list(sys.modules.values()):  # `from pyopencl import enqueue_nd_range_kernel`
        if isinstance(module, type(sys)) and object.__getattribute__(module, "__dict__").get(_NAME) is old:
            setattr(module, _NAME, new)
    if not _hooks:
        programs.forget()
