"""Owns one context, its shared queue and its built programs, as Arm NN's context control does."""

import weakref
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol, Self

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray

from cltune.errors import CltuneError
from cltune.library.regions import Allocation, Kind, Region, supported_kinds
from cltune.runtime.devices import pick_device
from cltune.runtime.programs import ProgramCache
from cltune.wrappers.building import WrapperKernels

if TYPE_CHECKING:
    from cltune.formats.heuristics import GemmHeuristics


class OperatorTuner(Protocol):
    def tune(self, operator: Any) -> Any: ...


class ContextControl:
    """It is loaded when made. The tuner and the heuristics outlive everything that it owns."""

    def __init__(
        self,
        tuner: OperatorTuner | None = None,
        heuristics: "GemmHeuristics | None" = None,
        profiling: bool = False,
        *,
        device: str | cl.Device | None = None,
    ) -> None:
        self.tuner, self.heuristics, self._profiling = tuner, heuristics, profiling
        self.device: cl.Device = device if isinstance(device, cl.Device) else pick_device(device).device
        self._queue: cl.CommandQueue | None = None
        self.programs = ProgramCache()
        self._allocations: weakref.WeakSet[Allocation] = weakref.WeakSet()
        self.load()

    @property
    def loaded(self) -> bool:
        return self._queue is not None

    @property
    def queue(self) -> cl.CommandQueue:
        if self._queue is None:
            raise CltuneError("this ContextControl is unloaded; call load() first")
        return self._queue

    @property
    def context(self) -> cl.Context:
        return self.queue.context

    @property
    def region_kinds(self) -> list[str]:
        return supported_kinds(self.device)

    def load(self) -> None:
        """Makes the context and the queue, unless they are there."""
        if self._queue is None:
            properties = cl.command_queue_properties.PROFILING_ENABLE if self._profiling else 0
            self._context = cl.Context([self.device])  # held, for `quirks.forgets_released_handles`
            self._queue = cl.CommandQueue(self._context, self.device, properties)
            self.wrapper_kernels = WrapperKernels(self._context, self.device)
            # Finalizers run at exit newest first, before modules are torn down: regions, this, then the runtime.
            self._finish = weakref.finalize(self, self._queue.finish)

    def unload(self) -> None:
        """Finishes the queue, then frees the regions, the programs, the queue and the context."""
        if self._queue is not None:
            for allocation in list(self._allocations):
                allocation.release()
            self._finish()
            self.programs.clear()
            del self.wrapper_kernels
            self._queue = self._context = None

    def clear_cache(self) -> None:
        """Unloads, and loads afresh."""
        self.unload()
        self.load()

    def __enter__(self) -> Self:
        self.load()
        return self

    def __exit__(self, *_: object) -> None:
        self.unload()

    def program(self, source: str, options: str | Sequence[str] = "") -> cl.Program:
        """Built once for each source and options."""
        return self.programs.built(self.context, self.device, source, options, "the program").program

    def region(self, contents: int | NDArray[Any], kind: Kind = "buffer") -> Region:
        """That many bytes, or a copy of an array."""
        size = contents.nbytes if isinstance(contents, np.ndarray) else int(contents)
        allocation = Allocation(lambda: self.queue, kind, size)
        self._allocations.add(allocation)
        if isinstance(contents, np.ndarray):
            cl.enqueue_copy(self.queue, allocation.memory, np.require(contents, requirements=["C", "W"]))
        return Region(allocation, 0, size)
