"""Writes a launch's inputs to files, so that another process can set the launch up again."""

import uuid
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl

from cltune.formats.blobs import Blobs
from cltune.formats.capture import Argument, Memory, RecordedInputs, RecordedProgram, Snapshot
from cltune.model.ending import Ending, UntunableError
from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason
from cltune.runtime import images
from cltune.runtime.live import LiveInputs
from cltune.runtime.memory import Span, Svm, bytes_at, span_of


def record_inputs(launch: Launch, inputs: LiveInputs, folder: Path) -> RecordedInputs:
    try:
        (folder / "blobs").mkdir()
        recorder = _Recorder(cl.CommandQueue(inputs.context, inputs.device), folder / "blobs")
        spans = [span_of(number, argument) for number, argument in enumerate(inputs.arguments)]
        arguments = [
            recorder.describe(argument, span and _whole(span, spans))
            for argument, span in zip(inputs.arguments, spans, strict=True)
        ]
        program = RecordedProgram()
        if launch.source is None:
            program.binary = recorder.store(inputs.program.binaries[inputs.program.devices.index(inputs.device)])
    except (cl.Error, MemoryError) as error:
        raise UntunableError(Reason(Code.UNREADABLE)) from error
    except OSError as error:
        raise UntunableError(Reason(Code.UNWRITABLE), Ending.BROKEN) from error
    return RecordedInputs([Snapshot(arguments, recorder.memories, inputs.offset)], program, Blobs(folder))


def _whole(span: Span, spans: list[Span | None]) -> Span:
    """SVM arguments that overlap are recorded as one allocation. Buffers keep their own spans within their root."""
    for _ in spans if span.root is None else ():
        for other in spans:
            if other and other.root is None and other.start < span.end and span.start < other.end:
                span = Span(None, min(span.start, other.start), max(span.end, other.end))
    return span


class _Recorder:
    def __init__(self, queue: cl.CommandQueue, folder: Path) -> None:
        self._queue, self._folder = queue, folder
        self.memories: list[Memory] = []
        self._places: dict[tuple[int, int, int], int] = {}
        self._roots: dict[int, int] = {}

    def describe(self, argument: Any, span: Span | None) -> Argument:
        if span is not None:
            if isinstance(argument, Svm):
                return Argument("memory", memory=self._place_of(span), offset=argument.pointer - span.start)
            shape = None if argument.type == cl.mem_object_type.BUFFER else images.shape_of(argument)
            return Argument("memory", memory=self._place_of(span), image=shape)
        if isinstance(argument, cl.LocalMemory):
            return Argument("local", size=argument.size)
        if isinstance(argument, cl.Sampler):
            modes = int(argument.normalized_coords), int(argument.addressing_mode), int(argument.filter_mode)
            return Argument("sampler", sampler=modes)
        return Argument("null") if argument is None else Argument("value", argument.hex())

    def store(self, data: Any) -> str:
        (self._folder / (name := uuid.uuid4().hex)).write_bytes(data)
        return name

    def _place_of(self, span: Span) -> int:
        key = span.space, span.start, span.end
        if key not in self._places:
            place = self._places[key] = len(self.memories)
            blob, size = self.store(self._read(span)), span.end - span.start
            if span.root is None or span.is_image:
                self.memories.append(Memory("image" if span.is_image else "svm", blob, size, place))
            else:
                self.memories.append(
                    Memory("buffer", blob, size, self._roots.setdefault(span.space, place), span.start)
                )
        return self._places[key]

    def _read(self, span: Span) -> Any:
        """By way of a fresh buffer, since the host may be forbidden to read the program's."""
        queue, data = self._queue, np.empty(span.end - span.start, np.uint8)
        if span.root is None:
            cl.enqueue_copy(queue, cl.SVM(data), cl.SVM(bytes_at(span.start, data.size)))
            return data
        copy = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, data.size)
        if span.is_image:
            images.pack(queue, copy, span.root)
        else:
            cl.enqueue_copy(queue, copy, span.root, byte_count=data.size, src_offset=span.start)
        cl.enqueue_copy(queue, data, copy)
        return data
