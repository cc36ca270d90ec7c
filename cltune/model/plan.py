"""A plan: a table, compiled into what the hook and the layer execute. They decide nothing themselves."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from cltune.model.configuration import Configuration, Size
from cltune.model.guards import Guard, guards_for
from cltune.model.launch import Launch
from cltune.model.selection import Selection


class Step(NamedTuple):
    """Enqueue the launch with this configuration if every guard holds, and otherwise as the program asked."""

    configuration: Configuration
    guards: tuple[Guard, ...]

    @classmethod
    def of(cls, row: Configuration, global_size: Size) -> "Step":
        return cls(row, guards_for(row, global_size))


@dataclass(frozen=True)
class Plan:
    steps: Mapping[str, Step] = field(default_factory=dict)
    """By launch id."""
    selection: Selection = Selection()
    record_bytes: int | None = None
    """When set, the inputs of each launch that the plan does not name are recorded, up to this size in all."""
    keep: Set[str] = frozenset()
    """The ids of launches that run as the program asked, and whose inputs are not wanted."""

    def step_for(self, launch: Launch) -> Step | None:
        return self.steps.get(launch.id) if self.selection.wants(launch.kernel) else None

    def wants_inputs(self, launch: Launch) -> bool:
        is_named = launch.id in self.steps or launch.id in self.keep
        return self.record_bytes is not None and self.selection.wants(launch.kernel) and not is_named
