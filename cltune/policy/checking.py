"""The policy of `cltune check`: is each row there, legal, harmless and fast? The program runs as it would alone."""

from dataclasses import replace
from glob import escape

from cltune.errors import UntunableError
from cltune.formats.choice import Choice
from cltune.formats.result import Result
from cltune.formats.site import Site
from cltune.formats.store import Store
from cltune.policy.base import Entry, Listener, Settings, recall
from cltune.policy.examining import Examining
from cltune.search.confirm import lasting_duel
from cltune.search.sampler import Sampler
from cltune.search.space import illegality
from cltune.trials.bench import DIFFERS, CountingBench, OpenBench


class Checking(Examining):
    def __init__(self, store: Store, settings: Settings, listener: Listener, tolerance: float | None) -> None:
        """`tolerance` is a fraction; None leaves out timing."""
        unpinned = {escape(known.kernel) for known in store.evidence.values() if known.unpinned and known.has_row}
        super().__init__(store, replace(settings, unpin=(*settings.unpin, *sorted(unpinned))), listener)
        self._tolerance = tolerance

    def examine(self, entry: Entry, open_bench: OpenBench, is_timed: bool = False) -> None:
        with self.turn:
            if not entry.pending:
                return
            assert entry.verdict is not None
            entry.pending, result = False, entry.result
            self.listener.started(entry.site)
            try:
                with open_bench() as bench:
                    try:
                        bench.prepare(bool(entry.verdict.pinned))
                        self._judge(entry, bench)
                    finally:
                        result.trials, result.device_ns = bench.cost()
            except UntunableError as error:
                result.status, result.reason = "skipped", str(error)
            finally:
                self.listener.finished()

    def _decide(self, site: Site) -> Entry:
        row = self.store.rows.get(site.id)
        if row == site.own_choice and not self._is_stale(site):
            return self._loaded(site, row)
        entry = self._admit(site)
        if row is None:
            return entry
        if entry.result.status == "pinned":
            _fail(entry.result, "illegal", f"{row.label()} is illegal: the kernel is pinned ({entry.result.reason})")
        elif self._is_stale(site):
            entry.pending, entry.result.status = False, "missing"
            _fail(entry.result, "missing", "no row for the kernel as it is now: it changed after its row was tuned")
        return entry

    def _judge(self, entry: Entry, bench: CountingBench) -> None:
        assert entry.verdict is not None
        result, row = entry.result, self.store.rows.get(entry.site.id)
        if row is None:
            result.status = "missing"
            _fail(result, "missing", "no row, though it could be tuned")
            return
        result.status, result.reason = "loaded", None
        result.choose(row)
        cause = illegality(row, entry.site.global_size, bench.facts.limits)
        if row.split and not entry.verdict.may_split:
            cause = entry.verdict.why_not_split
        cause = cause or bench.mismatch(row)
        if cause == DIFFERS:
            _fail(result, "output", f"{row.label()} changes the output")
        elif cause:
            _fail(result, "illegal", f"{row.label()} is illegal: {cause}")
        elif self._tolerance is not None:
            self._time(result, row, bench, self._tolerance)
        else:
            recall(result, self.store.evidence.get(result.id))

    def _time(self, result: Result, row: Choice, bench: CountingBench, tolerance: float) -> None:
        if outcome := lasting_duel(Sampler(bench), row, bench.facts.own, gain=1 + tolerance):
            result.before_ns, result.after_ns = round(outcome.challenger_ns), round(outcome.holder_ns)
            if outcome.won:
                excess = outcome.holder_ns / outcome.challenger_ns - 1
                _fail(result, "slower", f"{row.label()} is {excess:.0%} slower than the program's own choice")


def _fail(result: Result, problem: str, reason: str) -> None:
    result.problem, result.reason = problem, reason
