"""The spool: a private folder in which a program's layer finds its plan, and leaves what it saw."""

from array import array
from collections.abc import Mapping
from pathlib import Path

from cltune.formats.binaries import render_binary_map
from cltune.model.launch import LaunchKey
from cltune.model.plan import Plan
from cltune.model.program_time import LaunchTime
from cltune.spool.environment import template_variables
from cltune.spool.log import LayerLog
from cltune.spool.plan_file import render_plan
from cltune.spool.times import make_time_files, read_times

# The words of the file `counters`, which every process maps. layer/spool/spool.c has the same numbers.
_LOADS, _UNACCOUNTED, _LOST_LINES = 0, 1, 5
_WORDS = 1 << 18


class Spool:
    def __init__(self, folder: Path, plan: Plan, binaries: Mapping[str, str]) -> None:
        """Raises OSError when there is no room."""
        self.folder, self.log = folder, LayerLog(folder, plan)
        (folder / "plan").write_bytes(render_plan(plan))
        (folder / "binaries").write_bytes(render_binary_map(binaries))
        # The zeros are really written, since storing into a hole of a mapped file on a full disk kills the process.
        (folder / "counters").write_bytes(bytes(8 * _WORDS))
        make_time_files(folder, plan)
        (folder / "blobs").mkdir()
        self.variables = {
            "CLTUNE_SPOOL": str(folder),
            "CLTUNE_PLAN": str(folder / "plan"),
            "CLTUNE_BINARIES": str(folder / "binaries"),
            "CLTUNE_TABLE": "",
            "CLTUNE_OFFERS": "",
            **({} if plan.records else template_variables(plan)),
        }

    def has_gaps(self) -> bool:
        """Tells whether the layer found no room for a line of its log."""
        return bool(array("Q", (self.folder / "counters").read_bytes())[_LOST_LINES])


class Spooled:
    """What a program has left in its spool."""

    def __init__(self, spool: Spool) -> None:
        counters = array("Q", (spool.folder / "counters").read_bytes())
        self.log, self.totals, self.capture = spool.log, read_times(spool.folder), spool.log.capture
        self.log.finish(counters)
        self.links = self.log.templates | self.capture.manifest.binaries
        """New lines for the map of binaries."""
        self.loads, self.unaccounted, self.has_gaps = (
            counters[_LOADS],
            counters[_UNACCOUNTED],
            bool(counters[_LOST_LINES]),
        )
        """How many processes loaded the layer, how many enqueues had no id, and whether any line was lost."""
        self.times: dict[LaunchKey, LaunchTime] = {}
        for slot, recorded in self.log.slots.items():
            if (time := self.totals.by_slot.get(slot)) and time.timed_calls:
                key = self.log.launch_of(recorded).key
                self.times[key] = LaunchTime(time.total_ns, time.own_samples, time.step_samples).plus(
                    self.times.get(key)
                )
