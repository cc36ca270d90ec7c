"""Gives the hook's launches to a session, whose trials the program waits for, and gives the hook their steps."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import replace

import pyopencl as cl

from cltune.formats.locks import private_folder
from cltune.hook.recording import record_inputs
from cltune.model.arguments import Values
from cltune.model.configuration import Configuration
from cltune.model.ending import Ending, UntunableError
from cltune.model.launch import Launch, LaunchKey
from cltune.model.reason import Code, Reason
from cltune.runtime.launch_state import LaunchState, fallback_of
from cltune.runtime.live import LiveInputs
from cltune.trials.executor import Inputs
from cltune.tuning.prebuild import prebuild, wrappers_of
from cltune.tuning.sessions.session import Session
from cltune.tuning.workload import CALLS_UNKNOWN, Workload
from cltune.wrappers.binaries import read_binary
from cltune.wrappers.building import path_of


class Planner:
    def __init__(self, session: Session) -> None:
        self._session, self.binaries = session, session.store.binaries
        # Threads take turns, since two launches that were tuned at once would time each other.
        self.turn = threading.RLock()
        self._built: set[str] = set()
        self._states: dict[LaunchKey, dict[LaunchState, cl.Device]] = defaultdict(dict)
        self._loads = Counter[str]()

    def link_binaries(self, links: Mapping[str, str]) -> None:
        with self.turn:
            self._session.store.link_binaries(links)

    def give_steps(
        self, state: LaunchState, device: cl.Device, values: Values, fetch_inputs: Callable[[], LiveInputs]
    ) -> None:
        """Comes at a launch's first call, and again for a call that meets other conditions.

        `fetch_inputs` waits until they are ready, and raises UntunableError if they cannot be had.
        """
        launch = state.launch

        def recorded() -> Inputs:
            try:
                return record_inputs(launch, fetch_inputs(), cleanup.enter_context(private_folder()))
            except OSError as error:
                raise UntunableError(Reason(Code.UNWRITABLE), Ending.BROKEN) from error

        with self.turn, ExitStack() as cleanup:
            self._states[launch.key].pop(state, None)
            self._session.process([Workload(launch, CALLS_UNKNOWN, recorded, state.is_timed, constants=values)])
            state.launch = self._session.told_apart(launch)
            self._states[state.launch.key][state] = device
            for key in self._session.keys_affected_by(state.launch):
                self._give(key)

    def note_load(self, wrapper: str) -> None:
        self._loads[wrapper] += 1

    def rule_applied(self, launch: Launch, configuration: Configuration) -> None:
        with self.turn:
            self._session.rule_applied(launch, configuration)

    def refused(self, launch: Launch, reason: Reason) -> None:
        with self.turn:
            self._session.refused(launch, reason)

    def count_calls(self) -> None:
        """Brings the session's counts up to date."""
        for key, states in self._states.items():
            if states:
                wrappers = [state.configuration.wrapper for state in states if state.configuration]
                calls = sum(state.calls for state in states)
                contexts = max([1, *(self._loads[name] for name in wrappers)])
                entry = self._session.entries[key]
                self._session.put(replace(entry, calls=calls, contexts=contexts, fallback=fallback_of(states)))

    def rows_changed(self) -> None:
        """Gives the new rows to the launches and the operators that have run already."""
        self._session.reconsider()
        for key in self._states:
            self._give(key)

    def _give(self, key: LaunchKey) -> None:
        for state, device in self._states[key].items():
            steps = self._session.steps_for(state.launch)
            for name, wrapper in wrappers_of(steps, self._session.store.book).items():
                if name not in self._built and not read_binary(path_of(name, device)):
                    prebuild({name: wrapper}, self._session.executor)
                self._built.add(name)
            state.take(steps)
