"""Runs one contender on every case, in a process of its own: `python -m benchmarks.contender NAME OUT.json`.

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
from cltune.formats.choice import Choice
from cltune.formats.store import Store
from cltune.formats.suite import Array, Case
from cltune.policy.base import Listener, Settings
from cltune.policy.tuning import Tuning
from cltune.runtime.devices import Listed, pick_device
from cltune.sources.batch import examine_all, meet_all
from cltune.sources.suite import SuiteWorkload
from cltune.sources.workload import ThisProcess

KERNEL_TUNER_MAX_ITEMS = 256


class Pick(msgspec.Struct):
    choice: Choice
    candidates: int
    trials: int
    device_ns: int
    wall_ns: int = 0


Contender = Callable[[Case, list[Any]], Pick]


def cltune(device: Listed, level: str) -> Contender:
    venue = ThisProcess(None)
    venue.control_for(SuiteWorkload(cases(device.info.is_cpu)[0], device.info).site)

    def tune(case: Case, values: list[Any]) -> Pick:
        held = [replace(a, held=v) if isinstance(a, Array) else a for a, v in zip(case.arguments, values, strict=True)]
        policy = Tuning(Store(), Settings(level), Listener())  # a new one, so that no case starts from another's winner
        examine_all(policy, meet_all(policy, [SuiteWorkload(replace(case, arguments=tuple(held)), device.info)]), venue)
        (result,) = policy.results
        assert result.has_row, result.reason
        return Pick(result.choice, len(result.candidates), result.trials, result.device_ns)

    return tune


def arm(device: Listed, level: str) -> Contender:
    context = cl.Context([device.device])

    def tune(case: Case, values: list[Any]) -> Pick:
        choice, times = arm_rule.tune(Rig(context, case, values), level)
        return Pick(choice, len(times), len(times), sum(times))

    return tune


def kernel_tuner(device: Listed, _: str) -> Contender:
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
        return Pick(Choice.of([best[name] for name in sizes]), len(timed), len(runs), round(sum(runs) * 1e6))

    return tune


def main(name: str, output: str) -> None:
    family, _, level = name.rpartition(" ")
    device = pick_device()
    tune = {"cltune": cltune, "Arm": arm, "Kernel": kernel_tuner}[family](device, level)
    picks = []
    for case in cases(device.info.is_cpu):
        values = host_arguments(case)
        start = time.perf_counter_ns()
        picks.append(tune(case, values))
        picks[-1].wall_ns = time.perf_counter_ns() - start
    Path(output).write_bytes(msgspec.json.encode(picks))


if __name__ == "__main__":
    main(*sys.argv[1:])
