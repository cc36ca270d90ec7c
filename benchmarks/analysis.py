"""The time of the analysis: on sources that grow, and on the programs of any captures that are named.

python -m benchmarks.analysis [CAPTURE]...
"""

import os
import sys
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pyopencl as cl

from cltune.analysis.kernels import analyse
from cltune.formats.capture import read_capture
from cltune.model.source import Source, gather_source
from cltune.runtime.macros import DriverCompiler

GROWING: dict[str, Callable[[int], str]] = {
    "constants": lambda count: (
        "".join(f"constant int c{n} = {n};\n" for n in range(count))
        + "kernel void k(global int *a) {"
        + "".join(f"a[{n}] = c{n};\n" for n in range(count))
        + "}"
    ),
    "atomics": lambda count: "kernel void k(global int *a) {" + "atomic_add(a, 1);\n" * count + "}",
    "chained helpers": lambda count: (
        "int f0(void) { return 0; }\n"
        + "".join(f"int f{n + 1}(void) {{ return f{n}(); }}\n" for n in range(count))
        + f"kernel void k(global int *a) {{ *a = f{count}(); }}"
    ),
}


class TimedCompiler:
    """Counts the time spent asking. A new `label` makes the analysis parse again, while the answers stay known."""

    def __init__(self, compiler: DriverCompiler, label: str) -> None:
        self._compiler, self.identity, self.seconds = compiler, label, 0.0
        self.ambient_options = compiler.ambient_options
        self.shares_struct_parameters = compiler.shares_struct_parameters
        self.miscompiles_nested_loops = compiler.miscompiles_nested_loops

    def expand(self, macros: Collection[str], options: Sequence[str]) -> Mapping[str, str | None]:
        start = time.perf_counter()
        answers = self._compiler.expand(macros, options)
        self.seconds += time.perf_counter() - start
        return answers


def seconds(kernels: Sequence[tuple[Source, str]], compiler: TimedCompiler) -> float:
    start = time.perf_counter()
    for source, name in kernels:
        analyse(replace(source), name, compiler)
    return time.perf_counter() - start


def captured_kernels(folder: Path) -> list[tuple[Source, str]]:
    capture = read_capture(folder)
    launched = sorted({(launch.program, launch.kernel) for launch in capture.manifest.launches})
    return [(source, name) for program, name in launched if (source := capture.source(program))]


def main(folders: Sequence[str]) -> None:
    context = cl.create_some_context(interactive=False)
    compiler = DriverCompiler(context, context.devices[0])
    for name, text in GROWING.items():
        for count in (2_000, 5_000, 20_000):
            kernels = [(gather_source(text(count).encode(), b""), "k")]
            print(f"{count:6} {name}: {seconds(kernels, TimedCompiler(compiler, '')):.2f} s")
    for folder in map(Path, folders):
        kernels = captured_kernels(folder)
        cold, warm = TimedCompiler(compiler, "cold"), TimedCompiler(compiler, "warm")
        first, second = seconds(kernels, cold), seconds(kernels, warm)
        print(f"{folder.name}: {len(kernels)} kernels, {first:.2f} s ({cold.seconds:.2f} asking), then {second:.2f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as empty_cache:
        os.environ["XDG_CACHE_HOME"] = empty_cache
        main(sys.argv[1:])
