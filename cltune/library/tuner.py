"""`Tuner`, the library's way in."""

import os
import warnings
import weakref
from contextlib import ExitStack
from pathlib import Path
from typing import Literal, Self

from cltune.errors import InputError
from cltune.formats.result import Result
from cltune.formats.spaces import read_spaces
from cltune.formats.store import Store
from cltune.hook.enqueue import Hook
from cltune.hook.patching import intercepting
from cltune.hook.planner import Planner
from cltune.library.notebook import Results, html_of
from cltune.library.operators import Operator
from cltune.model.selection import Selection
from cltune.search.levels import level_name
from cltune.trials.worker import WorkerExecutor
from cltune.tuning.listener import Listener
from cltune.tuning.sessions.session import Session
from cltune.tuning.sessions.tune import TuneOptions, TuneSession

PathLike = str | os.PathLike[str]
_NO_LAUNCH = (
    "this Tuner saw no launch. It sees only pyopencl's, and libraries such as pyclesperanto, OpenCV and tinygrad call "
    "OpenCL by themselves; run such a program with `cltune run`"
)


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
        params: PathLike | None = None,
    ) -> None:
        if mode not in ("update", "use"):
            raise InputError(f"there is no mode {mode!r}; use 'update' or 'use'")
        if level == 0:  # This is Arm NN's level for "use only".
            mode, level = "use", "normal"
        options, self._executor = TuneOptions(level_name(level), wbsm=wbsm, counts_calls=False), WorkerExecutor(None)
        weakref.finalize(self, self._executor.close)
        if params and not wrap:
            raise InputError("the winner of `params` is applied as a wrapper, so it cannot go with wrap=False")
        selection = Selection(
            uses_rules=not exact, uses_wrappers=wrap, spaces=read_spaces(Path(params)) if params else ()
        )
        if mode == "update":
            store = Store() if table is None else Store.for_update(Path(table))
            self._session: Session = TuneSession(store, selection, self._executor, _Warner(), options)
        else:
            store = Store() if table is None else Store.for_reading(Path(table))
            self._session = Session(store, selection, self._executor, _Warner())
        self._planner = Planner(self._session)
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
        block.enter_context(intercepting(Hook(self._planner)))
        self._blocks.append(block)
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self._blocks.pop().close()
        if not (error or self._session.entries):
            self._session.warn_once(_NO_LAUNCH, _NO_LAUNCH)

    def tune(self, operator: Operator) -> Result:
        """Sets the operator's hint from the table, or from trials of its first slice on scratch copies."""
        with self._planner.turn:
            key = operator.take_steps_from(self._planner).key
            self._planner.count_calls()
            return self._session.result_of(self._session.entries[key])

    def load(self, path: PathLike) -> None:
        """Adds a table's rows, which replace any of the same id. A bad file changes nothing."""
        other = Store.whole(Path(path))
        with self._planner.turn:
            self._session.store.add(other)
            self._planner.rows_changed()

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
            self._executor.close()
            self._planner.count_calls()
            self._session.finish()
            if problem := self._session.why_a_space_is_unmatched():
                self._session.warn_once(problem, problem)
