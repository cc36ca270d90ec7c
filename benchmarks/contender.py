"""Runs one contender in a process of its own: `python -m benchmarks.contender NAME OUT.json [CASE]...`.

Wall time runs from source text and host arrays to the pick. Imports, the device and the arrays come before.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import pyopencl as cl

from benchmarks import arm_rule
from benchmarks.cases import cases, host_arguments, is_array
from benchmarks.rig import Rig
from cltune.formats.store import Store
from cltune.formats.suite import Array, Case
from cltune.model.configuration import Configuration
from cltune.model.device import DeviceInfo
from cltune.model.selection import Selection
from cltune.runtime.devices import ListedDevice, pick_device
from cltune.targets.suite import workload_of
from cltune.trials.executor import Executor
from cltune.trials.on_device import OnDevice
from cltune.tuning.listener import Listener
from cltune.tuning.sessions.tune import TuneOptions, TuneSession

KERNEL_TUNER_MAX_ITEMS = 256


class Pick(msgspec.Struct):
    choice: Configuration
    candidates: int
    trials: int
    device_ns: int
    wall_ns: int = 0


Contender = Callable[[Case, list[Any]], Pick]


class InProcess(Executor):
    """It does here what the worker process of a command does, so that no array is copied."""

    def __init__(self) -> None:
        self._on_device = OnDevice(None, lambda _: None)

    def ask(self, device: DeviceInfo, method: str, *arguments: Any) -> Any:
        return getattr(self._on_device, method)(*arguments)


def cltune(device: ListedDevice, settings: str) -> Contender:
    """`settings` is a level, and then any of `--no-wrap` and `--exact`."""
    level, *flags = settings.split()
    selection = Selection(uses_rules="--exact" not in flags, uses_wrappers="--no-wrap" not in flags)
    executor = InProcess()
    executor.clock_scale(device.info)  # The other contenders have their contexts already too.

    def tune(case: Case, values: list[Any]) -> Pick:
        held = [replace(a, held=v) if isinstance(a, Array) else a for a, v in zip(case.arguments, values, strict=True)]
        # Each case has a session of its own, so that none starts from another's winner.
        session = TuneSession(Store(), selection, executor, Listener(), TuneOptions(level))
        session.process([workload_of(replace(case, arguments=tuple(held)), device.info)])
        (result,) = (entry.trial for entry in session.entries.values())
        assert result and result.accepted, session.entries
        return Pick(result.accepted[0].configuration, len(result.candidates), result.cost.trials, result.cost.device_ns)

    return tune


def arm(device: ListedDevice, level: str) -> Contender:
    context = cl.Context([device.device])

    def tune(case: Case, values: list[Any]) -> Pick:
        choice, times = arm_rule.tune(Rig(context, case, values), level)
        return Pick(choice, len(times), len(times), sum(times))

    return tune


def kernel_tuner(device: ListedDevice, _: str) -> Contender:
    """Brute force over the dividing sizes, with its own defaults otherwise."""
    from kernel_tuner import tune_kernel

    def tune(case: Case, values: list[Any]) -> Pick:
        sizes = {
            f"block_size_{axis}": [n for n in range(1, min(most, KERNEL_TUNER_MAX_ITEMS) + 1) if extent % n == 0]
            for axis, extent, most in zip("xyz", case.global_size, device.device.max_work_item_sizes, strict=False)
        }
        results, _ = tune_kernel(
            case.kernel, case.source.texts[0].decode(), case.global_size,
            [value.ravel() if is_array(value) else value for value in values], sizes,
            restrictions=[f"{' * '.join(sizes)} <= {KERNEL_TUNER_MAX_ITEMS}"],
            compiler_options=[option.decode() for option in case.source.options], lang="OpenCL", quiet=True,
            platform=cl.get_platforms().index(device.device.platform), device=device.place[1],
        )  # fmt: skip
        timed = [result for result in results if isinstance(result.get("time"), float)]
        best, runs = min(timed, key=lambda result: result["time"]), [ms for result in timed for ms in result["times"]]
        return Pick(Configuration.of([best[name] for name in sizes]), len(timed), len(runs), round(sum(runs) * 1e6))

    return tune


def main(name: str, output: str, *words: str) -> None:
    family, _, level = name.partition(" ")
    device = pick_device()
    tune = {"cltune": cltune, "Arm": arm, "Kernel": kernel_tuner}[family](device, level)
    picks = []
    for case in cases(device.info.is_cpu, words):
        values = host_arguments(case)
        start = time.perf_counter_ns()
        picks.append(tune(case, values))
        picks[-1].wall_ns = time.perf_counter_ns() - start
    Path(output).write_bytes(msgspec.json.encode(picks))


if __name__ == "__main__":
    main(*sys.argv[1:])
