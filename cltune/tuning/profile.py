"""The session of `cltune profile`: where a program's time goes, and how much of it could be tuned."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from cltune.model.outcome import Outcome, Status
from cltune.model.plan import Plan
from cltune.model.program_time import LaunchTime
from cltune.model.reason import Reason, UntunableError
from cltune.tuning.load import LoadSession
from cltune.tuning.workload import Workload


class ProfileSession(LoadSession):
    """A launch that could be tuned, and that has no row, is `missing`."""

    def plan(self) -> Plan:
        return replace(super().plan(), records=True, is_timing=True)

    def look_up(self, workload: Workload) -> Outcome:
        outcome = super().look_up(workload)
        if outcome.status != Status.MISSING or workload.by_rule:
            return outcome
        admitted = self.analyst.admit(workload)
        return admitted if isinstance(admitted, Outcome) else outcome

    def process(self, workloads: Sequence[Workload]) -> None:
        super().process(workloads)
        for workload in workloads:  # No program runs a suite, so one timed run stands for each of its calls.
            launch = workload.launch
            can_run = not isinstance(workload.inputs, Reason) and self.selection.wants(launch.kernel)
            if not workload.has_run and workload.time is None and can_run:
                with suppress(UntunableError):
                    ns = self.executor.estimate(launch, workload.fetch_inputs())
                    self.timing.launches[launch.key] = LaunchTime(ns * workload.calls)

    def finish(self) -> None:
        if self.store.path:
            super().finish()
