"""Takes any target through a policy."""

import os
import signal
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import pyopencl as cl

from cltune.errors import UntunableError
from cltune.formats.capture import DEFAULT_CAP_MIB, Capture, read_capture
from cltune.formats.heuristics import GemmHeuristics
from cltune.formats.site import DeviceInfo
from cltune.intercept.hook import intercepting
from cltune.policy.base import Policy
from cltune.policy.checking import Checking
from cltune.policy.tuning import Tuning
from cltune.runtime.bundled import expose_bundled_runtime
from cltune.runtime.devices import pick_device, pyopencl_ctx_for
from cltune.sources.batch import costliest_first, examine_all, meet_all
from cltune.sources.command import NEVER_LOADED, Orders, run_command
from cltune.sources.isolation import Worker
from cltune.sources.replay import RecordedWorkload, workloads_of
from cltune.sources.script import run_script
from cltune.sources.spool import Spooled
from cltune.sources.suite import SuiteWorkload, bundled_suites, cases_of
from cltune.sources.target import Target
from cltune.sources.workload import ThisProcess

# Whoever sends one of these wants an end. What a program launched before it crashed is still tuned.
_ENDING_SIGNALS = {getattr(signal, name, None) for name in ("SIGHUP", "SIGINT", "SIGQUIT", "SIGKILL", "SIGTERM")}
NO_LAUNCH = "no kernel launch was seen"
_WHY_NONE_IN_SCRIPT = (
    "The program may launch none, or do so from another process or through a C or C++ library: "
    "for those, give it as a command (`python app.py`)"
)
_WHY_NONE_IN_COMMAND = (
    "The layer did load, so the program may have found no device it wanted, or ended before its first kernel"
)


@dataclass(frozen=True)
class Options:
    device: str | None = None
    max_mib: float = DEFAULT_CAP_MIB
    heuristics: GemmHeuristics | None = None


@dataclass
class Ending:
    status: int = 0
    """The program's; a signal's number, negated, if one ended it."""
    notices: list[str] = field(default_factory=list)
    is_complete: bool = True
    """Every launch of the target was seen."""


def drive(target: Target, policy: Policy, options: Options) -> Ending:
    if policy.settings.unpin and policy.needs_inputs:  # only a worker survives what an unpinned kernel may do
        target = target.as_command()
    if target.is_program:
        choose_programs_device(options.device)
    try:
        if target.kind == "script":
            return _drive_script(target, policy)
        if target.kind == "command":
            return _drive_command(target, policy, options)
        if target.kind == "capture":
            capture = read_capture(target.path)
            kind = next((launch.device.kind for launch in capture.manifest.launches), None)
            _replay(capture, workloads_of(capture, pick_device(options.device, kind).info), policy, options, rerun=True)
            notices = [] if policy.entries else [f"{NO_LAUNCH}: the capture is empty"]
            return Ending(0, notices, capture.manifest.is_complete)
        _drive_suites(suite_workloads(target, pick_device(options.device).info, options.heuristics), policy, options)
        return Ending()
    finally:
        policy.finish()


def choose_programs_device(wish: str | None) -> None:
    if wish:
        os.environ["PYOPENCL_CTX"] = pyopencl_ctx_for(pick_device(wish))
    else:
        expose_bundled_runtime(only_if_alone="intel" not in os.environ.get("PYOPENCL_CTX", "").lower())


def suite_workloads(target: Target, device: DeviceInfo, heuristics: GemmHeuristics | None) -> list[SuiteWorkload]:
    paths = bundled_suites(target.builtin_name) if target.kind == "builtin" else [target.path]
    return [SuiteWorkload(case, device) for path in paths for case in cases_of(path, device, heuristics)]


def _drive_script(target: Target, policy: Policy) -> Ending:
    with intercepting(policy):
        status = run_script(target.words)
    return Ending(status, [] if policy.entries else [f"{NO_LAUNCH}. {_WHY_NONE_IN_SCRIPT}"])


def _drive_suites(workloads: Sequence[SuiteWorkload], policy: Policy, options: Options) -> None:
    here = ThisProcess(options.device)
    if policy.needs_inputs:
        pending = meet_all(policy, workloads)
        for workload in workloads:  # text that is too broken to analyse is pinned, and its author needs the log
            if policy.meet(workload.site).result.status == "pinned":
                workload.build(here.control_for(workload.site))
        with Worker(options.device) as worker:
            examine_all(policy, pending, worker if policy.settings.unpin else here)
        return
    for workload in workloads:
        entry, control = policy.meet(workload.site), here.control_for(workload.site)
        if policy.settings.wants(workload.site.kernel):
            try:
                operator = workload.operator(control)
                operator._adopt(policy, entry)
                operator.run().wait()
            except (UntunableError, cl.Error, MemoryError) as error:
                entry.result.status, entry.result.reason = "skipped", f"it could not be run: {error}"


def _drive_command(target: Target, policy: Policy, options: Options) -> Ending:
    store, settings = policy.store, policy.settings
    lasting = [known.id for known in store.evidence.values() if known.lasting and not settings.unpins(known.kernel)]
    orders = Orders(
        rows={} if settings.retune or isinstance(policy, Checking) else store.rows,
        binaries=store.binaries,
        record_mib=options.max_mib if policy.needs_inputs else None,
        leave_alone=() if settings.retune else lasting,
        only=settings.only,
        skip=settings.skip,
    )
    with TemporaryDirectory(prefix="cltune-") as folder:
        status, spooled = run_command(target.words, orders, Path(folder))
        ending = Ending(status, notices_about(spooled), not spooled.unaccounted)
        workloads = workloads_of(spooled.capture)
        if -status in _ENDING_SIGNALS:
            meet_all(policy, workloads)
        else:
            _replay(spooled.capture, workloads, policy, options, rerun=False)
    for workload in workloads:
        if workload.recorded.refused:
            policy.refuse(policy.meet(workload.site), workload.recorded.refused)
    return ending


def notices_about(spooled: Spooled) -> list[str]:
    if not spooled.loads:
        return [NEVER_LOADED]
    if unaccounted := spooled.unaccounted:
        return [f"{unaccounted} enqueue(s) passed through with no id: empty ones, built-in kernels, or past 65,536 ids"]
    return [] if spooled.capture.manifest.launches else [f"{NO_LAUNCH}. {_WHY_NONE_IN_COMMAND}"]


def _replay(
    capture: Capture, workloads: Sequence[RecordedWorkload], policy: Policy, options: Options, rerun: bool
) -> None:
    policy.store.link_binaries(capture.manifest.binaries)
    pending = meet_all(policy, workloads)
    with Worker(options.device) as worker:
        examine_all(policy, costliest_first(policy, pending, worker) if isinstance(policy, Tuning) else pending, worker)
        for workload in workloads if rerun and not policy.needs_inputs else ():
            _run_with_row(workload, policy, worker)


def _run_with_row(workload: RecordedWorkload, policy: Policy, worker: Worker) -> None:
    entry = policy.meet(workload.site)
    if entry.choice and not workload.obstacle:
        try:
            with worker.open(workload) as bench:
                (outcome,) = bench.time([entry.choice])
        except UntunableError as error:
            outcome = str(error)
        if isinstance(outcome, str):
            policy.refuse(entry, outcome)
