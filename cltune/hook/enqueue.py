"""The hook: it takes the place of pyopencl's enqueue, and executes each launch's step."""

import operator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, repeat, zip_longest
from typing import Any

import pyopencl as cl

from cltune.formats.binaries import linked_template, template_link
from cltune.hook import arguments, programs
from cltune.hook.passing import Passer
from cltune.hook.planner import Planner
from cltune.hook.readiness import Waiter
from cltune.model.arguments import Conditions, Lane
from cltune.model.configuration import Size
from cltune.model.ending import UntunableError
from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason
from cltune.model.wrapper import Extra
from cltune.runtime import driver, quirks
from cltune.runtime.driver import enqueue as driver_enqueue
from cltune.runtime.launch_state import LaunchState, state_for
from cltune.runtime.launching import Refused
from cltune.runtime.live import LiveInputs, require_supported

# By choice: a launch whose inputs could not be had is offered again at this many calls, and then ever more seldom.
_EAGER_TRIES = 8

_CallKey = tuple[int, Size, Size | None, bool, str]
"""The queue's device and properties, the sizes as the program gave them, whether they count groups, and the pattern."""

active_hooks: list["Hook"] = []
"""`patching.py` keeps this list. Of nested blocks, the innermost gets the launches."""


def enqueue(
    queue: Any,
    kernel: Any,
    global_work_size: Any,
    local_work_size: Any,
    global_work_offset: Any = None,
    wait_for: Any = None,
    g_times_l: Any = False,
    allow_empty_ndrange: Any = False,
) -> Any:
    """Runs at every enqueue, so a launch that has been seen before costs one look-up."""
    try:
        notes = arguments.notes_of(kernel)
        pattern = notes.pattern or notes.work_out_pattern()
        try:
            known = kernel._cltune_states[queue._cltune_key, global_work_size, local_work_size, g_times_l, pattern]
        except TypeError:  # The sizes are lists or arrays.
            local = None if local_work_size is None else tuple(local_work_size)
            known = kernel._cltune_states[queue._cltune_key, tuple(global_work_size), local, g_times_l, pattern]
        state = known.last if not known.last.conditions else known.state_for(notes)
    except (AttributeError, KeyError, TypeError):
        state = None
    if wait_for is not None and type(wait_for) is not list and hasattr(wait_for, "__next__"):
        wait_for = list(wait_for)  # It may be needed twice.
    offset = global_work_offset
    if g_times_l and offset is not None and local_work_size is not None:  # pyopencl counts the offset in groups too.
        offset = [start * size for start, size in zip(offset, chain(local_work_size, repeat(1)), strict=False)]
    if state is not None and state.is_plain:
        state.calls += 1
        try:
            return driver_enqueue(queue, kernel, state.launch.global_size, state.local, offset, wait_for)
        except cl.Error:
            state.calls -= 1  # The slow path finds out whose fault it is.
    if state is not None and state.wrapped and offset is None:
        name, size, _, shape = state.wrapped
        twin = notes.twin
        if twin is not None and twin.shape == shape and twin.name == name and twin.queue_key == queue._cltune_key:
            state.calls += 1
            try:
                return driver_enqueue(queue, twin.kernel, size, state.local, None, wait_for)
            except cl.Error:
                state.calls -= 1

    if state is None and active_hooks and (key := _key(queue, kernel, global_work_size, local_work_size, g_times_l)):
        with suppress(cl.Error):  # The driver refuses a query that the program itself need not make.
            state = active_hooks[-1].state_for(queue, kernel, key, offset, wait_for)
    if state is not None and (offset is None or len(offset) == len(state.launch.global_size)):
        return state.enqueue(queue, kernel, offset, wait_for, _wrapper_kernel)
    return driver_enqueue(
        queue, kernel, global_work_size, local_work_size, global_work_offset, wait_for, g_times_l, allow_empty_ndrange
    )


def _wrapper_kernel(queue: cl.CommandQueue, kernel: cl.Kernel, name: str, extra: Extra) -> cl.Kernel:
    if not active_hooks:  # Another thread has just left the last block.
        raise Refused(Reason(Code.WRAPPER_NOT_LOADED, "the hook is gone"), [], [])
    return active_hooks[-1].passer.wrapper_kernel(queue, kernel, name, extra)


def _key(queue: Any, kernel: Any, global_size: Any, local: Any, g_times_l: Any) -> _CallKey | None:
    """None for a call that is empty or wrong, which is pyopencl's to answer."""
    if not isinstance(queue, cl.CommandQueue) or not isinstance(kernel, cl.Kernel):
        return None
    try:
        global_size, local = (None if s is None else tuple(map(operator.index, s)) for s in (global_size, local))
    except TypeError:
        return None
    if not global_size or not all(s is None or (0 < len(s) <= 3 and min(s) > 0) for s in (global_size, local)):
        return None
    if local and len(global_size) != len(local) and not g_times_l:
        return None
    if not hasattr(queue, "_cltune_key"):
        try:
            queue._cltune_key = queue.device.int_ptr * 4 + quirks.is_recordable(queue) * 2 + driver.has_profiling(queue)
        except cl.Error:
            return None
    return queue._cltune_key, global_size, local, bool(g_times_l), arguments.notes_of(kernel).work_out_pattern()


