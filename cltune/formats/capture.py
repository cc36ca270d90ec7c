"""A capture: recorded launches as capture.json and a folder of blobs named by their SHA-256."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from cltune.errors import InputError
from cltune.formats.blobs import REMEDY, Blobs
from cltune.formats.fields import Count, Extent, stored_reason
from cltune.formats.files import MIB, write_atomically
from cltune.formats.versioned import read_versioned
from cltune.model.arguments import Values, common_values, size_value, values_among, values_as_text, values_from_text
from cltune.model.device import DeviceInfo
from cltune.model.launch import Launch
from cltune.model.pattern import LOCAL, SAMPLER, UNKNOWN, VALUE, Reach, pattern_of, without_lanes
from cltune.model.reason import Code, Reason
from cltune.model.source import Source

VERSION = 4
"""To a launch, version 2 added `no_inputs_code` and `is_fixed`, 3 `later`, `reuse_bytes` and `program_ns`, and 4
`values`.

Version 4 also has one letter for a value in a pattern, and `??` for a byte of `constants` that changed.
"""
MANIFEST = "capture.json"
MAX_MANIFEST_BYTES = 256 * MIB

# Only such a name ever becomes a path, so a capture cannot reach outside its folder.
Hash = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]

_Hex = Annotated[str, msgspec.Meta(pattern=r"\A([0-9a-f]{2})*\Z")]
_CommonHex = Annotated[str, msgspec.Meta(pattern=r"\A([0-9a-f]{2}|\?\?)*\Z")]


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
    value: _Hex = ""
    size: Count = 0
    sampler: tuple[Count, Count, Count] = (0, 0, 0)
    memory: Count = 0
    offset: Count = 0
    image: ImageShape | None = None


class RecordedProgram(msgspec.Struct):
    """Has texts, or a binary, or neither."""

    options: list[bytes] = []
    texts: list[Hash] = []
    includes: list[list[int]] = []
    binary: Hash | None = None
    is_opaque: bool = False


class Snapshot(msgspec.Struct):
    """The inputs of one call."""

    arguments: list[Argument]
    memories: list[Memory]
    offset: Extent | None = None
    calls: Count = 1
    """How many of the launch's calls it stands for."""

    @property
    def size(self) -> int:
        return sum(memory.size for memory in self.memories)

    @property
    def values(self) -> Values:
        return values_among(
            size_value(each.size) if each.kind == "local" else bytes.fromhex(each.value) for each in self.arguments
        )

    @property
    def pattern(self) -> str:
        return pattern_of(tuple(map(self._in_pattern, self.arguments)))

    def _in_pattern(self, argument: Argument) -> Reach | str:
        if argument.kind == "memory" and argument.memory < len(self.memories):
            memory = self.memories[argument.memory]
            return Reach(memory.root, memory.offset, memory.offset + memory.size, memory.offset + argument.offset)
        return {"local": LOCAL, "sampler": SAMPLER}.get(argument.kind, VALUE)


class Recorded(msgspec.Struct):
    """`offset`, `arguments` and `memories` are its first snapshot, which stands for the calls that no other does."""

    kernel: Annotated[str, msgspec.Meta(pattern=r"\A[^\x00-\x20;]+\Z")]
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
    """Why its row was not applied. Only version 1 wrote it."""
    no_inputs_code: str | None = None
    is_fixed: bool = False
    """It was enqueued by a call that takes no other local size. `no_inputs` says which."""
    later: list[Snapshot] = []
    reuse_bytes: Count = 0
    program_ns: Count | None = None
    pattern: str = UNKNOWN
    """A launch has an entry for each pattern. In files without this field, one entry may have snapshots of several."""
    config_id: str | None = None
    """That of the operator which made it."""
    constants: dict[Count, _CommonHex] | None = None
    """The bytes that all its calls' arguments share, by index. Older files do not say."""
    values: dict[Count, _Hex] = {}
    """The by-value arguments of its first call."""
    contexts: Count = 1
    """In how many contexts it was enqueued."""

    @property
    def shared_values(self) -> Values | None:
        return None if self.constants is None else values_from_text(self.constants)

    def share_values(self, others: Values | None) -> None:
        """Keeps only the bytes that these other calls have too."""
        values = common_values(self.shared_values, others)
        self.constants = None if values is None else values_as_text(values)

    @property
    def snapshots(self) -> list[Snapshot]:
        calls = max(1, self.calls - sum(snapshot.calls for snapshot in self.later))
        return [Snapshot(self.arguments, self.memories, self.offset, calls), *self.later]

    def by_pattern(self) -> list["Recorded"]:
        groups: dict[str, list[Snapshot]] = {}
        for snapshot in self.snapshots if self.no_inputs is None and self.pattern == UNKNOWN else ():
            groups.setdefault(snapshot.pattern, []).append(snapshot)
        entries = []
        for pattern, snapshots in groups.items():
            calls = sum(snapshot.calls for snapshot in snapshots)
            program_ns = self.program_ns and self.program_ns * calls // max(self.calls, 1)
            entries.append(msgspec.structs.replace(self, pattern=pattern, calls=calls, program_ns=program_ns))
            entries[-1].take(snapshots)
        return entries or [self]

    def take(self, snapshots: Sequence[Snapshot]) -> None:
        first, *self.later = snapshots
        self.arguments, self.memories, self.offset = first.arguments, first.memories, first.offset
        self.values = values_as_text(first.values)
        self.explain(None)

    @property
    def why_no_inputs(self) -> Reason | None:
        return stored_reason(self.no_inputs_code, self.no_inputs)

    def explain(self, why_no_inputs: Reason | None) -> None:
        self.no_inputs = str(why_no_inputs) if why_no_inputs else None
        self.no_inputs_code = why_no_inputs.code.value if why_no_inputs else None


