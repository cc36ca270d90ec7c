"""A plan: a table, compiled into what the hook and the layer execute. They decide nothing themselves."""

from collections.abc import Container, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from cltune.model.configuration import Configuration, Size
from cltune.model.device import Limits
from cltune.model.guards import Guard, failed_guard, guards_for, measure
from cltune.model.launch import Launch
from cltune.model.reason import Reason
from cltune.model.rule import Clause, family_of, template_family_of
from cltune.model.selection import Selection


class Step(NamedTuple):
    """Enqueue the launch with this configuration if every guard holds."""

    configuration: Configuration
    guards: tuple[Guard, ...]
    is_of_rule: bool = False
    """A row whose guard fails is refused, with a warning. A rule just goes on to its next step, or stands aside."""

    @classmethod
    def of_row(cls, row: Configuration, global_size: Size) -> "Step":
        return cls(row, guards_for(row, global_size))

    @classmethod
    def of_clause(cls, clause: Clause) -> "Step":
        return cls(clause.configuration, clause.conditions + guards_for(clause.configuration, None), is_of_rule=True)


Steps = tuple[Step, ...]
"""What may become of one launch: nothing, the one step of its row, or the steps of its rules."""


def choose_step(steps: Sequence[Step], launch: Launch, limits: Limits, is_timed: bool) -> Step | Reason | None:
    """The step to execute, or why the row is refused. None leaves the launch as it is."""
    for step in steps:
        if step.configuration == launch.own_configuration and not step.is_of_rule:
            return step
        facts = measure(step.configuration, launch.global_size, launch.own_local, limits, is_timed)
        if step.is_of_rule and launch.template:
            facts |= {f"n{index}": number for index, number in enumerate(launch.template.numbers)}
        reason = failed_guard(step.guards, facts, launch.global_size)
        if reason is None or not step.is_of_rule:
            return reason or step
    return None


@dataclass(frozen=True)
class Plan:
    steps: Mapping[str, Step] = field(default_factory=dict)
    """By launch id."""
    selection: Selection = Selection()
    records: bool = False
    """Sources are logged, and each launch that the plan does not name is offered to cltune if that listens."""
    keep: Set[str] = frozenset()
    """The ids of launches that run as the program asked, and whose inputs are not wanted."""
    refusals: Mapping[str, str] = field(default_factory=dict)
    """The ids of launches whose row cannot be applied, each with the sentence that says why."""
    rules: Mapping[str, Steps] = field(default_factory=dict)
    """By family."""
    templates: Mapping[str, Steps] = field(default_factory=dict)
    """The rules whose family is that of a template."""
    wrapper_folder: str = ""
    """Where the binaries of the wrappers are."""
    wrapped_kernels: Set[str] = frozenset()
    """The names of the kernels that may get a wrapper. Only their arguments have to be followed."""
    is_timing: bool = False
    """The layer measures the program's launches, builds and transfers."""
    alternates: bool = False
    """A step waits for cltune's word, and is then executed at half of the calls, to be compared with the other half."""
    reserved_targets: Set[str] = frozenset()
    """A device does not fall back on its former target if that is one of these."""

    def steps_for(self, launch: Launch) -> Steps:
        launch_id = self._name_in(launch, launch.id, self.steps, self.keep, self.refusals)
        if not self.selection.wants(launch.kernel) or launch_id in self.keep or launch_id in self.refusals:
            return ()
        return (self.steps[launch_id],) if launch_id in self.steps else self.rule_steps_for(launch)

    def rule_steps_for(self, launch: Launch) -> Steps:
        def steps_in(families: Mapping[str, Steps], family: str | None) -> Steps:
            return families.get(self._name_in(launch, family or "", families), ())

        own = steps_in(self.rules, family_of(launch)) if self.rules else ()
        return own + (steps_in(self.templates, template_family_of(launch)) if self.templates else ())

    def wants_inputs(self, launch: Launch) -> bool:
        launch_id = self._name_in(launch, launch.id, self.steps, self.keep, self.refusals)
        has_step = launch_id in self.steps and not self.alternates
        is_named = has_step or launch_id in self.keep or launch_id in self.refusals
        return self.records and self.selection.wants(launch.kernel) and not is_named

    def _name_in(self, launch: Launch, name: str, *lines: Container[str]) -> str:
        """An id or a family that has no line is looked for under its device's former target."""
        stays = launch.device.former_target in self.reserved_targets or any(name in each for each in lines)
        return name if stays else launch.device.former_name(name)
