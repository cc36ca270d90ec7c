"""A made-up table of 2,000 launches, each with 96 candidates, to load the report with."""

from itertools import product
from pathlib import Path

from cltune.formats.evidence import Evidence
from cltune.formats.records import Timing
from cltune.formats.store import Store


def write_large_table(folder: Path) -> Path:
    table = folder / "many.csv"
    timings = [
        Timing((1 << x, 1 << y, 1 << z), 1000 + 90 * x + 40 * y + z)
        for x, y, z in product(range(6), range(4), range(4))
    ]
    store = Store(table)
    for number in range(2000):
        result = Evidence(
            f"kernel{number}_64x64x64_gpu_MP8", f"kernel{number}", (64, 64, 64), "tuned", number + 1,
            local=(1, 1, 1), before_ns=2000, after_ns=1000, tuning_ns=10**7, candidates=timings,
        )  # fmt: skip
        store.put(result.id, result.row, result)
    store.save()
    return table
