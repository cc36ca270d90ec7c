"""How the time to merge tables grows with their size: `python -m benchmarks.merging`."""

import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from cltune.cli.screen import Row, Screen
from cltune.formats.conflicts import resolve_conflicts
from cltune.formats.evidence import Evidence
from cltune.formats.merge import save_merged
from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.model.pattern import Scope
from cltune.model.rule import Clause, Rule
from cltune.model.rule_book import BookChanges, VerifiedRow
from cltune.report.phrases import duration

_ROWS = 1000, 10_000, 100_000


def _tuned(table: Path, numbers: range, size: int) -> Store:
    """Gives each of these kernels a row, and every second one a rule."""
    store, row, scope = Store.for_update(table), Configuration.of((size,)), Scope("m")
    for number in numbers:
        kernel = f"kernel{number}"
        launch_id = f"{kernel}_0123456789ab_4096_gpu_MP8"
        store.put_rows(launch_id, (VerifiedRow(row, kernel, "0" * 64, (4096,), None, scope),))
        store.put_evidence(launch_id, Evidence(launch_id, kernel, (4096,), "tuned", local=(size,)))
        if number % 2:
            rule = Rule(kernel, (Clause(row, (), 2.0, scope),), (4096,), scopes=(scope,))
            store.put_in_book(BookChanges(rules={f"{kernel}_0123456789ab_1d_gpu": rule}))
    return store


def _git(folder: Path, *words: str, check: bool = True) -> None:
    identity = "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"
    subprocess.run(["git", *identity, *words], cwd=folder, check=check, capture_output=True)


def _commit(table: Path, numbers: range, size: int) -> None:
    _tuned(table, numbers, size).save()
    _git(table.parent, "add", "-A")
    _git(table.parent, "commit", "-m", "Tune")


def _timed(work: Callable[[], object]) -> str:
    start = time.process_time_ns()
    work()
    return duration(time.process_time_ns() - start)


def _costs(folder: Path, rows: int) -> tuple[str, str, str]:
    """Gives the processor time of resolve, of save, and of storing one more row. Each branch retunes a tenth."""
    table = folder / "cltune.csv"
    _git(folder, "init", "-b", "main")
    _commit(table, range(rows), 8)
    _git(folder, "switch", "-c", "other")
    _commit(table, range(0, rows, 10), 16)
    _git(folder, "switch", "main")
    _commit(table, range(1, rows, 10), 32)
    _git(folder, "merge", "other", check=False)
    resolving = _timed(lambda: resolve_conflicts(table))
    saving = _timed(lambda: save_merged([table], folder / "copy.csv", None, [], ["*_MP8"]))
    return resolving, saving, _timed(_tuned(table, range(1), 64).save)


@click.command()
def main() -> None:
    lines = []
    for rows in _ROWS:
        with TemporaryDirectory() as folder:
            lines.append(Row((f"{rows:,}", *_costs(Path(folder), rows))))
    headings = "rows", "resolve", "save", "a run's save"
    Screen().table(headings, lines, numeric=headings)


if __name__ == "__main__":
    main()
