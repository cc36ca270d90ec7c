"""What every policy shares, and the simplest one: apply the table and tune nothing."""

import threading
from collections.abc import Container
from dataclasses import dataclass
from fnmatch import fnmatchcase

from cltune.formats.choice import Choice
from cltune.formats.ids import kind_of
from cltune.formats.result import Result
from cltune.formats.site import Site
from cltune.formats.store import Store
from cltune.safety.verdict import Verdict, judge
from cltune.trials.bench import OpenBench

FILTERED = "left out by --only or --skip"


@dataclass(frozen=True)
class Settings:
    level: str = "normal"
    retune: bool = False
    budget: float | None = None
    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    unpin: tuple[str, ...] = ()
    wbsm: bool = False

    def wants(self, kernel: str) -> bool:
        return (not self.only or _matches(kernel, self.only)) and not _matches(kernel, self.skip)

    def unpins(self, kernel: str) -> bool:
        return _matches(kernel, self.unpin)


def _matches(kernel: str, globs: tuple[str, ...]) -> bool:
    return any(fnmatchcase(kernel, glob) for glob in globs)


@dataclass(eq=False)
class Entry:
    """One launch id as a policy has dealt with it so far."""

    site: Site
    result: Result
    choice: Choice | None = None
    """To use in place of the program's own."""
    pending: bool = False
    """It awaits `examine`."""
    verdict: Verdict | None = None


class Listener:
    """Hears of progress. This one ignores it."""

    def expect(self, count: int) -> None:
        """That many launches are about to be examined."""

    def started(self, site: Site) -> None: ...

    def finished(self) -> None: ...

    def warn(self, text: str) -> None: ...


class Policy:
    needs_inputs = False

    def __init__(self, store: Store, settings: Settings, listener: Listener) -> None:
        self.store, self.settings, self.listener = store, settings, listener
        self.entries: dict[tuple[object, ...], Entry] = {}
        # Trials take turns: two at once would time each other.
        self.turn = threading.RLock()

    @property
    def results(self) -> list[Result]:
        return [entry.result for entry in self.entries.values()]

    def meet(self, site: Site) -> Entry:
        """Decides all that can be decided without running anything."""
        if not self.settings.wants(site.kernel):
            return self.pass_over(site, FILTERED)
        return self.entries.get(_key(site)) or self.entries.setdefault(_key(site), self._decide(site))

    def pass_over(self, site: Site, reason: str) -> Entry:
        return self.entries.setdefault(_key(site), Entry(site, Result.of(site, "skipped", reason)))

    def reconsider(self, ids: Container[str]) -> None:
        """These rows have changed in the store."""
        for key, entry in list(self.entries.items()):
            if entry.site.id in ids:
                self.entries[key] = self._decide(entry.site)
                self.entries[key].result.calls = entry.result.calls

    def examine(self, entry: Entry, open_bench: OpenBench, is_timed: bool = False) -> None:
        """Runs the trials that a pending entry awaits. `is_timed`: the program can read this launch's event times."""
        entry.pending = False

    def finish(self) -> None:
        """The target has ended, in whatever way."""

    def refuse(self, entry: Entry, cause: str) -> None:
        """Safety rule 7: the program's own launch from now on, with one warning."""
        if entry.choice is not None:
            text = f"row {entry.choice.label()} was not applied: {cause}"
            entry.choice, entry.result.status, entry.result.reason = None, "skipped", text
            entry.result.before_ns = entry.result.after_ns = None
            entry.result.choose(entry.site.own_choice)
            self.listener.warn(f"{entry.site.id}: {text}; the program's own launch is used")

    def unused_ids(self) -> list[str]:
        """What the store has for the devices seen, and no launch used."""
        used = {entry.site.id for entry in self.entries.values()}
        endings = tuple({f"_{entry.site.device.kind}" for entry in self.entries.values()})
        return sorted(id_ for id_ in {*self.store.rows, *self.store.evidence} - used if id_.endswith(endings))

    def devices_without_rows(self, table: str) -> list[str]:
        """A sentence for each."""
        seen = {entry.site.device.kind for entry in self.entries.values()}
        lacking = [kind for kind in sorted(seen) if not any(id_.endswith(f"_{kind}") for id_ in self.store.rows)]
        others = ", ".join(sorted(set(filter(None, map(kind_of, self.store.rows)))) if lacking else ())
        return [
            f"{table} has no row for this device ({kind})" + (others and f", only for {others}") for kind in lacking
        ]

    def _decide(self, site: Site) -> Entry:
        row = self.store.rows.get(site.id)
        return Entry(site, Result.of(site, "missing", "no row")) if row is None else self._loaded(site, row)

    def _loaded(self, site: Site, row: Choice) -> Entry:
        entry = Entry(site, Result.of(site, "loaded"))
        entry.result.choose(row)
        recall(entry.result, self.store.evidence.get(site.id))
        if row == site.own_choice:
            return entry
        entry.choice = row
        if site.config_id:  # such an id says nothing about the source
            verdict = judge(site.source, site.kernel)
            if verdict.pinned and not self.settings.unpins(site.kernel):
                return Entry(site, Result.of(site, "pinned", verdict.pinned))
            if row.split and not verdict.may_split:
                self.refuse(entry, verdict.why_not_split)
        return entry


def _key(site: Site) -> tuple[object, ...]:
    """More than the id, since one config id may be given to different kernels or shapes."""
    return site.id, site.kernel, site.program_digest, site.global_size


def recall(result: Result, evidence: Result | None) -> None:
    """Gives a launch that made no trials what an earlier run found out."""
    if evidence and result.status == "loaded" and evidence.has_row and evidence.choice == result.choice:
        result.before_ns, result.after_ns = evidence.before_ns, evidence.after_ns
    elif evidence and result.status == "missing" and not evidence.has_row:
        result.reason = f"no row ({evidence.status}: {evidence.reason})"
