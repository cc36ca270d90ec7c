"""Notices other programs that compete with the trials for the processors."""

import time

import psutil

# By choice: kernels on a CPU suffer once others take this share of its cores. A GPU only needs the host to feed it.
_BUSY_FOR_CPU, _BUSY_FOR_GPU = 0.25, 0.9
# Systems count in hundredths of a second, so a shorter while says nothing.
_LEAST_SECONDS = 0.1


def usable_cores() -> list[int]:
    return psutil.Process().cpu_affinity() if psutil.LINUX else list(range(psutil.cpu_count() or 1))


class LoadMeter:
    """Measures from when it is made."""

    def __init__(self, is_cpu: bool) -> None:
        self._limit, process = _BUSY_FOR_CPU if is_cpu else _BUSY_FOR_GPU, psutil.Process()
        self._ours = [process, *filter(None, [process.parent()])]
        self._cores = usable_cores()
        self._start, self._others_at_start = time.monotonic(), self._seconds_of_others()

    def is_busy(self) -> bool:
        seconds, others = time.monotonic() - self._start, self._seconds_of_others() - self._others_at_start
        return seconds >= _LEAST_SECONDS and others >= self._limit * seconds * len(self._cores)

    def _seconds_of_others(self) -> float:
        """System time is left out, since much of it is spent for the trials and is charged to no process."""
        cores = [times for core, times in enumerate(psutil.cpu_times(percpu=True)) if core in self._cores]
        ours = [process.cpu_times() for process in self._ours]
        everyone = sum(core.user + core.nice + getattr(core, "steal", 0) for core in cores)
        return everyone - sum(times.user + times.children_user for times in ours)
