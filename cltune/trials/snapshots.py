"""Sets up each snapshot of a launch's inputs for a job, with its own reference output."""

from cltune.formats.capture import RecordedInputs
from cltune.model.ending import Ending, UntunableError
from cltune.runtime.live import LiveInputs
from cltune.trials.context import TrialContext
from cltune.trials.device_trials import DeviceTrials
from cltune.trials.executor import Inputs, Job
from cltune.trials.mixed import Weighted
from cltune.trials.replay import set_up_recorded
from cltune.trials.scratch import STATES


def set_up_snapshots(
    job: Job, inputs: Inputs, first: LiveInputs, context: TrialContext, deadline: float, made: list[DeviceTrials]
) -> list[Weighted]:
    """`first` is the first snapshot, set up. `made` gets every set of trials, for the caller to finish."""
    snapshots = inputs.snapshots if isinstance(inputs, RecordedInputs) else ()
    usable, room, failure = [], context.device.global_mem_size // 2, None
    for place in range(len(snapshots) or 1):
        live = first
        if isinstance(inputs, RecordedInputs):
            room -= STATES * snapshots[place].size
            if place and room < 0:
                break
            live = set_up_recorded(job.launch, inputs, context, place) if place else first
        made.append(DeviceTrials(job.launch, live, context))
        try:
            made[-1].measure_baseline(job, deadline)
        except UntunableError as error:
            if error.ending != Ending.NO_OUTPUT:
                raise
            failure = error  # Another snapshot may have an output to verify.
            continue
        usable.append(Weighted(made[-1], max(1, snapshots[place].calls) if snapshots else 1))
    if failure and not usable:
        raise failure
    reuse_bytes = inputs.reuse_bytes if isinstance(inputs, RecordedInputs) else 0
    # The costliest is timed alone at first. The others only run in turns, and so keep each other cold.
    for place, each in enumerate(sorted(usable, key=lambda each: -each.total_ns)):
        each.trials.keep_cold(reuse_bytes // len(usable) if place else reuse_bytes)
    return usable
