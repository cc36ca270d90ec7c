"""A capture: recorded launches as capture.json and a folder of blobs named by their SHA-256."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from cltune.errors import InputError
from cltune.formats.files import MIB, naming, write_atomically
from cltune.formats.result import Count, Extent
from cltune.formats.site import DeviceInfo, Site
from cltune.formats.source import Source
from cltune.formats.versioned import read_versioned

VERSION = 1
MANIFEST = "capture.json"
MAX_MANIFEST_BYTES = 256 * MIB
DEFAULT_CAP_MIB = 4096
_REMEDY = "record it again"

# Only such a name ever becomes a path, so a capture cannot reach outside its folder.
Hash = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class ImageShape(msgspec.Struct, frozen=True):
    """In OpenCL's own numbers."""

    type: Count
    channel_order: Count
    channel_type: Count
    element_size: Count
    width: Count
    height: Count
    depth: Count
    layers: Count
    row_pitch: Count = 0


class Memory(msgspec.Struct):
    """The contents of a buffer, sub-buffer, image or SVM allocation before the launch."""

    kind: Literal["buffer", "image", "svm"]
    blob: Hash
    size: Count
    root: Count
    """Buffers of one root are parts of one parent, at their offsets."""
    offset: Count = 0


class Argument(msgspec.Struct, omit_defaults=True):
    kind: Literal["value", "null", "local", "sampler", "memory"]
    value: Annotated[str, msgspec.Meta(pattern=r"\A([0-9a-f]{2})*\Z")] = ""
    size: Count = 0
    sampler: tuple[Count, Count, Count] = (0, 0, 0)
    memory: Count = 0
    offset: Count = 0
    image: ImageShape | None = None


class Program(msgspec.Struct):
    """Has texts, or a binary, or neither."""

    options: list[bytes] = []
    texts: list[Hash] = []
    includes: list[list[int]] = []
    binary: Hash | None = None


class Recorded(msgspec.Struct):
    kernel: Annotated[str, msgspec.Meta(pattern=r"\A[^\x00-\x20;]{1,900}\Z")]
    program: Hash
    device: DeviceInfo
    global_size: Extent = msgspec.field(name="global")
    local: Extent | None = None
    offset: Extent | None = None
    calls: Count = 0
    is_timed: bool = False
    """The program can read this launch's times from its event."""
    arguments: list[Argument] = []
    memories: list[Memory] = []
    no_inputs: str | None = None
    """Why its arguments were not recorded."""
    refused: str | None = None
    """Why its row was not applied."""


class Manifest(msgspec.Struct):
    version: int = VERSION
    checksum: str = ""
    programs: dict[Hash, Program] = {}
    launches: list[Recorded] = []
    binaries: dict[Hash, Hash] = {}
    is_complete: bool = True
    """The program succeeded, and every launch got an id."""

    def true_checksum(self) -> str:
        return hashlib.sha256(msgspec.json.encode(msgspec.structs.replace(self, checksum=""))).hexdigest()


@dataclass
class Blobs:
    folder: Path
    held: dict[str, bytes] = field(default_factory=dict)
    """Read already, to travel to a machine that lacks the folder."""

    def path(self, name: str) -> Path:
        path = self.folder / "blobs" / name
        if path.is_symlink() or path.parent.is_symlink():
            raise InputError(f"{path}: is a link, and a capture may not lead outside its folder; {_REMEDY}")
        if not path.is_file():
            raise InputError(f"{path}: is missing from the capture; {_REMEDY}")
        return path

    def read(self, name: str) -> bytes:
        if name in self.held:
            return self.held[name]
        path = self.path(name)
        with naming(path, "read it"):
            return path.read_bytes()

    def verify(self, name: str) -> None:
        path = self.path(name)
        if _file_hash(path) != name:
            raise InputError(f"{path}: was truncated or edited (its hash is not its name); {_REMEDY}")

    def adopt(self, file: Path) -> str:
        """Moves a file in."""
        name = _file_hash(file)
        file.replace(self.folder / "blobs" / name)
        return name

    def add(self, data: bytes) -> str:
        name = hashlib.sha256(data).hexdigest()
        (self.folder / "blobs" / name).write_bytes(data)
        return name


def _file_hash(path: Path) -> str:
    with naming(path, "read it"), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass
class Capture:
    manifest: Manifest
    blobs: Blobs
    _sources: dict[str, Source] = field(default_factory=dict)

    def source(self, digest: str) -> Source | None:
        program = self.manifest.programs.get(digest)
        if program and program.texts and digest not in self._sources:
            texts = tuple(map(self.blobs.read, program.texts))
            self._sources[digest] = Source(texts, tuple(map(tuple, program.includes)), tuple(program.options))
        return self._sources.get(digest)

    def site(self, launch: Recorded, device: DeviceInfo | None = None) -> Site:
        source = self.source(launch.program)
        return Site(launch.kernel, launch.program, source, launch.global_size, launch.local, device or launch.device)

    def blob_names(self, launch: Recorded) -> list[str]:
        program = self.manifest.programs.get(launch.program, Program())
        return [*program.texts, *filter(None, [program.binary]), *(memory.blob for memory in launch.memories)]

    def write(self) -> None:
        self.manifest.checksum = self.manifest.true_checksum()
        write_atomically(self.blobs.folder / MANIFEST, msgspec.json.format(msgspec.json.encode(self.manifest)) + b"\n")


def read_capture(folder: Path) -> Capture:
    """Checks all of it, so that nothing is tuned from a damaged capture."""
    path = folder / MANIFEST
    if not path.is_file() or path.is_symlink():
        raise InputError(f"{folder}: is not a capture, since it has no {MANIFEST}; `cltune record` makes one")
    manifest = read_versioned(path, Manifest, VERSION, MAX_MANIFEST_BYTES, _REMEDY)
    if manifest.checksum != manifest.true_checksum():
        raise InputError(f"{path}: was edited (its checksum does not match); {_REMEDY}")
    capture = Capture(manifest, Blobs(folder.absolute()))
    for name in {name for launch in manifest.launches for name in capture.blob_names(launch)}:
        capture.blobs.verify(name)
    return capture
