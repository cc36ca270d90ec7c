"""Runs a command to make a capture that is kept."""

from pathlib import Path
from tempfile import TemporaryDirectory

from cltune.errors import InputError
from cltune.formats.capture import MANIFEST, Capture, Recorded, RecordedInputs, blobs_of
from cltune.formats.files import naming
from cltune.intercept.loading import layer_variables
from cltune.intercept.offers import OfferServer
from cltune.intercept.spool import Spool
from cltune.targets.command import Command
from cltune.targets.spooling import Ended, run_watched
from cltune.targets.target import ProgramSetup


def record(command: Command, setup: ProgramSetup, folder: Path) -> list[Recorded]:
    """An earlier capture in the folder stays until the new one is whole."""
    with naming(folder, "record into it"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / MANIFEST).exists() and any(not path.name.startswith(".cltune-") for path in folder.iterdir()):
            raise InputError(f"{folder}: has other files in it; name a new or empty folder")
        with TemporaryDirectory(prefix=".cltune-", dir=folder.absolute()) as draft:
            ended = _run_to_its_end(command, Spool(Path(draft), setup.plan, setup.binaries), setup)
            command.conclude(ended)
            capture = _capture_of(ended)
            capture.manifest.is_complete = command.outcome.is_complete and not command.outcome.status
            capture.write()
            if capture.manifest.launches or not (folder / MANIFEST).exists():
                if (folder / "blobs").exists():
                    (folder / "blobs").rename(Path(draft, "old"))
                for name in ("blobs", MANIFEST):
                    Path(draft, name).replace(folder / name)
    return capture.manifest.launches


def _run_to_its_end(command: Command, spool: Spool, setup: ProgramSetup) -> Ended:
    with OfferServer(spool.log) as server:
        run = run_watched(command.words, layer_variables(command.words[0]), spool, server, setup)
        try:
            while True:
                next(run)
        except StopIteration as end:
            ended: Ended = end.value
    return ended


def _capture_of(ended: Ended) -> Capture:
    """In a capture, each blob is named by its SHA-256."""
    capture, names = ended.spooled.capture, dict[str, str]()
    for recorded in capture.manifest.launches:
        key = capture.launch(recorded).key
        inputs, _ = ended.collector.inputs_of(key, recorded.calls)
        recorded.program_ns = time.ns if (time := ended.spooled.times.get(key)) else None
        if isinstance(inputs, RecordedInputs):
            for name in blobs_of(inputs.snapshots).keys() - names.keys():
                names[name] = capture.blobs.adopt(capture.blobs.path(name))
            for memory in (memory for snapshot in inputs.snapshots for memory in snapshot.memories):
                memory.blob = names[memory.blob]
            recorded.take(inputs.snapshots)
            recorded.reuse_bytes = inputs.reuse_bytes
        elif inputs:
            recorded.explain(inputs)
    return capture
