"""A plan as a file, which is how it reaches the layer.

The first line holds the SHA-256 of the rest, and the second is `HEADER`. The others have tabs between their fields:

step ID NAME=VALUE...
    A call takes the first step of its id that covers it. If a guard then fails, it goes as it came, with a warning.
    An ID that ends in `_MP` is for devices that borrow the row. `render_step` gives the fields.
rule FAMILY NAME=VALUE..., template FAMILY NAME=VALUE...
    Any other call takes the first `rule`, or else `template`, of its family whose scope and guards hold.
preload DIGEST WRAPPER...
    Load these while the program with that digest is built.
keep ID
    Enqueue it as it came, and do not record it.
only GLOB, skip GLOB
    Leave other kernels, or these, alone.
record 1
    Log every source, and offer every call that no line covers, if cltune is listening.
time 1
    Time launches, builds and transfers, into mapped files of the spool.
alternate 1
    Execute a step at only half of the calls, and time both halves.
flags PLATFORM VARIABLE, and likewise setting and idle
    These are the lists of `model/driver_variables.py`.
cache FOLDER
    This is cltune's cache, which has the wrappers' binaries. A bundle's plan has no such line.
table SHA256
    The plan holds only while the file that CLTUNE_TABLE names has this hash. Nor has a bundle's plan this line.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache

from cltune.formats.files import with_checksum
from cltune.model import driver_variables
from cltune.model.configuration import three_axes
from cltune.model.plan import Plan, Step
from cltune.model.specialisation import Constant
from cltune.runtime.caches import cache_folder

HEADER = "cltune plan 3"
_VARIABLES = {
    "flags": driver_variables.BUILD_FLAGS,
    "setting": driver_variables.SETTINGS,
    "idle": driver_variables.IDLE,
}


def render_plan(plan: Plan, table: bytes | None = None) -> bytes:
    """With `table`, the layer uses the plan only while the table's file still holds that."""
    lines = [] if table is None else [f"table\t{hashlib.sha256(table).hexdigest()}"]
    return plan_file([*lines, f"cache\t{cache_folder('sources').parent}", *plan_lines(plan)])


def plan_file(lines: Sequence[str]) -> bytes:
    return with_checksum("".join(f"{line}\n" for line in (HEADER, *lines)).encode(errors="surrogateescape"))


def plan_lines(plan: Plan) -> list[str]:
    """None of them names a path."""
    lines: list[str] = []
    for word, by_platform in _VARIABLES.items():
        lines += [f"{word}\t{platform}\t{name}" for platform, names in by_platform.items() for name in names]
    # No kernel's name holds a control character, so a glob with one matches nothing, whichever one it is.
    for word, texts in (("only", plan.selection.only), ("skip", plan.selection.skip), ("keep", plan.keep)):
        lines += [f"{word}\t{''.join(each if each.isprintable() else ' ' for each in text)}" for text in texts]
    switches = {"record": plan.records, "time": plan.is_timing, "alternate": plan.alternates}
    lines += [f"{word}\t1" for word, is_on in switches.items() if is_on]
    lines += ["\t".join(["preload", digest, *names]) for digest, names in plan.preloads.items()]
    for word, named in (("step", plan.steps), ("rule", plan.rules), ("template", plan.templates)):
        lines += [f"{word}\t{name}\t{render_step(step)}" for name, steps in named.items() for step in steps]
    return lines


@lru_cache(maxsize=4096)
def render_step(step: Step) -> str:
    """Gives its fields as NAME=VALUE, less those that are empty. layer/plan/steps.h says what each one means."""
    configuration, scope, point = step.configuration, step.scope, step.specialisation.point
    fields = {
        "pattern": scope.pattern,
        "settings": _short_digest(scope.settings),
        "driver": _short_digest(scope.driver),
        "arguments": _listed(step.conditions),
        "guards": _listed(step.guards),
        "local": _listed(configuration.local),
        "wbsm": configuration.wbsm,
        "split": int(configuration.split),
        "fitted": int(step.is_fitted),
        "fallback": int(step.is_fallback),
        "wrapper": configuration.wrapper,
        "factors": configuration.wrapper and _listed(configuration.factors),
        "global": point and _listed(three_axes(point.global_size)),
        "local_bytes": point and _listed(number for pair in point.local_bytes for number in pair),
        "values": point and _listed(number for each in point.arguments for number in _as_numbers(each)),
    }
    return "\t".join(f"{name}={value}" for name, value in fields.items() if value)


def wrapper_of_line(line: Sequence[str]) -> str | None:
    """Takes the fields of a step's line."""
    return next((each.removeprefix("wrapper=") for each in line[2:] if each.startswith("wrapper=")), None)


def _as_numbers(argument: Constant) -> tuple[int, int, int]:
    return argument.index, argument.size, int.from_bytes(argument.data, "little")


def _listed(items: Iterable[object]) -> str:
    return ",".join(map(str, items))


def _short_digest(text: str) -> str:
    return text and hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
