"""Reads the lines that the layer wrote into the spool, and makes a capture of them."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from pathlib import Path

import msgspec

from cltune.formats.binaries import template_link
from cltune.formats.blobs import Blobs
from cltune.formats.capture import Capture, Manifest, Recorded, RecordedProgram, Snapshot
from cltune.model.arguments import values_from_text
from cltune.model.configuration import Configuration
from cltune.model.device import DeviceInfo
from cltune.model.ending import UntunableError
from cltune.model.guards import Fact, why_guard_failed
from cltune.model.launch import Launch, LaunchKey
from cltune.model.outcome import Fallback
from cltune.model.plan import Plan
from cltune.model.reason import Code, Reason
from cltune.model.source import Source, gather_source, split_options
from cltune.model.template import Template
from cltune.runtime import sources
from cltune.spool.lines import (
    DECODER,
    ChoiceLine,
    ContextLine,
    InputsLine,
    LaunchLine,
    Line,
    LinkLine,
    LostWrapperLine,
    NoInputsLine,
    ProgramLine,
    RefusedLine,
    ValuesLine,
)


class LayerLog:
    """It can be read while the program runs. It writes nothing to the spool, since the disk may be full."""

    def __init__(self, spool: Path, plan: Plan) -> None:
        self.capture, self._path, self._plan = Capture(Manifest(), Blobs(spool)), spool / "log", plan
        self.slots: dict[int, Recorded] = {}
        self.refusals: dict[LaunchKey, Reason] = {}
        self.by_rule: dict[LaunchKey, Configuration] = {}
        self.fallbacks: dict[LaunchKey, Fallback] = {}
        self._fallen: dict[int, Configuration] = {}
        self.templates: dict[str, str] = {}
        """The lines of the map of binaries that give programs' templates."""
        self.lost_wrappers: set[str] = set()
        self.has_refused_wrapper = False
        self._unwritten: set[str] = set()
        self._snapshots: dict[int, Snapshot | Reason] = {}
        self._launches: dict[int, Launch] = {}
        self._bytes_read = 0

    def launch_at(self, slot: int) -> tuple[Launch, Recorded]:
        """With what is known of its calls so far. Raises KeyError if it or its program could not be written."""
        self._read_on()
        if slot not in self._launches:
            if self._is_unwritten(self.slots[slot]):
                raise KeyError(slot)
            self._launches[slot] = self.launch_of(self.slots[slot])
        return self._launches[slot], self.slots[slot]

    def launch_of(self, recorded: Recorded) -> Launch:
        """The layer has told its calls apart by the conditions of their steps."""
        launch = self.capture.launch(recorded)
        return launch.told_apart_by(self._plan.strides_of(launch))

    def take_snapshot(self, slot: int) -> tuple[Snapshot, RecordedProgram]:
        """That which the layer has just recorded. Raises UntunableError if it could not."""
        self._read_on()
        snapshot = self._snapshots.pop(slot, Reason(Code.UNWRITABLE))
        program = self.capture.manifest.programs.get(self.slots[slot].program)
        if isinstance(snapshot, Reason) or program is None or program.is_opaque:
            raise UntunableError(snapshot if isinstance(snapshot, Reason) else Reason(Code.NO_PROGRAM))
        return snapshot, program

    def finish(self, counters: Sequence[int]) -> None:
        """Lists the launches in `capture`, with their calls."""
        self._read_on()
        manifest = self.capture.manifest
        for slot, recorded in self.slots.items():
            recorded.calls = counters[slot]
            if self._is_unwritten(recorded) and not recorded.is_fixed:
                recorded.explain(Reason(Code.UNWRITABLE))
        for slot, configuration in self._fallen.items():
            known = self.fallbacks.get(key := self.launch_of(self.slots[slot]).key, Fallback(configuration, 0))
            self.fallbacks[key] = known._replace(calls=known.calls + counters[slot])
        manifest.launches = self._joined([recorded for recorded in self.slots.values() if recorded.calls])
        launched = {recorded.program for recorded in manifest.launches}
        manifest.programs = {key: program for key, program in manifest.programs.items() if key in launched}

    def _is_unwritten(self, recorded: Recorded) -> bool:
        return recorded.program in self._unwritten and recorded.program not in self.capture.manifest.programs

    def _read_on(self) -> None:
        """A process that was killed may have left half a line, and one that runs may be writing one."""
        whole = b""
        with suppress(FileNotFoundError), self._path.open("rb") as file:
            file.seek(self._bytes_read)
            whole = file.read().rpartition(b"\n")[0]
        self._bytes_read += len(whole)
        for text in whole.splitlines():
            with suppress(msgspec.DecodeError):
                self._add(DECODER.decode(text))

    def _add(self, line: Line) -> None:
        if isinstance(line, LinkLine):
            self.capture.manifest.binaries[line.key] = line.program
            if line.template:
                self.templates.update(template_link(line.program, Template(line.template, line.numbers)))
            if source := self.capture.source(line.program):
                sources.remember(source, [line.key] if line.is_asked_for else [])
        elif isinstance(line, ProgramLine):
            _add_program(self.capture, line)
            if line.is_unwritable:
                self._unwritten.add(line.digest)
        elif isinstance(line, LaunchLine):
            if not _text(line.kernel).startswith("cltune_"):  # A program that uses the library runs these.
                self.slots[line.slot] = _recorded(line)
        elif isinstance(line, InputsLine):
            self._snapshots[line.slot] = Snapshot(line.arguments, line.memories, line.offset or None)
        elif isinstance(line, NoInputsLine):
            self._snapshots[line.slot] = Reason(line.reason, *line.details)
        elif isinstance(line, LostWrapperLine):
            self.lost_wrappers.add(line.name)
        elif recorded := self.slots.get(line.slot):
            self._add_to_launch(line, recorded)

    def _add_to_launch(self, line: ValuesLine | ContextLine | RefusedLine | ChoiceLine, recorded: Recorded) -> None:
        if isinstance(line, ValuesLine):
            recorded.share_values(values_from_text(line.values))
        elif isinstance(line, ContextLine):
            recorded.contexts += 1
        elif isinstance(line, RefusedLine):
            self.has_refused_wrapper |= line.fact == "wrapper"
            self.refusals.setdefault(self.launch_of(recorded).key, _why_refused(line, recorded))
        elif line.kind != "step":
            step = (self._plan.rules if line.kind == "rule" else self._plan.templates)[_text(line.name)][line.index]
            self.by_rule[self.launch_of(recorded).key] = step.at_shape(recorded.global_size)
        elif (step := self._plan.steps[_text(line.name)][line.index]).is_fallback:
            self._fallen[line.slot] = step.configuration

    def _joined(self, launches: list[Recorded]) -> list[Recorded]:
        """One for each launch, though several processes may have made it."""
        by_key: dict[LaunchKey, Recorded] = {}
        for recorded in launches:
            if whole := by_key.get(key := self.launch_of(recorded).key):
                whole.calls += recorded.calls
                whole.contexts += recorded.contexts
                whole.is_timed |= recorded.is_timed
                whole.share_values(recorded.shared_values)
            else:
                by_key[key] = copy(recorded)
        return list(by_key.values())


