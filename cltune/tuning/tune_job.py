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
from cltune.model.trial_result import Candidate, TrialResult, Unwrapped
from cltune.model.wrapper import Variant, Wrapper
from cltune.search.confirm import Comparison, compare
from cltune.search.lasting import compare_with_own, is_erratic, is_worth_a_row, outlast_load
from cltune.search.sampler import OutOfTime, Sampler
from cltune.search.sweep import SearchOptions, Winner, sweep
from cltune.search.wrapped import BRIEFEST_NS, confirm_wrapper, explore_wrappers, race_wrappers, variants_to_try
from cltune.trials.executor import Job, JobTrials
from cltune.tuning.learning import RuleRequest, learn_rules
from cltune.tuning.second_look import second_look, with_sound_fallback

# By choice: a search that was cut short may keep the program's own choice once this many sizes have not beaten it.
_FEWEST_TO_KEEP = 10
# By choice: a launch that takes less than this in the whole program gets at most one wrapper.
_TOTAL_NS_FOR_VARIANTS = 2e6
_HAVE_RUN = (Code.OUTPUT_DIFFERS, Code.OTHER_CODE)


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

    @property
    def is_only_wrappable(self) -> bool:
        """The kernel is group-indexed, so only a wrapper may give it another local size."""
        return bool(self.verdict.why_pinned) and not self.is_unpinned

    def run(self, trials: JobTrials, seconds_left: float) -> TrialResult:
        deadline = time.monotonic() + seconds_left

        def new_sampler() -> Sampler:
            return Sampler(trials, deadline - time.monotonic(), seed=zlib.crc32(self.launch.id.encode()))

        if self.earlier:
            trials.time_every_snapshot()
            calls = max(1, (self.calls or 0) - self.other_calls)
            if standing := second_look(self.earlier, new_sampler(), trials, calls, self.other_calls):
                return standing
        is_brief = trials.baseline.own_ns < self.least_ns
        job = self._on_every_snapshot() if self.earlier else self
        job = replace(job, options=replace(self.options, effort=self.options.effort.shortened())) if is_brief else job
        return job.search_and_confirm(trials, new_sampler)

    def search_and_confirm(self, trials: JobTrials, new_sampler: Callable[[], Sampler]) -> TrialResult:
        own, sampler = trials.baseline.own, new_sampler()
        if isinstance(found := self._search(sampler, trials), TrialResult):
            return found
        bare, winner, ranked = found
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
            winner = bare = Winner(own, before_ns, before_ns, winner.was_cut)

        result = replace(self._result(sampler, trials, bare, winner), reason=reason, was_busy=was_busy)
        result = with_sound_fallback(result, new_sampler()) if is_mixed else result
        if not winner.was_cut and bare.before_ns >= BRIEFEST_NS:
            with suppress(OutOfTime):
                result = replace(result, rules=learn_rules(self.launch, self.rules, sampler, trials, bare, ranked))
        needed = [winner.configuration, *(c.configuration for rule in result.rules.values() for c in rule.clauses)]
        return replace(
            result, wrappers={each.wrapper: trials.wrappers[each.wrapper] for each in needed if each.wrapper}
        )

    def _on_every_snapshot(self) -> "TuneJob":
        return replace(self, rules=replace(self.rules, is_mixed=True))

    def _search(self, sampler: Sampler, trials: JobTrials) -> tuple[Winner, Winner, list[Configuration]] | TrialResult:
        """The winner without wrappers, the winner, and the wrapped configurations; or why there is no row."""
        own, own_ns = sampler.baseline.own, sampler.baseline.own_ns
        if self.is_only_wrappable:
            sampler.round([own])
            own_ns = min(own_ns, round(sampler.best_sample(own) or own_ns))
            bare = Winner(own, own_ns, own_ns, was_cut=False)
        else:
            bare = sweep(sampler, replace(self.options, stored=None) if self.stored_wrapper else self.options)
        if failure := self._why_no_answer(sampler, bare):
            return TrialResult(self.launch, reason=failure, candidates=_candidates(sampler))

        winner, ranked, why_unwrapped = bare, list[Configuration](), None
        if self.may_wrap and not bare.was_cut:
            try:
                ranked, why_unwrapped = self._search_wrappers(sampler, trials, bare)
                winner = self._wrapped_winner(sampler, trials, bare, ranked)
            except OutOfTime:
                if self.is_only_wrappable:
                    raise
                winner = bare = replace(bare, was_cut=True)
        if self.is_only_wrappable and why_unwrapped:
            reason = Reason(Code.ONLY_WRAPPABLE, self.verdict.why_pinned, why_unwrapped)
            return TrialResult(self.launch, reason=reason, candidates=_candidates(sampler))
        return bare, winner, ranked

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

    def _search_wrappers(
        self, sampler: Sampler, trials: JobTrials, bare: Winner
    ) -> tuple[list[Configuration], Reason | None]:
        """The wrapped configurations, fastest first, or why there are none."""
        if bare.before_ns < BRIEFEST_NS:
            return [], Reason(Code.TOO_BRIEF)
        if not sampler.baseline.allows(Configuration(wrapper=UNKNOWN_WRAPPER)):
            return [], Reason(Code.UNWRAPPABLE, Reason(Code.OTHER_CODE))
        is_thorough = self.calls is None or math.isinf(self.options.effort.candidates)
        is_costly = is_thorough or bare.after_ns * (self.calls or 0) >= _TOTAL_NS_FOR_VARIANTS
        if self.has_run and not (is_costly or self.rules.for_program or self.is_only_wrappable):
            return [], Reason(Code.TOO_BRIEF)
        is_sized = is_costly and self.verdict.reads_range is not None
        most = self.options.effort.wrappers - (sampler.baseline.limits.is_cpu and self.options.effort.wrappers > 1)
        variants: list[Variant] = variants_to_try(
            sampler.baseline, bare.configuration, is_sized, most if is_costly else 1
        )
        sampler.check_deadline()
        built = trials.build_wrappers(variants)
        explore_wrappers(sampler, [each for each in built if isinstance(each, Configuration)], self.options.effort)
        if ranked := race_wrappers(sampler, self.options.effort):
            return ranked, None
        not_built = [each for each in built if isinstance(each, Reason)]
        not_run = [Reason(Code.UNWRAPPABLE, failure) for each, failure in sampler.failures.items() if each.wrapper]
        return [], [*not_built, *not_run, Reason(Code.UNWRAPPABLE, "none ran")][0]

    def _wrapped_winner(self, sampler: Sampler, trials: JobTrials, bare: Winner, ranked: list[Configuration]) -> Winner:
        winner, stored = bare, self.options.stored
        if ranked and (confirmed := confirm_wrapper(sampler, bare.configuration, ranked[0])):
            winner = Winner(ranked[0], confirmed.incumbent_ns, confirmed.challenger_ns, False)
        # A stored row stays unless it no longer works or is confirmed slower, so that tables change seldom.
        if stored and stored != winner.configuration and (self.stored_wrapper or winner != bare):
            if self.stored_wrapper:
                trials.add_wrapper(self.stored_wrapper)
            challenge = compare(sampler, stored, winner.configuration) if sampler.verify(stored) else None
            if challenge and not challenge.won and (times := compare(sampler, sampler.baseline.own, stored)):
                return Winner(stored, times.incumbent_ns, times.challenger_ns, False)
        return winner

    def _result(self, sampler: Sampler, trials: JobTrials, bare: Winner, winner: Winner) -> TrialResult:
        row, unwrapped = winner.configuration, None
        if row.wrapper:
            gain_ns = winner.before_ns * bare.after_ns / bare.before_ns - winner.after_ns
            calls_to_repay = math.ceil(trials.load_ns(row.wrapper) / max(gain_ns, 0.01 * winner.after_ns))
            unwrapped = Unwrapped(
                bare.configuration, Times(round(bare.before_ns), round(bare.after_ns)), calls_to_repay
            )
        times = Times(round(winner.before_ns), round(winner.after_ns))
        return TrialResult(self.launch, row, times=times, candidates=_candidates(sampler), unwrapped=unwrapped)


def _candidates(sampler: Sampler) -> tuple[Candidate, ...]:
    timed = {
        each: Candidate(each, round(median(samples)), None, len(samples), round(min(samples)))
        for each, samples in sampler.samples.items()
        if samples
    }
    failed = {each: Candidate(each, None, failure) for each, failure in sampler.failures.items()}
    return tuple(candidate for _, candidate in sorted((timed | failed).items()))
