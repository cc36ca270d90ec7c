"""Builds a plan's wrappers before a program needs them, once for each machine, in the worker process."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from cltune.errors import CltuneError
from cltune.log import log
from cltune.model.plan import Plan, Step
from cltune.model.reason import UntunableError
from cltune.model.rule_book import RuleBook
from cltune.model.wrapper import Wrapper
from cltune.runtime.caches import wrapper_folder
from cltune.trials.executor import Executor


def wrappers_of(steps: Iterable[Step], wrappers: Mapping[str, Wrapper]) -> dict[str, Wrapper]:
    return {name: wrappers[name] for step in steps if (name := step.configuration.wrapper) in wrappers}


def wrappers_of_plan(plan: Plan, book: RuleBook) -> dict[str, Wrapper]:
    """An operator's row has no step in the plan, so the rows are taken from the book."""
    if not plan.wrapper_folder:
        return {}
    rules = [step for families in (plan.rules, plan.templates) for steps in families.values() for step in steps]
    of_rows = (row.configuration.wrapper for row in book.rows.values())
    return {name: book.wrappers[name] for name in of_rows} | wrappers_of(rules, book.wrappers)


def unseen(wrappers: Mapping[str, Wrapper]) -> dict[str, Wrapper]:
    """Those with no binary for any driver, and no earlier try that gave none. Asking for the devices takes a second."""
    return {name: wrapper for name, wrapper in wrappers.items() if not any(wrapper_folder().glob(f"{name}[-.]*"))}


def prebuild(wrappers: Mapping[str, Wrapper], executor: Executor) -> None:
    """A wrapper that is not built is not applied, and the hook or the layer says so, so a failure is only logged."""
    for name, wrapper in wrappers.items():
        try:
            executor.build_wrapper(wrapper)
        except (CltuneError, UntunableError) as error:
            log.debug("wrapper %s was not built: %s", name, error)
        mark = wrapper_folder() / f"{name}.seen"
        with suppress(OSError):
            if any(mark.parent.glob(f"{name}-*")):
                mark.unlink(missing_ok=True)
            else:
                mark.parent.mkdir(parents=True, exist_ok=True)
                mark.touch()