class _Known:
    """The states of one launch. It has several if the conditions on its arguments tell its calls apart."""

    __slots__ = ("guarded", "last", "last_bytes", "states")

    def __init__(self, first: LaunchState) -> None:
        self.last, self.states = first, [first]
        self.guarded: tuple[Conditions, tuple[int, ...]] = (), ()
        self.last_bytes: list[object] | None = None

    def state_for(self, notes: arguments.Notes) -> LaunchState | None:
        """Most calls pass what the last one did, and comparing the bytes is quicker than testing them."""
        conditions, numbers = self.guarded
        if conditions is self.last.conditions and notes.bytes_of(numbers) == self.last_bytes:
            return self.last
        if state := state_for(self.states, notes.numbers()):
            lanes = (lane for each in state.conditions for lane in (each.lane, each.other) if isinstance(lane, Lane))
            numbers = tuple({lane.argument for lane in lanes})
            self.last, self.guarded, self.last_bytes = state, (state.conditions, numbers), notes.bytes_of(numbers)
        return state


@dataclass
class _Unsettled:
    """A launch that the planner wants to tune, and whose inputs could not be had yet."""

    state: LaunchState
    calls: int = 0


class Hook:
    def __init__(self, planner: Planner) -> None:
        self.planner, self.passer, self._waiter = planner, Passer(planner.note_load), Waiter()
        # Shared by every kernel object of one name and program, since some programs make one for each launch.
        self._known: dict[tuple[str, str], dict[_CallKey, _Known]] = {}
        self._unsettled: dict[tuple[str, str, _CallKey], _Unsettled] = {}

    def forget_launches(self) -> None:
        """Kernel objects hold these dictionaries, so they are emptied and not just dropped."""
        for known in list(self._known.values()):
            known.clear()
        self._unsettled.clear()

    def state_for(
        self, queue: cl.CommandQueue, kernel: cl.Kernel, key: _CallKey, offset: Any, wait_for: Any
    ) -> LaunchState:
        origin = programs.origin_of(kernel, queue.device, self.planner.binaries)
        name = origin.digest, kernel.function_name
        known = kernel._cltune_states = self._known.setdefault(name, {})
        values = arguments.notes_of(kernel).numbers()
        if key in known and (state := state_for(known[key].states, values)):
            return state
        unsettled = self._unsettled.pop((*name, key), None)
        if not unsettled or not state_for([unsettled.state], values):
            unsettled = _Unsettled(self._new_state(queue, kernel, key, origin))
        state, failures = unsettled.state, list[UntunableError]()
        unsettled.calls += 1

        def fetch_inputs() -> LiveInputs:
            try:
                return self._ready_inputs(state.launch, queue, kernel, offset, wait_for)
            except UntunableError as error:
                failures.append(error)
                raise

        is_due = unsettled.calls <= _EAGER_TRIES or unsettled.calls.bit_count() == 1
        if is_due:
            state.launch = replace(state.launch, values=values)
            self.planner.give_steps(state, queue.device, values, fetch_inputs)
            self._link_binaries(origin, state.launch)
        if failures or not is_due:
            self._unsettled[*name, key] = unsettled
        elif key in known:
            known[key].states.append(state)
        else:
            known[key] = _Known(state)
        return state

    def _link_binaries(self, origin: programs.Origin, launch: Launch) -> None:
        self.planner.link_binaries(programs.links.copy())
        if origin.cached_as:  # The layer will see only this binary.
            template = template_link(origin.digest, launch.template)
            self.planner.link_binaries(dict.fromkeys(origin.cached_as, origin.digest) | template)

    def _new_state(
        self, queue: cl.CommandQueue, kernel: cl.Kernel, key: _CallKey, origin: programs.Origin
    ) -> LaunchState:
        _, global_size, local, g_times_l, pattern = key
        if g_times_l and local:
            pairs = list(zip_longest(global_size, local, fillvalue=1))
            global_size, local = tuple(groups * size for groups, size in pairs), tuple(size for _, size in pairs)
        device, is_timed = driver.describe(queue.device), driver.has_profiling(queue)
        why_fixed = Reason(Code.RECORDABLE_QUEUE) if quirks.is_recordable(queue) else None
        launch = Launch.of(
            kernel.function_name, origin.digest, origin.source, global_size, local, device, None, why_fixed, pattern
        )
        if origin.source is None:
            template = linked_template(origin.digest, self.planner.binaries)
            launch = replace(launch, remembered_template=template, is_opaque=origin.is_opaque)
        limits = driver.kernel_limits(kernel, queue.device, origin.options)
        return LaunchState(launch, limits, is_timed, self.planner)

    def _ready_inputs(
        self, launch: Launch, queue: cl.CommandQueue, kernel: cl.Kernel, offset: Any, wait_for: Any
    ) -> LiveInputs:
        try:
            start = None if offset is None else tuple(map(operator.index, offset))
            if start is not None and len(start) != len(launch.global_size):
                raise ValueError("its offset and its global size differ in length")
            given = arguments.arguments_of(kernel)
            require_supported(given)
            self._waiter.wait_for_inputs(queue, list(wait_for or ()))
            return LiveInputs(queue.context, queue.device, kernel.program, given, start)
        except (cl.Error, AttributeError, TypeError, ValueError) as error:  # The program's own call will fail too.
            raise UntunableError(Reason(Code.OWN_LAUNCH_FAILED, str(error))) from error
