"""Scratch copies of a launch's arguments that alias and overlap as the real ones do."""

import copy
from collections.abc import Iterable
from typing import Any, Self

import pyopencl as cl
from numpy.typing import NDArray

from cltune.model.ending import UntunableError
from cltune.model.reason import Code, Reason
from cltune.runtime import images
from cltune.runtime.live import Argument, require_supported
from cltune.runtime.memory import Span, span_of
from cltune.trials.context import TrialContext
from cltune.trials.copies import BufferCopy, Copy, ImageCopy, SvmCopy

# The real memory, and up to three copies of it.
STATES = 4


class Scratch:
    def __init__(self, context: TrialContext, arguments: list[Argument], events: list[cl.Event]) -> None:
        require_supported(arguments)
        queue, self._sub_buffers = context.queue, context.sub_buffers
        spans = [span_of(number, argument) for number, argument in enumerate(arguments)]
        joined = _joined(filter(None, spans))
        total = sum(span.end - span.start for span in joined)
        if total * STATES > queue.device.global_mem_size:
            raise UntunableError(Reason(Code.NO_MEMORY, f"scratch copies of {total >> 20} MiB"))
        self._queue, self._events = queue, events
        self.size, self._real = total, list(zip(arguments, spans, strict=True))
        self.take({span: self._copy_of(span) for span in joined})

    def twin(self) -> Self:
        """The same inputs in other memory."""
        twin = copy.copy(self)
        twin.take({span: each.twin() for span, each in self._copies.items()})
        return twin

    def fenced(self) -> Self:
        """The same inputs, in memory that ends at a protected page."""
        twin = copy.copy(self)
        twin.take({span: each.fenced() for span, each in self._copies.items()})
        return twin

    def made_up(self, tiles: dict[Copy, NDArray[Any]], values: dict[int, bytes]) -> Self:
        """Other inputs in the same memory. `values` replace arguments."""
        other = copy.copy(self)
        other.copies = [each.filled(tiles.get(each)) for each in self.copies]
        other.arguments = [values.get(number, argument) for number, argument in enumerate(self.arguments)]
        return other

    def copy_under(self, number: int) -> Copy | None:
        span = self._real[number][1]
        return span and next(each for covered, each in self._copies.items() if _overlap(covered, span))

    def take(self, copies: dict[Span, Copy]) -> None:
        """Has the arguments point into these copies."""
        self._copies, self.copies = copies, list(copies.values())
        self.arguments = [real if span is None else self._within_copy(real, span) for real, span in self._real]

    def _copy_of(self, span: Span) -> Copy:
        if span.root is None:
            return SvmCopy(self._queue, span.start, span.end, self._events)
        if span.is_image:
            return ImageCopy(self._queue, span.root, self._events)
        return BufferCopy(self._queue, *span, self._events)

    def _within_copy(self, argument: Any, span: Span) -> Any:
        """The argument that takes the real one's place."""
        whole = next(each for covered, each in self._copies.items() if _overlap(covered, span))
        if isinstance(whole, SvmCopy):
            return whole.view(argument.pointer)
        if not isinstance(whole, BufferCopy):
            return whole.work
        view = whole.view(span.start, span.end, self._sub_buffers)
        if argument.type == cl.mem_object_type.BUFFER:
            return view
        return images.make_image(self._queue.context, images.shape_of(argument), view)


def _overlap(first: Span, second: Span) -> bool:
    return first.space == second.space and first.start < second.end and second.start < first.end


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.space, span.start)):
        if joined and _overlap(joined[-1], span):
            joined[-1] = joined[-1]._replace(end=max(joined[-1].end, span.end))
        else:
            joined.append(span)
    return joined
