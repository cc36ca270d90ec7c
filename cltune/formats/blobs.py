"""The folder `blobs` of a capture or a spool: sources, binaries and the contents of memory."""

import hashlib
import mmap
from dataclasses import dataclass, field
from pathlib import Path

from cltune.errors import InputError
from cltune.formats.files import naming

REMEDY = "record it again"


@dataclass
class Blobs:
    folder: Path
    held: dict[str, bytes] = field(default_factory=dict)
    """In memory: not written yet, or read in to travel to a machine that lacks the folder."""

    def path(self, name: str) -> Path:
        path = self.folder / "blobs" / name
        if path.is_symlink() or path.parent.is_symlink():
            raise InputError(f"{path}: is a link, and a capture may not lead outside its folder; {REMEDY}")
        if not path.is_file():
            raise InputError(f"{path}: is missing from the capture; {REMEDY}")
        return path

    def read(self, name: str) -> bytes:
        if name in self.held:
            return self.held[name]
        path = self.path(name)
        with naming(path, "read it"):
            return path.read_bytes()

    def mapped(self, name: str) -> bytes | mmap.mmap:
        """For inputs, which may be large. Reading them would cost a copy, and as much memory again."""
        if name in self.held:
            return self.held[name]
        path = self.path(name)
        with naming(path, "read it"), path.open("rb") as file:
            flags = mmap.MAP_SHARED | getattr(mmap, "MAP_POPULATE", 0)
            return mmap.mmap(file.fileno(), 0, flags, mmap.PROT_READ) if path.stat().st_size else b""

    def verify(self, name: str) -> None:
        path = self.path(name)
        if _file_hash(path) != name:
            raise InputError(f"{path}: was truncated or edited (its hash is not its name); {REMEDY}")

    def adopt(self, file: Path) -> str:
        """Moves a file in."""
        name = _file_hash(file)
        file.replace(self.folder / "blobs" / name)
        return name

    def hold(self, data: bytes) -> str:
        name = hashlib.sha256(data).hexdigest()
        self.held[name] = data
        return name


def _file_hash(path: Path) -> str:
    with naming(path, "read it"), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
