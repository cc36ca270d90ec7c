"""The edits to a program that give each gain without cltune. Each is whole, and was built, compared and timed."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec

from cltune.formats.evidence import Advised, Evidence, Found
from cltune.formats.store import Store
from cltune.model.configuration import Configuration, Size, size_text
from cltune.model.ids import is_surely_gpu, target_of
from cltune.model.macros import is_option
from cltune.model.pattern import Scope
from cltune.model.specialisation import Tolerance
from cltune.model.split import split_into_parts
from cltune.model.verdict import ANALYSER
from cltune.model.wrapper import padded_size
from cltune.report.calls import scope_phrases
from cltune.report.entries import time_of
from cltune.report.phrases import duration, factor, listed, printable
from cltune.tuning.standing import EARLIER_ANALYSER

# By choice: a larger edit is worth showing only if it gains this much more than a smaller one.
_WORTH_MORE = 1.03


class Edit(msgspec.Struct, kw_only=True):
    """docs/shipping.md explains the fields, which are keys of `advise --json`."""

    speedup: float
    before_ns: int
    after_ns: int
    file: str | None = None
    kernel: str | None
    global_size: Size = msgspec.field(name="global")
    local: Size | None
    offset: Size | None
    parts: list[dict[str, Size]]
    wbsm: int
    pattern: str
    conditions: list[str]
    restrict: list[str]
    constants: dict[str, int]
    params: dict[str, int | str]
    local_bytes: dict[str, int]
    tolerance: Tolerance | None
    steps: list[str] = []

    @property
    def gain(self) -> str:
        return f"{factor(self.speedup)} ({duration(self.before_ns)} -> {duration(self.after_ns)} for each call)"


class Advice(msgspec.Struct):
    id: str
    kernel: str
    global_size: Size = msgspec.field(name="global")
    own_local: Size | None
    device: str
    calls: int
    time_ns: int
    edits: list[Edit]


def advice_of(store: Store) -> list[Advice]:
    """The costliest launch comes first."""
    programs = defaultdict[tuple[str, str], set[str]](set)
    for known in store.evidence.values():
        programs[known.kernel, known.device].add(known.program)
    advice = []
    for known in store.evidence.values():
        rows = store.book.rows.get(known.id)
        if not rows:  # Only a row says which calls were tried.
            continue
        has_namesake = len(programs[known.kernel, known.device]) > 1
        if edits := _edits_of(known, rows[0].scope, has_namesake):
            launch = known.id, known.kernel, known.global_size, known.own_local, known.device
            advice.append(Advice(*launch, known.calls, time_of(known) or 0, edits))
    return sorted(advice, key=lambda each: -each.time_ns)


def _edits_of(known: Evidence, scope: Scope, has_namesake: bool) -> list[Edit]:
    """The smallest comes first, and each later one gains more."""
    edits = list[Edit]()
    for found in _measured_edits(known):
        least_speedup = _WORTH_MORE * edits[-1].speedup if edits else 1
        if found.before_ns > found.after_ns * least_speedup > 0:
            edits.append(_edit(known, found, scope))
    for edit in edits if has_namesake else ():
        edit.steps.append(printable(_which_program(known)))
    return edits


def _which_program(known: Evidence) -> str:
    built = f"that is built with {known.own_options}, " if known.own_options else ""
    which = f"the one {built}whose launch has the id {known.id}"
    return f"Several programs have a kernel named {known.kernel}. Change only {which}."


def needs_retuning(known: Evidence) -> bool:
    """Whether an earlier release found its gain, and so ran none of the edits that need a kernel or an offset."""
    has_gain = known.status in ("tuned", "loaded") or known.found
    return bool(has_gain) and known.analyser != ANALYSER


def _measured_edits(known: Evidence) -> list[Found]:
    found = list(known.found or ())
    if known.row and known.times and not known.row.wrapper:
        found.append(Found(known.local, *known.times, known.split, wbsm=known.wbsm))
    plain = [each for each in found if not each.wrapper and (each.local != known.own_local or each.wbsm)][:1]
    if known.analyser == ANALYSER:
        return [*plain, *(each for each in found if each.params), *([known.advised] if known.advised else [])]
    # As in a plan, an earlier release's local size stands on a GPU. A split needs the offset, which it did not note.
    stands = known.analyser == EARLIER_ANALYSER and is_surely_gpu(target_of(known.id) or "")
    return [each for each in plain if stands and not each.split]


def _edit(known: Evidence, found: Found, scope: Scope) -> Edit:
    size, offset = found.global_size or known.global_size, known.offset or None
    if isinstance(found, Advised):
        size = padded_size(Configuration.of(found.local)._replace(factors=found.wrapping()[1]), size)
    edit = Edit(
        speedup=found.before_ns / found.after_ns,
        before_ns=found.before_ns,
        after_ns=found.after_ns,
        kernel=found.kernel if isinstance(found, Advised) else None,
        global_size=size,
        local=found.local,
        offset=offset,
        parts=list(_parts(size, found.local, offset)) if found.split and found.local else [],
        wbsm=found.wbsm,
        pattern=scope.pattern,
        conditions=list(map(str, scope.conditions)),
        restrict=found.restrict,
        constants=found.constants,
        params=found.params,
        local_bytes=found.local_bytes,
        tolerance=found.tolerance,
    )
    steps = [*_build_steps(known, edit), *_enqueue_steps(known, edit), *_limits(known, edit, scope)]
    edit.steps = list(map(printable, steps))
    return edit


def _parts(size: Size, local: Size, offset: Size | None) -> Iterator[dict[str, Size]]:
    for part in split_into_parts(size, local):
        start = tuple(map(sum, zip(part.offset, offset or (0,) * len(size), strict=False)))
        yield {"offset": start, "global": part.size, "local": part.local}


def _build_steps(known: Evidence, edit: Edit) -> Iterator[str]:
    if edit.kernel:
        yield f"Build the source of {edit.kernel} as a program of its own, with the build options of {known.kernel}."
        yield f"Enqueue {edit.kernel} in place of {known.kernel}, with the same arguments."
    # A parameter that has an argument's name sets that argument.
    if macros := {name: value for name, value in edit.params.items() if name not in edit.constants}:
        words = [str(value) if is_option(value) else f"{name}={value}" for name, value in macros.items()]
        values = listed([*filter(None, words)] or ["its own options"])
        yield f"Build the program a second time, with {values}, and enqueue {known.kernel} from that build."
        yield "Put each value into the #define or the -D that has its name, keeping its type. With neither, add a -D."


def _enqueue_steps(known: Evidence, edit: Edit) -> Iterator[str]:
    local = f"the local size {size_text(edit.local)}" if edit.local else "no local size"
    if edit.wbsm:
        yield f"Set the kernel's work-group batch size modifier to {edit.wbsm} before the enqueue, and to 0 after it."
    for number, part in enumerate(edit.parts):
        offset, size, group = map(size_text, part.values())
        start = "Then enqueue it" if number else "In place of the one enqueue, enqueue it"
        yield f"{start} with the global offset {offset}, the global size {size} and the local size {group}."
    if not edit.parts and (edit.kernel or edit.params):
        yield f"Pass the global size {size_text(edit.global_size)} and {local}, and keep the call's global offset."
    elif not edit.parts and edit.local != known.own_local:
        yield f"Pass {local}."
    for name, value in edit.params.items():
        if name in edit.constants:
            yield f"Give the argument {name} the value {value}."
    for name, count in edit.local_bytes.items():
        yield f"Give the __local argument {name} {count} bytes."


def _limits(known: Evidence, edit: Edit, scope: Scope) -> Iterator[str]:
    own = f"the local size {size_text(known.own_local)}" if known.own_local else "no local size"
    sizes = [f"the global size {size_text(known.global_size)}", own]
    if edit.parts or (edit.params and edit.global_size != known.global_size):
        sizes.append(f"the global offset {size_text(edit.offset)}" if edit.offset and any(edit.offset) else "no offset")
    values = [
        f"{name} has {value} bytes" if name in edit.local_bytes else f"{name} is {value}"
        for name, value in edit.constants.items()
    ]
    phrases = [*scope_phrases(scope), *values]
    where = f", where {listed(phrases)}" if phrases else ""
    yield f"Do this only for calls that now have {listed(sizes)}{where}. Leave every other call as it is."
    if edit.tolerance:
        yield f"Expect floats to change, by at most rtol={edit.tolerance.rtol:g} and atol={edit.tolerance.atol:g}."
