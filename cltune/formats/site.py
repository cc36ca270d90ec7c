"""Everything about a launch but its data: enough to name it, and to decide whether it may be tuned."""

from dataclasses import dataclass
from functools import cached_property

from cltune.formats.choice import Choice, Size
from cltune.formats.ids import default_config_id, device_target
from cltune.formats.source import Source


@dataclass(frozen=True)
class DeviceInfo:
    platform: str
    name: str
    driver: str
    compute_units: int
    is_cpu: bool

    @cached_property
    def target(self) -> str:
        return device_target(self.platform, self.name)

    @property
    def kind(self) -> str:
        """What ids end in. Devices of one kind share rows."""
        return f"{self.target}_MP{self.compute_units}"


@dataclass(frozen=True)
class Site:
    kernel: str
    program_digest: str
    source: Source | None
    global_size: Size
    own_local: Size | None
    device: DeviceInfo
    config_id: str | None = None
    """Given by a suite or a library user. Unlike the default, it says nothing about the source."""

    @cached_property
    def id(self) -> str:
        config_id = self.config_id or default_config_id(
            self.kernel, self.program_digest, self.global_size, self.own_local
        )
        return f"{config_id}_{self.device.kind}"

    @property
    def own_choice(self) -> Choice:
        return Choice.of(self.own_local)
