"""A launch: one kernel, enqueued at one global size on one device. It stands for all such enqueues of a program."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cltune.model.configuration import Configuration, Size
from cltune.model.device import DeviceInfo
from cltune.model.ids import default_config_id
from cltune.model.pattern import UNKNOWN, Scope
from cltune.model.reason import Code, Reason
from cltune.model.source import Source
from cltune.model.template import Template, template_of


class LaunchKey(NamedTuple):
    """Tells launches apart. The id is not enough, since a user may give one config id to different kernels."""

    id: str
    kernel: str
    program_digest: str
    global_size: Size
    why_fixed: Reason | None
    pattern: str
    settings: str

    @property
    def for_any_calls(self) -> "LaunchKey":
        """A launch is tuned apart for each pattern of its calls, and reported as one."""
        return self._replace(pattern="", settings="")


@dataclass(frozen=True)
class Launch:
    id: str
    """The name of its row in a table."""
    kernel: str
    program_digest: str
    source: Source | None
    """None when the program is opaque, or built from a binary whose source cltune has never seen."""
    global_size: Size
    own_local: Size | None
    """The local size that the program itself gave."""
    device: DeviceInfo
    has_given_id: bool = False
    """A suite or an operator named it. Such an id stays the same when the kernel is edited."""
    why_fixed: Reason | None = None
    """Set when no row can apply to it, whatever its kernel is, as with a task or a command buffer."""
    remembered_template: Template | None = None
    """For a program that was built from a binary, what the map of binaries says of its source."""
    pattern: str = UNKNOWN
    """That of the calls which this stands for."""
    is_opaque: bool = False
    """Its program was linked from several parts, or made from an intermediate language."""

    @classmethod
    def of(
        cls,
        kernel: str,
        program_digest: str,
        source: Source | None,
        global_size: Size,
        own_local: Size | None,
        device: DeviceInfo,
        config_id: str | None = None,
        why_fixed: Reason | None = None,
        pattern: str = UNKNOWN,
    ) -> "Launch":
        """Gives the launch its id."""
        launch_id = f"{config_id or default_config_id(kernel, program_digest, global_size, own_local)}_{device.kind}"
        return cls(
            launch_id, kernel, program_digest, source, global_size, own_local, device, bool(config_id), why_fixed,
            pattern=pattern,
        )  # fmt: skip

    @cached_property
    def template(self) -> Template | None:
        return template_of(self.source) if self.source else self.remembered_template

    @property
    def why_no_source(self) -> Reason:
        return Reason(Code.OPAQUE if self.is_opaque else Code.NO_SOURCE)

    @property
    def key(self) -> LaunchKey:
        return LaunchKey(self.id, self.kernel, self.program_digest, self.global_size, self.why_fixed, *self.scope[:2])

    @property
    def scope(self) -> Scope:
        return Scope(self.pattern, self.device.settings, self.device.driver)

    @property
    def own_configuration(self) -> Configuration:
        return Configuration.of(self.own_local)
