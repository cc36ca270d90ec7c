"""Compiles a table and its rules into a plan."""

from collections.abc import Container
from dataclasses import replace

from cltune.formats.rules import why_row_is_unusable
from cltune.formats.store import Store
from cltune.model.ids import family_and_shape
from cltune.model.plan import Plan, Step, Steps
from cltune.model.selection import Selection
from cltune.runtime.caches import wrapper_folder


def compile_plan(store: Store, selection: Selection, leave_out: Container[str] = ()) -> Plan:
    """A row whose id spells no global size belongs to an operator or to Arm's library, and gets no step here."""
    steps, refusals, keep = {}, {}, set()
    for launch_id, row in store.rows.items():
        if launch_id in leave_out or not (parts := family_and_shape(launch_id)):
            continue
        row = store.book.completed(launch_id, row)
        if row.wrapper and not selection.uses_wrappers:
            keep.add(launch_id)
        elif reason := why_row_is_unusable(row):
            refusals[launch_id] = str(reason)
        else:
            steps[launch_id] = Step.of_row(row, parts[1])
    plan = replace(compile_rules(store, selection), steps=steps, refusals=refusals, keep=keep)
    if not selection.uses_wrappers or not store.book.wrapper_names():
        return plan
    return replace(plan, wrapper_folder=str(wrapper_folder()), wrapped_kernels=store.book.wrapped_kernels())


def compile_rules(store: Store, selection: Selection) -> Plan:
    rules: dict[str, Steps] = {}
    templates: dict[str, Steps] = {}
    for family, rule in store.book.rules.items() if selection.uses_rules else ():
        clauses = [clause for clause in rule.clauses if selection.uses_wrappers or not clause.configuration.wrapper]
        if clauses:
            (templates if rule.is_template else rules)[family] = tuple(map(Step.of_clause, clauses))
    return Plan(selection=selection, rules=rules, templates=templates, reserved_targets=store.reserved_targets())
