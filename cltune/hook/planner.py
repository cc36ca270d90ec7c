"""Gives the hook's launches to a session, whose trials the program waits for, and gives the hook their steps."""

import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import replace

import pyopencl as cl

from cltune.formats.locks import private_folder
from cltune.hook.recording import record_inputs
from cltune.model.configuration import Configuration
from cltune.model.launch import Launch, LaunchKey
from cltune.model.reason import Code, Reason, UntunableError
from cltune.model.specialisation import Values
from cltune.runtime.launch_state import LaunchState
from cltune.runtime.live import LiveInputs
from cltune.trials.executor import Inputs
from cltune.tuning.prebuild import prebuild, wrappers_of
from cltune.tuning.session import Session
from cltune.tuning.workload import CALLS_UNKNOWN, Workload
from cltune.wrappers.binaries import read_binary
from cltune.wrappers.building import path_of


class Planner:
    def __init__(self, session: Session) -> None:
        self._session, self.binaries = session, session.store.binaries
        # Threads take turns, since two launches that were tuned at once would time each other.
        self.turn = threading.RLock()
        self._built: set[str] = set()
        self._states: dict[LaunchState, cl.Device] = {}

    def link_binaries(self, links: Mapping[str, str]) -> None:
        with self.turn:
            self._session.store.link_binaries(links)

    def give_steps(
        self, state: LaunchState, device: cl.Device, values: Values, fetch_inputs: Callable[[], LiveInputs]
    ) -> None:
        """Comes at a launch's first call, and again when a value that was compiled in changes.

        `fetch_inputs` waits until they are ready, and raises UntunableError if they cannot be had.
        """
        launch = state.launch

        def recorded() -> Inputs:
            try:
                return record_inputs(launch, fetch_inputs(), cleanup.enter_context(private_folder()))
            except OSError as error:
                raise UntunableError(Reason(Code.UNWRITABLE)) from error

        with self.turn, ExitStack() as cleanup:
            self._states[state] = device
            self._session.process([Workload(launch, CALLS_UNKNOWN, recorded, state.is_timed, constants=values)])
            is_news_for_all = self._session.entries[launch.key].code == Code.SELF_TUNING
            for each in self._states if is_news_for_all else [state]:
                self._give(each)

    def rule_applied(self, launch: Launch, configuration: Configuration) -> None:
        with self.turn:
            self._session.rule_applied(launch, configuration)

    def refused(self, launch: Launch, reason: Reason) -> None:
        with self.turn:
            self._session.refused(launch, reason)

    def count_calls(self) -> None:
        """Brings the session's counts up to date."""
        by_key: dict[LaunchKey, list[LaunchState]] = defaultdict(list)
        for state in self._states:
            by_key[state.launch.key].append(state)
        for key, states in by_key.items():
            calls = sum(each.calls for state in states for each in (state, state.for_other_values) if each)
            fallback = next(filter(None, (state.fallback for state in states)), None)
            self._session.put(replace(self._session.entries[key], calls=calls, fallback=fallback))

    def rows_changed(self) -> None:
        """Gives the new rows to the launches and the operators that have run already."""
        self._session.reconsider()
        for state in self._states:
            self._give(state)

    def _give(self, state: LaunchState) -> None:
        steps = self._session.steps_for(state.launch)
        for name, wrapper in wrappers_of(steps, self._session.store.book).items():
            if name not in self._built and not read_binary(path_of(name, self._states[state])):
                prebuild({name: wrapper}, self._session.executor)
            self._built.add(name)
        state.take(steps)
