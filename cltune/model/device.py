"""What cltune knows of a device, and of the sizes that it allows for one kernel."""

from dataclasses import dataclass
from functools import cached_property

from cltune.model.configuration import Size
from cltune.model.ids import device_target, former_target


@dataclass(frozen=True)
class DeviceInfo:
    platform: str
    name: str
    driver: str
    compute_units: int
    is_cpu: bool
    settings: str = ""
    """Those of its driver, in the process that uses it; see `driver_variables.py`."""

    @cached_property
    def target(self) -> str:
        """Arm's word for the model of a device, such as `g76`."""
        return device_target(self.platform, self.name)

    @property
    def kind(self) -> str:
        """The target with its compute units, which is how ids end. Devices of one kind share rows."""
        return f"{self.target}_MP{self.compute_units}"

    def former_id(self, launch_id: str) -> str:
        """As older tables spell it. For most devices that is the same."""
        return former_target(self.platform, self.name).join(launch_id.rsplit(self.target, 1))


@dataclass(frozen=True)
class Limits:
    """What the driver reports for one built kernel on one device."""

    max_items: int
    max_sizes: Size
    multiple: int
    """The preferred multiple of a work-group's items, which is the warp on a GPU."""
    compute_units: int
    is_cpu: bool
    required: Size | None = None
    """The kernel's `reqd_work_group_size`."""
    non_uniform: bool = False
    """The driver takes a local size that does not divide the global size."""
