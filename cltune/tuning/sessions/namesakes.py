"""Notes what tells a kernel's program from the others that have a kernel of its name, so that advice can name it."""

import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec import structs

from cltune.formats.store import Store
from cltune.model.launch import Launch
from cltune.model.macros import joined_options

# Other options may hold paths or text, which are not to be stored.
_NUMBER_OPTION = re.compile(rb"-D\w+(=-?[0-9]{1,9})?")


def note_own_options(store: Store, launches: Iterable[Launch]) -> None:
    by_kernel = defaultdict[str, dict[str, set[bytes]]](dict)
    for launch in launches:
        if launch.source:
            words = joined_options(launch.source.options)
            by_kernel[launch.kernel][launch.id] = set(filter(_NUMBER_OPTION.fullmatch, words))
    for options_by_id in by_kernel.values():
        shared = set.intersection(*options_by_id.values())
        for launch_id, options in options_by_id.items():
            known, own = store.evidence.get(launch_id), b" ".join(sorted(options - shared)).decode()
            if known and known.row and own and not known.own_options:
                store.put_evidence(launch_id, structs.replace(known, own_options=own))
