"""An operator: a kernel that runs once for each 3D slice of a window, with an LWS hint of its own."""

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import Any

import pyopencl as cl

from cltune.errors import InputError
from cltune.formats.table import check_id
from cltune.hook.patching import active_planner
from cltune.hook.planner import Planner
from cltune.library.control import ContextControl
from cltune.library.regions import Region
from cltune.model.arguments import Values, common_values
from cltune.model.configuration import Configuration, Size
from cltune.model.guards import legal_hint
from cltune.model.launch import Launch
from cltune.model.pattern import pattern_of
from cltune.model.reason import Code, Reason
from cltune.model.source import Source
from cltune.runtime import driver
from cltune.runtime.launch_state import LaunchState, state_for
from cltune.runtime.live import LiveInputs, as_argument, in_pattern, require_supported, values_of
from cltune.runtime.programs import Built
from cltune.spool.naming import launches_named

MAX_DIMENSIONS = 6

Arguments = Sequence[Any] | Callable[[tuple[int, ...]], Sequence[Any]]


class Operator:
    """It holds source and not a built kernel, so it outlives its control's `clear_cache` and `unload`."""

    def __init__(
        self,
        control: ContextControl,
        source: str | Source,
        kernel: str,
        window: Sequence[int | range],
        args: Arguments = (),
        *,
        options: str | Sequence[str] = "",
        config_id: str | None = None,
        lws_hint: Sequence[int] | None = None,
    ) -> None:
        self._window = tuple(axis if isinstance(axis, range) else range(operator.index(axis)) for axis in window)
        if not 0 < len(self._window) <= MAX_DIMENSIONS or not all(self._window):
            raise InputError(f"a window has 1 to {MAX_DIMENSIONS} dimensions, none of them empty; got {window!r}")
        if config_id:
            check_id(config_id)
        self._control, self._source, self._kernel_name, self._options = control, source, kernel, options
        self.args, self._config_id = args, config_id or None
        self.lws_hint = lws_hint

    @property
    def config_id(self) -> str | None:
        return self._config_id

    @property
    def global_size(self) -> Size:
        """Of one slice."""
        return tuple(map(len, self._window[:3]))

    @property
    def lws_hint(self) -> Size | None:
        """None lets the driver choose."""
        tuned = self._states[0].configuration if self._states else None
        return (tuned or self._given_hint).for_dimensions(len(self.global_size))

    @lws_hint.setter
    def lws_hint(self, local: Sequence[int] | None) -> None:
        if local is not None and not (0 < len(local) <= 3 and min(local) >= 0):
            raise InputError(f"an LWS hint has 1 to 3 sizes, none of them negative; got {local!r}")
        self._given_hint = Configuration.of(tuple(map(operator.index, local)) if local and any(local) else None)
        self._planner: Planner | None = None
        self._states: list[LaunchState] = []
        """One for each kind of call that its slices make."""

    def slices(self) -> Iterator[tuple[int, ...]]:
        """Each slice's first coordinates in the window, the fourth dimension changing fastest."""
        start = tuple(axis.start for axis in self._window[:3])
        return (start + outer[::-1] for outer in product(*reversed(self._window[3:])))

    def run(self) -> cl.Event:
        """Enqueues every slice on the control's queue, and gives the last one's event."""
        if self._planner is None and self._control.tuner is not None:
            self._control.tuner.tune(self)
        elif self._planner is None and (planner := active_planner()):
            self.take_steps_from(planner)
        queue, kernel = self._control.queue, self._built().kernel(self._kernel_name)
        for origin in self.slices():
            values = self._arguments(origin)
            state = self._state_for(values)
            for number, value in enumerate(values):
                kernel.set_arg(number, value)
            try:
                with launches_named(None if self._planner else self._config_id or ""):
                    event = state.enqueue(queue, kernel, None, None, self._control.wrapper_kernels.taking(values))
            except cl.Error:
                if state.launch.own_local is None:
                    raise
                event = driver.enqueue(queue, kernel, self.global_size, None)  # The driver refuses the hint after all.
        return event

    def take_steps_from(self, planner: Planner) -> Launch:
        """Has its row looked up, or its first slice tuned. It is for `Tuner`, and is not a public method."""
        self._planner, self._states = planner, []
        return self._state_for(self._arguments(next(self.slices()))).launch

    def _state_for(self, values: list[Any]) -> LaunchState:
        arguments = list(map(as_argument, values))
        pattern = pattern_of(tuple(map(in_pattern, arguments)))
        control, built, numbers = self._control, self._built(), values_of(arguments)

        def ready_inputs() -> LiveInputs:
            require_supported(arguments)
            control.queue.finish()
            return LiveInputs(control.context, control.device, built.program, arguments)

        if known := state_for((state for state in self._states if state.launch.pattern == pattern), numbers):
            return known
        state = self._new_state(pattern, numbers)
        if self._planner:
            later = (map(as_argument, self._arguments(origin)) for origin in islice(self.slices(), 1, 3))
            constants = common_values(numbers, *map(values_of, later)) or {}
            self._planner.give_steps(state, control.device, constants, ready_inputs)
        self._states.append(state)
        return state

    def _new_state(self, pattern: str, values: Values) -> LaunchState:
        control, built = self._control, self._built()
        limits = driver.kernel_limits(built.kernel(self._kernel_name), control.device, built.source.options)
        own_local = legal_hint(self._given_hint.for_dimensions(3), self.global_size, limits)
        why_fixed = None if self._config_id else Reason(Code.NO_CONFIG_ID)
        launch = Launch.of(
            self._kernel_name, built.source.digest, built.source, self.global_size, own_local,
            driver.describe(control.device), self._config_id, why_fixed, pattern, values,
        )  # fmt: skip
        return LaunchState(launch, limits, driver.has_profiling(control.queue), self._planner)

    def _built(self) -> Built:
        control, name = self._control, f"the source of {self._kernel_name}"
        return control.programs.built(control.context, control.device, self._source, self._options, name)

    def _arguments(self, origin: tuple[int, ...]) -> list[Any]:
        kernel = self._built().kernel(self._kernel_name)
        values = self.args(origin) if callable(self.args) else self.args
        if len(values) != kernel.num_args:
            raise InputError(f"{self._kernel_name} takes {kernel.num_args} argument(s), and was given {len(values)}")
        return [value.argument if isinstance(value, Region) else value for value in values]
