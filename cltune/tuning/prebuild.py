"""Builds a plan's wrappers before a program needs them, once for each machine, in the worker process."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from cltune.errors import CltuneError
from cltune.log import log
from cltune.model.plan import Plan, Step
from cltune.model.reason import UntunableError
from cltune.model.wrapper import Wrapper
from cltune.runtime.caches import wrapper_folder
from cltune.trials.executor import Executor


def wrappers_of(steps: Iterable[Step], wrappers: Mapping[str, Wrapper]) -> dict[str, Wrapper]:
    return {name: wrappers[name] for step in steps if (name := step.configuration.wrapper) in wrappers}


def wrappers_of_plan(plan: Plan, wrappers: Mapping[str, Wrapper]) -> dict[str, Wrapper]:
    rules = [step for families in (plan.rules, plan.templates) for steps in families.values() for step in steps]
    return wrappers_of([*plan.steps.values(), *rules], wrappers) if plan.wrapper_folder else {}


def prebuild(wrappers: Mapping[str, Wrapper], executor: Executor, is_thorough: bool = False) -> None:
    """A wrapper that is not built is not applied, and the hook or the layer says so. So a failure here is only logged.

    Asking which devices there are takes a second. So unless `is_thorough`, a wrapper that was seen to before is not.
    """
    for name, wrapper in wrappers.items():
        mark = wrapper_folder() / f"{name}.seen"
        if is_thorough or not any(wrapper_folder().glob(f"{name}[-.]*")):
            try:
                executor.build_wrapper(wrapper)
            except (CltuneError, UntunableError) as error:
                log.debug("wrapper %s was not built: %s", name, error)
            with suppress(OSError):
                mark.parent.mkdir(parents=True, exist_ok=True)
                mark.touch()
