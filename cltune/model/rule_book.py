"""What goes with a table and is not in it: the calls that each row serves, its rules, and their wrappers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from cltune.model.configuration import UNKNOWN_WRAPPER, Configuration, Size
from cltune.model.launch import Launch
from cltune.model.pattern import Scope
from cltune.model.plan import Step, Steps
from cltune.model.rule import Rule
from cltune.model.space import Space
from cltune.model.specialisation import GENERAL, Specialisation
from cltune.model.verdict import ANALYSER
from cltune.model.wrapper import Wrapper

Value = TypeVar("Value")


@dataclass(frozen=True)
class VerifiedRow:
    """A configuration, with just which launch and which calls it was verified for."""

    configuration: Configuration
    kernel: str
    program_digest: str
    global_size: Size
    own_local: Size | None
    scope: Scope
    analyser: str = ANALYSER
    fallbacks: tuple[Configuration, ...] = ()
    """The next best, for calls that a wrapper cannot serve. The last has no wrapper."""
    most_units: int = 0
    """The same model of device may borrow the row, if it has none and at most this many compute units."""
    space: str = ""
    """The digest of the space of parameters whose search ended with this row."""

    @classmethod
    def of(cls, launch: Launch, configuration: Configuration, scope: Scope) -> "VerifiedRow":
        return cls(configuration, launch.kernel, launch.program_digest, launch.global_size, launch.own_local, scope)

    @property
    def configurations(self) -> tuple[Configuration, ...]:
        return self.configuration, *self.fallbacks

    @property
    def table_row(self) -> Configuration:
        """A reader that knows no wrappers applies this size to the bare kernel, so it is then the program's own."""
        wrapped = Configuration.of(self.own_local)._replace(wrapper=UNKNOWN_WRAPPER)
        return wrapped if self.configuration.wrapper else self.configuration

    @property
    def is_own(self) -> bool:
        return self.configuration == Configuration.of(self.own_local)

    def fits(self, launch: Launch) -> bool:
        """A given id stays the same when its kernel is edited. A wrapper also holds the program's own local size."""
        made_for, wanted = ((each.kernel, each.program_digest, each.global_size) for each in (self, launch))
        return made_for == wanted and (not self.configuration.wrapper or self.own_local in (None, launch.own_local))


@dataclass
class BookChanges:
    """None deletes."""

    rows: dict[str, tuple[VerifiedRow, ...] | None] = field(default_factory=dict)
    rules: dict[str, Rule | None] = field(default_factory=dict)
    wrappers: dict[str, Wrapper] = field(default_factory=dict)


@dataclass
class RuleBook:
    rows: dict[str, tuple[VerifiedRow, ...]] = field(default_factory=dict)
    """By launch id, with one for each scope. The first is the one that the table shows."""
    rules: dict[str, Rule] = field(default_factory=dict)
    """By family."""
    wrappers: dict[str, Wrapper] = field(default_factory=dict)
    """By name."""
    spaces: dict[str, Space] = field(default_factory=dict)
    """The parameters that were last given for each kernel, by its name. They outlive edits of its source."""

    def completed(self, launch_id: str, row: Configuration) -> Configuration:
        """A table's row with its wrapper, if it is wrapped and this book has that."""
        return (
            rows[0].configuration
            if (rows := self.rows.get(launch_id)) and row.wrapper and rows[0].configuration.wrapper
            else row
        )

    def specialisation(self, configuration: Configuration | None) -> Specialisation:
        wrapper = self.wrappers.get(configuration.wrapper) if configuration else None
        return wrapper.specialisation if wrapper else GENERAL

    def guarded(self, step: Step, driver: str) -> Step:
        """A specialised wrapper serves only its constants, and the version of the driver that it was verified with."""
        if specialisation := self.specialisation(step.configuration):
            return step._replace(specialisation=specialisation, scope=step.scope._replace(driver=driver or "none"))
        return step

    def steps_of(self, configurations: Sequence[Configuration], global_size: Size, scope: Scope) -> Steps:
        """For a row and its fallbacks, with the scope that they were verified for."""
        return tuple(
            self.guarded(Step.of_row(each, global_size, scope.for_any_driver, place > 0), scope.driver)
            for place, each in enumerate(configurations)
        )

    def working_rules(self) -> dict[str, Rule]:
        return {family: rule for family, rule in sorted(self.rules.items()) if rule.clauses}

    def wrapper_names(self) -> set[str]:
        """Those that a row or a rule needs."""
        of_rows = {each.wrapper for rows in self.rows.values() for row in rows for each in row.configurations}
        of_rules = {clause.configuration.wrapper for rule in self.rules.values() for clause in rule.clauses}
        return (of_rows | of_rules) - {""}

    def apply(self, changes: BookChanges) -> None:
        self.wrappers |= changes.wrappers
        apply_changes(self.rows, changes.rows)
        apply_changes(self.rules, changes.rules)


def apply_changes(entries: dict[str, Value], changes: Mapping[str, Value | None]) -> None:
    for key, value in changes.items():
        if value is None:
            entries.pop(key, None)
        else:
            entries[key] = value
