"""What the layer's timing costs a program, on the first device of the first platform."""

import os
import subprocess
from itertools import product
from pathlib import Path

from cltune.model.plan import Plan
from cltune.report.phrases import duration
from cltune.spool.folder import Spool, Spooled
from cltune.spool.loading import layer_variables
from cltune.spool.times import read_times

# These are in the order in which timing_cost.c prints them.
_KINDS = ("a launch that is made often", "a launch's first 200 calls", "a launch that has an event")
_SPANS = ("an enqueue", "an enqueue and the wait for it")


def compile_c(name: str, program: str) -> None:
    source, headers = Path(__file__).with_name(name), Path(__file__).parents[1] / "cltune/layer/vendor"
    subprocess.run(["cc", "-O2", "-isystem", headers, "-o", program, source, "-l:libOpenCL.so.1"], check=True)


def timing_costs(folder: Path, with_growth: bool) -> dict[str, str]:
    program, launches = str(folder / "timing_cost"), 1_000_000 if with_growth else 50_000
    compile_c("timing_cost.c", program)
    (folder / "spool").mkdir()
    spool = Spool(folder / "spool", Plan(is_timing=True), {})
    variables = os.environ | layer_variables(program) | spool.variables
    own_ns, growth, *added = map(int, subprocess.check_output([program, str(launches)], env=variables).split())
    slots = read_times(spool.folder).by_slot
    first = slots[min(slots)]
    calls = first.sent_calls
    figures = {"timed on": Spooled(spool).capture.manifest.launches[0].device.name}
    for (kind, span), ns in zip(product(_KINDS, _SPANS), added, strict=True):
        figures[f"added by timing to {span}, {kind}"] = duration(ns)
    ratio = first.total_ns / own_ns
    figures[f"the time of {calls:,} calls from {first.timed_calls:,}, over that of twins with events"] = f"{ratio:.3f}"
    return figures | ({f"growth over {launches:,} timed launches": f"{growth} KiB"} if with_growth else {})
