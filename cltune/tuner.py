"""The library's front door."""

import os
import warnings
from contextlib import ExitStack
from pathlib import Path
from typing import Literal, Self

from cltune.errors import InputError
from cltune.formats.binaries import binaries_path, read_binary_map
from cltune.formats.evidence import read_evidence
from cltune.formats.files import require_writable
from cltune.formats.result import Result
from cltune.formats.store import Store, merge_into
from cltune.formats.table import read_table
from cltune.intercept.hook import intercepting, replan
from cltune.operators import Operator
from cltune.policy.base import Listener, Policy, Settings
from cltune.policy.tuning import Tuning
from cltune.search.levels import level_name

PathLike = str | os.PathLike[str]


class _Warner(Listener):
    def warn(self, text: str) -> None:
        warnings.warn(f"cltune: {text}", RuntimeWarning, stacklevel=2)


class Tuner:
    """Looks launches up in a table, and in "update" mode tunes those that it lacks."""

    def __init__(
        self,
        table: PathLike | None = None,
        *,
        mode: Literal["update", "use"] = "update",
        level: str | int = "normal",
        wbsm: bool = False,
    ) -> None:
        if mode not in ("update", "use"):
            raise InputError(f"there is no mode {mode!r}; use 'update' or 'use'")
        if level == 0:  # Arm NN's level for "use only"
            mode, level = "use", "normal"
        settings = Settings(level=level_name(level), wbsm=wbsm)
        if mode == "update":
            store = Store() if table is None else Store.for_update(Path(table))
            self._policy: Policy = Tuning(store, settings, _Warner())
        else:
            self._policy = Policy(Store() if table is None else Store.for_reading(Path(table)), settings, _Warner())
        self._blocks: list[ExitStack] = []

    @property
    def results(self) -> list[Result]:
        """One for each launch id seen so far."""
        return self._policy.results

    def __enter__(self) -> Self:
        block = ExitStack()
        block.callback(self._policy.finish)
        block.enter_context(intercepting(self._policy))
        self._blocks.append(block)
        return self

    def __exit__(self, *_: object) -> None:
        self._blocks.pop().close()

    def tune(self, operator: Operator) -> Result:
        """Sets the operator's hint from the table, or from trials of its first slice on scratch copies."""
        return operator._settle(self._policy).result

    def load(self, path: PathLike) -> None:
        """Adds a table's rows, which replace any of the same id. A bad file changes nothing."""
        path = Path(path)
        rows, evidence, binaries = read_table(path).rows, read_evidence(path), read_binary_map(binaries_path(path))
        store = self._policy.store
        with self._policy.turn:
            for launch_id in rows.keys() | (evidence.keys() - store.rows.keys()):
                store.put(launch_id, rows.get(launch_id), evidence.get(launch_id))
            store.binaries |= binaries
            self._policy.reconsider(rows)
        replan()

    def save(self, path: PathLike | None = None) -> None:
        """Adds every row that this tuner has to a table, by default its own."""
        store = self._policy.store
        if path is None and store.path is None:
            raise InputError("this Tuner has no table of its own; give save() a path")
        with self._policy.turn:
            self._policy.finish()
            if path is not None:
                require_writable(Path(path))
                merge_into(Path(path), store.rows, store.evidence, store.binaries)
