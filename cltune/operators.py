"""An operator: a kernel that runs once for each 3D slice of a window, with an LWS hint of its own."""

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

import pyopencl as cl

from cltune.errors import InputError
from cltune.formats.choice import Choice, Size
from cltune.formats.site import Site
from cltune.formats.source import Source
from cltune.formats.table import check_id
from cltune.intercept.hook import active_policy
from cltune.intercept.plan import misfit, send_or_fall_back, vet
from cltune.policy.base import Entry, Policy
from cltune.runtime import driver
from cltune.runtime.control import ContextControl
from cltune.runtime.regions import Region
from cltune.trials.bench import open_bench
from cltune.trials.launch import Launch, as_argument
from cltune.trials.workshop import Workshop

MAX_DIMENSIONS = 6
NO_CONFIG_ID = "the operator has no config id"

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
        return self._hint.for_dimensions(len(self.global_size))

    @lws_hint.setter
    def lws_hint(self, local: Sequence[int] | None) -> None:
        if local is not None and not (0 < len(local) <= 3 and min(local) >= 0):
            raise InputError(f"an LWS hint has 1 to 3 sizes, none of them negative; got {local!r}")
        self._hint = self._given_hint = Choice.of(tuple(map(operator.index, local)) if local and any(local) else None)
        self._settled: tuple[Policy, Entry] | None = None

    def slices(self) -> Iterator[tuple[int, ...]]:
        """Each slice's first coordinates in the window, the fourth dimension changing fastest."""
        start = tuple(axis.start for axis in self._window[:3])
        return (start + outer[::-1] for outer in product(*reversed(self._window[3:])))

    def run(self) -> cl.Event:
        """Enqueues every slice on the control's queue, and gives the last one's event."""
        if self._settled is None and self._control.tuner is not None:
            self._control.tuner.tune(self)
        elif self._settled is None and (policy := active_policy()):
            self._settle(policy)
        queue, (kernel, _) = self._control.queue, self._built()
        own = self._own_local(kernel)

        def own_launch() -> cl.Event:
            try:
                return driver.enqueue(queue, kernel, self.global_size, own)
            except cl.Error:
                if own is None:
                    raise
                return driver.enqueue(queue, kernel, self.global_size, None)

        for origin in self.slices():
            for number, value in enumerate(self._arguments(kernel, origin)):
                kernel.set_arg(number, value)
            if self._settled is None:
                event = own_launch()
            else:
                self._settled[1].result.calls += 1
                event = send_or_fall_back(*self._settled, queue, kernel, None, None, own_launch)
        return event

    def _settle(self, policy: Policy) -> Entry:
        """Looks its row up, or has its first slice tuned, and takes the winner for its hint."""
        site = self._site()
        entry = policy.meet(site) if self._config_id else policy.pass_over(site, NO_CONFIG_ID)
        if entry.pending:
            launch = self._first_slice()
            is_timed = driver.has_profiling(self._control.queue)
            policy.examine(entry, lambda: open_bench(launch, Workshop(launch.context, launch.device)), is_timed)
        self._adopt(policy, entry)
        return entry

    def _adopt(self, policy: Policy, entry: Entry) -> None:
        vet(policy, entry, self._built()[0], self._control.queue)
        self._hint, self._settled = entry.choice or self._given_hint, (policy, entry)

    def _site(self) -> Site:
        kernel, built = self._built()
        own = self._own_local(kernel)
        device = driver.describe(self._control.device)
        return Site(
            self._kernel_name, built.source.digest, built.source, self.global_size, own, device, self._config_id
        )

    def _first_slice(self) -> Launch:
        control, (kernel, built) = self._control, self._built()
        given = [as_argument(value) for value in self._arguments(kernel, next(self.slices()))]
        control.queue.finish()
        return Launch(self._site(), control.context, control.device, built.program, given)

    def _built(self) -> Any:
        return self._control._kernel(self._source, self._options, self._kernel_name)

    def _own_local(self, kernel: cl.Kernel) -> Size | None:
        """The given hint, if there is one and it is legal."""
        local = self._given_hint.for_dimensions(len(self.global_size))
        return (
            None if local is None or misfit(self._given_hint, self.global_size, kernel, self._control.queue) else local
        )

    def _arguments(self, kernel: cl.Kernel, origin: tuple[int, ...]) -> list[Any]:
        values = self.args(origin) if callable(self.args) else self.args
        if len(values) != kernel.num_args:
            raise InputError(f"{self._kernel_name} takes {kernel.num_args} argument(s), and was given {len(values)}")
        return [value.argument if isinstance(value, Region) else value for value in values]
