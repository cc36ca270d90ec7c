"""What goes with a table and is not in it: its wrapped rows, its rules, and the wrappers that they need."""

from dataclasses import dataclass, field

from cltune.model.configuration import Configuration, Size
from cltune.model.launch import Launch
from cltune.model.rule import Rule
from cltune.model.wrapper import Wrapper


@dataclass(frozen=True)
class WrappedRow:
    """A wrapper holds its kernel's source, so its row says just which launch it was made for."""

    configuration: Configuration
    kernel: str
    program_digest: str
    global_size: Size
    own_local: Size | None

    @classmethod
    def of(cls, launch: Launch, configuration: Configuration) -> "WrappedRow":
        return cls(configuration, launch.kernel, launch.program_digest, launch.global_size, launch.own_local)

    def fits(self, launch: Launch) -> bool:
        """One that was made with no local size is for a free kernel, which cannot tell what the program gave."""
        made_for, wanted = ((each.kernel, each.program_digest, each.global_size) for each in (self, launch))
        return made_for == wanted and self.own_local in (None, launch.own_local)


@dataclass
class BookChanges:
    """None deletes."""

    rows: dict[str, WrappedRow | None] = field(default_factory=dict)
    rules: dict[str, Rule | None] = field(default_factory=dict)
    wrappers: dict[str, Wrapper] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.rows or self.rules)

    def add(self, later: "BookChanges") -> None:
        self.rows |= later.rows
        self.rules |= later.rules
        self.wrappers |= later.wrappers


@dataclass
class RuleBook:
    rows: dict[str, WrappedRow] = field(default_factory=dict)
    """By launch id."""
    rules: dict[str, Rule] = field(default_factory=dict)
    """By family. A rule with no clause says that none was found, so that later shapes need not look again."""
    wrappers: dict[str, Wrapper] = field(default_factory=dict)
    """By name."""

    def completed(self, launch_id: str, row: Configuration) -> Configuration:
        """A table's row with its wrapper, if it is wrapped and this book has that."""
        return self.rows[launch_id].configuration if row.wrapper and launch_id in self.rows else row

    def working_rules(self) -> dict[str, Rule]:
        return {family: rule for family, rule in sorted(self.rules.items()) if rule.clauses}

    def wrapper_names(self) -> set[str]:
        """Those that a row or a rule needs."""
        clauses = [clause for rule in self.rules.values() for clause in rule.clauses]
        configurations = [row.configuration for row in self.rows.values()] + [each.configuration for each in clauses]
        return {configuration.wrapper for configuration in configurations} - {""}

    def wrapped_kernels(self) -> set[str]:
        of_rules = (rule for rule in self.rules.values() if any(each.configuration.wrapper for each in rule.clauses))
        return {row.kernel for row in self.rows.values()} | {rule.kernel for rule in of_rules}

    def apply(self, changes: BookChanges) -> None:
        self.rows = {launch_id: row for launch_id, row in (self.rows | changes.rows).items() if row}
        self.rules = {family: rule for family, rule in (self.rules | changes.rules).items() if rule}
        self.wrappers |= changes.wrappers

    def as_changes(self) -> BookChanges:
        return BookChanges(dict(self.rows), dict(self.rules), dict(self.wrappers))
