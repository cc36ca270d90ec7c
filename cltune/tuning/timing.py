"""The times of a program's launches in its real run, corrected where the event clock is wrong."""

from collections.abc import Iterable
from functools import cached_property

from cltune.model.device import DeviceInfo
from cltune.model.launch import LaunchKey
from cltune.model.program_time import LaunchTime
from cltune.model.reason import UntunableError
from cltune.trials.executor import Executor
from cltune.tuning.listener import Listener
from cltune.tuning.workload import Workload

# By choice: a launch does not matter if all its calls take less than both of these.
_LEAST_NS, _LEAST_SHARE = 5e6, 0.005
# By choice: while its program still runs, a launch whose one call is this brief is taken not to matter.
_BRIEF_CALL_NS = 10_000


class ProgramTiming:
    def __init__(self, executor: Executor, listener: Listener) -> None:
        self._executor, self._listener = executor, listener
        self.launches: dict[LaunchKey, LaunchTime] = {}
        self.scales: dict[DeviceInfo, float | None] = {}

    def add(self, workloads: Iterable[Workload]) -> None:
        for workload in workloads:
            # The times of a capture are those of another run, on a clock that cannot be checked here.
            scale = workload.time and (self._scale_of(workload.launch.device) if workload.has_run else 1)
            if workload.time and scale:
                self.launches[workload.launch.key] = workload.time.scaled(scale)
        vars(self).pop("total_ns", None)

    def ns(self, key: LaunchKey) -> int | None:
        return time.ns if (time := self.launches.get(key)) else None

    @cached_property
    def total_ns(self) -> int:
        return sum(time.ns for time in self.launches.values())

    def least_ns(self, key: LaunchKey, calls: int) -> float:
        """The time of one call, below which this launch does not matter. One with no time in a program always does."""
        if not calls:
            return _BRIEF_CALL_NS
        return min(_LEAST_NS, _LEAST_SHARE * self.total_ns) / calls if key in self.launches else 0

    def _scale_of(self, device: DeviceInfo) -> float | None:
        if device not in self.scales:
            try:
                scale = self._executor.clock_scale(device)
            except UntunableError:  # It cannot be checked, and nearly every clock is true.
                scale = 1
            if scale != 1:
                how = f"are multiplied by {scale:.3g}" if scale else "are of no use, so trials go by the wall clock"
                self._listener.warn(f"the event times of {device.name} disagree with the wall clock, and {how}")
            self.scales[device] = scale
        return self.scales[device]
