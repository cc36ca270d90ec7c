"""Compiles a table and its rules into a plan."""

from collections import defaultdict
from dataclasses import replace

from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.model.guards import Fact, Guard
from cltune.model.ids import spelled_size, target_of, units_of, without_units
from cltune.model.plan import Plan, Step, Steps
from cltune.model.selection import Selection
from cltune.model.verdict import ANALYSER
from cltune.tuning.admission import allowed
from cltune.tuning.standing import verified_rows

# By choice: a run may use few of a program's wrappers, and its build must not wait for many others.
_MOST_PRELOADS = 8


def compile_plan(store: Store, selection: Selection, is_for_tuning: bool = False) -> Plan:
    """Only verified rows get steps. For tuning, a call that differs in any way from the verified ones gets none."""
    steps, keep, preloads = defaultdict[str, Steps](tuple), set(), defaultdict[tuple[str, str | None], set[str]](set)
    for launch_id in sorted(store.book.rows, key=units_of, reverse=True):
        if not (size := spelled_size(launch_id)):
            continue
        for row in sorted(verified_rows(store, launch_id), key=lambda row: row.scope.pattern.count("?")):
            if is_for_tuning and (space := selection.space_for(row.kernel)) and space.digest != row.space:
                continue
            configurations = allowed(row.configuration, row.fallbacks, Configuration.of(row.own_local), selection)
            if (wrapper := configurations[0].wrapper) and not selection.uses_wrappers:
                keep.add(launch_id)
                continue
            own = store.book.steps_of(configurations, size, row.scope)
            if is_for_tuning and not row.is_own:
                own = (own[0]._replace(scope=row.scope._replace(driver=row.scope.driver or "none")),)
            steps[launch_id] += own
            if row.most_units and not is_for_tuning:
                guard = Guard(Fact.UNITS, row.most_units, is_upper=True)
                steps[without_units(launch_id)] += tuple(step._replace(guards=(guard, *step.guards)) for step in own)
            if wrapper:
                preloads[row.program_digest, target_of(launch_id)].add(wrapper)
    by_program = defaultdict[str, list[str]](list)
    for (digest, _), names in preloads.items():
        by_program[digest] += sorted(names) if len(names) <= _MOST_PRELOADS else ()
    return replace(compile_rules(store, selection), steps=dict(steps), keep=keep, preloads=dict(by_program))


def compile_rules(store: Store, selection: Selection) -> Plan:
    rules: dict[str, Steps] = {}
    templates: dict[str, Steps] = {}
    for family, rule in store.book.rules.items() if selection.uses_rules else ():
        clauses = [clause for clause in rule.clauses if selection.uses_wrappers or not clause.configuration.wrapper]
        if clauses and rule.analyser == ANALYSER:
            steps = tuple(store.book.guarded(Step.of_clause(clause), clause.scope.driver) for clause in clauses)
            (templates if rule.is_template else rules)[family] = steps
    return Plan(selection=selection, rules=rules, templates=templates)


def changes_a_launch(store: Store) -> bool:
    """Whether any row is other than the program's own choice."""
    return any(not row.is_own for launch_id in store.book.rows for row in verified_rows(store, launch_id))


def withheld(store: Store) -> list[str]:
    """A notice, if a plan leaves out rows or rules."""
    rows = sum(bool(spelled_size(launch_id)) and not verified_rows(store, launch_id) for launch_id in store.rows)
    rules = sum(rule.analyser != ANALYSER for rule in store.book.working_rules().values())
    notice = (
        f"{rows:,} row(s) and {rules:,} rule(s) are withheld, since nothing says which calls they were verified for; "
        "run the program once under `cltune run` with this table, and add --prune to drop what it no longer uses"
    )
    return [notice] if rows or rules else []
