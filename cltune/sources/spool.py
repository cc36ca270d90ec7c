"""Reads what the layer wrote (intercept/layer/spool.c), and makes a capture of it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from cltune.formats.binaries import binary_key
from cltune.formats.capture import Argument, Blobs, Capture, Manifest, Memory, Program, Recorded
from cltune.formats.site import DeviceInfo
from cltune.formats.source import Source, gather_source, split_options
from cltune.runtime import pyopencl_cache

_COUNTERS = 1 << 20
_LOADS, _UNACCOUNTED = 0, 1


class _Header(msgspec.Struct):
    path: str
    real_path: str
    file: int


class _Program(msgspec.Struct, tag="program"):
    digest: str
    options: str = ""
    source: int | None = None
    binary: int | None = None
    headers: list[_Header] = []


class _Link(msgspec.Struct, tag="link"):
    key: str
    program: str


class _Launch(msgspec.Struct, tag="launch"):
    slot: int
    kernel: str
    program: str
    global_size: tuple[int, ...] = msgspec.field(name="global")
    local: tuple[int, ...]
    platform: str
    device: str
    driver: str
    units: int
    is_cpu: bool
    is_timed: bool
    no_inputs: str


class _Memory(msgspec.Struct):
    kind: Literal["buffer", "image", "svm"]
    file: int
    size: int
    root: int
    offset: int


class _Inputs(msgspec.Struct, tag="inputs"):
    slot: int
    offset: tuple[int, ...]
    arguments: list[Argument]
    memories: list[_Memory]


class _NoInputs(msgspec.Struct, tag="no_inputs"):
    slot: int
    reason: str


class _Refused(msgspec.Struct, tag="refused"):
    slot: int
    reason: str


_Line = _Program | _Link | _Launch | _Inputs | _NoInputs | _Refused


@dataclass
class Spooled:
    capture: Capture
    loads: int
    """How many processes loaded the layer."""
    unaccounted: int
    """Enqueues that it passed through without an id."""


class Spool:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with (folder / "counters").open("xb") as counters:
            counters.truncate(8 * _COUNTERS)

    def collect(self, destination: Path) -> Spooled:
        """Moves the data into `destination`, which must be on the same file system."""
        (destination / "blobs").mkdir(exist_ok=True)
        capture = Capture(Manifest(), Blobs(destination))
        counters = np.fromfile(self.folder / "counters", np.uint64)
        lines = self._lines()
        capture.manifest.binaries = {line.key: line.program for line in lines if isinstance(line, _Link)}
        true_digests = {line.digest: self._add_program(capture, line) for line in lines if isinstance(line, _Program)}
        slots = {
            line.slot: _recorded(line, true_digests, int(counters[line.slot]))
            for line in lines
            if isinstance(line, _Launch)
        }
        for line in lines:
            if isinstance(line, _Inputs | _NoInputs | _Refused) and line.slot in slots:
                self._amend(slots[line.slot], line, capture.blobs)
        capture.manifest.launches = _joined(capture, list(slots.values()))
        _drop_unused(capture)
        return Spooled(capture, int(counters[_LOADS]), int(counters[_UNACCOUNTED]))

    def _lines(self) -> list[_Line]:
        """A process that was killed may have left half a line."""
        log, decoder = self.folder / "log", msgspec.json.Decoder(_Line)
        lines = []
        for text in log.read_bytes().splitlines() if log.exists() else ():
            try:
                lines.append(decoder.decode(text))
            except msgspec.DecodeError:
                continue
        return lines

    def _bytes(self, number: int) -> bytes:
        return (self.folder / str(number)).read_bytes()

    def _add_program(self, capture: Capture, line: _Program) -> str:
        """Gives its digest, which is not the layer's when the source of a binary turns up."""
        options, programs = bytes.fromhex(line.options), capture.manifest.programs
        source: Source | None = None
        digest = line.digest
        if line.source is not None:
            files = {
                bytes.fromhex(seen.path): (bytes.fromhex(seen.real_path), self._bytes(seen.file))
                for seen in line.headers
            }
            source = gather_source(self._bytes(line.source), options, files.get)
        elif line.binary is not None:
            binary = self._bytes(line.binary)
            if text := pyopencl_cache.source_of(binary):
                source = gather_source(text, options)
                digest = capture.manifest.binaries[binary_key(binary)] = source.digest
            else:
                programs.setdefault(digest, Program(list(split_options(options)[0]), binary=capture.blobs.add(binary)))
        if source and source.digest == digest:  # they differ only if a header changed during the build
            texts = [capture.blobs.add(text) for text in source.texts]
            programs[digest] = Program(list(source.options), texts, list(map(list, source.includes)))
        return digest

    def _amend(self, launch: Recorded, line: _Inputs | _NoInputs | _Refused, blobs: Blobs) -> None:
        if isinstance(line, _Refused):
            launch.refused = line.reason
        elif isinstance(line, _NoInputs):
            launch.no_inputs = line.reason
        else:
            launch.no_inputs, launch.offset, launch.arguments = None, line.offset or None, line.arguments
            launch.memories = [
                Memory(
                    memory.kind, blobs.adopt(self.folder / str(memory.file)), memory.size, memory.root, memory.offset
                )
                for memory in line.memories
            ]


def _recorded(line: _Launch, true_digests: dict[str, str], calls: int) -> Recorded:
    kernel, platform, name, driver = (
        bytes.fromhex(text).decode(errors="replace") for text in (line.kernel, line.platform, line.device, line.driver)
    )
    device = DeviceInfo(platform, name, driver, line.units, line.is_cpu)
    program = true_digests.get(line.program, line.program)
    return Recorded(
        kernel,
        program,
        device,
        line.global_size,
        line.local or None,
        calls=calls,
        is_timed=line.is_timed,
        no_inputs=line.no_inputs,
    )


def _joined(capture: Capture, launches: list[Recorded]) -> list[Recorded]:
    """One for each id, though several processes may have met it."""
    by_id: dict[str, list[Recorded]] = {}
    for launch in launches:
        by_id.setdefault(capture.site(launch).id, []).append(launch)
    return [
        msgspec.structs.replace(
            min(same, key=lambda launch: launch.no_inputs is not None),
            calls=sum(launch.calls for launch in same),
            is_timed=any(launch.is_timed for launch in same),
            refused=next((launch.refused for launch in same if launch.refused), None),
        )
        for same in by_id.values()
    ]


def _drop_unused(capture: Capture) -> None:
    manifest = capture.manifest
    launched = {launch.program for launch in manifest.launches}
    manifest.programs = {digest: program for digest, program in manifest.programs.items() if digest in launched}
    used = {name for launch in manifest.launches for name in capture.blob_names(launch)}
    for blob in (capture.blobs.folder / "blobs").iterdir():
        if blob.name not in used:
            blob.unlink()
