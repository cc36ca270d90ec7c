"""A plan: a table, compiled into what the hook and the layer execute. They decide nothing themselves."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from cltune.model.configuration import Configuration, Size
from cltune.model.device import Limits
from cltune.model.guards import Guard, failed_guard, guards_for, measure
from cltune.model.launch import Launch
from cltune.model.pattern import Scope
from cltune.model.reason import Reason
from cltune.model.rule import Clause, family_of, template_family_of
from cltune.model.selection import Selection


class Step(NamedTuple):
    """Enqueue the launch with this configuration if every guard holds."""

    configuration: Configuration
    guards: tuple[Guard, ...]
    is_of_rule: bool = False
    """A row whose guard fails is refused, with a warning. A rule just goes on to its next step, or stands aside."""
    scope: Scope = Scope()
    """With no version of the driver, it serves any."""

    @classmethod
    def of_row(cls, row: Configuration, global_size: Size, scope: Scope) -> "Step":
        return cls(row, guards_for(row, global_size), scope=scope)

    @classmethod
    def of_clause(cls, clause: Clause) -> "Step":
        guards = clause.conditions + guards_for(clause.configuration, None)
        return cls(clause.configuration, guards, is_of_rule=True, scope=clause.scope._replace(driver=""))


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
    steps: Mapping[str, Steps] = field(default_factory=dict)
    """By launch id. A call takes the first whose scope covers it."""
    selection: Selection = Selection()
    records: bool = False
    """Sources are logged, and each call that no row covers is offered to cltune if that listens."""
    keep: Set[str] = frozenset()
    """The ids of launches that get no rule and are not offered."""
    rules: Mapping[str, Steps] = field(default_factory=dict)
    """By family."""
    templates: Mapping[str, Steps] = field(default_factory=dict)
    """The rules whose family is that of a template."""
    is_timing: bool = False
    """The layer measures the program's launches, builds and transfers."""
    alternates: bool = False
    """A step is executed at half of the calls, to be compared with the other half."""

    def row_for(self, launch: Launch) -> Step | None:
        return next((step for step in self.steps.get(launch.id, ()) if step.scope.covers(launch.scope)), None)

    def rule_steps_for(self, launch: Launch) -> Steps:
        own = self.rules.get(family_of(launch), ()) if self.rules else ()
        of_template = self.templates.get(template_family_of(launch) or "", ()) if self.templates else ()
        return tuple(step for step in own + of_template if step.scope.covers(launch.scope))

    def all_steps(self) -> Iterator[Step]:
        return (
            step for named in (self.steps, self.rules, self.templates) for steps in named.values() for step in steps
        )
