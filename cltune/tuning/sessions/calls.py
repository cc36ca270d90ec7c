"""Tells a launch's calls apart by the order of their strides, since that decides which local size is fast."""

from collections import defaultdict
from dataclasses import replace

from cltune.formats.capture import RecordedInputs, Snapshot
from cltune.model.arguments import Conditions, as_observed
from cltune.model.program_time import LaunchTime
from cltune.tuning.workload import Workload


def told_apart(workload: Workload, strides: Conditions) -> list[Workload]:
    """Gives a workload for each order that its snapshots have, which share out its calls and its time."""
    inputs, launch = workload.inputs, workload.launch.told_apart_by(strides)
    if not strides or not isinstance(inputs, RecordedInputs):
        return [replace(workload, launch=launch)]
    by_order: dict[Conditions, list[Snapshot]] = defaultdict(list)
    for snapshot in inputs.snapshots:
        by_order[as_observed(strides, snapshot.values)].append(snapshot)
    if by_order.keys() == {launch.conditions}:
        return [replace(workload, launch=launch)]
    parts, all_calls = [], sum(max(1, snapshot.calls) for snapshot in inputs.snapshots)
    for order, snapshots in by_order.items():
        share = sum(max(1, snapshot.calls) for snapshot in snapshots) / all_calls
        parts.append(
            replace(
                workload,
                launch=replace(launch, conditions=order, values=snapshots[0].values),
                inputs=replace(inputs, snapshots=snapshots),
                calls=round(share * workload.calls),
                time=workload.time and LaunchTime(round(share * workload.time.ns)),
                is_time_its_own=False,
            )
        )
    parts[0] = replace(parts[0], calls=workload.calls - sum(part.calls for part in parts[1:]))
    return parts
