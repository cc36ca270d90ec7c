"""Sets up each snapshot of a launch's inputs for a job, with its own reference output."""

from cltune.formats.capture import RecordedInputs
from cltune.model.reason import Code, UntunableError
from cltune.trials.context import TrialContext
from cltune.trials.device_trials import DeviceTrials
from cltune.trials.executor import Inputs, Job
from cltune.trials.live import LiveInputs
from cltune.trials.mixed import Part
from cltune.trials.replay import set_up_recorded
from cltune.trials.scratch import STATES


def set_up_parts(
    job: Job, inputs: Inputs, first: LiveInputs, context: TrialContext, deadline: float, made: list[DeviceTrials]
) -> list[Part]:
    """`first` is the first snapshot, set up. `made` gets every set of trials, for the caller to finish."""
    snapshots = inputs.snapshots if isinstance(inputs, RecordedInputs) else ()
    parts, room, failure = [], context.device.global_mem_size // 2, None
    for place in range(len(snapshots) or 1):
        live = first
        if isinstance(inputs, RecordedInputs):
            room -= STATES * snapshots[place].size
            if place and room < 0:
                break
            live = set_up_recorded(job.launch, inputs, context, place) if place else first
        made.append(DeviceTrials(job.launch, live, context))
        try:
            made[-1].measure_baseline(job.is_unpinned, deadline)
        except UntunableError as error:
            if error.reason.code != Code.NO_OUTPUT:
                raise
            failure = error  # Another snapshot may have an output to verify.
            continue
        parts.append(Part(made[-1], max(1, snapshots[place].calls) if snapshots else 1))
    if failure and not parts:
        raise failure
    reuse_bytes = inputs.reuse_bytes if isinstance(inputs, RecordedInputs) else 0
    # The costliest part is timed alone at first. The others only run in turns, and so keep each other cold.
    for place, part in enumerate(sorted(parts, key=lambda part: -part.total_ns)):
        part.trials.keep_cold(reuse_bytes // len(parts) if place else reuse_bytes)
    return parts
