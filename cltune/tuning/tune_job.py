"""Tunes one launch: its own kernel, then wrappers, then its rules. It needs no table, so it can run anywhere."""

import math
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from statistics import median

from cltune.model.configuration import DRIVER, UNKNOWN_WRAPPER, Configuration
from cltune.model.outcome import Times
from cltune.model.reason import Code, Reason
from cltune.model.specialisation import Prospects, Values
from cltune.model.trial_result import Candidate, Finding, TrialResult
from cltune.model.wrapper import Variant, Wrapper, group_span
from cltune.search.confirm import Comparison, compare
from cltune.search.lasting import compare_with_own, is_erratic, is_worth_a_row, outlast_load
from cltune.search.sampler import Baseline, OutOfTime, Sampler
from cltune.search.sweep import SearchOptions, Winner, sweep
from cltune.search.wrapped import BRIEFEST_NS, variants_to_try
from cltune.trials.executor import Job, JobTrials
from cltune.tuning.learning import RuleRequest, learn_rules
from cltune.tuning.second_look import second_look, with_sound_fallbacks
from cltune.tuning.wrapper_search import WrapperSearch

# By choice: a search that was cut short may keep the program's own choice once this many sizes have not beaten it.
_FEWEST_TO_KEEP = 10
# By choice: a launch that takes less than this in the whole program gets at most one wrapper.
_TOTAL_NS_FOR_VARIANTS = 2e6
# By choice: a row is lent to a device that gets at least this many of its groups for each compute unit.
_GROUPS_PER_UNIT = 4
_HAVE_RUN = (Code.OUTPUT_DIFFERS, Code.OTHER_CODE, Code.GIVEN_UP)
_ANY_WRAPPER = Configuration(wrapper=UNKNOWN_WRAPPER)


