"""The page's list of rules, and which launches have one."""

from collections.abc import Mapping

from cltune.formats.binaries import linked_template
from cltune.formats.evidence import Evidence
from cltune.formats.store import Store
from cltune.model.ids import spelled_size, target_of
from cltune.model.rule import Rule, family_name
from cltune.model.selection import Selection
from cltune.model.verdict import ANALYSER
from cltune.report.phrases import printable
from cltune.report.rules import rule_lines
from cltune.tuning.plan import compile_rules

_WITHHELD = "An earlier release learnt this rule. Until the kernel is tuned again, {}."


def listed_rules(store: Store, names: Mapping[str | None, str]) -> list[dict[str, object]]:
    plan = compile_rules(store, Selection())
    applying = {**plan.rules, **plan.templates}
    return [
        _listed_rule(family, rule, names)
        | {"clauses": [*_standing(rule, family in applying), *rule_lines(rule, store.book)]}
        for family, rule in store.book.working_rules().items()
    ]


def has_rule(launch_id: str, store: Store) -> bool:
    """Whether its own program or its template has one. Another program's kernel of that name does not count."""
    rules = store.book.rules
    return any(family in rules and rules[family].clauses for family in _families_of(launch_id, store))


def _families_of(launch_id: str, store: Store) -> list[str]:
    target, known, rows = target_of(launch_id) or "", store.evidence.get(launch_id), store.book.rows.get(launch_id)
    launch = known or (rows and rows[0])
    if not launch:  # An id is `KERNEL_DIGEST_SIZE_TARGET_UNITS`.
        return [f"{launch_id.rsplit('_', 3)[0]}_{len(spelled_size(launch_id) or ())}d_{target}"]
    program = launch.program if isinstance(launch, Evidence) else launch.program_digest
    linked = linked_template(program, store.binaries)
    template = linked.digest if linked else known.template if known else None
    digests = [program, template] if template else [program]
    return [family_name(launch.kernel, each, len(launch.global_size), launch.own_local, target) for each in digests]


def _listed_rule(family: str, rule: Rule, names: Mapping[str | None, str]) -> dict[str, object]:
    """A rule serves a device target with any number of compute units, so it may have several devices' names."""
    target = family.rpartition("_")[2]
    devices = [name for kind, name in names.items() if kind and kind.rpartition("_")[0] == target]
    return {
        "id": printable(family),
        "kernel": printable(rule.kernel) + (" (at any defined size)" if rule.is_template else ""),
        "size": rule.learnt_at,
        "devices": sorted(devices) or [printable(target)],
        "kind": printable(target),
    }


def _standing(rule: Rule, applies: bool) -> list[str]:
    if rule.analyser == ANALYSER:
        return []
    return [
        _WITHHELD.format("only its lines with no wrapper are used, and not on a CPU" if applies else "it is not used")
    ]
