"""Compiles a table and its rules into a plan."""

from dataclasses import replace

from cltune.formats.store import Store
from cltune.model.ids import spelled_size
from cltune.model.plan import Plan, Step, Steps
from cltune.model.selection import Selection
from cltune.model.verdict import ANALYSER
from cltune.tuning.standing import verified_rows


def compile_plan(store: Store, selection: Selection, minds_driver: bool = False) -> Plan:
    """Only verified rows get steps. With `minds_driver`, each serves only the version that it was verified on."""
    steps, keep = dict[str, Steps](), set()
    for launch_id in store.book.rows:
        if not (size := spelled_size(launch_id)):
            continue
        for row in sorted(verified_rows(store, launch_id), key=lambda row: row.scope.pattern.count("?")):
            driver = (row.scope.driver or "none") if minds_driver and not row.is_own else ""
            if row.configuration.wrapper and not selection.uses_wrappers:
                keep.add(launch_id)
            else:
                step = Step.of_row(row.configuration, size, row.scope._replace(driver=driver))
                steps[launch_id] = (*steps.get(launch_id, ()), step)
    return replace(compile_rules(store, selection), steps=steps, keep=keep)


def compile_rules(store: Store, selection: Selection) -> Plan:
    rules: dict[str, Steps] = {}
    templates: dict[str, Steps] = {}
    for family, rule in store.book.rules.items() if selection.uses_rules else ():
        clauses = [clause for clause in rule.clauses if selection.uses_wrappers or not clause.configuration.wrapper]
        if clauses and rule.analyser == ANALYSER:
            (templates if rule.is_template else rules)[family] = tuple(map(Step.of_clause, clauses))
    return Plan(selection=selection, rules=rules, templates=templates)


def withheld(store: Store) -> list[str]:
    """A notice, if a plan leaves out rows or rules."""
    rows = sum(bool(spelled_size(launch_id)) and not verified_rows(store, launch_id) for launch_id in store.rows)
    rules = sum(rule.analyser != ANALYSER for rule in store.book.working_rules().values())
    notice = (
        f"{rows:,} row(s) and {rules:,} rule(s) are withheld, since nothing says which calls they were verified for; "
        "run the program once under `cltune run` with this table, and add --prune to drop what it no longer uses"
    )
    return [notice] if rows or rules else []
