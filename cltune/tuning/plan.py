"""Compiles a table and its rules into a plan."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from cltune.formats.store import Store
from cltune.model.guards import Fact, Guard
from cltune.model.ids import spelled_size, target_of, units_of, without_units
from cltune.model.plan import Plan, Step, Steps
from cltune.model.rule import Clause, Rule
from cltune.model.rule_book import VerifiedRow
from cltune.model.selection import Selection
from cltune.model.space import Space
from cltune.model.verdict import ANALYSER
from cltune.tuning.standing import (
    EARLIER_ANALYSER,
    ONLY_OFF_A_CPU,
    applying_rows,
    is_known_as_pinned,
    recorded_rows,
    space_of,
    steps_of,
)

# By choice: a run may use few of a program's wrappers, and its build must not wait for many others.
_MOST_PRELOADS = 8


def compile_plan(store: Store, selection: Selection, is_for_tuning: bool = False) -> Plan:
    """For tuning, a call that differs in any way from the verified ones gets no step, and so is offered."""
    steps = defaultdict[str, Steps](tuple)
    keep = set()
    preloads = defaultdict[tuple[str, str | None], set[str]](set)
    for launch_id in filter(spelled_size, sorted(store.book.rows, key=units_of, reverse=True)):
        for row in applying_rows(store, launch_id):
            own = steps_of(row, store.book, selection)
            if not own:  # It needs a wrapper, and those are turned off.
                keep.add(launch_id)
                continue
            if is_for_tuning:
                own = _while_tuning(row, own, space_of(row.kernel, store, selection))
            elif row.most_units:
                guard = Guard(Fact.UNITS, row.most_units, is_upper=True)
                steps[without_units(launch_id)] += tuple(step._replace(guards=(guard, *step.guards)) for step in own)
            if own:
                steps[launch_id] += own
            if own and own[0].configuration.wrapper:
                preloads[row.program_digest, target_of(launch_id)].add(own[0].configuration.wrapper)
    by_program = defaultdict[str, list[str]](list)
    for (digest, _), names in preloads.items():
        by_program[digest] += sorted(names) if len(names) <= _MOST_PRELOADS else ()
    return replace(compile_rules(store, selection), steps=dict(steps), keep=keep, preloads=dict(by_program))


def _while_tuning(row: VerifiedRow, steps: Steps, space: Space | None) -> Steps:
    if space and space.digest != row.space:
        return ()
    if row.is_own:
        return steps
    if row.analyser != ANALYSER or not row.scope.driver:
        return ()
    return (steps[0]._replace(scope=row.scope),)


def compile_rules(store: Store, selection: Selection) -> Plan:
    rules: dict[str, Steps] = {}
    templates: dict[str, Steps] = {}
    for family, rule in store.book.rules.items() if selection.uses_rules else ():
        steps = []
        for clause in _applying_clauses(rule):
            step = store.book.guarded(Step.of_clause(clause), clause.scope.driver)
            if selection.uses_wrappers or not clause.configuration.wrapper:
                steps.append(
                    step if rule.analyser == ANALYSER else step._replace(guards=(ONLY_OFF_A_CPU, *step.guards))
                )
        if steps:
            (templates if rule.is_template else rules)[family] = tuple(steps)
    return Plan(selection=selection, rules=rules, templates=templates)


def _applying_clauses(rule: Rule) -> Iterator[Clause]:
    for clause in rule.clauses:
        if rule.analyser == ANALYSER or (rule.analyser == EARLIER_ANALYSER and not clause.configuration.wrapper):
            yield clause


def without_pinned_launches(plan: Plan, store: Store) -> Plan:
    """The layer then does not count them as missed. It takes a store that has its evidence."""
    with_rules = {rule.kernel for rule in store.book.working_rules().values()}
    pinned = (known for known in store.evidence.values() if is_known_as_pinned(known, store))
    return replace(plan, keep={*plan.keep, *(known.id for known in pinned if known.kernel not in with_rules)})


def changes_a_launch(store: Store) -> bool:
    """Whether any row is other than the program's own choice."""
    return any(not row.is_own for launch_id in store.book.rows for row in applying_rows(store, launch_id))


def withheld(store: Store) -> list[str]:
    """Gives a notice, if a plan leaves out rows or rules on every device."""
    rows = sum(_lacks_a_part(store, launch_id) for launch_id in filter(spelled_size, store.rows))
    rules = sum(len([*_applying_clauses(rule)]) < len(rule.clauses) for rule in store.book.rules.values())
    notice = (
        f"{rows:,} row(s) and {rules:,} rule(s) are withheld, wholly or in part, since this release has not verified "
        "them; run the program once under `cltune run` with this table, and add --prune to drop what it no longer uses"
    )
    return [notice] if rows or rules else []


def _lacks_a_part(store: Store, launch_id: str) -> bool:
    rows = recorded_rows(store, launch_id)
    return not rows or not {*rows} <= {*applying_rows(store, launch_id)}
