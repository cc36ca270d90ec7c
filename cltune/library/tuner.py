"""`Tuner`, the library's way in."""

import os
import warnings
from contextlib import ExitStack
from pathlib import Path
from typing import Literal, Self

from cltune.errors import InputError
from cltune.formats.binaries import binaries_path, read_binary_map
from cltune.formats.evidence import read_evidence
from cltune.formats.result import Result, result_of
from cltune.formats.rules import read_rule_book
from cltune.formats.store import Store
from cltune.formats.table import read_table
from cltune.intercept.hook import Hook
from cltune.intercept.patching import follow_more_kernels, intercepting
from cltune.intercept.readiness import Waiter
from cltune.library.executor import LibraryExecutor
from cltune.library.notebook import Results, html_of
from cltune.library.operators import Operator
from cltune.library.planner import SessionPlanner
from cltune.model.rule_book import BookChanges
from cltune.model.selection import Selection
from cltune.search.levels import level_name
from cltune.tuning.listener import Listener
from cltune.tuning.options import TuneOptions
from cltune.tuning.session import Session
from cltune.tuning.tune import TuneSession

PathLike = str | os.PathLike[str]

# By choice: a queue may be held up by a user event that was made before the block, and that the hook cannot know of.
_PATIENCE_SECONDS = 15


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
        exact: bool = False,
        wrap: bool = True,
    ) -> None:
        if mode not in ("update", "use"):
            raise InputError(f"there is no mode {mode!r}; use 'update' or 'use'")
        if level == 0:  # This is Arm NN's level for "use only".
            mode, level = "use", "normal"
        options, self._executor = TuneOptions(level_name(level), wbsm=wbsm, counts_calls=False), LibraryExecutor()
        selection = Selection(uses_rules=not exact, uses_wrappers=wrap)
        if mode == "update":
            store = Store() if table is None else Store.for_update(Path(table))
            self._session: Session = TuneSession(store, selection, self._executor, _Warner(), options)
        else:
            store = Store() if table is None else Store.for_reading(Path(table))
            self._session = Session(store, selection, self._executor, _Warner())
        self._planner = SessionPlanner(self._session, self._executor, tunes=mode == "update")
        self._blocks: list[ExitStack] = []

    @property
    def results(self) -> list[Result]:
        """One for each launch id seen so far."""
        with self._planner.turn:
            self._planner.count_calls()
            return Results(self._session.results())

    def _repr_html_(self) -> str:
        return html_of(self.results)

    def __enter__(self) -> Self:
        block = ExitStack()
        block.callback(self._finish)
        block.enter_context(intercepting(Hook(self._planner, Waiter(_PATIENCE_SECONDS))))
        self._blocks.append(block)
        return self

    def __exit__(self, *_: object) -> None:
        self._blocks.pop().close()

    def tune(self, operator: Operator) -> Result:
        """Sets the operator's hint from the table, or from trials of its first slice on scratch copies."""
        with self._planner.turn:
            try:
                key = operator.take_step_from(self._planner).key
            finally:
                self._executor.release_contexts()
            self._planner.count_calls()
            return result_of(self._session.outcomes[key], self._session.calls[key])

    def load(self, path: PathLike) -> None:
        """Adds a table's rows, which replace any of the same id. A bad file changes nothing."""
        path = Path(path)
        rows, evidence, binaries = read_table(path).rows, read_evidence(path), read_binary_map(binaries_path(path))
        store, book = self._session.store, read_rule_book(path)
        with self._planner.turn:
            inherited = store.forget_inherited()
            for launch_id in rows.keys() | (evidence.keys() - store.rows.keys()):
                store.put(launch_id, rows.get(launch_id), evidence.get(launch_id))
            # A wrapped row that came without its wrapper must not get the one of the row that it replaces.
            store.put_in_book(BookChanges(dict.fromkeys(rows.keys() & store.book.rows.keys())))
            store.put_in_book(book.as_changes())
            store.link_binaries(binaries)
            self._planner.rows_changed(rows.keys() | inherited)
        follow_more_kernels()

    def save(self, path: PathLike | None = None) -> None:
        """Adds every row that this tuner has to a table, by default its own."""
        store = self._session.store
        if path is None and store.path is None:
            raise InputError("this Tuner has no table of its own; give save() a path")
        with self._planner.turn:
            self._finish()
            if path is None:
                store.save()
            else:
                store.save_to(Path(path))

    def _finish(self) -> None:
        with self._planner.turn:
            self._executor.release_contexts()
            self._executor.stop_worker()
            self._planner.count_calls()
            self._session.finish()
