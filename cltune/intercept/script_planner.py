"""The hook's planner in the process of a script that cltune runs. It reads the same plan as the layer."""

import atexit
import ctypes
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pyopencl as cl

from cltune.formats.binaries import read_binary_map
from cltune.formats.plan import parse_plan
from cltune.intercept import programs
from cltune.intercept.hook import Hook
from cltune.intercept.hook_log import HookLog, Links, Refusal, RuleApplied
from cltune.intercept.patching import install
from cltune.intercept.planner import FetchInputs
from cltune.intercept.readiness import Waiter
from cltune.intercept.recording import record_inputs
from cltune.intercept.requests import ADDRESS_VARIABLE, request_steps
from cltune.model.configuration import Configuration
from cltune.model.launch import Launch
from cltune.model.plan import Steps
from cltune.model.reason import Reason
from cltune.runtime.caches import wrapper_folder
from cltune.runtime.launch_state import Counter, LaunchState

# By choice, as in the layer: the hook has seen every user event being made, so it can wait long for a busy queue.
_PATIENCE_SECONDS = 120


class ScriptPlanner:
    def __init__(self, variables: Mapping[str, str]) -> None:
        self._plan = parse_plan(Path(variables["CLTUNE_PLAN"]).read_bytes())
        self._spool, self._address = Path(variables["CLTUNE_SPOOL"]), variables[ADDRESS_VARIABLE]
        self._log = HookLog(self._spool)
        self.followed_kernels = self._plan.wrapped_kernels if self._plan.record_bytes is None else None
        self.wrapper_folder = Path(self._plan.wrapper_folder or wrapper_folder())
        self.binaries = read_binary_map(Path(variables["CLTUNE_BINARIES"]))

    def start_own_log(self) -> None:
        """A forked child must not count in its parent's counters."""
        self._log = HookLog(self._spool)

    def link_binaries(self, links: Mapping[str, str]) -> None:
        if new := {key: digest for key, digest in links.items() if self.binaries.get(key) != digest}:
            self.binaries.update(new)
            self._log.add(Links(new))

    def counter_for(self, launch: Launch, is_timed: bool) -> Counter:
        if self._plan.record_bytes is None:  # Nothing will be analysed, so the source need not be written.
            launch = replace(launch, source=None, remembered_template=launch.template if self._plan.templates else None)
        return self._log.counter_for(launch, is_timed)

    def steps_for(self, state: LaunchState, queue: cl.CommandQueue, fetch_inputs: FetchInputs) -> Steps:
        launch = state.launch
        # An operator's row applies only once its source has been analysed again, so the plan cannot say.
        if not (self._plan.wants_inputs(launch) or launch.has_given_id or launch.why_fixed):
            return self._plan.steps_for(launch)
        return request_steps(
            self._address, launch, state.is_timed, lambda folder: record_inputs(launch, fetch_inputs(), folder)
        )

    def rule_applied(self, launch: Launch, configuration: Configuration) -> None:
        self._log.add(RuleApplied(launch.key, configuration))

    def refused(self, launch: Launch, reason: Reason) -> None:
        self._log.add(Refusal(launch.key, reason))


def start(variables: Mapping[str, str]) -> None:
    """Called by `startup/sitecustomize.py`, right after pyopencl has been imported."""
    try:
        planner = ScriptPlanner(variables)
    except OSError:  # This child has outlived cltune, and so has no plan.
        return
    hook = Hook(planner, Waiter(_PATIENCE_SECONDS))
    install(hook)
    os.register_at_fork(after_in_child=planner.start_own_log)
    os.register_at_fork(after_in_child=hook.forget_launches)
    atexit.register(lambda: planner.link_binaries(programs.links))
    _keep_layer_out_of_pyopencl(variables.get("CLTUNE_LAYERS", ""))


def _keep_layer_out_of_pyopencl(layers: str) -> None:
    """The layer is there for the script's other libraries and child programs. No launch may go through both."""
    with suppress(OSError, AttributeError):  # There is no layer on this system.
        function_of_loader = ctypes.CDLL(cl._cl.__file__).clGetPlatformIDs
        ctypes.CDLL(layers.rpartition(":")[2]).cltune_ignore_loader(function_of_loader)
