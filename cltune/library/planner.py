"""The hook's planner for a `Tuner`. The session and its trials are in the program's own process."""

import threading
import weakref
from collections.abc import Container, Mapping, Set

import pyopencl as cl

from cltune.intercept.planner import FetchInputs
from cltune.library.executor import LibraryExecutor
from cltune.model.configuration import Configuration
from cltune.model.launch import Launch, LaunchKey
from cltune.model.plan import Steps
from cltune.model.reason import Reason
from cltune.runtime.caches import wrapper_folder
from cltune.runtime.launch_state import LaunchState
from cltune.runtime.wrappers import binary_path
from cltune.tuning.prebuild import prebuild, wrappers_of
from cltune.tuning.session import Session
from cltune.tuning.workload import CALLS_UNKNOWN, Workload


class SessionPlanner:
    def __init__(self, session: Session, executor: LibraryExecutor, tunes: bool) -> None:
        self._session, self._executor, self._tunes = session, executor, tunes
        self.binaries, self.wrapper_folder = session.store.binaries, wrapper_folder()
        # Threads take turns, since two launches that were tuned at once would time each other.
        self.turn = threading.RLock()
        self._tried: set[str] = set()
        self._counters: dict[LaunchKey, list[int]] = {}
        self._devices: weakref.WeakKeyDictionary[LaunchState, cl.Device] = weakref.WeakKeyDictionary()

    @property
    def followed_kernels(self) -> Set[str] | None:
        uses_wrappers = self._session.selection.uses_wrappers
        return None if self._tunes else self._session.store.book.wrapped_kernels() if uses_wrappers else set()

    def link_binaries(self, links: Mapping[str, str]) -> None:
        with self.turn:
            self._session.store.link_binaries({key: to for key, to in links.items() if self.binaries.get(key) != to})

    def counter_for(self, launch: Launch, is_timed: bool) -> list[int]:
        return self._counters.setdefault(launch.key, [0])

    def steps_for(self, state: LaunchState, queue: cl.CommandQueue, fetch_inputs: FetchInputs) -> Steps:
        launch = state.launch
        with self.turn:
            if self._tunes or launch.has_given_id:
                try:
                    self._executor.use_context(launch.device, queue.context, queue.device)
                except cl.LogicError:  # See `quirks.forgets_released_handles`. `fetch_inputs` will say so.
                    self._executor.release_contexts()
            self._devices[state] = queue.device
            self._session.process([Workload(launch, CALLS_UNKNOWN, fetch_inputs, state.is_timed)])
            return self._built_steps(launch, queue.device)

    def rule_applied(self, launch: Launch, configuration: Configuration) -> None:
        with self.turn:
            self._session.rule_applied(launch, configuration)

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
        for state, device in list(self._devices.items()):
            state.take(self._built_steps(state.launch, device))

    def _built_steps(self, launch: Launch, device: cl.Device) -> Steps:
        steps = self._session.steps_for(launch)
        wrappers = wrappers_of(steps, self._session.store.book.wrappers).items()
        lacking = {name: each for name, each in wrappers if not binary_path(self.wrapper_folder, name, device).exists()}
        prebuild({name: lacking[name] for name in lacking.keys() - self._tried}, self._executor)
        self._tried.update(lacking)
        return steps
