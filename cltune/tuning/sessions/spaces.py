"""Whether spaces of parameters fit a target's kernels, and which space a pinned kernel's author could try."""

import json
import keyword
import math
from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase

import numpy as np

from cltune.errors import InputError
from cltune.model.arguments import local_bytes_among
from cltune.model.arithmetic import names_in
from cltune.model.grid import MOST_LISTED, Grid
from cltune.model.launch import Launch
from cltune.model.macros import defined_numbers, is_option, names_read
from cltune.model.outcome import Status
from cltune.model.roles import Number
from cltune.model.space import GLOBAL_NAMES, Space
from cltune.tuning.sessions.entry import Entry

# By choice: a suggestion has the powers of two that give groups of at least and at most this many items.
_FEWEST_ITEMS, _MOST_ITEMS = 16, 1024


def why_unmatched(spaces: Sequence[Space], kernels: Collection[str]) -> str | None:
    for space in spaces:
        if kernels and not any(fnmatchcase(kernel, space.kernel) for kernel in kernels):
            launched = ", ".join(sorted(kernels)[:20])
            return f"{space.origin}: no kernel named {space.kernel!r} was launched; these were: {launched}"
    return None


def require_fit(space: Space, entries: Sequence[Entry], is_exhaustive: bool) -> None:
    """Takes the analysed launches of its kernel. It need fit only one of them."""
    problems = (why_unusable(space, entry, is_exhaustive) for entry in entries)
    if (first := next(problems, None)) and all(problems):
        raise InputError(f"{space.origin}: kernel {space.kernel!r}: {first}")


def why_unusable(space: Space, entry: Entry, is_exhaustive: bool = False) -> str | None:
    if problem := why_unfit(space, entry):
        return problem
    grid = Grid(space.with_arguments(entry.arguments), entry.launch.global_size, entry.launch.own_local or ())
    if not len(grid.points):
        return f"no point of its space is legal at the global size {entry.launch.global_size}"
    return f"--level exhaustive takes at most {MOST_LISTED:,} points" if is_exhaustive and grid.is_sampled else None


def why_unfit(space: Space, entry: Entry) -> str | None:
    launch = entry.launch
    assert launch.source
    used = names_read(launch.source) | names_in(*space.sizes)
    if unread := [name for name, values in space.params if name not in used and not is_option(values[0])]:
        return f"its source never reads the macro {unread[0]}, and no size uses it"
    if not (space.local or launch.own_local):
        return "it needs `local`, since the program leaves the local size to the driver"
    for key, sizes in (("local", space.local), ("global", space.global_size)):
        spare = sizes[len(launch.global_size) :]
        if sizes and (len(sizes) < len(launch.global_size) or set(spare) - {1}):
            return f"`{key}` has {len(sizes)} value(s), and the launch has {len(launch.global_size)} dimension(s)"
    names = [entry.verdict.names[place] for place in sorted(entry.verdict.local_parameters)]
    if wrong := [name for name, _ in space.local_bytes if isinstance(name, str) and name not in names]:
        return f"it has no __local argument named {wrong[0]!r}; it has: {', '.join(names) or 'none'}"
    return _why_arguments_are_unfit(space, entry.verdict.whole_numbers)


def _why_arguments_are_unfit(space: Space, numbers: Sequence[Number]) -> str | None:
    known = [*space.numbers, *dict(space.names), *GLOBAL_NAMES, *(number.name for number in numbers)]
    if unknown := sorted(names_in(*space.expressions).difference(known)):
        return f"an expression uses {unknown[0]!r}, which is not one of: {', '.join(dict.fromkeys(known))}"
    for number in numbers:
        limits = np.iinfo(number.element)
        for value in dict(space.params).get(number.name, ()):
            if not isinstance(value, int) or not limits.min <= value <= limits.max:
                return f"its argument {number.name} cannot hold {value!r}"
    return None


def own_params(entry: Entry) -> dict[str, int]:
    """The values that the program gives its space's parameters, as macros, arguments or its local size."""
    launch, space = entry.launch, entry.space
    if not space or not launch.source:
        return {}
    sizes = {str(name): size for name, size in zip(space.local, launch.own_local or (), strict=False)}
    values = sizes | defined_numbers(launch.source) | {name: each.value for name, each in entry.arguments.items()}
    return {name: values[name] for name in space.numbers if name in values}


def params_to_try(entry: Entry) -> str | None:
    """For a kernel that shares in its group, if a number equals its local size, or if it has a `__local` argument."""
    launch, verdict, own = entry.launch, entry.verdict, entry.launch.own_local
    is_unchanged = entry.outcome.status in (Status.PINNED, Status.KEPT) and not entry.has_params
    if not (is_unchanged and verdict.shares_in_group and verdict.names and own and math.prod(own) > 1):
        return None
    local, items = list[str | int](own), math.prod(own)
    numbers = verdict.macros + tuple((name, each.value) for name, each in entry.arguments.items())
    for axis, size in enumerate(own):
        equal = [name for name, value in numbers if value == size > 1 and _can_be_a_parameter(name)]
        macros = [name for name in equal if name not in entry.arguments] or equal
        unused = [name for name in macros if name not in local]
        local[axis] = next(iter(unused + macros), size)
    sizes = local_bytes_among(entry.constants or {}, verdict.local_parameters)
    per_item = {verdict.names[at]: size // items for at, size in sizes.items() if size % items == 0}
    if sizes and local == list(own):
        local[own.index(max(own))] = _unused_name("GROUP", launch)
    if not (named := [each for each in local if isinstance(each, str)]):
        return None
    fixed = math.prod(each for each in local if isinstance(each, int))
    powers = (1 << shift for shift in range(11))
    values = [size for size in powers if _FEWEST_ITEMS <= fixed * size ** len(named) <= _MOST_ITEMS]
    params = ", ".join(f"{name} = {sorted({*values, own[local.index(name)]})}" for name in dict.fromkeys(named))
    lines = [
        "[[kernel]]",
        f"name = {_quoted(launch.kernel)}",
        f"params = {{ {params} }}",
        f"local = {local}".replace("'", '"'),
    ]
    local_bytes = (f'{_key(name)} = "{" * ".join([str(size * fixed), *named])}"' for name, size in per_item.items())
    return "\n".join(lines + [f"local_bytes = {{ {', '.join(local_bytes)} }}"] * bool(per_item))


def _can_be_a_parameter(name: str) -> bool:
    """A size's expression must read it as a name."""
    is_taken = keyword.iskeyword(name) or name in GLOBAL_NAMES
    return name.isascii() and name.isidentifier() and not is_taken and names_in(name) == {name}


def _unused_name(name: str, launch: Launch) -> str:
    """A parameter becomes a macro, which must not replace a word of the source."""
    used = names_read(launch.source) | defined_numbers(launch.source).keys() if launch.source else set()
    while name in used:
        name += "_"
    return name


def _key(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else _quoted(name)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
