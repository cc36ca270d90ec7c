"""Replaces a capture whole, and deletes nothing in its folder that cltune did not write.

Blobs are named by their contents, so the new ones can lie beside the old. Replacing the manifest is the one step that
changes the capture.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cltune.errors import InputError
from cltune.formats.blobs import Blobs
from cltune.formats.capture import MANIFEST, Capture, read_manifest
from cltune.formats.files import naming, write_atomically
from cltune.formats.locks import lock_path, locked

_DRAFTS = ".cltune-recording"
_LEDGER = "blobs.txt"
"""Among the drafts, it names the blobs of both captures, so that those which a kill strands are known as ours."""


@contextmanager
def draft_of_capture(folder: Path) -> Iterator[Path]:
    """Gives a private folder to record in. It fails unless `folder` is new, empty or a capture."""
    with naming(folder, "record into it"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with locked(folder / MANIFEST, waits=False):
            _clear_drafts(folder)
            _require_capture_or_nothing(folder)
            try:
                (folder / _DRAFTS).mkdir(mode=0o700)
                # The name is new each time, since the program of a killed recording may still write to the last.
                yield Path(tempfile.mkdtemp(dir=folder / _DRAFTS)).absolute()
            finally:
                _clear_drafts(folder)


def publish(draft: Path, folder: Path) -> None:
    """Makes the capture in the draft that of the folder. Leaving `draft_of_capture` then deletes the old blobs."""
    new_names = _blob_names(draft)
    write_atomically(folder / _DRAFTS / _LEDGER, "\n".join(new_names | _blob_names(folder)).encode())
    (folder / "blobs").mkdir(exist_ok=True)
    for name in new_names:
        (draft / "blobs" / name).replace(folder / "blobs" / name)
    (draft / MANIFEST).replace(folder / MANIFEST)


def clear_killed_recording(folder: Path) -> None:
    """Clears what a killed `cltune record` left. One that is alive, or a folder that is read-only, is left alone."""
    if os.path.exists(lock_path(folder / MANIFEST)) or os.path.exists(folder / _DRAFTS):
        with suppress(InputError, OSError), locked(folder / MANIFEST, waits=False):
            _clear_drafts(folder)


def _require_capture_or_nothing(folder: Path) -> None:
    names = set(os.listdir(folder)) - {lock_path(folder / MANIFEST).name}
    if names and MANIFEST not in names:
        raise InputError(f"{folder}: has other files in it; name a new or empty folder")
    try:
        _blob_names(folder)
    except InputError as error:
        raise InputError(
            f"{folder / MANIFEST}: is not a file that cltune wrote, or has been changed since, so it is not replaced; "
            "name a new or empty folder"
        ) from error
    if (folder / "blobs").is_symlink():
        raise InputError(f"{folder / 'blobs'}: is a link, which cltune did not make; name a new or empty folder")


def _blob_names(folder: Path) -> set[str]:
    """Gives those that the folder's manifest names, if it has one."""
    if not os.path.lexists(folder / MANIFEST):
        return set()
    capture = Capture(read_manifest(folder), Blobs(folder))
    return {name for launch in capture.manifest.launches for name in capture.blob_names(launch)}


def _clear_drafts(folder: Path) -> None:
    """Deletes the drafts, and the blobs of whichever of the two captures the folder does not hold."""
    ledger, blobs = folder / _DRAFTS / _LEDGER, folder / "blobs"
    if ledger.exists() and blobs.is_dir() and not blobs.is_symlink():
        unused = set(ledger.read_text().split()) - _blob_names(folder)
        for name in unused.intersection(os.listdir(blobs)):
            (blobs / name).unlink()
        if not (folder / MANIFEST).exists() and not os.listdir(blobs):
            blobs.rmdir()
    if (folder / _DRAFTS).exists():
        shutil.rmtree(folder / _DRAFTS)
