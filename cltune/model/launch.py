"""A launch: one kernel, enqueued at one global size on one device. It stands for all such enqueues of a program."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from cltune.model.arguments import Condition, Conditions, Values, as_observed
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
    conditions: Conditions

    @property
    def for_any_calls(self) -> "LaunchKey":
        """A launch is tuned apart for each pattern and order of strides, and reported as one."""
        return self._replace(pattern="", settings="", conditions=())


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
    conditions: Conditions = ()
    """They hold for the calls which this stands for, and tell those from its others."""
    values: Values = field(default_factory=dict, compare=False)
    """The arguments of the first of those calls."""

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
        values: Values | None = None,
    ) -> "Launch":
        """Gives the launch its id."""
        launch_id = f"{config_id or default_config_id(kernel, program_digest, global_size, own_local)}_{device.kind}"
        return cls(
            launch_id, kernel, program_digest, source, global_size, own_local, device, bool(config_id), why_fixed,
            pattern=pattern, values=values or {},
        )  # fmt: skip

    @cached_property
    def template(self) -> Template | None:
        return template_of(self.source) if self.source else self.remembered_template

    @property
    def why_no_source(self) -> Reason:
        return Reason(Code.OPAQUE if self.is_opaque else Code.NO_SOURCE)

    @property
    def key(self) -> LaunchKey:
        calls = self.pattern, self.device.settings, self.conditions
        return LaunchKey(self.id, self.kernel, self.program_digest, self.global_size, self.why_fixed, *calls)

    def scope(self, strides: Conditions = ()) -> Scope:
        """The calls that are like its own, for a kernel with these strides."""
        return Scope(self.pattern, self.device.settings, self.device.driver, as_observed(strides, self.values))

    def is_in(self, scope: Scope) -> bool:
        return scope.covers(self.pattern, self.device.settings, self.values)

    def told_apart_by(self, conditions: Iterable[Condition]) -> "Launch":
        """Gives the launch of just those calls that agree with its first on these."""
        observed = as_observed(conditions, self.values)
        return self if observed == self.conditions else replace(self, conditions=observed)

    @property
    def own_configuration(self) -> Configuration:
        return Configuration.of(self.own_local)
