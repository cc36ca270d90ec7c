"""A plan: a table, compiled into what the hook and the layer execute. They decide nothing themselves."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from cltune.model.arguments import Conditions
from cltune.model.configuration import Configuration, Size, fitted
from cltune.model.device import Limits
from cltune.model.guards import Fact, Guard, failed_guard, guards_for, measure
from cltune.model.ids import without_units
from cltune.model.launch import Launch
from cltune.model.pattern import Scope
from cltune.model.reason import Reason
from cltune.model.rule import Clause, family_of, template_family_of
from cltune.model.selection import Selection
from cltune.model.specialisation import GENERAL, Specialisation


class Step(NamedTuple):
    """Enqueue the launch with this configuration if every guard holds."""

    configuration: Configuration
    guards: tuple[Guard, ...]
    is_of_rule: bool = False
    """A row whose guard fails is refused, with a warning. A rule just goes on to its next step, or stands aside."""
    scope: Scope = Scope()
    """With no version of the driver, it serves any."""
    is_fitted: bool = False
    is_fallback: bool = False
    specialisation: Specialisation = GENERAL
    """That of its wrapper. A call with other values than its constants takes a later step."""

    @classmethod
    def of_row(cls, row: Configuration, global_size: Size, scope: Scope, is_fallback: bool = False) -> "Step":
        return cls(row, guards_for(row, global_size), scope=scope, is_fallback=is_fallback)

    @classmethod
    def of_clause(cls, clause: Clause) -> "Step":
        # Whatever it was learnt on, it must not leave compute units idle that the program's own launch would fill.
        guards = (*clause.conditions, Guard(Fact.GROUPS_PER_UNIT), *guards_for(clause.configuration, None))
        return cls(clause.configuration, guards, True, clause.scope.for_any_driver, clause.is_fitted)

    @property
    def conditions(self) -> Conditions:
        """All that a call's arguments must meet."""
        return self.scope.conditions + self.specialisation.conditions

    def serves(self, launch: Launch) -> bool:
        return launch.is_in(self.scope) and self.scope.driver in ("", launch.device.driver)

    def at_shape(self, global_size: Size) -> Configuration:
        return fitted(self.configuration.local[0], global_size) if self.is_fitted else self.configuration


Steps = tuple[Step, ...]
"""What may become of one launch: nothing, the steps of its row and its fallbacks, or the steps of its rules."""


def choose_step(steps: Sequence[Step], launch: Launch, limits: Limits, is_timed: bool) -> Step | Reason | None:
    """The step to execute, or why the row is refused. None leaves the launch as it is."""
    for step in steps:
        if step.scope.driver not in ("", launch.device.driver):
            continue
        if step.configuration == launch.own_configuration and not step.is_of_rule:
            return step
        facts = measure(step.at_shape(launch.global_size), launch.global_size, launch.own_local, limits, is_timed)
        if step.is_of_rule and launch.template:
            facts |= {f"n{index}": number for index, number in enumerate(launch.template.numbers)}
        reason = failed_guard(step.guards, facts, launch.global_size)
        if reason is None or not step.is_of_rule:
            return reason or step
    return None


@dataclass(frozen=True)
class Plan:
    steps: Mapping[str, Steps] = field(default_factory=dict)
    """By launch id. A call takes the first that serves it. An id that ends in `_MP` is for devices that have none."""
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
    preloads: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The wrappers that are loaded while a program is being built, by its digest."""

    def rule_steps_for(self, launch: Launch) -> Steps:
        return tuple(step for step in self._rule_steps(launch) if step.serves(launch))

    def _rule_steps(self, launch: Launch) -> Steps:
        own = self.rules.get(family_of(launch), ()) if self.rules else ()
        of_template = self.templates.get(template_family_of(launch) or "", ()) if self.templates else ()
        return own + of_template

    def strides_of(self, launch: Launch) -> Conditions:
        """The conditions by which its steps tell the calls of a launch apart."""
        rows = self.steps.get(launch.id) or self.steps.get(without_units(launch.id), ())
        return tuple(each for step in rows + self._rule_steps(launch) for each in step.scope.conditions)

    def all_steps(self) -> Iterator[Step]:
        return (
            step for named in (self.steps, self.rules, self.templates) for steps in named.values() for step in steps
        )
