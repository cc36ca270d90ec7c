"""Runs a command to make a capture that is kept."""

from pathlib import Path
from tempfile import TemporaryDirectory

from cltune.errors import InputError
from cltune.formats.capture import MANIFEST, Recorded
from cltune.formats.files import naming
from cltune.intercept.spool import Spool
from cltune.targets.command import Command
from cltune.targets.target import ProgramSetup


def record(command: Command, setup: ProgramSetup, folder: Path) -> list[Recorded]:
    """An earlier capture in the folder stays until the new one is whole."""
    with naming(folder, "record into it"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / MANIFEST).exists() and any(not path.name.startswith(".cltune-") for path in folder.iterdir()):
            raise InputError(f"{folder}: has other files in it; name a new or empty folder")
        with TemporaryDirectory(prefix=".cltune-", dir=folder.absolute()) as draft:
            capture = command.run_into(Spool(Path(draft), setup.plan, setup.binaries), is_temporary=False).capture
            capture.manifest.is_complete = command.outcome.is_complete and not command.outcome.status
            capture.write()
            if capture.manifest.launches or not (folder / MANIFEST).exists():
                if (folder / "blobs").exists():
                    (folder / "blobs").rename(Path(draft, "old"))
                for name in ("blobs", MANIFEST):
                    Path(draft, name).replace(folder / name)
    return capture.manifest.launches
