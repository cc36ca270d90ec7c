"""Makes a capture to keep."""

from pathlib import Path
from tempfile import TemporaryDirectory

from cltune.errors import InputError
from cltune.formats.capture import MANIFEST, Recorded
from cltune.formats.files import naming
from cltune.sources.command import Orders, run_command
from cltune.sources.driving import Ending, choose_programs_device, notices_about
from cltune.sources.target import Target


def record(target: Target, orders: Orders, device: str | None, folder: Path) -> tuple[Ending, list[Recorded]]:
    """An earlier capture in the folder stays until the new one is whole."""
    if not target.is_program:
        raise InputError(f"{target.words[0]}: is not a program; `cltune record` takes a command or a .py file")
    with naming(folder, "record into it"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / MANIFEST).exists() and any(not path.name.startswith(".cltune-") for path in folder.iterdir()):
            raise InputError(f"{folder}: has other files in it; name a new or empty folder")
        choose_programs_device(device)
        with TemporaryDirectory(prefix=".cltune-", dir=folder.absolute()) as draft:
            status, spooled = run_command(target.as_command().words, orders, Path(draft))
            capture = spooled.capture
            capture.manifest.is_complete = not (status or spooled.unaccounted)
            capture.write()
            if capture.manifest.launches or not (folder / MANIFEST).exists():
                if (folder / "blobs").exists():
                    (folder / "blobs").rename(Path(draft, "old"))
                for name in ("blobs", MANIFEST):
                    Path(draft, name).replace(folder / name)
    return Ending(status, notices_about(spooled)), capture.manifest.launches
