"""The hook's planner for a `Tuner`. The session and its trials are in the program's own process."""

import threading
import weakref
from collections.abc import Container, Mapping

import pyopencl as cl

from cltune.intercept.planner import FetchInputs
from cltune.model.launch import Launch, LaunchKey
from cltune.model.plan import Step
from cltune.model.reason import Reason
from cltune.runtime.launch_state import LaunchState
from cltune.trials.in_process import InProcessExecutor
from cltune.tuning.session import Session
from cltune.tuning.workload import Workload


class SessionPlanner:
    def __init__(self, session: Session, executor: InProcessExecutor, may_want_inputs: bool) -> None:
        self._session, self._executor, self.may_want_inputs = session, executor, may_want_inputs
        self.binaries = session.store.binaries
        # Threads take turns, since two launches that were tuned at once would time each other.
        self.turn = threading.RLock()
        self._counters: dict[LaunchKey, list[int]] = {}
        self._states: weakref.WeakSet[LaunchState] = weakref.WeakSet()

    def link_binaries(self, links: Mapping[str, str]) -> None:
        with self.turn:
            self._session.store.link_binaries({key: to for key, to in links.items() if self.binaries.get(key) != to})

    def counter_for(self, launch: Launch, is_timed: bool) -> list[int]:
        return self._counters.setdefault(launch.key, [0])

    def step_for(self, state: LaunchState, queue: cl.CommandQueue, fetch_inputs: FetchInputs) -> Step | None:
        launch = state.launch
        with self.turn:
            if self.may_want_inputs or launch.has_given_id:
                try:
                    self._executor.use_context(launch.device, queue.context, queue.device)
                except cl.LogicError:  # See `quirks.forgets_released_handles`. `fetch_inputs` will say so.
                    self._executor.release_contexts()
            self._states.add(state)
            self._session.process([Workload(launch, 0, fetch_inputs, state.is_timed)])
            return self._session.step_for(launch)

    def refused(self, launch: Launch, reason: Reason) -> None:
        with self.turn:
            self._session.refuse(launch, reason)

    def count_calls(self) -> None:
        """Brings the session's counts up to date."""
        for key, counter in list(self._counters.items()):
            self._session.calls[key] = counter[0]

    def rows_changed(self, ids: Container[str]) -> None:
        """Gives the new rows to the launches and the operators that have run already."""
        self._session.reconsider(ids)
        for state in list(self._states):
            if state.launch.id in ids:
                state.take(self._session.step_for(state.launch))
