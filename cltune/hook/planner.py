"""Where the hook gets its steps from, and where it reports to."""

from collections.abc import Callable, Mapping, Set
from pathlib import Path
from typing import Protocol

import pyopencl as cl

from cltune.model.launch import Launch
from cltune.model.plan import Steps
from cltune.runtime.launch_state import Counter, LaunchState, Reporter
from cltune.trials.live import LiveInputs

FetchInputs = Callable[[], LiveInputs]
"""Waits until a launch's inputs are ready. It raises UntunableError if they cannot be had."""


class Planner(Reporter, Protocol):
    """Under a command this is `script_planner.ScriptPlanner`. In the library it is `Tuner`'s."""

    @property
    def followed_kernels(self) -> Set[str] | None:
        """The kernels whose arguments are noted, which costs time. None means all, since any may be tuned."""

    @property
    def wrapper_folder(self) -> Path: ...

    @property
    def binaries(self) -> Mapping[str, str]:
        """From the keys of program binaries to the digests of their source."""

    def link_binaries(self, links: Mapping[str, str]) -> None: ...

    def counter_for(self, launch: Launch, is_timed: bool) -> Counter:
        """Where the calls of a launch that has just been seen are to be counted."""

    def steps_for(self, state: LaunchState, queue: cl.CommandQueue, fetch_inputs: FetchInputs) -> Steps:
        """The program waits for this answer, and the launch may be tuned meanwhile."""
