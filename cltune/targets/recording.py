"""Runs a command to make a capture that is kept."""

from pathlib import Path

from cltune.errors import InputError
from cltune.formats.capture import MANIFEST, Capture, Recorded, RecordedInputs, blobs_of
from cltune.formats.files import naming
from cltune.formats.locks import private_folder
from cltune.model.ending import UntunableError
from cltune.spool.folder import Spool
from cltune.spool.offers import OfferServer
from cltune.targets.command import Command
from cltune.targets.target import ProgramSetup
from cltune.tuning.workload import Workload


def record(command: Command, setup: ProgramSetup, folder: Path) -> list[Recorded]:
    """An earlier capture in the folder stays until the new one is whole."""
    with naming(folder, "record into it"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / MANIFEST).exists() and any(not path.name.startswith(".cltune-") for path in folder.iterdir()):
            raise InputError(f"{folder}: has other files in it; name a new or empty folder")
        with private_folder(folder) as draft:
            spool = Spool(draft, setup.plan, setup.binaries)
            with OfferServer(spool.log) as server:
                (workloads,) = command.run_in(spool, server, setup)
            capture = _with_inputs(spool.log.capture, workloads)
            capture.manifest.is_complete = command.outcome.is_complete and not command.outcome.status
            capture.write()
            if capture.manifest.launches or not (folder / MANIFEST).exists():
                if (folder / "blobs").exists():
                    (folder / "blobs").rename(Path(draft, "old"))
                for name in ("blobs", MANIFEST):
                    Path(draft, name).replace(folder / name)
    return capture.manifest.launches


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
        elif isinstance(inputs, UntunableError):
            recorded.explain(inputs.reason)
    return capture
