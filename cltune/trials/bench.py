"""The bench that the search sees: one launch, on scratch copies, on the profiling queue."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import NamedTuple, Protocol

import pyopencl as cl

from cltune.errors import UntunableError
from cltune.formats.choice import Choice
from cltune.runtime import driver
from cltune.runtime.launching import Refused, parts_of, refusal, send
from cltune.search.sampler import Bench, Facts, OutOfTime
from cltune.trials.copies import Copy
from cltune.trials.launch import Launch
from cltune.trials.scratch import Scratch
from cltune.trials.workshop import Workshop

DIFFERS = "its output differs from that of the program's own choice"
_SLOW_NS = 20e6  # past this, finding out whether resets are needed costs more than the resets
_MEMORY_ERRORS = (
    cl.status_code.MEM_OBJECT_ALLOCATION_FAILURE,
    cl.status_code.OUT_OF_RESOURCES,
    cl.status_code.OUT_OF_HOST_MEMORY,
    cl.status_code.INVALID_BUFFER_SIZE,
)


class Cost(NamedTuple):
    trials: int = 0
    device_ns: int = 0
    """Of trials, copies and comparisons alike."""


class CountingBench(Bench, Protocol):
    def prepare(self, is_pinned: bool, seconds: float = math.inf) -> None:
        """Makes the reference output and `facts`, or raises UntunableError or OutOfTime."""

    def estimate(self) -> int: ...

    def cost(self) -> Cost: ...


OpenBench = Callable[[], AbstractContextManager[CountingBench]]


@contextmanager
def open_bench(launch: Launch, workshop: Workshop) -> Iterator["LocalBench"]:
    """A driver error that no one candidate explains costs this launch, and not the program."""
    bench = LocalBench(launch, workshop)
    try:
        yield bench
    except cl.Error as error:
        cause = "too little device memory for scratch copies" if error.code in _MEMORY_ERRORS else "a trial failed"
        raise UntunableError(f"{cause} ({error})") from error
    finally:
        with suppress(cl.Error):
            workshop.queue.finish()  # scratch SVM is freed at once, whatever still uses it


class LocalBench:
    facts: Facts

    def __init__(self, launch: Launch, workshop: Workshop) -> None:
        self._launch, self._workshop, self._queue = launch, workshop, workshop.queue
        self._events: list[cl.Event] = []
        self._trials = self._device_ns = 0
        self._fed_back: list[Copy] = []
        self._deadline = math.inf

    def estimate(self) -> int:
        """The time of one run of the program's own choice."""
        self._set_up()
        return self._run_own(reset=self._scratch.copies)

    def prepare(self, is_pinned: bool, seconds: float = math.inf) -> None:
        site, device = self._launch.site, self._launch.device
        self._deadline = time.monotonic() + seconds
        self._set_up()
        copies, own = self._scratch.copies, site.own_choice

        self._run_own(reset=copies)
        written = [copy for copy, differs in zip(copies, self._differences(), strict=True) if differs]
        if is_pinned and not written:
            raise UntunableError("it changed nothing on these inputs, so no size can be verified")
        for copy in written:
            copy.expect_what_it_holds()
        own_ns = self._run_own(reset=written)
        if any(self._differences()):
            raise UntunableError("its output differs between two runs of the program's own choice", lasting=True)
        if is_pinned:  # at a wrong size it may write anywhere
            self._fed_back = copies
        elif own_ns > _SLOW_NS or self._feeds_on_its_output(own_ns):
            self._fed_back = written

        limits = driver.kernel_limits(self._kernel, device, site.source.options if site.source else ())
        timer_ns = device.profiling_timer_resolution
        self.facts = Facts(site.global_size, own, own_ns, limits, timer_ns, driver.has_wbsm(device))

    def time(self, choices: Sequence[Choice]) -> list[int | str]:
        sent = [self._send(choice, self._fed_back) for choice in choices]
        try:
            self._queue.finish()
            outcomes = [events if isinstance(events, str) else _span(events) for events in sent]
        except cl.Error as error:  # some drivers refuse a size only now, and fail its neighbours with it
            self._events.clear()
            return [refusal(error)] if len(choices) == 1 else [self.time([choice])[0] for choice in choices]
        self._tally()
        return outcomes

    def mismatch(self, choice: Choice) -> str | None:
        sent = self._send(choice, self._scratch.copies)
        if isinstance(sent, str):
            return sent
        try:
            cl.wait_for_events(sent)
        except cl.Error as error:
            return refusal(error)
        return DIFFERS if any(self._differences()) else None

    def cost(self) -> Cost:
        self._tally()
        return Cost(self._trials, self._device_ns)

    def _feeds_on_its_output(self, own_ns: int) -> bool:
        """A kernel that finds its work already done may give the same output, but sooner."""
        return self._run_own(reset=[]) < 0.7 * own_ns or any(self._differences())

    def _set_up(self) -> None:
        self._kernel = cl.Kernel(self._launch.program, self._launch.site.kernel)
        self._scratch = Scratch(self._queue, self._launch.arguments, self._events)
        for number, argument in enumerate(self._scratch.arguments):
            self._kernel.set_arg(number, argument)

    def _send(self, choice: Choice, reset: list[Copy]) -> list[cl.Event] | str:
        for copy in reset:
            copy.reset()
        pieces = parts_of(choice, self._launch.site.global_size)
        try:
            events = send(self._queue, self._kernel, pieces, choice.wbsm, self._launch.offset)
        except Refused as refused:
            return str(refused)
        self._trials += len(events)
        self._events += events
        return events

    def _run_own(self, reset: list[Copy]) -> int:
        if time.monotonic() >= self._deadline:
            raise OutOfTime
        sent = self._send(self._launch.site.own_choice, reset)
        if isinstance(sent, str):
            raise UntunableError(f"the program's own launch does not run on copies: {sent}")
        self._queue.finish()
        return _span(sent)

    def _differences(self) -> list[bool]:
        pairs = [(copy.current(), copy.expected, copy.size) for copy in self._scratch.copies]
        return self._workshop.differences(pairs, self._events)

    def _tally(self) -> None:
        for event in self._events:
            with suppress(cl.Error):  # a command that failed has no times
                self._device_ns += max(0, _span([event]))
        self._events.clear()


def _span(events: list[cl.Event]) -> int:
    """From the first part's start to the last part's end."""
    end = events[-1].get_profiling_info(cl.profiling_info.END)
    return int(end - events[0].get_profiling_info(cl.profiling_info.START))
