"""The spool: a private folder in which a program's hook and layer find their plan, and leave what they saw."""

from array import array
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from cltune.formats.capture import Capture
from cltune.formats.plan import render_plan
from cltune.intercept import hook_log
from cltune.intercept.environment import CACHES_OFF, template_variables
from cltune.intercept.layer_log import LayerLog
from cltune.intercept.times import ProgramTimes, make_time_files, read_times
from cltune.model.configuration import Configuration
from cltune.model.launch import Launch, LaunchKey
from cltune.model.plan import Plan
from cltune.model.program_time import LaunchTime
from cltune.model.reason import Reason

# The words of the file `counters`, which every process maps. layer/spool.c has the same numbers.
_LOADS, _UNACCOUNTED = 0, 1
_WORDS = 1 << 18


@dataclass(frozen=True)
class Spooled:
    capture: Capture
    """The launches that the layer saw, without their inputs."""
    hooked: list[tuple[Launch, int, bool]]
    """The launches that the hook saw, each with its calls and whether its event is timed."""
    refusals: Mapping[LaunchKey, Reason]
    by_rule: Mapping[LaunchKey, Configuration]
    links: Mapping[str, str]
    """New lines for the map of binaries."""
    loads: int
    """How many processes loaded the layer."""
    unaccounted: int
    """Enqueues that the layer passed through without an id."""
    has_gaps: bool
    """Something could not be written, so launches may be missing."""
    times: Mapping[LaunchKey, LaunchTime]
    totals: ProgramTimes


class Spool:
    def __init__(self, folder: Path, plan: Plan, binaries: Mapping[str, str]) -> None:
        """Raises OSError when there is no room."""
        self.folder, self.log = folder, LayerLog(folder, plan)
        (folder / "plan").write_bytes(render_plan(plan))
        (folder / "binaries").write_text("".join(f"{key} {digest}\n" for key, digest in binaries.items()))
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
            **(CACHES_OFF if plan.records else template_variables(plan)),
        }

    def collect(self) -> Spooled:
        counters, log, totals = array("Q", (self.folder / "counters").read_bytes()), self.log, read_times(self.folder)
        log.finish(counters)
        links, hooked = log.templates | log.capture.manifest.binaries, []
        slots = [(log.capture.launch(recorded).key, slot) for slot, recorded in log.slots.items()]
        for entry in hook_log.read_hook_logs(self.folder):
            if isinstance(entry, hook_log.Seen):
                hooked.append((entry.launch, hook_log.calls_of(entry, self.folder), entry.is_timed))
            elif isinstance(entry, hook_log.Timed):
                slots.append(entry)
            elif isinstance(entry, hook_log.Refusal):
                log.refusals.setdefault(entry.key, entry.reason)
            elif isinstance(entry, hook_log.RuleApplied):
                log.by_rule[entry.key] = entry.configuration
            else:
                links.update(entry.binaries)
        times: dict[LaunchKey, LaunchTime] = {}
        for key, slot in slots:
            if (time := totals.by_slot.get(slot)) and (ns := time.total_ns(time.sent_calls or 0)) is not None:
                times[key] = LaunchTime(ns, time.own_samples, time.step_samples).plus(times.get(key))
        return Spooled(
            log.capture, hooked, log.refusals, log.by_rule, links, counters[_LOADS], counters[_UNACCOUNTED],
            bool(counters[hook_log.LOST_LINES]), times, totals,
        )  # fmt: skip
