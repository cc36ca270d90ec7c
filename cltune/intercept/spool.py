"""The spool: a private folder in which a program's hook and layer find their plan, and leave what they saw."""

from array import array
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from cltune.formats.capture import Capture
from cltune.formats.plan import render_plan
from cltune.intercept import hook_log
from cltune.intercept.environment import CACHES_OFF, template_variables
from cltune.intercept.layer_log import read_layer_log
from cltune.intercept.times import make_time_files
from cltune.model.configuration import Configuration
from cltune.model.launch import Launch, LaunchKey
from cltune.model.plan import Plan
from cltune.model.reason import Reason

# The words of the file `counters`, which every process maps. layer/spool.c has the same numbers.
_LOADS, _UNACCOUNTED = 0, 1
_WORDS = 1 << 18


@dataclass(frozen=True)
class Spooled:
    capture: Capture
    """The launches that the layer saw, with the inputs that it recorded."""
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


class Spool:
    def __init__(self, folder: Path, plan: Plan, binaries: Mapping[str, str]) -> None:
        """Raises OSError when there is no room."""
        self.folder, self._plan = folder, plan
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
            **(template_variables(plan) if plan.record_bytes is None else CACHES_OFF),
        }

    def collect(self, is_temporary: bool = True) -> Spooled:
        counters = array("Q", (self.folder / "counters").read_bytes())
        capture, refusals, by_rule, links = read_layer_log(self.folder, counters, self._plan, is_temporary)
        links, hooked = links | capture.manifest.binaries, []
        for entry in hook_log.read_hook_logs(self.folder):
            if isinstance(entry, hook_log.Seen):
                hooked.append((entry.launch, hook_log.calls_of(entry, self.folder), entry.is_timed))
            elif isinstance(entry, hook_log.Refusal):
                refusals.setdefault(entry.key, entry.reason)
            elif isinstance(entry, hook_log.RuleApplied):
                by_rule[entry.key] = entry.configuration
            else:
                links.update(entry.binaries)
        has_gaps = bool(counters[hook_log.LOST_LINES])
        return Spooled(capture, hooked, refusals, by_rule, links, counters[_LOADS], counters[_UNACCOUNTED], has_gaps)
