"""Sets a recorded launch up again."""

from typing import Any

import pyopencl as cl

from cltune.errors import InputError
from cltune.formats.blobs import Blobs
from cltune.formats.capture import Argument, Memory, RecordedInputs
from cltune.model.ending import Ending, UntunableError
from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason
from cltune.runtime import images
from cltune.runtime.live import LiveInputs
from cltune.runtime.memory import Svm
from cltune.trials.context import TrialContext
from cltune.trials.parameters import number_for_handle

_MAX_LOG_CHARACTERS = 300


def set_up_recorded(launch: Launch, recorded: RecordedInputs, context: TrialContext, place: int = 0) -> LiveInputs:
    """`place` says which of its snapshots."""
    snapshot = recorded.snapshots[place]
    if launch.pattern != snapshot.pattern:
        raise UntunableError(Reason(Code.UNCOPIABLE))
    program, memories = _build(launch, recorded, context), _Memories(context, snapshot.memories, recorded.blobs)
    try:
        arguments = [memories.argument(argument) for argument in snapshot.arguments]
    except IndexError as error:
        raise InputError(f"{recorded.blobs.folder}: an argument of {launch.kernel} names no recorded memory") from error
    context.queue.finish()
    inputs = LiveInputs(context.context, context.device, program, arguments, snapshot.offset, owner=memories)
    if (number := number_for_handle(launch, inputs, context)) is not None:
        raise UntunableError(Reason(Code.UNKNOWN_ARGUMENT, number, "an object that cltune did not see being made"))
    return inputs


def _build(launch: Launch, recorded: RecordedInputs, context: TrialContext) -> cl.Program:
    if launch.source:
        try:
            return context.built(launch.source, launch.kernel).program
        except InputError as error:
            raise UntunableError(
                Reason(Code.BUILD_FAILED, " ".join(str(error).split())[:_MAX_LOG_CHARACTERS]), Ending.BROKEN
            ) from error
    program = cl._cl._Program(context.context, [context.device], [recorded.blobs.read(recorded.program.binary or "")])
    program._build(b" ".join(recorded.program.options), [context.device])
    return cl.Program(program)


class _Memories:
    """Recorded memory, made again so that it aliases and overlaps as it did."""

    def __init__(self, trial_context: TrialContext, memories: list[Memory], blobs: Blobs) -> None:
        self._context, self._queue = trial_context.context, trial_context.queue
        self._memories, self._blobs, self._sub_buffers = memories, blobs, trial_context.sub_buffers
        self._uploader = trial_context.uploader
        self._roots: dict[int, tuple[cl.Buffer, int]] = {}
        self._made: dict[int, Any] = {}

    def argument(self, argument: Argument) -> Any:
        context = self._context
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
        context, data = self._context, self._blobs.mapped(memory.blob)
        is_whole_image = argument.image is not None and len(data) == images.packed_size(argument.image)
        if len(data) != memory.size or (memory.kind == "image" and not is_whole_image):
            raise InputError(f"{self._blobs.folder}: blob {memory.blob} is not of the size that the capture says")
        if memory.kind == "image" and argument.image:
            made = images.make_image(context, argument.image)
            self._uploader.fill_image(made, data)
        elif memory.kind == "svm":
            made = cl.SVMAllocation(context, memory.size, 0, cl.svm_mem_flags.READ_WRITE)
            cl.enqueue_copy(self._queue, made, bytearray(data))  # pyopencl wants that writable
        else:
            made = self._buffer(memory)
            self._uploader.fill_buffer(made, data)
        return made

    def _buffer(self, memory: Memory) -> cl.Buffer:
        if memory.root not in self._roots:
            parts = [other for other in self._memories if other.root == memory.root]
            start, end = min(part.offset for part in parts), max(part.offset + part.size for part in parts)
            self._roots[memory.root] = cl.Buffer(self._context, cl.mem_flags.READ_WRITE, end - start), start
        root, start = self._roots[memory.root]
        return root if root.size == memory.size else self._sub_buffers.make(root, memory.offset - start, memory.size)
