"""Runs a command to make a capture that is kept."""

from dataclasses import replace
from pathlib import Path

from cltune.errors import InputError
from cltune.formats.capture import MANIFEST, Capture, Recorded, RecordedInputs, blobs_of
from cltune.formats.capture_folder import draft_of_capture, publish
from cltune.model.ending import UntunableError
from cltune.model.reason import Code, Reason
from cltune.spool.folder import Spool
from cltune.spool.offers import OfferServer
from cltune.targets.command import Command
from cltune.targets.target import ProgramSetup
from cltune.tuning.workload import Workload


def record(command: Command, setup: ProgramSetup, folder: Path) -> list[Recorded]:
    """Gives the launches that it stored. An earlier capture in the folder stays until the new one is whole."""
    with draft_of_capture(folder) as draft:
        spool = Spool(draft, setup.plan, setup.binaries)
        with OfferServer(spool.log) as server:
            (workloads,) = command.run_in(spool, server, setup)
        capture = _with_inputs(spool.log.capture, workloads)
        launches = capture.manifest.launches
        if (folder / MANIFEST).exists():
            codes = {launch.why_no_inputs and launch.why_no_inputs.code for launch in launches}
            if Code.UNWRITABLE in codes or spool.has_gaps():
                raise InputError(f"{folder}: has no room for the new capture, so the earlier one stays")
            was_killed = any(workload.inputs is None for workload in workloads)
            if was_killed or not launches:
                notice = f"the earlier capture in {folder} stays, since this run left no inputs"
                command.outcome = replace(command.outcome, notices=(*command.outcome.notices, notice))
                return []
        capture.manifest.is_complete = command.outcome.is_complete and not command.outcome.status
        capture.write()
        publish(draft, folder)
    return launches


def _with_inputs(capture: Capture, workloads: list[Workload]) -> Capture:
    """In a capture, each blob is named by its SHA-256."""
    names: dict[str, str] = {}
    for recorded, workload in zip(capture.manifest.launches, workloads, strict=True):
        recorded.program_ns = workload.time.ns if workload.time else None
        if isinstance(inputs := workload.inputs, RecordedInputs):
            for name in blobs_of(inputs.snapshots).keys() - names.keys():
                names[name] = capture.blobs.adopt(capture.blobs.path(name))
            for memory in (memory for snapshot in inputs.snapshots for memory in snapshot.memories):
                memory.blob = names[memory.blob]
            recorded.take(inputs.snapshots)
            recorded.reuse_bytes = inputs.reuse_bytes
        else:
            recorded.explain(inputs.reason if isinstance(inputs, UntunableError) else Reason(Code.NOT_TRIED))
    return capture
