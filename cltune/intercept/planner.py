"""Where the hook gets its steps from, and where it reports to."""

from collections.abc import Callable, Mapping
from typing import Protocol

import pyopencl as cl

from cltune.model.launch import Launch
from cltune.model.plan import Step
from cltune.model.reason import Reason
from cltune.runtime.launch_state import Counter, LaunchState
from cltune.trials.live import LiveInputs

FetchInputs = Callable[[], LiveInputs]
"""Waits until a launch's inputs are ready. It raises UntunableError if they cannot be had."""


class Planner(Protocol):
    """Under a command this is `script_planner.ScriptPlanner`. In the library it is `Tuner`'s."""

    @property
    def may_want_inputs(self) -> bool:
        """Only then are the arguments of kernels noted, which costs time."""

    @property
    def binaries(self) -> Mapping[str, str]:
        """From the keys of program binaries to the digests of their source."""

    def link_binaries(self, links: Mapping[str, str]) -> None: ...

    def counter_for(self, launch: Launch, is_timed: bool) -> Counter:
        """Where the calls of a launch that has just been seen are to be counted."""

    def step_for(self, state: LaunchState, queue: cl.CommandQueue, fetch_inputs: FetchInputs) -> Step | None:
        """The program waits for this answer, and the launch may be tuned meanwhile."""

    def refused(self, launch: Launch, reason: Reason) -> None:
        """Its step could not be executed."""
