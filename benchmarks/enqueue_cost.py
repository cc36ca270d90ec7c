"""What a row, a rule and a wrapper add to an enqueue, in the hook and in the layer.

The tables are written by hand, since no search would pick anything for so brief a kernel.
"""

import os
import subprocess
import time
from contextlib import nullcontext
from pathlib import Path
from statistics import median

import numpy as np
import pyopencl as cl

from benchmarks.programs import variables_of
from benchmarks.timing_cost import compile_c
from cltune import Tuner
from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.model.launch import Launch
from cltune.model.rule import Clause, Rule, family_of
from cltune.model.rule_book import BookChanges, VerifiedRow
from cltune.model.source import Source
from cltune.model.specialisation import Constant, Specialisation
from cltune.model.verdict import ANALYSER
from cltune.model.wrapper import Variant, Wrapper
from cltune.report.phrases import duration
from cltune.runtime.driver import describe
from cltune.wrappers.building import write_wrapper

# These three are as in layer_cost.c.
_SOURCE = "kernel void touch(global int *a, int b) { a[get_global_id(0)] = b; }"
_GLOBAL, _TUNED = (64,), (32,)
_BATCH = 200


def write_table(table: Path, launch: Launch, wrapper: Wrapper | None, is_rule: bool) -> None:
    store, choice = Store.for_update(table), Configuration.of(_TUNED)
    if wrapper:
        choice = choice._replace(wrapper=wrapper.name)
        store.put_in_book(BookChanges(wrappers={wrapper.name: wrapper}))
    if is_rule:
        rule = Rule(
            launch.kernel, (Clause(choice, (), 1, launch.scope()),), _GLOBAL, False, (launch.scope(),), ANALYSER
        )
        store.put_in_book(BookChanges(rules={family_of(launch): rule}))
    else:
        store.put_rows(launch.id, (VerifiedRow.of(launch, choice, launch.scope()),))
    store.save()


def hook_ns(table: Path, context: cl.Context, is_wrapped: bool, has_dtypes: bool = False) -> float:
    """The median, over alternating batches, of what is added to `Kernel.__call__`, which sets the arguments too."""
    program, queue = cl.Program(context, _SOURCE).build(), cl.CommandQueue(context)
    arguments = cl.Buffer(context, cl.mem_flags.READ_WRITE, 4 * _GLOBAL[0]), np.int32(1)
    tuner, kernels = Tuner(table, mode="use"), [cl.Kernel(program, "touch") for _ in range(2)]
    for each in kernels if has_dtypes else ():  # Then pyopencl need not find out each argument's kind.
        each.set_scalar_arg_dtypes([None, np.int32])

    def batch_ns(is_hooked: bool) -> float:
        kernel, local, gate = kernels[is_hooked], None if is_hooked else _TUNED, cl.UserEvent(context)
        with tuner if is_hooked else nullcontext():
            # The queue is held up, so that no kernel competes for the processor.
            kernel(queue, _GLOBAL, local, *arguments, wait_for=[gate])
            start = time.perf_counter_ns()
            for _ in range(_BATCH):
                kernel(queue, _GLOBAL, local, *arguments)
            taken = time.perf_counter_ns() - start
            gate.set_status(cl.command_execution_status.COMPLETE)
        queue.finish()
        return taken / _BATCH

    added = median(batch_ns(True) - batch_ns(False) for _ in range(60))
    (result,) = tuner.results
    assert (result.local, result.wrapped) == (_TUNED, is_wrapped), result
    return added


def layer_cost(command: list[str], variables: dict[str, str]) -> tuple[int, int]:
    """Nanoseconds added to an enqueue, and KiB of growth."""
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, check=True)
    assert b"cltune" not in done.stderr, done.stderr
    added, growth = done.stdout.split()
    return int(added), int(growth)


def enqueue_costs(folder: Path, with_growth: bool) -> dict[str, str]:
    """On the first device of the first platform, which is the one that layer_cost.c takes."""
    program, device = str(folder / "layer_cost"), cl.get_platforms()[0].get_devices()[0]
    compile_c("layer_cost.c", program)
    context, source = cl.Context([device]), Source((_SOURCE.encode(),), ((),), ())
    launch = Launch.of("touch", source.digest, source, _GLOBAL, None, describe(device), pattern="m,.")
    specialised = Variant(specialisation=Specialisation(("a",), (Constant(1, "b", 1, 4),)))
    figures = {"device": device.name}
    kinds = {
        "row": None,
        "rule": None,
        "wrapped row": Variant(),
        "wrapped rule": Variant(),
        "specialised row": specialised,
    }
    for kind, variant in kinds.items():
        table, is_wrapped = folder / f"{kind}.csv", bool(variant)
        wrapper = write_wrapper(launch, variant, context, device) if variant else None
        assert isinstance(wrapper, Wrapper | None), wrapper
        write_table(table, launch, wrapper, "rule" in kind)
        variables, added = variables_of(table), f"added to an enqueue by a {kind}"
        figures[f"{added}, pyopencl hook"] = duration(hook_ns(table, context, is_wrapped))
        figures[f"{added}, layer"] = duration(layer_cost([program, "2"], variables)[0])
        if is_wrapped:
            figures[f"{added}, pyopencl hook, with scalar dtypes"] = duration(hook_ns(table, context, True, True))
        setting = [program, "2", "same" if variant == specialised else "new"]
        figures[f"{added}, layer, setting both arguments"] = duration(layer_cost(setting, variables)[0])
        if with_growth and "row" in kind:
            growth = layer_cost([program, "100000"], variables)[1]
            figures[f"growth over 1,000,000 launches of 100,000 kernel objects, layer, {kind}"] = f"{growth} KiB"
    return figures
