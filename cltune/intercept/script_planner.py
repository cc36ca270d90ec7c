"""The hook's planner in the process of a script that cltune runs. It reads the same plan as the layer."""

import atexit
import os
import random
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

import pyopencl as cl

from cltune.formats.binaries import read_binary_map
from cltune.formats.plan import parse_plan
from cltune.intercept import programs
from cltune.intercept.hook import Hook
from cltune.intercept.hook_log import HookLog, Links, Refusal, RuleApplied, Timed
from cltune.intercept.layer_timer import LayerTimer
from cltune.intercept.patching import install
from cltune.intercept.planner import FetchInputs
from cltune.intercept.readiness import Waiter
from cltune.intercept.recording import record_snapshot
from cltune.intercept.requests import ADDRESS_VARIABLE, Answer, Call, Order, make_offer
from cltune.intercept.usage import MemoryUsage
from cltune.intercept.watching import ReadyInputs, WatchedLaunch, Watcher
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
        self.followed_kernels = None if self._plan.records else self._plan.wrapped_kernels
        self.wrapper_folder = Path(self._plan.wrapper_folder or wrapper_folder())
        self.binaries = read_binary_map(Path(variables["CLTUNE_BINARIES"]))
        timer = LayerTimer(variables.get("CLTUNE_LAYERS", ""))
        self._watcher = Watcher(timer, MemoryUsage(), self._offer, self._plan.alternates, random.Random(0))

    def start_own_log(self) -> None:
        """A forked child must not count in its parent's counters."""
        self._log = HookLog(self._spool)

    def link_binaries(self, links: Mapping[str, str]) -> None:
        if new := {key: digest for key, digest in links.items() if self.binaries.get(key) != digest}:
            self.binaries.update(new)
            self._log.add(Links(new))

    def counter_for(self, launch: Launch, is_timed: bool) -> Counter:
        if not self._plan.records:  # Nothing will be analysed, so the source need not be written.
            launch = replace(launch, source=None, remembered_template=launch.template if self._plan.templates else None)
        return self._log.counter_for(launch, is_timed)

    def steps_for(self, state: LaunchState, queue: cl.CommandQueue, fetch_inputs: FetchInputs) -> Steps:
        launch = state.launch
        if not (launch.has_given_id or launch.why_fixed):
            return () if self._plan.alternates else self._plan.steps_for(launch)
        # An operator's row applies only once its source has been analysed again, so the plan cannot say.
        answer = self._offer(state, Call(), fetch_inputs)
        return answer.steps if answer and not self._plan.alternates else ()

    def watch(self, state: LaunchState, ready: ReadyInputs) -> LaunchState | WatchedLaunch:
        if not self._plan.records:
            return state
        slot = self._watcher.timer.new_slot() if self._plan.is_timing else 0
        self._log.add(Timed(state.launch.key, slot))
        return WatchedLaunch(state, self._watcher, slot, ready, self._plan.wants_inputs(state.launch))

    def _offer(self, state: LaunchState, call: Call, fetch_inputs: FetchInputs) -> Answer | None:
        fetch_once = cache(fetch_inputs)

        def wait() -> None:
            fetch_once()

        def record() -> object:
            return record_snapshot(state.launch, fetch_once(), self._spool / "blobs")

        return make_offer(self._address, state.launch, state.is_timed, call, {Order.WAIT: wait, Order.RECORD: record})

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
    hook = Hook(planner, Waiter(_PATIENCE_SECONDS), planner.watch)
    install(hook)
    os.register_at_fork(after_in_child=planner.start_own_log)
    os.register_at_fork(after_in_child=hook.forget_launches)
    atexit.register(lambda: planner.link_binaries(programs.links))