@dataclass(frozen=True)
class TuneJob(Job):
    options: SearchOptions
    may_wrap: bool = False
    rules: RuleRequest = field(default_factory=RuleRequest)
    calls: int | None = None
    """How often the program makes this launch, if that is known."""
    has_run: bool = False
    """A program made just these calls. A suite's say how launches compare, but not how often they will run."""
    stored_wrapper: Wrapper | None = None
    """That of the row which is being retuned."""
    least_ns: float = 0
    """A launch that takes less than this for each call does not matter, and gets a short search."""
    earlier: TrialResult | None = None
    """A row to verify again, or what this run found when it knew less about the launch."""
    other_calls: int = 0
    """The calls that only `earlier` was tried on."""
    constants: Values = field(default_factory=dict)

    @property
    def is_only_wrappable(self) -> bool:
        """The kernel is group-indexed, so only a wrapper may give it another local size."""
        return bool(self.verdict.why_pinned) and not self.is_unpinned

    def run(self, trials: JobTrials, seconds_left: float) -> TrialResult:
        deadline = time.monotonic() + seconds_left

        def new_sampler() -> Sampler:
            return Sampler(trials, deadline - time.monotonic(), seed=zlib.crc32(self.launch.id.encode()))

        result = None
        if self.earlier:
            trials.time_every_snapshot()
            calls = max(1, (self.calls or 0) - self.other_calls)
            result = second_look(self.earlier, new_sampler(), trials, calls, self.other_calls)
        if result:
            return replace(result, most_units=result.most_units or self.most_units(result.row, trials))
        job = self._on_every_snapshot() if self.earlier else self
        job = job.shortened() if trials.baseline.own_ns < self.least_ns else job
        return job.search_and_confirm(trials, new_sampler)

    def shortened(self) -> "TuneJob":
        options = replace(self.options, effort=self.options.effort.shortened())
        return replace(self, options=options, verdict=replace(self.verdict, prospects=Prospects()))

    def search_and_confirm(self, trials: JobTrials, new_sampler: Callable[[], Sampler]) -> TrialResult:
        own, sampler = trials.baseline.own, new_sampler()
        specialisations = self.verdict.prospects.specialisations(self.launch.pattern, self.constants)
        wrappers = WrapperSearch(sampler, trials, specialisations)
        glance = WrapperSearch(new_sampler(), trials, specialisations) if specialisations[0] else None
        if isinstance(found := self._search(sampler, trials, wrappers, glance), TrialResult):
            return found
        winner, bare = found[0], found[-1]
        row, reason = winner.configuration, Reason(Code.CUT_SHORT) if winner.was_cut else None
        is_new = row not in (own, self.options.stored)
        holds: Comparison | None = Comparison(True, winner.before_ns, winner.after_ns)
        if is_mixed := trials.time_every_snapshot():
            holds = compare_with_own(new_sampler(), row)
            if row != own and not (holds and holds.won):
                return self._on_every_snapshot().search_and_confirm(trials, new_sampler)
        was_busy = trials.is_machine_busy() or (is_erratic(sampler) and not self.launch.device.is_cpu)
        if holds and is_new and (was_busy or is_erratic(sampler)):
            with suppress(OutOfTime):
                holds = outlast_load(new_sampler(), row, holds)
            if not (holds and holds.won):
                reason = Reason(Code.DID_NOT_LAST, row.label(len(self.launch.global_size)))
        if reason and reason.code == Code.DID_NOT_LAST and self.options.stored not in (None, own):
            return TrialResult(self.launch, reason=reason)  # So the stored row stays.
        before_ns, after_ns = holds[1:] if holds else (winner.before_ns, winner.after_ns)
        winner = replace(winner, before_ns=before_ns, after_ns=before_ns if row == own else after_ns)
        if is_new and not (holds and holds.won and is_worth_a_row(before_ns, after_ns)):
            found = [winner := Winner(own, before_ns, before_ns, winner.was_cut)]
            bare = winner

        findings = tuple(_finding(each, trials) for each in (winner, *found[1:]))
        result = TrialResult(
            self.launch, winner.configuration, reason, findings[0].times, candidates=_candidates(sampler),
            findings=findings if winner.configuration.wrapper else (), was_busy=was_busy,
            most_units=self.most_units(winner.configuration, trials),
        )  # fmt: skip
        result = with_sound_fallbacks(result, new_sampler()) if is_mixed else result
        if not winner.was_cut and bare.before_ns >= BRIEFEST_NS:
            with suppress(OutOfTime):
                others = [] if is_mixed else wrappers.uncoarsened(winner.configuration, bare.configuration)
                result = replace(result, alternatives=tuple(_finding(each, trials) for each in others))
                leads = bare, wrappers.ranked, wrappers.lasting_specialisation
                result = replace(result, rules=learn_rules(self.launch, self.rules, sampler, trials, *leads))
        needed = [each.row for each in findings + result.alternatives]
        needed += [c.configuration for r in result.rules.values() for c in r.clauses]
        return replace(
            result, wrappers={each.wrapper: trials.wrappers[each.wrapper] for each in needed if each.wrapper}
        )

    def _on_every_snapshot(self) -> "TuneJob":
        return replace(self, rules=replace(self.rules, is_mixed=True))

    def _search(
        self, sampler: Sampler, trials: JobTrials, wrappers: WrapperSearch, glance: WrapperSearch | None
    ) -> list[Winner] | TrialResult:
        """The winner and its fallbacks, of which the last has no wrapper; or why there is no row."""
        baseline = sampler.baseline
        if self.is_only_wrappable:
            sampler.round([baseline.own])
            own_ns = min(baseline.own_ns, round(sampler.best_sample(baseline.own) or baseline.own_ns))
            bare = Winner(baseline.own, own_ns, own_ns, was_cut=False)
        else:
            options = replace(self.options, stored=None) if self.stored_wrapper else self.options
            may_glance = baseline.is_long and self.may_wrap and baseline.allows(_ANY_WRAPPER)
            if glance and may_glance and glance.is_much_faster(Variant(is_sized=bool(self.verdict.reads_range))):
                options = replace(options, effort=options.effort.for_a_fallback())
            bare = sweep(sampler, options)
        if failure := self._why_no_answer(sampler, bare):
            return TrialResult(self.launch, reason=failure, candidates=_candidates(sampler))

        winners, why_unwrapped = [bare], None
        if self.may_wrap and not bare.was_cut:
            try:
                why_unwrapped = self._rank_wrappers(sampler.baseline, wrappers, bare, is_specialised=bool(glance))
                winners = self.with_stored(sampler, trials, [*wrappers.winners(bare), bare])
            except OutOfTime:
                if self.is_only_wrappable:
                    raise
                winners = [replace(bare, was_cut=True)]
        if self.is_only_wrappable and why_unwrapped:
            reason = Reason(Code.ONLY_WRAPPABLE, self.verdict.why_pinned, why_unwrapped)
            return TrialResult(self.launch, reason=reason, candidates=_candidates(sampler))
        return winners

    def _why_no_answer(self, sampler: Sampler, bare: Winner) -> Reason | None:
        """A row that says "kept" stops later runs from looking, so it needs a search that did look."""
        if bare.configuration != sampler.baseline.own:
            return None
        if bare.was_cut and sum(map(bool, sampler.samples.values())) < _FEWEST_TO_KEEP:
            return Reason(Code.OVER_BUDGET)
        # A size whose output differs did run. For a kernel that was unpinned, every other size may.
        others = [each for each in _candidates(sampler) if each.configuration not in (bare.configuration, DRIVER)]
        if not others or any(each.failure is None or each.failure.code in _HAVE_RUN for each in others):
            return None
        return Reason(Code.NO_CANDIDATE_RAN, others[0].failure)

    def _rank_wrappers(
        self, baseline: Baseline, wrappers: WrapperSearch, bare: Winner, is_specialised: bool
    ) -> Reason | None:
        """Says why if there are none."""
        if bare.before_ns < BRIEFEST_NS:
            return Reason(Code.TOO_BRIEF)
        if not baseline.allows(_ANY_WRAPPER):
            return Reason(Code.UNWRAPPABLE, Reason(Code.OTHER_CODE))
        effort = self.options.effort
        is_thorough = self.calls is None or math.isinf(effort.candidates)
        is_costly = is_thorough or bare.after_ns * (self.calls or 0) >= _TOTAL_NS_FOR_VARIANTS
        if self.has_run and not (is_costly or is_specialised or self.rules.for_program or self.is_only_wrappable):
            return Reason(Code.TOO_BRIEF)
        padded = Variant(is_sized=is_costly and bool(self.verdict.reads_range))
        most = effort.wrappers - (baseline.limits.is_cpu and effort.wrappers > 1) if is_costly else 1
        loops_gain = is_specialised and self.verdict.prospects.stores_in_loop
        return wrappers.rank(variants_to_try(baseline, bare.configuration, padded, most, loops_gain), effort)

    def with_stored(self, sampler: Sampler, trials: JobTrials, winners: list[Winner]) -> list[Winner]:
        """A stored row stays unless it no longer works or is confirmed slower, so that tables change seldom."""
        stored, best = self.options.stored, winners[0].configuration
        if stored and stored != best and (self.stored_wrapper or best.wrapper):
            if self.stored_wrapper:
                trials.add_wrapper(self.stored_wrapper)
            challenge = compare(sampler, stored, best) if sampler.verify(stored) else None
            if challenge and not challenge.won and (times := compare(sampler, sampler.baseline.own, stored)):
                kept = Winner(stored, times.incumbent_ns, times.challenger_ns, False)
                fallbacks = [each for each in winners[1:] or winners if each.configuration != stored]
                return [kept, *fallbacks] if stored.wrapper else [kept]
        return winners

    def most_units(self, row: Configuration | None, trials: JobTrials) -> int:
        """With more units than this, a device may have too few of the row's groups to keep them busy.

        A CPU driver's own choice of scalar or vector code may depend on its units too.
        """
        launch, baseline = self.launch, trials.baseline
        if not row or row == baseline.own:
            return 0
        may_differ = launch.device.is_cpu and self.verdict.floats.is_inexact and not any(baseline.own.local)
        if may_differ and (baseline.is_long or not trials.has_one_result()):
            return 0
        groups = math.prod(launch.global_size) // max(1, math.prod(group_span(row)))
        return max(launch.device.compute_units * 5 // 4, groups // _GROUPS_PER_UNIT)


def _finding(winner: Winner, trials: JobTrials) -> Finding:
    row = winner.configuration
    return Finding(row, Times(round(winner.before_ns), round(winner.after_ns)), trials.preload_ns(row.wrapper))


def _candidates(sampler: Sampler) -> tuple[Candidate, ...]:
    timed = {
        each: Candidate(each, round(median(samples)), None, len(samples), round(min(samples)))
        for each, samples in sampler.samples.items()
        if samples
    }
    failed = {each: Candidate(each, None, failure) for each, failure in sampler.failures.items()}
    return tuple(candidate for _, candidate in sorted((timed | failed).items()))
