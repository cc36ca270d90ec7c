"""What cltune costs when it is not tuning: `python -m benchmarks.overheads`."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyopencl as cl

import cltune
from benchmarks.footprint import library_growth
from benchmarks.large_report import write_large_table
from cltune.cli.screen import Row, Screen
from cltune.intercept.environment import table_variables
from cltune.intercept.loading import layer_variables
from cltune.report.phrases import duration

_CLTUNE = [sys.executable, "-m", "cltune"]
_BATCH = 200


def wall_ns(action: Callable[[], Any], runs: int = 7) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter_ns()
        action()
        times.append(time.perf_counter_ns() - start)
    return median(times)


def command_ns(*words: str) -> float:
    return wall_ns(lambda: subprocess.run([*_CLTUNE, *words], check=True, stdout=subprocess.DEVNULL))


def hook_ns(table: Path) -> float:
    """The median, over alternating batches, of what applying a row adds to `Kernel.__call__`."""
    control = cltune.ContextControl()
    program = cl.Program(control.context, "kernel void touch(global int *a) { a[get_global_id(0)] = 1; }").build()
    kernel, queue, region = cl.Kernel(program, "touch"), control.queue, control.region(np.zeros(64, np.int32))
    buffer = region.argument
    with cltune.Tuner(mode="use") as tuner:
        kernel(queue, (64,), None, buffer)
    table.write_text(f"{tuner.results[0].id};32;1;1\n")
    tuner = cltune.Tuner(table, mode="use")

    def batch_ns(is_hooked: bool) -> float:
        local, gate = None if is_hooked else (32,), cl.UserEvent(control.context)
        with tuner if is_hooked else nullcontext():
            kernel(
                queue, (64,), local, buffer, wait_for=[gate]
            )  # held up, so that no kernel competes for the processor
            start = time.perf_counter_ns()
            for _ in range(_BATCH):
                kernel(queue, (64,), local, buffer)
            taken = time.perf_counter_ns() - start
        gate.set_status(cl.command_execution_status.COMPLETE)
        queue.finish()
        return taken / _BATCH

    added = median(batch_ns(True) - batch_ns(False) for _ in range(200))
    assert tuner.results[0].status == "loaded"
    return added


def layer_cost(folder: Path) -> tuple[int, int]:
    """Nanoseconds added to an enqueue, and KiB of growth."""
    program, table, report = folder / "layer_cost", folder / "layer.csv", folder / "report.json"
    subprocess.run(["cc", "-O2", "-o", program, Path(__file__).with_name("layer_cost.c"), "-lOpenCL"], check=True)
    table.touch()
    subprocess.run([*_CLTUNE, "load", "--json", str(report), str(table), str(program)], check=True, capture_output=True)
    table.write_text(f"lws\n{json.loads(report.read_text())['launches'][0]['id']};32;1;1\n")
    environment = os.environ | table_variables(table) | layer_variables()
    added, growth = subprocess.check_output([program, "100000"], env=environment).split()
    return int(added), int(growth)


def main() -> None:
    with TemporaryDirectory() as name:
        folder, large = Path(name), Path(name, "large.csv")
        large.write_text("".join(f"kernel_{n:012x}_4096x4096_nvidia-h200_MP132;4;64;1\n" for n in range(100_000)))
        layer_added, layer_growth = layer_cost(folder)
        figures = {
            "cltune --help": duration(command_ns("--help")),
            "cltune load -q, a table of 100,000 rows": duration(command_ns("load", "-q", str(large))),
            "cltune report, 2,000 launches": duration(command_ns("report", str(write_large_table(folder)), "-o", "-")),
            "added to an enqueue, pyopencl hook": duration(hook_ns(folder / "hook.csv")),
            "added to an enqueue, layer": duration(layer_added),
            "growth over 1,000,000 launches of 100,000 kernel objects, layer": f"{layer_growth} KiB",
            **{f"growth over {what}": f"{kib} KiB" for what, kib in library_growth().items()},
        }
    Screen().table(("what", "cost"), [Row(pair) for pair in figures.items()], numeric=["cost"])


if __name__ == "__main__":
    main()