class Manifest(msgspec.Struct):
    version: int = VERSION
    checksum: str = ""
    programs: dict[Hash, RecordedProgram] = {}
    launches: list[Recorded] = []
    binaries: dict[Hash, Hash] = {}
    is_complete: bool = True
    """The program succeeded, and every launch got an id."""


def _checksum(text: str | bytes) -> str:
    """Covers the fields that the file has, and not those of `Manifest`, so that it holds when fields are added."""
    return hashlib.sha256(msgspec.json.encode(msgspec.json.decode(text) | {"checksum": ""})).hexdigest()


def _read_manifest(text: str) -> tuple[Manifest, str]:
    return msgspec.json.decode(text, type=Manifest), _checksum(text)


def _read_older_manifest(text: str) -> tuple[Manifest, str]:
    """Every field that was added has a default."""
    manifest, checksum = _read_manifest(text)
    for recorded in manifest.launches:
        recorded.pattern = without_lanes(recorded.pattern)
        recorded.values = values_as_text(recorded.snapshots[0].values)
    return manifest, checksum


@dataclass(frozen=True)
class RecordedInputs:
    """All that is needed to set a recorded launch up again, besides its source."""

    snapshots: Sequence[Snapshot]
    program: RecordedProgram
    blobs: Blobs
    reuse_bytes: int = 0
    """Its reuse distance in the program; see `model/reuse.py`."""
    other_calls: int = 0
    """The calls of snapshots that were tried earlier, and have been deleted to make room."""

    def self_contained(self) -> "RecordedInputs":
        """With its data read in, for a machine that lacks the folder."""
        names = [*filter(None, [self.program.binary]), *blobs_of(self.snapshots)]
        return replace(self, blobs=Blobs(self.blobs.folder, {name: self.blobs.read(name) for name in names}))


def blobs_of(snapshots: Sequence[Snapshot]) -> dict[str, int]:
    """Their names, each with its size."""
    return {memory.blob: memory.size for snapshot in snapshots for memory in snapshot.memories}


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

    def launch(self, recorded: Recorded, device: DeviceInfo | None = None) -> Launch:
        """As it would be on `device`, or else on the device that it was recorded on."""
        launch = Launch.of(
            recorded.kernel, recorded.program, self.source(recorded.program), recorded.global_size, recorded.local,
            device or recorded.device, recorded.config_id, recorded.why_no_inputs if recorded.is_fixed else None,
            recorded.pattern, values_from_text(recorded.values),
        )  # fmt: skip
        program = self.manifest.programs.get(recorded.program)
        return replace(launch, is_opaque=True) if program and program.is_opaque else launch

    def blob_names(self, launch: Recorded) -> list[str]:
        program = self.manifest.programs.get(launch.program, RecordedProgram())
        return [*program.texts, *filter(None, [program.binary]), *blobs_of(launch.snapshots)]

    def inputs(self, recorded: Recorded, launch: Launch) -> RecordedInputs | Reason:
        """Or why the launch cannot be set up."""
        program = self.manifest.programs.get(recorded.program, RecordedProgram())
        has_binary = program.binary and recorded.device.target == launch.device.target
        if recorded.why_no_inputs or not (launch.source or has_binary):
            return recorded.why_no_inputs or Reason(Code.NO_PROGRAM)
        return RecordedInputs(recorded.snapshots, program, Blobs(self.blobs.folder), recorded.reuse_bytes)

    def write(self) -> None:
        """Leaves in the folder `blobs` just what the manifest names."""
        used = {name for recorded in self.manifest.launches for name in self.blob_names(recorded)}
        for name in used & self.blobs.held.keys():
            (self.blobs.folder / "blobs" / name).write_bytes(self.blobs.held[name])
        for blob in (self.blobs.folder / "blobs").iterdir():
            if blob.name not in used:
                blob.unlink()
        self.manifest.checksum = _checksum(msgspec.json.encode(self.manifest))
        write_atomically(self.blobs.folder / MANIFEST, msgspec.json.format(msgspec.json.encode(self.manifest)) + b"\n")


def read_manifest(folder: Path) -> Manifest:
    """Reads a capture's manifest, and fails unless it is as cltune wrote it."""
    path = folder / MANIFEST
    if not path.is_file() or path.is_symlink():
        raise InputError(f"{folder}: is not a capture, since it has no {MANIFEST}; `cltune record` makes one")
    readers = dict.fromkeys((1, 2, 3), _read_older_manifest) | {VERSION: _read_manifest}
    manifest, checksum = read_versioned(path, readers, MAX_MANIFEST_BYTES, REMEDY)
    if manifest.checksum != checksum:
        raise InputError(f"{path}: was edited (its checksum does not match); {REMEDY}")
    return manifest


def read_capture(folder: Path) -> Capture:
    """Checks all of it, so that nothing is tuned from a damaged capture."""
    manifest = read_manifest(folder)
    capture = Capture(manifest, Blobs(folder.absolute()))
    for name in {name for launch in manifest.launches for name in capture.blob_names(launch)}:
        capture.blobs.verify(name)
    return capture
