"""Checks a device's event clock against the wall clock.

Some drivers give ticks where nanoseconds are due. A 24 MHz counter then makes every time 41.67 times too small.
"""

import time

import pyopencl as cl

# By choice: the wall time of a batch includes starting it and waking from it, so it may be this much the longer.
_LEAST_RATIO, _MOST_RATIO = 0.9, 1.5
# By choice: a clock is found wrong only on this many batches that are too long for a busy machine to explain it.
_LONG_NS, _LONG_BATCHES = 100e6, 3
_COPY_BYTES, _FIRST_COPIES = 1 << 20, 16


def event_clock_scale(queue: cl.CommandQueue) -> float | None:
    """What event times must be multiplied by: 1 for a true clock, and None for one that does not advance.

    It times copies, which need no compiler, and keeps the device busy, since a clock may stop while that is idle.
    """
    source, target = (cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, _COPY_BYTES) for _ in range(2))
    (first := cl.enqueue_copy(queue, target, source)).wait()
    first_end = first.profile.end
    copies, long_ratios = _FIRST_COPIES, list[float | None]()
    while len(long_ratios) < _LONG_BATCHES:
        start = time.perf_counter_ns()
        events = [cl.enqueue_copy(queue, target, source) for _ in range(copies)]
        queue.finish()
        wall_ns, event_ns = time.perf_counter_ns() - start, elapsed_ns(events)
        if events[-1].profile.end == first_end:  # Mesa 22.3's rusticl gives every event the same times.
            return None
        ratio = wall_ns / event_ns if event_ns > 0 else None
        if ratio and _LEAST_RATIO <= ratio <= _MOST_RATIO:
            return 1.0
        if wall_ns >= _LONG_NS:
            long_ratios.append(ratio)
        else:
            copies *= 4 if 4 * wall_ns < _LONG_NS else 2
    return min(filter(None, long_ratios), default=None)


def elapsed_ns(events: list[cl.Event]) -> int:
    """From the first one's start to the last one's end, by the event clock."""
    end = events[-1].get_profiling_info(cl.profiling_info.END)
    return int(end - events[0].get_profiling_info(cl.profiling_info.START))
