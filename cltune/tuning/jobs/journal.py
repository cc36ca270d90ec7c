"""The points that a search has tried so far, in the user's cache, so that it goes on after a crash or an interrupt."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress

import msgspec

from cltune.formats.records import Timing
from cltune.model.launch import Launch
from cltune.model.reason import Reason
from cltune.model.space import Space
from cltune.model.trial_result import Candidate, Suspect
from cltune.runtime.caches import cache_folder


class Journal:
    def __init__(self, launch: Launch, space: Space) -> None:
        name = hashlib.sha256(repr((launch.key, launch.device.driver, space.digest)).encode()).hexdigest()[:24]
        self._path, self._dimensions = cache_folder("searches") / f"{name}.jsonl", len(launch.global_size)

    def read(self, fatal: Mapping[Suspect, Reason]) -> list[Candidate]:
        """A point that was begun and never ended counts only if it is known to be fatal."""
        found = {}
        with suppress(OSError):
            for line in self._path.read_bytes().splitlines():
                with suppress(msgspec.DecodeError):  # A kill may have cut it short.
                    each = msgspec.json.decode(line, type=Timing).candidate
                    failure = fatal.get(each.configuration)
                    found[each.params] = (
                        Candidate(each.configuration, None, failure, params=each.params) if failure else each
                    )
        return [each for each in found.values() if each.ns or each.failure]

    def add(self, candidate: Candidate) -> None:
        with suppress(OSError), self._path.open("ab") as file:
            file.write(b"\n" + msgspec.json.encode(Timing.of(candidate, self._dimensions)))

    def delete(self) -> None:
        self._path.unlink(missing_ok=True)
