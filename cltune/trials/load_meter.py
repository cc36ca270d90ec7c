"""Notices other programs that compete with the trials for the processors."""

import os
import time
from pathlib import Path

# By choice: kernels on a CPU suffer once others take this share of its cores. A GPU only needs the host to feed it.
_BUSY_FOR_CPU, _BUSY_FOR_GPU = 0.25, 0.9
# Linux counts in hundredths of a second, so a shorter while says nothing.
_LEAST_SECONDS = 0.1


class LoadMeter:
    """Measures from when it is made. It needs Linux's /proc/stat, and elsewhere never finds the machine busy."""

    def __init__(self, is_cpu: bool) -> None:
        self._limit = _BUSY_FOR_CPU if is_cpu else _BUSY_FOR_GPU
        self._cores = os.sched_getaffinity(0) if os.path.exists("/proc/stat") else set()
        self._start, self._others_at_start = time.monotonic(), self._seconds_of_others()

    def is_busy(self) -> bool:
        seconds, others = time.monotonic() - self._start, self._seconds_of_others() - self._others_at_start
        return bool(self._cores) and seconds >= _LEAST_SECONDS and others >= self._limit * seconds * len(self._cores)

    def _seconds_of_others(self) -> float:
        names, ticks = {f"cpu{core}" for core in self._cores}, 0
        for name, *counts in map(str.split, Path("/proc/stat").read_text().splitlines() if names else ()):
            if name in names:
                user, nice, system, _idle, _waiting, *interrupts_and_stolen = map(int, counts[:8])
                ticks += user + nice + system + sum(interrupts_and_stolen)
        return ticks / os.sysconf("SC_CLK_TCK") - sum(os.times()[:4])
