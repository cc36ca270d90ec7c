"""What a point of a kernel's parameters is launched with, and which calls it serves."""

import math
from dataclasses import replace

from cltune.model.arguments import LOCAL_SIZE_BYTES, Values, local_bytes_among
from cltune.model.arithmetic import names_in
from cltune.model.grid import Grid
from cltune.model.space import Space
from cltune.model.specialisation import Constant, Params, Point, Specialisation
from cltune.trials.executor import Job

# By choice: a larger number is no size, and may be a key.
_LARGEST_SIZE = 1 << 32


def point_at(params: Params, space: Space, grid: Grid, job: Job, values: Values) -> Point:
    """It is bound to the program's values of the arguments that the space reads or sets."""
    own_sizes = local_bytes_among(values, job.verdict.local_parameters)
    local_bytes = tuple((at, _local_bytes(params, space, grid, job, at, size)) for at, size in own_sizes.items())
    own = job.verdict.whole_arguments(values)
    named = names_in(*space.expressions).union(space.numbers)
    bounds = tuple(each for name, each in own.items() if name in named)
    arguments = tuple(replace(own[name], value=int(value)) for name, value in params if name in own)
    return Point(params, grid.launch(params)[0], local_bytes, bounds, space.tolerance, arguments)


def guarded(point: Point, job: Job, values: Values, constants: Values) -> Specialisation:
    """A tile may suit only some sizes. So it serves only the calls that have these.

    Those are the numbers that bound its loops, the program's own `__local` sizes, and each size that never changed.
    The bounds that the point has already stay, since its sizes were worked out from them.
    """
    roles, names = job.verdict.roles, job.verdict.names
    own_sizes = local_bytes_among(values, job.verdict.local_parameters)
    bounds = [Constant(at, names[at], size, LOCAL_SIZE_BYTES) for at, size in own_sizes.items()]
    bounds += filter(None, (number.as_constant(values) for number in roles.loop_bounds))
    by_place = {(each.index, each.offset): each for each in (*bounds, *point.bounds)}
    steering = filter(None, (number.as_constant(constants) for number in roles.steering))
    return Specialisation(
        constants=tuple(each for each in steering if abs(each.value) < _LARGEST_SIZE),
        point=replace(point, bounds=tuple(by_place[place] for place in sorted(by_place))),
    )


def _local_bytes(params: Params, space: Space, grid: Grid, job: Job, index: int, own_bytes: int) -> int:
    """A group that overruns its local memory may still give the right output, so this errs on the large side."""
    size, local = grid.launch(params)
    own_size = job.launch.global_size
    own_local = job.launch.own_local or (1,) * len(size)
    stated = dict(space.local_bytes)
    expression = stated.get(job.verdict.names[index], stated.get(index))
    if expression is None:
        axes = zip(size, local, own_size, own_local, strict=True)
        return own_bytes * math.prod(math.ceil(new / own * max(1, whole / part)) for part, new, whole, own in axes)
    layouts = job.verdict.roles.layouts[index : index + 1]
    item_bytes = min((field.size for layout in layouts for field in layout.fields), default=1)
    has_one_each = own_bytes >= item_bytes * math.prod(own_local)
    return max(grid.size(expression, params), item_bytes * math.prod(local) if has_one_each else 0)
