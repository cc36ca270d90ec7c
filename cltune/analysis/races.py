"""Whether the order of a group's work-items between two barriers can matter.

A comparison cannot tell, since a race may give the same output a thousand times. For local memory the answer here is a
proof. Addresses in global memory depend on the arguments, so they are tried for one group, with made-up arguments.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

import numpy as np

from cltune.analysis.compiler import NotUnderstoodError
from cltune.analysis.flow import Flow
from cltune.analysis.group_run import GroupRun, Ids
from cltune.analysis.group_state import Access, Mode, Numbers
from cltune.analysis.origins import From, direct
from cltune.analysis.roles import store_addresses
from cltune.analysis.uses import Uses
from cltune.model.configuration import Size, three_axes

# By choice: most loops need not be followed at all, a reduction takes ten turns, and few take more than the last.
_TURNS_TRIED = (1, 12, 130)
# By choice: made-up arguments are larger than any group, so that its work-items pass their bounds tests.
_MADE_UP_ARGUMENT = 4099


@lru_cache(maxsize=4)
def why_order_matters(flow: Flow, size: Size, local: Size, known: tuple[tuple[int, int], ...]) -> str | None:
    """For groups of this local size. `known` has the place and the value of each argument that is compiled in."""
    if any(direct(address, From.MEMORY) for address in store_addresses(flow)):
        return "its data decides where it writes"
    uses, ids, constants = Uses(flow.kernel), _local_ids(three_axes(local)), dict(known)
    made_up = {place: _MADE_UP_ARGUMENT + 2 * place for place in range(len(flow.kernel.parameters))}
    try:
        runs = (GroupRun(uses, ids, constants, turns) for turns in _TURNS_TRIED)
        if all(_has_race(run, "local") for run in runs):
            return "its work-items may use the same local memory with no barrier between them"
        if _has_race(GroupRun(uses, _first_group(ids, three_axes(size)), made_up | constants, 2), "global"):
            return "its work-items may use the same global memory with no barrier between them"
    except NotUnderstoodError as doubt:
        return str(doubt)
    except RecursionError:
        return "it is too long to follow"
    return None


def _local_ids(local: Size) -> Ids:
    places = np.indices(local, np.int64).reshape(3, -1)
    ids = {("get_local_id", axis): places[axis] for axis in range(3)}
    return ids | {("get_local_size", axis): np.full_like(places[0], local[axis]) for axis in range(3)}


def _first_group(local_ids: Ids, size: Size) -> Ids:
    ids = dict(local_ids)
    for axis in range(3):
        places, extent = ids["get_local_id", axis], np.full_like(ids["get_local_id", axis], size[axis])
        ids["get_global_id", axis], ids["get_global_size", axis] = places, extent
        ids["get_group_id", axis] = ids["get_global_offset", axis] = 0 * places
        ids["get_num_groups", axis] = extent // ids["get_local_size", axis]
    return ids


def _has_race(run: GroupRun, space: str) -> bool:
    for phase in run.phases:
        by_base = defaultdict(list)
        for access in phase:
            is_telling = space == "local" or access.pointer.offsets is not None
            if access.pointer.space == space and access.mask.any() and is_telling:
                by_base[access.pointer.base].append(access)
        for accesses in by_base.values():
            reads, writes, atomics = ([each for each in accesses if each.mode == mode] for mode in Mode)
            if _overlap(writes, accesses) or _overlap(atomics, reads):
                return True
    return False


def _overlap(first: Collection[Access], second: Collection[Access]) -> bool:
    """Whether a byte is touched by one work-item in the first, and by another in the second."""
    if not first or not second:
        return False
    known = [each for each in (*first, *second) if each.pointer.offsets is not None]
    if len(known) < len(first) + len(second):
        return bool(np.any([each.mask for each in (*first, *second)], axis=0).sum() > 1)
    unit = math.gcd(*(math.gcd(each.size, int(np.gcd.reduce(_starts(each)))) for each in known))
    (own_cells, own_items), (cells, items) = _cells(first, unit), _cells(second, unit)
    # Among those who touch a cell, if any differs from a given work-item then the least or the greatest does.
    order = np.lexsort((items, cells))
    cells, items = cells[order], items[order]
    start, end = np.searchsorted(cells, own_cells, "left"), np.searchsorted(cells, own_cells, "right")
    met = start < end
    return bool(((items[start[met]] != own_items[met]) | (items[end[met] - 1] != own_items[met])).any())


def _starts(access: Access) -> Numbers:
    assert access.pointer.offsets is not None
    return access.pointer.offsets[access.mask]


def _cells(accesses: Iterable[Access], unit: int) -> tuple[Numbers, Numbers]:
    """Each piece of memory of that size which is touched, and the work-item that touches it."""
    cells, items = [], []
    for access in accesses:
        steps = np.arange(0, access.size, unit)
        cells.append(np.add.outer(_starts(access), steps).ravel())
        items.append(np.repeat(np.flatnonzero(access.mask), len(steps)))
    return np.concatenate(cells), np.concatenate(items)
