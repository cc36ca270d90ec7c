"""A launch that cltune can set up by itself, in this process or another."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

import pyopencl as cl

from cltune.errors import UntunableError
from cltune.formats.site import Site
from cltune.runtime.control import ContextControl
from cltune.runtime.devices import device_of_kind
from cltune.trials.bench import CountingBench, open_bench
from cltune.trials.launch import Launch
from cltune.trials.workshop import Workshops


class Workload(Protocol):
    @property
    def site(self) -> Site: ...

    @property
    def calls(self) -> int: ...

    @property
    def is_timed(self) -> bool: ...

    @property
    def obstacle(self) -> str | None:
        """Why it cannot be set up."""

    def set_up(self, control: ContextControl) -> AbstractContextManager[Launch]: ...

    def self_contained(self) -> "Workload":
        """For a machine that lacks its files."""


class Venue(Protocol):
    """Where workloads are tried."""

    def open(self, workload: Workload) -> AbstractContextManager[CountingBench]: ...


class ThisProcess:
    def __init__(self, device_wish: str | None) -> None:
        self._wish = device_wish
        self._controls: dict[str, ContextControl] = {}
        self._workshops = Workshops()

    def control_for(self, site: Site) -> ContextControl:
        kind = site.device.kind
        if kind not in self._controls:
            listed = device_of_kind(kind, self._wish)
            if listed is None:
                raise UntunableError(f"cltune's own loader does not list its device, {site.device.name}")
            self._controls[kind] = ContextControl(device=listed.device)
        return self._controls[kind]

    @contextmanager
    def open(self, workload: Workload) -> Iterator[CountingBench]:
        control = self.control_for(workload.site)
        try:
            workshop = self._workshops.get(control.context, control.device)
            with ThreadPoolExecutor(1) as builder:
                building = builder.submit(lambda: workshop.comparer)
                with workload.set_up(control) as launch, open_bench(launch, workshop) as bench:
                    building.result()
                    yield bench
        except (cl.Error, MemoryError) as error:
            raise UntunableError(f"its arguments could not be set up on the device ({error})") from error
