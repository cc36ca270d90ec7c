"""What a kernel's other shapes suggest for a new one."""

import math
from collections import defaultdict
from typing import NamedTuple

from cltune.formats.store import Store
from cltune.model.configuration import Size
from cltune.model.ids import family_and_shape

# By choice: a shape starts from its three nearest, and one within a factor of two on every axis counts as similar.
_NEIGHBOURS = 3
_SIMILAR_OCTAVES = 1


class Hints(NamedTuple):
    sizes: tuple[Size, ...] = ()
    are_close: bool = False


class Families:
    """A family is the shapes at which one kernel of one program has rows on one kind of device."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._shapes: dict[str, dict[str, Size]] = defaultdict(dict)
        for launch_id in store.rows:
            self.add(launch_id)

    def add(self, launch_id: str) -> None:
        if parts := family_and_shape(launch_id):
            self._shapes[parts[0]][launch_id] = parts[1]

    def hints(self, launch_id: str) -> Hints:
        family, shape = family_and_shape(launch_id) or ("", ())
        distances = {
            other_id: max(abs(math.log2(a / b)) for a, b in zip(shape, other, strict=True))
            for other_id, other in self._shapes.get(family, {}).items()
            if other_id != launch_id and len(other) == len(shape) and all(other)
        }
        nearest = sorted(distances, key=distances.__getitem__)[:_NEIGHBOURS]
        lent = self._store.ids_with_other_units(launch_id)[:1]
        sizes = tuple(dict.fromkeys(filter(None, map(self._winner, [*lent, *nearest]))))
        return Hints(sizes, bool(sizes and nearest) and distances[nearest[0]] <= _SIMILAR_OCTAVES)

    def _winner(self, launch_id: str) -> Size | None:
        """Where the driver's choice won, the best size that was spelled out."""
        row, evidence = self._store.row(launch_id), self._store.evidence.get(launch_id)
        if row and all(row.local) and not row.wrapper:
            return row.local
        timings = evidence.candidates if evidence else ()
        timed = [
            (timing.ns, timing.candidate.configuration.local) for timing in timings if timing.ns and not timing.wrapper
        ]
        return min((pair for pair in timed if all(pair[1])), default=(0, None))[1]
