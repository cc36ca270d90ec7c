"""The policy of `cltune run`: apply the rows that are there, tune what is missing, and save as it goes."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property

from cltune.errors import InputError
from cltune.formats.choice import Choice
from cltune.formats.result import Result
from cltune.formats.site import Site
from cltune.formats.store import Store
from cltune.policy.base import FILTERED, Entry, Listener, Settings
from cltune.policy.examining import Examining
from cltune.policy.hints import Families
from cltune.policy.job import OVER_BUDGET, Job
from cltune.search.levels import LEVELS
from cltune.search.sweep import Brief
from cltune.trials.bench import OpenBench


class Tuning(Examining):
    def __init__(self, store: Store, settings: Settings, listener: Listener) -> None:
        super().__init__(store, settings, listener)
        self._spent = 0.0
        self._durations: list[float] = []

    @property
    def seconds_left(self) -> float:
        return math.inf if self.settings.budget is None else self.settings.budget - self._spent

    @property
    def spent_ns(self) -> int:
        return round(self._spent * 1e9)

    @contextmanager
    def spending(self) -> Iterator[None]:
        start = time.monotonic()
        try:
            yield
        finally:
            self._spent += time.monotonic() - start

    def examine(self, entry: Entry, open_bench: OpenBench, is_timed: bool = False) -> None:
        with self.turn, self.spending():
            # Setting up cannot be interrupted, so a launch that has no hope of finishing is not begun.
            if entry.pending and self.seconds_left <= min(self._durations, default=0) / 2:
                self.accept(entry, Result.of(entry.site, "skipped", OVER_BUDGET))
            elif entry.pending:
                self.listener.started(entry.site)
                try:
                    result = self.job(entry, is_timed).run(open_bench)
                    self._durations.append(result.tuning_ns / 1e9)
                    self.accept(entry, result)
                finally:
                    self.listener.finished()

    def job(self, entry: Entry, is_timed: bool) -> Job:
        assert entry.verdict is not None
        site, is_pinned = entry.site, bool(entry.verdict.pinned)
        hints, effort = self._families.hints(site.id), LEVELS[self.settings.level]
        brief = Brief(
            effort.from_a_good_start() if hints.are_close else effort,
            hints.sizes,
            stored=entry.choice,
            may_be_uneven=not is_pinned,
            may_split=entry.verdict.may_split and not is_timed,
            wbsm=self.settings.wbsm,
        )
        return Job(site, brief, is_pinned, self.seconds_left)

    def accept(self, entry: Entry, result: Result) -> None:
        """Takes a job's result, and saves its row at once."""
        entry.pending, result.calls = False, entry.result.calls
        if not result.has_row and entry.result.status == "loaded":  # a retune that failed leaves the row
            entry.result.reason, entry.result.trials = f"not retuned: {result.reason}", result.trials
            return
        entry.result = result
        if result.has_row:
            entry.choice = None if result.choice == entry.site.own_choice else result.choice
            if result.choice != self.store.rows.get(result.id) or self._is_stale(entry.site):
                self._note(result)
                self._families.add(result.id)
                self._save_for_now()

    def finish(self) -> None:
        """Saves the reasons, and the calls as finally counted. What is not news is left, so that diffs stay quiet."""
        for entry in list(self.entries.values()):
            result, known = entry.result, self.store.evidence.get(entry.site.id)
            is_same = known and (known.status, known.reason, known.program) == (
                result.status,
                result.reason,
                result.program,
            )
            if result.has_row and result.trials:
                if known is None or known.choice != result.choice or known.tuning_ns == result.tuning_ns:
                    self._note(result)
            elif result.id not in self.store.rows and result.reason != FILTERED and not is_same:
                self._note(result)
        self.store.save()

    def prune(self) -> dict[str, Choice]:
        """Drops what the store has for the devices seen, and no launch used."""
        unused = self.unused_ids()
        dropped = {launch_id: self.store.rows[launch_id] for launch_id in unused if launch_id in self.store.rows}
        for launch_id in unused:
            self.store.put(launch_id, None, None)
        self.store.save()
        return dropped

    def _decide(self, site: Site) -> Entry:
        row = None if self._is_stale(site) else self.store.rows.get(site.id)
        if row is not None and not self.settings.retune:
            return self._loaded(site, row)
        if row is None and self.seconds_left <= 0 and not self._lasting_skip(site):
            return Entry(site, Result.of(site, "skipped", OVER_BUDGET))
        with self.spending():
            admitted = self._admit(site)
        if row is None:
            return admitted
        entry = self._loaded(site, row)
        entry.pending, entry.verdict = admitted.pending, admitted.verdict
        return entry

    def _note(self, result: Result) -> None:
        evidence = copy(result)
        if evidence.status == "loaded":
            evidence.status = "tuned"
        self.store.put(result.id, result.choice if result.has_row else None, evidence)

    def _save_for_now(self) -> None:
        """A full disk must not surface inside the program's enqueue. The last save tries again, and raises."""
        try:
            self.store.save_progress()
        except InputError as error:
            self.listener.warn(str(error))

    @cached_property
    def _families(self) -> Families:
        return Families(self.store)
