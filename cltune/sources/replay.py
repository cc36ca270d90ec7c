"""Sets a recorded launch up again."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import pyopencl as cl

from cltune.errors import InputError, UntunableError
from cltune.formats.capture import Argument, Blobs, Capture, Memory, Program, Recorded
from cltune.formats.site import DeviceInfo, Site
from cltune.runtime.control import ContextControl
from cltune.trials import images
from cltune.trials.launch import Launch, Svm


def workloads_of(capture: Capture, device: DeviceInfo | None = None) -> list["RecordedWorkload"]:
    """For `device`, or else each for the device it was recorded on."""
    programs = capture.manifest.programs
    return [
        RecordedWorkload(capture.site(launch, device), launch, programs.get(launch.program, Program()), capture.blobs)
        for launch in capture.manifest.launches
    ]


@dataclass(frozen=True)
class RecordedWorkload:
    site: Site
    recorded: Recorded
    program: Program
    blobs: Blobs

    @property
    def calls(self) -> int:
        return self.recorded.calls

    @property
    def is_timed(self) -> bool:
        return self.recorded.is_timed

    @property
    def obstacle(self) -> str | None:
        if self.site.source is None and not self.program.binary:
            return self.recorded.no_inputs or "neither its source nor its binary was recorded"
        if self.site.source is None and self.site.device.target != self.recorded.device.target:
            return f"only its binary for {self.recorded.device.name} was recorded"
        return self.recorded.no_inputs

    def self_contained(self) -> "RecordedWorkload":
        names = [*filter(None, [self.program.binary]), *(memory.blob for memory in self.recorded.memories)]
        return replace(self, blobs=Blobs(self.blobs.folder, {name: self.blobs.read(name) for name in names}))

    @contextmanager
    def set_up(self, control: ContextControl) -> Iterator[Launch]:
        program, memories = self._build(control), _Memories(control, self.recorded.memories, self.blobs)
        try:
            arguments = [memories.argument(argument) for argument in self.recorded.arguments]
        except IndexError as error:
            raise InputError(
                f"{self.blobs.folder}: an argument of {self.site.kernel} names no recorded memory"
            ) from error
        control.queue.finish()
        yield Launch(self.site, control.context, control.device, program, arguments, self.recorded.offset)

    def _build(self, control: ContextControl) -> cl.Program:
        if self.site.source:
            try:
                return control._built(self.site.source, "", self.site.kernel).program
            except InputError as error:
                raise UntunableError(" ".join(str(error).split())[:300]) from error
        program = cl._cl._Program(control.context, [control.device], [self.blobs.read(self.program.binary or "")])
        program._build(b" ".join(self.program.options), [control.device])
        return cl.Program(program)


class _Memories:
    """Recorded memory, made again so that it aliases and overlaps as it did."""

    def __init__(self, control: ContextControl, memories: list[Memory], blobs: Blobs) -> None:
        self._control, self._memories, self._blobs = control, memories, blobs
        self._roots: dict[int, tuple[cl.Buffer, int]] = {}
        self._made: dict[int, Any] = {}

    def argument(self, argument: Argument) -> Any:
        context = self._control.context
        match argument.kind:
            case "value":
                return bytes.fromhex(argument.value)
            case "local":
                return cl.LocalMemory(argument.size)
            case "sampler":
                return cl.Sampler(context, bool(argument.sampler[0]), *argument.sampler[1:])
            case "null":
                return None
        memory = self._memories[argument.memory]
        if argument.memory not in self._made:
            self._made[argument.memory] = self._make(memory, argument)
        made = self._made[argument.memory]
        if memory.kind == "svm":
            return Svm(made.svm_ptr + argument.offset, made.svm_ptr, made.svm_ptr + memory.size)
        return images.make_image(context, argument.image, made) if argument.image and memory.kind == "buffer" else made

    def _make(self, memory: Memory, argument: Argument) -> Any:
        context, queue, data = self._control.context, self._control.queue, self._blobs.read(memory.blob)
        is_whole_image = argument.image is not None and len(data) == images.packed_size(argument.image)
        if len(data) != memory.size or (memory.kind == "image" and not is_whole_image):
            raise InputError(f"{self._blobs.folder}: blob {memory.blob} is not of the size that the capture says")
        if memory.kind == "image" and argument.image:
            made = images.make_image(context, argument.image)
            cl.enqueue_copy(queue, made, data, origin=(0, 0, 0), region=images.region_of(argument.image))
            return made
        is_svm = memory.kind == "svm"
        made = (
            cl.SVMAllocation(context, memory.size, 0, cl.svm_mem_flags.READ_WRITE) if is_svm else self._buffer(memory)
        )
        cl.enqueue_copy(queue, made, bytearray(data) if is_svm else data)  # pyopencl wants that writable
        return made

    def _buffer(self, memory: Memory) -> cl.Buffer:
        if memory.root not in self._roots:
            parts = [other for other in self._memories if other.root == memory.root]
            start, end = min(part.offset for part in parts), max(part.offset + part.size for part in parts)
            self._roots[memory.root] = cl.Buffer(self._control.context, cl.mem_flags.READ_WRITE, end - start), start
        root, start = self._roots[memory.root]
        return root if root.size == memory.size else root.get_sub_region(memory.offset - start, memory.size)
