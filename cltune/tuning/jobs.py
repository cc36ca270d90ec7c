"""The work on one launch that takes trials. A job needs no table, so it can run in another process or machine."""

import math
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from statistics import median

from cltune.model.configuration import DRIVER, Configuration
from cltune.model.guards import why_illegal
from cltune.model.launch import Launch
from cltune.model.outcome import Candidate, Outcome, Status, Times
from cltune.model.reason import Code, Reason
from cltune.search.confirm import lasting_compare
from cltune.search.sampler import OutOfTime, Sampler, Trials
from cltune.search.sweep import SearchOptions, sweep

# By choice: a search that was cut short may keep the program's own choice once this many sizes have not beaten it.
_FEWEST_TO_KEEP = 10


@dataclass(frozen=True)
class TuneJob:
    launch: Launch
    options: SearchOptions
    is_pinned: bool = False
    seconds: float = math.inf
    avoid: Mapping[Configuration, Reason] = field(default_factory=dict)

    def run(self, trials: Trials, seconds_left: float) -> Outcome:
        sampler = Sampler(trials, seconds_left, seed=zlib.crc32(self.launch.id.encode()))
        winner = sweep(sampler, self.options)
        candidates, is_own = _candidates(sampler), winner.configuration == sampler.baseline.own
        # A row that says "kept" stops later runs from looking, so it needs a search that did look.
        if is_own and winner.was_cut and sum(map(bool, sampler.samples.values())) < _FEWEST_TO_KEEP:
            raise OutOfTime
        if is_own and (failure := _why_none_ran(candidates, sampler.baseline.own)):
            return Outcome(self.launch, Status.SKIPPED, Reason(Code.NO_CANDIDATE_RAN, failure), candidates=candidates)
        return Outcome(
            self.launch,
            Status.KEPT if is_own else Status.LOADED if winner.configuration == self.options.stored else Status.TUNED,
            reason=Reason(Code.CUT_SHORT) if winner.was_cut else None,
            row=winner.configuration,
            times=Times(round(winner.before_ns), round(winner.after_ns)),
            candidates=candidates,
            was_unpinned=self.is_pinned,
        )


def _candidates(sampler: Sampler) -> tuple[Candidate, ...]:
    timed = {each: round(median(samples)) for each, samples in sampler.samples.items() if samples}
    return tuple(
        Candidate(each, None, sampler.failures[each]) if each in sampler.failures else Candidate(each, timed[each])
        for each in sorted({*timed, *sampler.failures})
    )


def _why_none_ran(candidates: tuple[Candidate, ...], own: Configuration) -> Reason | None:
    """A size whose output differs did run. For a kernel that was unpinned, every other size may."""
    failures = [candidate.failure for candidate in candidates if candidate.configuration not in (own, DRIVER)]
    has_run = any(failure is None or failure.code == Code.OUTPUT_DIFFERS for failure in failures)
    return None if has_run else next(iter(failures), None)


@dataclass(frozen=True)
class CheckJob:
    launch: Launch
    row: Configuration | None
    is_timed: bool
    why_unsplittable: Reason | None
    tolerance: float | None
    """How much slower than the program's own choice the row may be, as a fraction. None leaves out timing."""
    is_pinned: bool = False
    seconds: float = math.inf
    avoid: Mapping[Configuration, Reason] = field(default_factory=dict)

    def run(self, trials: Trials, seconds_left: float) -> Outcome:
        launch, row = self.launch, self.row
        if row is None:  # Its baseline could be measured, so nothing keeps it from being tuned.
            return Outcome(launch, Status.MISSING, Reason(Code.ROW_IS_DUE))
        loaded = Outcome(launch, Status.LOADED, row=row)
        if row == launch.own_configuration:
            return loaded
        # These are the guards that `load` and `env` give to the hook and the layer.
        cause = why_illegal(row, launch.global_size, trials.baseline.limits, self.is_timed)
        cause = (self.why_unsplittable if row.split else None) or cause or trials.mismatch(row)
        if cause and cause.code == Code.OUTPUT_DIFFERS:
            return replace(loaded, reason=Reason(Code.ROW_CHANGES_OUTPUT, row.label()))
        if cause:
            return replace(loaded, reason=Reason(Code.ROW_ILLEGAL, row.label(), cause))
        if self.tolerance is None:
            return loaded
        comparison = lasting_compare(Sampler(trials), row, trials.baseline.own, gain=1 + self.tolerance)
        if comparison is None:
            return loaded
        own_ns, row_ns = comparison.challenger_ns, comparison.incumbent_ns
        reason = Reason(Code.ROW_SLOWER, row.label(), f"{row_ns / own_ns - 1:.0%}") if comparison.won else None
        return replace(loaded, reason=reason, times=Times(round(own_ns), round(row_ns)))
