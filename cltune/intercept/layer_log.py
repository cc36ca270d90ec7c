"""Reads the JSON lines that the layer wrote into the spool (layer/spool.c), and makes a capture of them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from cltune.formats.binaries import binary_key, template_link
from cltune.formats.capture import Argument, Blobs, Capture, Manifest, Memory, Program, Recorded
from cltune.model.configuration import Configuration
from cltune.model.device import DeviceInfo
from cltune.model.guards import Fact, why_guard_failed
from cltune.model.launch import LaunchKey
from cltune.model.plan import Plan
from cltune.model.reason import Code, Reason
from cltune.model.source import Source, gather_source, split_options
from cltune.model.template import Template, template_of
from cltune.runtime import pyopencl_cache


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
    is_unwritable: bool = False


class _Link(msgspec.Struct, tag="link"):
    key: str
    program: str
    template: str = ""
    numbers: tuple[int, ...] = ()


class _Rule(msgspec.Struct, tag="rule"):
    slot: int
    template: bool
    family: str
    index: int
    """Which of the family's steps was chosen, or -1 if the rule stood aside."""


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
    no_inputs: Code
    is_fixed: bool = False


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
    reason: Code
    details: list[str] = []


class _Refused(msgspec.Struct, tag="refused"):
    slot: int
    fact: str
    """A guard's fact, or else "driver", "wbsm" or "wrapper"."""
    found: int


_Line = _Program | _Link | _Launch | _Inputs | _NoInputs | _Refused | _Rule


class LayerLog(NamedTuple):
    capture: Capture
    refusals: dict[LaunchKey, Reason]
    by_rule: dict[LaunchKey, Configuration]
    templates: dict[str, str]
    """The lines of the map of binaries that give programs' templates."""


def read_layer_log(spool: Path, counters: Sequence[int], plan: Plan, is_temporary: bool) -> LayerLog:
    """It writes nothing, since the disk may be full: data files are only renamed."""
    capture, lines = Capture(Manifest(), Blobs(spool, is_temporary=is_temporary)), _lines(spool / "log")
    capture.manifest.binaries = {line.key: line.program for line in lines if isinstance(line, _Link)}
    true_digests = {line.digest: _add_program(capture, line) for line in lines if isinstance(line, _Program)}
    slots = {
        line.slot: _recorded(line, true_digests, counters[line.slot]) for line in lines if isinstance(line, _Launch)
    }
    found = LayerLog(capture, {}, {}, {})
    for digest in (true for given, true in true_digests.items() if true != given):  # The layer saw only a binary.
        if source := capture.source(digest):
            found.templates.update(template_link(digest, template_of(source)))
    for line in lines:
        if isinstance(line, _Inputs) and line.slot in slots:
            _add_inputs(slots[line.slot], line, capture.blobs)
        elif isinstance(line, _NoInputs) and line.slot in slots:
            slots[line.slot].explain(Reason(line.reason, *line.details))
        elif isinstance(line, _Refused) and line.slot in slots:
            found.refusals.setdefault(capture.launch(slots[line.slot]).key, _why_refused(line, slots[line.slot]))
        elif isinstance(line, _Rule) and line.slot in slots and line.index >= 0:
            steps = (plan.templates if line.template else plan.rules)[
                bytes.fromhex(line.family).decode(errors="replace")
            ]
            found.by_rule[capture.launch(slots[line.slot]).key] = steps[line.index].configuration
        elif isinstance(line, _Link) and line.template:
            found.templates.update(template_link(line.program, Template(line.template, line.numbers)))
    unwritten = {line.digest for line in lines if isinstance(line, _Program) and line.is_unwritable}
    for recorded in slots.values():
        if recorded.program in unwritten and recorded.program not in capture.manifest.programs:
            recorded.explain(recorded.why_no_inputs if recorded.is_fixed else Reason(Code.UNWRITABLE))
    capture.manifest.launches = _joined(capture, [recorded for recorded in slots.values() if recorded.calls])
    launched = {recorded.program for recorded in capture.manifest.launches}
    capture.manifest.programs = {key: program for key, program in capture.manifest.programs.items() if key in launched}
    return found


