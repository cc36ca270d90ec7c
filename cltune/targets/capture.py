"""A capture: launches that `cltune record` stored, with their inputs."""

from pathlib import Path

from cltune.formats.capture import RecordedInputs, read_capture
from cltune.formats.capture_folder import clear_killed_recording
from cltune.formats.heuristics import GemmHeuristics
from cltune.model.device import DeviceInfo
from cltune.model.ending import UntunableError
from cltune.model.program_time import LaunchTime
from cltune.model.reason import Reason
from cltune.model.run import RunOutcome
from cltune.targets.command import NO_LAUNCH
from cltune.targets.target import Description
from cltune.tuning.workload import Workload, lack_of_inputs


class CaptureFolder(Description):
    def __init__(self, folder: Path) -> None:
        clear_killed_recording(folder)
        self._capture = read_capture(folder)
        manifest = self._capture.manifest
        notices = () if manifest.launches else (f"{NO_LAUNCH}: the capture is empty",)
        self.outcome = RunOutcome(0, notices, manifest.is_complete, binaries=manifest.binaries)

    def preferred_device_kind(self) -> str | None:
        return next((recorded.device.kind for recorded in self._capture.manifest.launches), None)

    def workloads(self, device: DeviceInfo, heuristics: GemmHeuristics | None = None) -> list[Workload]:
        capture = self._capture
        entries = (entry for recorded in capture.manifest.launches for entry in recorded.by_pattern())
        pairs = ((recorded, capture.launch(recorded, device)) for recorded in entries)
        return [
            Workload(
                launch, recorded.calls, _or_error(capture.inputs(recorded, launch)), recorded.is_timed, has_run=False,
                time=LaunchTime(ns) if (ns := recorded.program_ns) and recorded.device.kind == device.kind else None,
                constants=recorded.shared_values,
            )
            for recorded, launch in pairs
        ]  # fmt: skip


def _or_error(inputs: RecordedInputs | Reason) -> RecordedInputs | UntunableError:
    return lack_of_inputs(inputs) if isinstance(inputs, Reason) else inputs