def _add_program(capture: Capture, line: ProgramLine) -> None:
    def read(number: int) -> bytes:
        return (capture.blobs.folder / str(number)).read_bytes()

    options, programs = bytes.fromhex(line.options), capture.manifest.programs
    if line.source is not None:
        files = {bytes.fromhex(seen.path): (bytes.fromhex(seen.real_path), read(seen.file)) for seen in line.headers}
        source: Source | None = gather_source(read(line.source), options, files.get)
    else:
        source = sources.recall(line.digest)
    if source and source.digest == line.digest:  # They differ only if a header changed during the build.
        texts = [capture.blobs.hold(text) for text in source.texts]
        programs[line.digest] = RecordedProgram(list(source.options), texts, list(map(list, source.includes)))
    elif line.is_opaque:
        programs[line.digest] = RecordedProgram(is_opaque=True)
    elif line.binary is not None and line.digest not in programs:
        blob = capture.blobs.adopt(capture.blobs.folder / str(line.binary))
        programs[line.digest] = RecordedProgram(list(split_options(options)[0]), binary=blob)


def _recorded(line: LaunchLine) -> Recorded:
    device = DeviceInfo(
        _text(line.platform), _text(line.device), _text(line.driver), line.units, line.is_cpu, _text(line.settings)
    )
    is_unnamed = line.config_id == ""
    recorded = Recorded(
        _text(line.kernel), line.program, device, line.global_size, line.local or None, is_timed=line.is_timed,
        is_fixed=line.is_fixed or is_unnamed, pattern=line.pattern, config_id=_text(line.config_id or "") or None,
        values=line.values,
    )  # fmt: skip
    recorded.explain(Reason(Code.NO_CONFIG_ID if is_unnamed else line.no_inputs))
    return recorded


def _text(digits: str) -> str:
    return bytes.fromhex(digits).decode(errors="replace")


def _why_refused(line: RefusedLine, recorded: Recorded) -> Reason:
    if line.fact in list(Fact):
        return why_guard_failed(Fact(line.fact), line.found, recorded.global_size)
    if line.fact == "wrapper":
        cause = "an argument cannot be passed on" if line.found == 1 else f"error {line.found}"
        return Reason(Code.WRAPPER_NOT_LOADED, cause) if line.found else Reason(Code.WRAPPER_NOT_BUILT)
    return Reason(Code.REFUSED, "its wbsm" if line.fact == "wbsm" else f"error {line.found}")