def _lines(log: Path) -> list[_Line]:
    """A process that was killed may have left half a line."""
    decoder, lines = msgspec.json.Decoder(_Line), []
    for text in log.read_bytes().splitlines() if log.exists() else ():
        with suppress(msgspec.DecodeError):
            lines.append(decoder.decode(text))
    return lines


def _add_program(capture: Capture, line: _Program) -> str:
    """Gives its digest, which is not the layer's when the source of a binary turns up."""

    def read(number: int) -> bytes:
        return (capture.blobs.folder / str(number)).read_bytes()

    options, programs = bytes.fromhex(line.options), capture.manifest.programs
    source: Source | None = None
    digest = line.digest
    if line.source is not None:
        files = {bytes.fromhex(seen.path): (bytes.fromhex(seen.real_path), read(seen.file)) for seen in line.headers}
        source = gather_source(read(line.source), options, files.get)
    elif line.binary is not None:
        binary = read(line.binary)
        if text := pyopencl_cache.source_of(binary):
            source = gather_source(text, options)
            digest = capture.manifest.binaries[binary_key(binary)] = source.digest
        elif digest not in programs:
            blob = capture.blobs.adopt(capture.blobs.folder / str(line.binary))
            programs[digest] = Program(list(split_options(options)[0]), binary=blob)
    if source and source.digest == digest:  # They differ only if a header changed during the build.
        texts = [capture.blobs.hold(text) for text in source.texts]
        programs[digest] = Program(list(source.options), texts, list(map(list, source.includes)))
    return digest


def _recorded(line: _Launch, true_digests: dict[str, str], calls: int) -> Recorded:
    kernel, platform, name, driver = (
        bytes.fromhex(text).decode(errors="replace") for text in (line.kernel, line.platform, line.device, line.driver)
    )
    device = DeviceInfo(platform, name, driver, line.units, line.is_cpu)
    recorded = Recorded(
        kernel, true_digests.get(line.program, line.program), device, line.global_size, line.local or None,
        calls=calls, is_timed=line.is_timed, is_fixed=line.is_fixed,
    )  # fmt: skip
    recorded.explain(Reason(line.no_inputs))
    return recorded


def _add_inputs(recorded: Recorded, line: _Inputs, blobs: Blobs) -> None:
    recorded.explain(None)
    recorded.offset, recorded.arguments = line.offset or None, line.arguments
    recorded.memories = [
        Memory(memory.kind, blobs.adopt(blobs.folder / str(memory.file)), memory.size, memory.root, memory.offset)
        for memory in line.memories
    ]


def _why_refused(line: _Refused, recorded: Recorded) -> Reason:
    if line.fact in list(Fact):
        return why_guard_failed(Fact(line.fact), line.found, recorded.global_size)
    if line.fact == "wrapper":
        cause = "an argument cannot be passed on" if line.found == 1 else f"error {line.found}"
        return Reason(Code.WRAPPER_NOT_LOADED, cause) if line.found else Reason(Code.WRAPPER_NOT_BUILT)
    return Reason(Code.REFUSED, "its wbsm" if line.fact == "wbsm" else f"error {line.found}")


def _joined(capture: Capture, launches: list[Recorded]) -> list[Recorded]:
    """One for each launch, though several processes may have made it."""
    by_key: dict[LaunchKey, list[Recorded]] = {}
    for recorded in launches:
        by_key.setdefault(capture.launch(recorded).key, []).append(recorded)
    return [
        msgspec.structs.replace(
            min(same, key=lambda recorded: recorded.no_inputs is not None),
            calls=sum(recorded.calls for recorded in same),
            is_timed=any(recorded.is_timed for recorded in same),
        )
        for same in by_key.values()
    ]
