"""A large table with made-up evidence, for measuring the report."""

from itertools import product
from pathlib import Path

from cltune.formats.evidence import Evidence
from cltune.formats.records import Timing
from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.model.pattern import Scope
from cltune.model.rule_book import VerifiedRow


def write_large_table(folder: Path, launches: int = 2000, candidates: int = 96) -> Path:
    table = folder / "many.csv"
    timings = [
        Timing((1 << x, 1 << y, 1 << z), 1050 + 90 * x + 40 * y + z, samples=2, fastest_ns=1000 + 90 * x + 40 * y + z)
        for x, y, z in product(range(6), range(4), range(4))
    ][:candidates]
    store = Store(table)
    for number in range(launches):
        before_ns = 1100 + number * 7919 % 900
        result = Evidence(
            f"kernel{number}_64x64x64_gpu_MP8", f"kernel{number}", (64, 64, 64), "tuned", number + 1,
            local=(1, 1, 1), before_ns=before_ns, after_ns=1000, device="Some GPU", tuning_ns=10**7,
            candidates=timings, program_ns=before_ns * (number + 1),
        )  # fmt: skip
        row = VerifiedRow(Configuration.of(result.local), result.kernel, "", result.global_size, None, Scope())
        store.put_rows(result.id, (row,))
        store.put_evidence(result.id, result)
    store.save()
    return table
