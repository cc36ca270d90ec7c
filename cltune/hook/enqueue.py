"""The hook: it takes the place of pyopencl's enqueue, and executes each launch's step."""

import operator
from dataclasses import dataclass, replace
from itertools import chain, repeat, zip_longest
from typing import Any

import pyopencl as cl

from cltune.formats.binaries import linked_template, template_link
from cltune.hook import arguments, programs
from cltune.hook.passing import Passer
from cltune.hook.planner import Planner
from cltune.hook.readiness import Waiter
from cltune.model.configuration import Size
from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason, UntunableError
from cltune.model.wrapper import Extra
from cltune.runtime import driver
from cltune.runtime.driver import enqueue as driver_enqueue
from cltune.runtime.launch_state import LaunchState
from cltune.runtime.launching import Refused
from cltune.runtime.live import LiveInputs, require_supported

# By choice: a launch whose inputs could not be had is offered again at this many calls, and then ever more seldom.
_EAGER_TRIES = 8

_CallKey = tuple[int, Size, Size | None, bool, str]
"""The queue's device and profiling, the sizes as the program gave them, whether they count groups, and the pattern."""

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
            state = kernel._cltune_states[queue._cltune_key, global_work_size, local_work_size, g_times_l, pattern]
        except TypeError:  # The sizes are lists or arrays.
            local = None if local_work_size is None else tuple(local_work_size)
            state = kernel._cltune_states[queue._cltune_key, tuple(global_work_size), local, g_times_l, pattern]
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
    elif state is not None and state.constants and not notes.has_values(state.constants):
        state = state.for_other_values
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
        queue._cltune_key = queue.device.int_ptr * 2 + driver.has_profiling(queue)
    return queue._cltune_key, global_size, local, bool(g_times_l), arguments.notes_of(kernel).work_out_pattern()


@dataclass
class _Unsettled:
    """A launch that the planner wants to tune, and whose inputs could not be had yet."""

    state: LaunchState
    calls: int = 0


class Hook:
    def __init__(self, planner: Planner) -> None:
        self.planner, self.passer, self._waiter = planner, Passer(), Waiter()
        # Shared by every kernel object of one name and program, since some programs make one for each launch.
        self._states: dict[tuple[str, str], dict[_CallKey, LaunchState]] = {}
        self._unsettled: dict[tuple[str, str, _CallKey], _Unsettled] = {}

    def forget_launches(self) -> None:
        """Kernel objects hold these dictionaries, so they are emptied and not just dropped."""
        for states in list(self._states.values()):
            states.clear()
        self._unsettled.clear()

    def state_for(
        self, queue: cl.CommandQueue, kernel: cl.Kernel, key: _CallKey, offset: Any, wait_for: Any
    ) -> LaunchState:
        origin = programs.origin_of(kernel, queue.device, self.planner.binaries)
        name = origin.digest, kernel.function_name
        states = kernel._cltune_states = self._states.setdefault(name, {})
        values = arguments.notes_of(kernel).numbers()
        if key in states and (states[key].serves(values) or states[key].for_other_values):
            return states[key].for_values(values)
        unsettled = self._unsettled.get((*name, key))
        unsettled = unsettled or _Unsettled(states.get(key) or self._new_state(queue, kernel, key, origin))
        state, failures = unsettled.state, []
        unsettled.calls += 1
        if unsettled.calls > _EAGER_TRIES and unsettled.calls.bit_count() > 1:
            return state.for_values(values)

        def fetch_inputs() -> LiveInputs:
            try:
                return self._ready_inputs(state.launch, queue, kernel, offset, wait_for)
            except UntunableError as error:
                failures.append(error)
                raise

        self.planner.give_steps(state, queue.device, values, fetch_inputs)
        self.planner.link_binaries(programs.links.copy())
        if origin.cached_as:  # The layer will see only this binary.
            template = template_link(origin.digest, state.launch.template)
            self.planner.link_binaries(dict.fromkeys(origin.cached_as, origin.digest) | template)
        if failures:
            self._unsettled[*name, key] = unsettled
        else:
            states[key] = state
        return state.for_values(values)

    def _new_state(
        self, queue: cl.CommandQueue, kernel: cl.Kernel, key: _CallKey, origin: programs.Origin
    ) -> LaunchState:
        _, global_size, local, g_times_l, pattern = key
        if g_times_l and local:
            pairs = list(zip_longest(global_size, local, fillvalue=1))
            global_size, local = tuple(groups * size for groups, size in pairs), tuple(size for _, size in pairs)
        device, is_timed = driver.describe(queue.device), driver.has_profiling(queue)
        launch = Launch.of(
            kernel.function_name, origin.digest, origin.source, global_size, local, device, pattern=pattern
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
