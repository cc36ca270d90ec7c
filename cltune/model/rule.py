"""A rule: how to enqueue a kernel at shapes that have no row."""

from dataclasses import dataclass, field, replace

from cltune.model.configuration import Configuration, Size
from cltune.model.guards import Guard
from cltune.model.ids import default_config_id
from cltune.model.launch import Launch
from cltune.model.pattern import Scope


@dataclass(frozen=True)
class Clause:
    """Use this configuration where all these conditions on the launch hold."""

    configuration: Configuration
    conditions: tuple[Guard, ...]
    gain: float
    """The least speed-up that it was measured to give, over the shapes that it was tried on."""
    scope: Scope = field(default_factory=Scope)
    is_fitted: bool = False
    """The configuration only says how many items a group may have, and its local size is fitted to each shape."""


@dataclass(frozen=True)
class Rule:
    kernel: str
    clauses: tuple[Clause, ...]
    """The first that fits is used. With none that fits, the rule stands aside."""
    learnt_at: Size
    is_template: bool = False
    """It serves every program that differs from the tuned one only in some defined numbers."""
    scopes: tuple[Scope, ...] = ()
    """The calls that it was learnt for. One that no clause has says that none was found."""
    analyser: str = ""

    def with_news(self, new: "Rule") -> "Rule":
        """What is learnt for some calls leaves the clauses of the others."""
        renewed = {scope.for_any_driver for scope in new.scopes}
        others = [scope for scope in self.scopes if scope.for_any_driver not in renewed]
        if not others or self.analyser != new.analyser:
            return new
        clauses = (*(clause for clause in self.clauses if clause.scope in others), *new.clauses)
        return replace(self, clauses=clauses, scopes=(*others, *new.scopes))


def family_of(launch: Launch, program_digest: str | None = None) -> str:
    """The name of a launch's rule. It is the launch's default id, without the global size and the compute units."""
    digest = program_digest or launch.program_digest
    return family_name(launch.kernel, digest, len(launch.global_size), launch.own_local, launch.device.target)


def family_name(kernel: str, program_digest: str, dimensions: int, own_local: Size | None, target: str) -> str:
    return f"{default_config_id(kernel, program_digest, (), own_local)}{dimensions}d_{target}"


def template_family_of(launch: Launch) -> str | None:
    return family_of(launch, launch.template.digest) if launch.template else None
