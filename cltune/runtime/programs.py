"""Builds each program of a context once."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import pyopencl as cl

from cltune.errors import InputError
from cltune.model.driver_variables import environment_flags
from cltune.model.source import Source, gather_source
from cltune.runtime.driver import build_gathered, build_program


@dataclass
class Built:
    program: cl.Program
    source: Source
    build_ns: int = 0
    _kernels: dict[str, cl.Kernel] = field(default_factory=dict)

    def kernel(self, name: str) -> cl.Kernel:
        """One kernel object for each name, shared by all who ask."""
        if name not in self._kernels:
            try:
                self._kernels[name] = cl.Kernel(self.program, name)
            except cl.LogicError as error:
                names = self.program.kernel_names.replace(";", ", ") or "none"
                raise InputError(f"there is no kernel named {name!r}; the source has: {names}") from error
        return self._kernels[name]


class ProgramCache:
    def __init__(self) -> None:
        self._built: dict[tuple[str | Source, str], Built] = {}

    def built(
        self, context: cl.Context, device: cl.Device, source: str | Source, options: str | Sequence[str], name: str
    ) -> Built:
        """A build that fails raises InputError, which calls the program `name`."""
        options = options if isinstance(options, str) else " ".join(options)
        if (source, options) not in self._built:
            if isinstance(source, Source):
                start = time.perf_counter_ns()
                built = Built(build_gathered(context, device, source, name), source, time.perf_counter_ns() - start)
            else:
                gathered = gather_source(source.encode(), options.encode() + environment_flags(device.platform.name))
                built = Built(build_program(context, device, source.encode(), [options], name), gathered)
            self._built[source, options] = built
        return self._built[source, options]

    def clear(self) -> None:
        self._built.clear()
