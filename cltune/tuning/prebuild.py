"""Builds a plan's wrappers before a program needs them, once for each machine, in the worker process."""

from collections.abc import Iterable, Mapping

from cltune.errors import CltuneError
from cltune.log import log
from cltune.model.ending import UntunableError
from cltune.model.ids import spelled_size
from cltune.model.plan import Plan, Step
from cltune.model.rule_book import RuleBook
from cltune.model.wrapper import Wrapper
from cltune.trials.executor import Executor
from cltune.wrappers.binaries import is_due, note_build


def wrappers_of(steps: Iterable[Step], book: RuleBook) -> dict[str, Wrapper]:
    return {name: book.wrappers[name] for step in steps if (name := step.configuration.wrapper) in book.wrappers}


def wrappers_of_plan(plan: Plan, book: RuleBook) -> dict[str, Wrapper]:
    """An operator's row has no step in the plan, and is given when its launch is offered."""
    is_offered = plan.records and plan.selection.uses_wrappers
    rows = (row for launch_id, rows in book.rows.items() if is_offered and not spelled_size(launch_id) for row in rows)
    return wrappers_of([*plan.all_steps(), *(Step(each, ()) for row in rows for each in row.configurations)], book)


def due(wrappers: Mapping[str, Wrapper]) -> dict[str, Wrapper]:
    """Asking for the devices takes a second, so a run that must start at once builds only these."""
    return {name: wrapper for name, wrapper in wrappers.items() if is_due(name)}


def prebuild(wrappers: Mapping[str, Wrapper], executor: Executor) -> None:
    """A wrapper that is not built is not applied, and the hook or the layer says so, so a failure is only logged."""
    for name, wrapper in wrappers.items():
        try:
            executor.build_wrapper(wrapper)
        except (CltuneError, UntunableError) as error:
            log.debug("wrapper %s was not built: %s", name, error)
        note_build(name)
