"""Tunes the bundled tiled GEMM with cltune and with Kernel Tuner, from cold caches, and times their picks together."""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click
import numpy as np
import pyopencl as cl

from cltune.formats.suite import Array, Case, Scalar, Suite
from cltune.model.grid import Grid
from cltune.targets.suite import BUNDLED

Pick = dict[str, int]
_ROUNDS = 21


def empty_caches(folder: str) -> dict[str, str]:
    return {name: f"{folder}/{name}" for name in ("XDG_CACHE_HOME", "CUDA_CACHE_PATH", "POCL_CACHE_DIR")}


def by_cltune() -> Pick:
    with TemporaryDirectory() as folder:
        words = [sys.executable, "-m", "cltune", "run", "-t", f"{folder}/t.csv", "--json", f"{folder}/r.json"]
        subprocess.run([*words, "builtin:gemm_tiled"], env=os.environ | empty_caches(folder), check=True)
        return dict(json.loads(Path(folder, "r.json").read_text())["launches"][0]["params"])


def by_kernel_tuner(case: Case, arguments: list[Any], strategy: str, evaluations: int) -> Pick:
    import kernel_tuner

    assert case.space
    results, _ = kernel_tuner.tune_kernel(
        case.kernel, case.source.texts[0].decode(), (case.names["n"], case.names["m"]), arguments,
        {name: list(values) for name, values in case.space.params}, lang="OpenCL", quiet=True,
        block_size_names=["GROUP_X", "GROUP_Y"], grid_div_x=["BLOCK_N"], grid_div_y=["BLOCK_M"],
        restrictions=list(case.space.restrictions), strategy=strategy, strategy_options={"max_fevals": evaluations},
    )  # fmt: skip
    timed = [each for each in results if isinstance(each.get("time"), float)]
    click.echo(f"{strategy} timed {len({tuple(each[name] for name, _ in case.space.params) for each in timed})} points")
    return {name: min(timed, key=lambda each: each["time"])[name] for name, _ in case.space.params}


def times_of(picks: list[Pick], case: Case, arguments: list[Any], context: cl.Context) -> list[float]:
    """Medians in milliseconds, over shuffled rounds."""
    assert case.space
    queue, grid = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE), Grid(case.space)
    given = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=each) if each.shape else each for each in arguments]
    options = ([f"-D{name}={value}" for name, value in pick.items()] for pick in picks)
    kernels = [cl.Program(context, case.source.texts[0].decode()).build(each).gemm_tiled for each in options]
    samples: list[list[float]] = [[] for _ in picks]
    for _ in range(_ROUNDS):
        for place in random.sample(range(len(picks)), len(picks)):
            event = kernels[place](queue, *grid.launch(tuple(picks[place].items())), *given)
            event.wait()
            samples[place].append((event.profile.end - event.profile.start) / 1e6)
    return list(map(median, samples))


@click.command(help=__doc__)
@click.option("--strategy", default="adaptive_tabu_greywolf", show_default=True, help="One of Kernel Tuner's.")
@click.option("--evaluations", default=200, show_default=True)
def main(strategy: str, evaluations: int) -> None:
    """Both take the first device of the first platform."""
    os.environ |= empty_caches(click.get_current_context().with_resource(TemporaryDirectory())) | {
        "PYOPENCL_CTX": "0:0"
    }
    context = cl.create_some_context(interactive=False)
    (case,) = Suite(BUNDLED / "gemm_tiled.toml").cases(is_cpu=bool(context.devices[0].type & cl.device_type.CPU))
    assert case.space
    arguments: list[Any] = [each.make() for each in case.arguments if isinstance(each, Array)]
    arguments += [each.make(0) for each in case.arguments if isinstance(each, Scalar)]
    own = {name: case.names[name] for name, _ in case.space.params}
    picks, seconds = {"the suite's own": own}, [0.0]
    for name in ("cltune", strategy):
        random.seed(0)
        np.random.seed(0)
        start = time.perf_counter()
        picks[name] = by_cltune() or own if name == "cltune" else by_kernel_tuner(case, arguments, name, evaluations)
        seconds.append(time.perf_counter() - start)
        click.echo(f"{name} took {seconds[-1]:.1f} s, and picked {picks[name]}")
    for name, taken, ms in zip(picks, seconds, times_of(list(picks.values()), case, arguments, context), strict=True):
        click.echo(f"{name} | {taken:.1f} s | {ms:.4f} ms")


if __name__ == "__main__":
    main()
