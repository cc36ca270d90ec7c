"""Whether a plan can change any launch, and if not, why."""

from collections.abc import Iterator, Set

from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.model.ids import is_surely_cpu, spelled_size, target_of
from cltune.model.plan import Plan, Step
from cltune.model.selection import Selection
from cltune.tuning.plan import compile_plan, withheld
from cltune.tuning.standing import ONLY_OFF_A_CPU


def why_plan_is_idle(store: Store, plan: Plan, built: Set[str]) -> str | None:
    """`built` names the wrappers that have a binary."""
    wrappers = {step.configuration.wrapper for step in _applying_steps(store, plan)}
    if "" in wrappers or wrappers & built:
        return None
    if wrappers:
        return "all its gains need wrappers, and none could be built here; do this on a machine that has their device"
    if _applying_steps(store, compile_plan(store, Selection())):
        return "all its gains need the wrappers or the rules that these options leave out"
    if notices := withheld(store):
        return notices[0]
    if any(_changing_steps(store, plan)):
        return "an earlier release tuned it on a CPU; run the program once under `cltune run` with this table"
    if store.rows and not any(map(spelled_size, store.rows)):
        return "its rows have ids that a suite, an operator or Arm's library gave, by which no launch can be known"
    return "its rows all keep the program's own sizes" if store.rows else "it has no rows"


def _changing_steps(store: Store, plan: Plan) -> Iterator[tuple[str, Step]]:
    """Gives each with its device's target."""
    for launch_id, rows in store.book.rows.items():
        own = {Configuration.of(row.own_local) for row in rows}
        steps = (step for step in plan.steps.get(launch_id, ()) if step.configuration not in own)
        yield from ((target_of(launch_id) or "", step) for step in steps)
    for family, clauses in {**plan.rules, **plan.templates}.items():
        yield from ((family.rpartition("_")[2], step) for step in clauses)


def _applying_steps(store: Store, plan: Plan) -> list[Step]:
    steps = _changing_steps(store, plan)
    return [step for target, step in steps if not (ONLY_OFF_A_CPU in step.guards and is_surely_cpu(target))]
