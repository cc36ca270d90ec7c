"""The edits to a program that give each gain without cltune. Each is whole, and has its own measured gain."""

from collections.abc import Iterable, Iterator

import msgspec

from cltune.formats.evidence import Evidence, Found
from cltune.model.configuration import Configuration, Size, divides, main_axis, size_text
from cltune.model.specialisation import Tolerance
from cltune.model.split import split_into_parts
from cltune.model.wrapper import group_span, padded_size
from cltune.report.phrases import printable

# By choice: a larger edit is worth showing only if it gains this much more than a smaller one.
_WORTH_MORE = 1.03


class Edit(msgspec.Struct):
    """docs/shipping.md explains the fields, which are keys of `advise --json`."""

    speedup: float
    before_ns: int
    after_ns: int
    local: Size | None
    global_size: Size = msgspec.field(name="global")
    bounds_test: str | None
    coarsening: int
    coarsening_axis: int
    restrict: list[str]
    constants: dict[str, int]
    params: dict[str, int]
    local_bytes: dict[str, int]
    tolerance: Tolerance | None
    parts: list[dict[str, Size]]
    steps: list[str]


class Advice(msgspec.Struct):
    id: str
    kernel: str
    global_size: Size = msgspec.field(name="global")
    device: str
    calls: int
    time_ns: int
    edits: list[Edit]


def advice_of(evidence: Iterable[Evidence]) -> list[Advice]:
    """The costliest launch comes first."""
    advice = [
        Advice(
            each.id,
            each.kernel,
            each.global_size,
            each.device,
            each.calls,
            each.program_ns or edits[0].before_ns * each.calls,
            edits,
        )
        for each in evidence
        if (edits := edits_of(each))
    ]
    return sorted(advice, key=lambda each: -each.time_ns)


def edits_of(known: Evidence) -> list[Edit]:
    """The smallest comes first, and each later one gains more."""
    found, edits = list(known.found or ()), list[Edit]()
    if known.row and known.times and all(each.wrapper != known.row.wrapper for each in found):
        (before_ns, after_ns), (wrapper, factors) = known.times, known.wrapping()
        found.append(Found(known.local, before_ns, after_ns, known.split, wrapper, factors))
    for each in sorted(
        found,
        key=lambda each: (max(each.wrapping()[1]), len(each.constants), len(each.restrict), each.split, each.wrapper),
    ):
        is_change = each.wrapper or each.local != known.own_local
        if is_change and each.before_ns > each.after_ns * (_WORTH_MORE * edits[-1].speedup if edits else 1) > 0:
            edits.append(_edit(known, each))
    return edits


def _edit(known: Evidence, found: Found) -> Edit:
    _, factors = found.wrapping()
    size, axis = known.global_size, main_axis(factors)
    row = Configuration.of(found.local)._replace(factors=factors)
    ids = [f"get_global_id({each})" for each in range(len(size))]
    if max(factors) > 1:
        ids[axis] = "id"
    is_padded = found.wrapper and not found.params
    spans = group_span(row) if is_padded else ()
    test = " || ".join(
        f"{ids[at]} >= {size[at]}" for at in range(len(size)) if not divides(spans[at : at + 1], size[at:])
    )
    parts = split_into_parts(size, found.local) if found.split and found.local else ()
    edit = Edit(
        found.before_ns / found.after_ns, found.before_ns, found.after_ns, found.local,
        padded_size(row, size) if is_padded else found.global_size or size, f"if ({test}) return;" if test else None,
        max(factors), axis, found.restrict, found.constants, found.params, found.local_bytes, found.tolerance,
        [{"offset": part.offset, "global": part.size, "local": part.local} for part in parts], [],
    )  # fmt: skip
    edit.steps = list(map(printable, [*_host_steps(known, edit), *_kernel_steps(known, edit, bool(is_padded))]))
    return edit


def _host_steps(known: Evidence, edit: Edit) -> Iterator[str]:
    if edit.params:
        yield f"Set {_listed(f'{name}={value}' for name, value in edit.params.items())}."
    for number, part in enumerate(edit.parts):
        offset, size, local = map(size_text, part.values())
        start = "Then enqueue it" if number else "In place of the one enqueue, enqueue it"
        yield f"{start} with the global offset {offset}, the global size {size} and the local size {local}."
    if edit.local != known.own_local and not edit.parts:
        yield f"Pass the local size {size_text(edit.local)}." if edit.local else "Pass no local size."
    if edit.global_size != known.global_size:
        yield f"Pass the global size {size_text(edit.global_size)}, in place of {size_text(known.global_size)}."
    for name, count in edit.local_bytes.items():
        yield f"Give the __local argument {name} {count} bytes."
    if edit.tolerance:
        yield f"Expect floats to change, by at most rtol={edit.tolerance.rtol:g} and atol={edit.tolerance.atol:g}."


def _kernel_steps(known: Evidence, edit: Edit, is_wrapped: bool) -> Iterator[str]:
    axis, count, reads = edit.coarsening_axis, edit.coarsening, known.reads or () if is_wrapped else ()
    if "groups" in reads and known.own_local and (edit.local != known.own_local or count > 1):
        yield (
            f"The kernel must still see groups of {size_text(known.own_local)}. With L for that size on an axis, and G "
            "for the global size, write L for get_local_size, G / L for get_num_groups, get_global_id % L for "
            "get_local_id, and get_global_id / L for get_group_id."
        )
    if "range" in reads:
        sizes = (f"{extent} for get_global_size({at})" for at, extent in enumerate(known.global_size))
        yield f"In the kernel, write {_listed(sizes)}."
    if count > 1 and edit.local:
        width = edit.local[0]
        value = (
            f"get_global_id({axis}) * {count} + turn"
            if axis
            else f"get_group_id(0) * {count * width} + get_local_id(0) + turn * {width}"
        )
        yield (
            f"Put the kernel's body in `for (int turn = 0; turn < {count}; turn++)`, with `int id = {value};` in place "
            f"of get_global_id({axis}), and `continue` in place of its own `return`."
        )
    if edit.bounds_test:
        yield f"Start the {'loop' if count > 1 else 'kernel'} with `{edit.bounds_test}`"
    if edit.restrict:
        yield (
            f"Declare {_listed(edit.restrict)} `restrict`, as in `*restrict {edit.restrict[0]}`. That is right only if "
            "no call lets another argument reach their memory."
        )
    if edit.constants:
        values = " ".join(f"{name} = {value};" for name, value in edit.constants.items())
        yield f"Start the kernel with `{values}`, or define them with -D. That is right only if all calls pass these."


def _listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last
