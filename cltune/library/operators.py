"""An operator: a kernel that runs once for each 3D slice of a window, with an LWS hint of its own."""

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

import pyopencl as cl

from cltune.errors import InputError
from cltune.formats.table import check_id
from cltune.intercept.patching import active_planner
from cltune.intercept.planner import Planner
from cltune.library.control import ContextControl
from cltune.library.regions import Region
from cltune.model.configuration import Configuration, Size
from cltune.model.guards import legal_hint
from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason
from cltune.model.source import Source
from cltune.runtime import driver
from cltune.runtime.launch_state import LaunchState
from cltune.runtime.programs import Built
from cltune.trials.live import LiveInputs, as_argument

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
        tuned = self._state and self._state.configuration
        return (tuned or self._given_hint).for_dimensions(len(self.global_size))

    @lws_hint.setter
    def lws_hint(self, local: Sequence[int] | None) -> None:
        if local is not None and not (0 < len(local) <= 3 and min(local) >= 0):
            raise InputError(f"an LWS hint has 1 to 3 sizes, none of them negative; got {local!r}")
        self._given_hint = Configuration.of(tuple(map(operator.index, local)) if local and any(local) else None)
        self._state: LaunchState | None = None

    def slices(self) -> Iterator[tuple[int, ...]]:
        """Each slice's first coordinates in the window, the fourth dimension changing fastest."""
        start = tuple(axis.start for axis in self._window[:3])
        return (start + outer[::-1] for outer in product(*reversed(self._window[3:])))

    def run(self) -> cl.Event:
        """Enqueues every slice on the control's queue, and gives the last one's event."""
        if self._state is None and self._control.tuner is not None:
            self._control.tuner.tune(self)
        elif self._state is None and (planner := active_planner()):
            self.take_step_from(planner)
        queue, kernel = self._control.queue, self._built().kernel(self._kernel_name)
        state = self._state or self._new_state()
        for origin in self.slices():
            values = self._arguments(kernel, origin)
            for number, value in enumerate(values):
                kernel.set_arg(number, value)
            try:
                event = state.enqueue(queue, kernel, None, None, self._control.wrapper_kernels.taking(values))
            except cl.Error:
                if state.launch.own_local is None:
                    raise
                event = driver.enqueue(queue, kernel, self.global_size, None)  # The driver refuses the hint after all.
        return event

    def take_step_from(self, planner: Planner) -> Launch:
        """Has its row looked up, or its first slice tuned. It is for `Tuner`, and is not a public method."""
        state = self._new_state()
        state.reporter, state.calls = planner, planner.counter_for(state.launch, state.is_timed)
        state.take(planner.steps_for(state, self._control.queue, self._first_slice))
        self._state = state
        return state.launch

    def _new_state(self) -> LaunchState:
        built, device = self._built(), self._control.device
        limits = driver.kernel_limits(built.kernel(self._kernel_name), device, built.source.options)
        own_local = legal_hint(self._given_hint.for_dimensions(3), self.global_size, limits)
        launch = Launch.of(
            self._kernel_name, built.source.digest, built.source, self.global_size, own_local, driver.describe(device),
            self._config_id, why_fixed=None if self._config_id else Reason(Code.NO_CONFIG_ID),
        )  # fmt: skip
        return LaunchState(launch, limits, driver.has_profiling(self._control.queue))

    def _first_slice(self) -> LiveInputs:
        control, built = self._control, self._built()
        values = self._arguments(built.kernel(self._kernel_name), next(self.slices()))
        control.queue.finish()
        return LiveInputs(control.context, control.device, built.program, list(map(as_argument, values)), owner=values)

    def _built(self) -> Built:
        control, name = self._control, f"the source of {self._kernel_name}"
        return control.programs.built(control.context, control.device, self._source, self._options, name)

    def _arguments(self, kernel: cl.Kernel, origin: tuple[int, ...]) -> list[Any]:
        values = self.args(origin) if callable(self.args) else self.args
        if len(values) != kernel.num_args:
            raise InputError(f"{self._kernel_name} takes {kernel.num_args} argument(s), and was given {len(values)}")
        return [value.argument if isinstance(value, Region) else value for value in values]
