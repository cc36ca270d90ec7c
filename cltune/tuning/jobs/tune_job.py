"""Tunes one launch: its own sizes, then wrappers, then its rules. docs/search.md describes the steps."""

import time
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from cltune.model.arguments import Values
from cltune.model.configuration import Configuration
from cltune.model.ending import Ending, UntunableError
from cltune.model.reason import Code, Reason
from cltune.model.rule import Rule
from cltune.model.trial_result import Accepted, Candidate, TrialResult
from cltune.model.wrapper import Wrapper
from cltune.search.confirm import compare
from cltune.search.pilots import Pilots
from cltune.search.sampler import OutOfTime, Sampler, Trials
from cltune.search.sweep import Proposals, SearchOptions, sweep
from cltune.search.wrapped import BRIEFEST_NS
from cltune.trials.executor import Job, JobTrials
from cltune.tuning.gate.faster import ProgramTimes
from cltune.tuning.gate.gate import Gate, NewSampler
from cltune.tuning.jobs.advising import advised_kernel
from cltune.tuning.jobs.candidates import candidates_of, require_a_real_look
from cltune.tuning.jobs.learning import RuleRequest, learn_rules
from cltune.tuning.jobs.second_look import Earlier, second_look
from cltune.tuning.jobs.wrapper_search import WrapperSearch, WrapperTerms


@dataclass(frozen=True)
class TuneJob(Job):
    options: SearchOptions
    wrapping: WrapperTerms | None = None
    """None if it may have no wrapper."""
    rules: RuleRequest = field(default_factory=RuleRequest)
    program_ns: float | None = None
    """The mean time of its calls in the program."""
    least_ns: float = 0
    """A launch that takes less than this for each call does not matter, and gets a short search."""
    stored: Configuration | None = None
    """Its row so far, which is replaced only by a confirmed gain over it."""
    earlier: Earlier | None = None
    """What is proposed before any search, and makes one needless if it passes."""
    known_wrappers: Mapping[str, Wrapper] = field(default_factory=dict)
    """Those of `stored` and of `earlier`."""
    constants: Values = field(default_factory=dict)

    @property
    def is_only_wrappable(self) -> bool:
        """The kernel depends on its groups, so only a wrapper may give it another local size."""
        return bool(self.verdict.why_pinned) and not self.is_unpinned

    def run(self, trials: JobTrials, seconds_left: float) -> TrialResult:
        deadline = time.monotonic() + seconds_left

        def new_sampler(timed: Trials) -> Sampler:
            return Sampler(timed, deadline - time.monotonic(), seed=zlib.crc32(self.launch.id.encode()))

        return self.tune(trials, new_sampler)

    def tune(self, trials: JobTrials, new_sampler: NewSampler) -> TrialResult:
        for wrapper in self.known_wrappers.values():
            trials.add_wrapper(wrapper)
        known = self.earlier.program_times(self.program_ns) if self.earlier else ProgramTimes(self.program_ns)
        gate = Gate(self, trials, new_sampler, known)
        if self.earlier and (accepted := second_look(self.earlier, gate)):
            rules = {
                family: gate.accept_rule(rule, (), lambda _: trials) for family, rule in self.earlier.rules.items()
            }
            result = self.result(trials, gate, accepted, self.earlier.candidates, rules)
            return replace(result, reason=result.reason or self.earlier.why_lost(accepted), space=self.earlier.space)
        job = self.shortened() if trials.baseline.own_ns < self.least_ns else self
        return job.search_and_confirm(trials, trials if self.earlier else trials.costliest, gate, new_sampler)

    def shortened(self) -> "TuneJob":
        options = replace(self.options, effort=self.options.effort.shortened())
        return replace(self, options=options, wrapping=self.wrapping and replace(self.wrapping, may_specialise=False))

    def search_and_confirm(self, trials: JobTrials, timed: Trials, gate: Gate, new_sampler: NewSampler) -> TrialResult:
        """The search runs on `timed`, and the gate on every snapshot."""
        sampler = new_sampler(timed)
        pilots = Pilots(sampler)
        wrappers = WrapperSearch(self, self.wrapping, self.constants, sampler, trials, gate, pilots)

        # Rank, explore and race the kernel's own sizes. The gate then verifies and confirms the leader.
        sizes = self._search_sizes(sampler, gate, pilots, wrappers)
        accepted = gate.accept(sizes.ranked)
        if len(accepted) == 1 and not self.is_only_wrappable:
            require_a_real_look(sampler, sizes.was_cut, self.is_unpinned)

        # Try a few wrappers in the same way.
        rungs, was_cut = [sizes.ranked], sizes.was_cut
        try:
            rungs += [] if was_cut else wrappers.propose(sizes.ranked, self.options.effort)
            accepted = gate.accept(*rungs, stored=self.stored)
        except OutOfTime:
            if self.is_only_wrappable:
                raise
            was_cut = True
        candidates = candidates_of(sampler, pilots.given_up | gate.refusals)
        if (
            self.is_only_wrappable
            and len(accepted) == 1
            and (cause := wrappers.why_none or self._why_still_pinned(gate))
        ):
            reason = Reason(Code.ONLY_WRAPPABLE, self.verdict.why_pinned, cause)
            return TrialResult(self.launch, Ending.UNWRAPPABLE, reason=reason, candidates=candidates)
        if was_cut:
            result = self.result(trials, gate, accepted, candidates)
            return replace(result, ending=Ending.CUT_SHORT, reason=Reason(Code.CUT_SHORT))
        if timed is not trials and self._lost_on_other_snapshots(gate, new_sampler(timed)):
            return self.search_and_confirm(trials, trials, gate, new_sampler)

        # Learn a rule for the kernel's other shapes.
        rules = dict[str, Rule]()
        if accepted[0].times.before_ns >= BRIEFEST_NS and not gate.faster.contradiction():
            with suppress(OutOfTime):
                request = replace(self.rules, is_mixed=timed is trials)
                rules = learn_rules(self.launch, request, sampler, trials, gate, accepted, wrappers)
        return self.result(trials, gate, accepted, candidates, rules)

    def result(
        self,
        trials: JobTrials,
        gate: Gate,
        accepted: Sequence[Accepted],
        candidates: Sequence[Candidate],
        rules: Mapping[str, Rule] | None = None,
    ) -> TrialResult:
        row, contradiction = accepted[0].configuration, gate.faster.contradiction()
        was_busy = gate.faster.was_busy or trials.is_machine_busy()
        doubt = contradiction or gate.faster.doubt if len(accepted) == 1 else None
        if doubt and self.stored not in (None, row, *gate.refusals):
            raise UntunableError(doubt)  # A busy machine is no verdict on the stored row, which so stays.
        clauses = [clause for rule in (rules or {}).values() for clause in rule.clauses]
        needed = {each.configuration.wrapper for each in accepted}
        needed |= {clause.configuration.wrapper for clause in clauses}
        return TrialResult(
            self.launch,
            accepted=tuple(accepted),
            reason=doubt,
            candidates=tuple(each for each in candidates if each.failure or not contradiction),
            rules=rules or {},
            wrappers={name: trials.wrappers[name] for name in needed if name},
            most_units=gate.most_units(row),
            was_busy=was_busy,
            advised=advised_kernel(self.launch.kernel, accepted, trials, gate),
        )

    def _why_still_pinned(self, gate: Gate) -> Reason | None:
        """Its groups were never varied, so the report should not say that its own size is the best."""
        has_lost = not (self.stored or gate.faster.contradiction() or gate.faster.doubt)
        return Reason(Code.INTERLEAVING_LOST) if self.verdict.keeps_groups and has_lost else None

    def _search_sizes(self, sampler: Sampler, gate: Gate, pilots: Pilots, wrappers: WrapperSearch) -> Proposals:
        if self.is_only_wrappable:
            return Proposals([])
        options = self.options
        if wrappers.one_is_much_faster():
            options = replace(options, effort=options.effort.for_a_fallback())
        proposals = sweep(sampler, options, gate.allows, pilots)
        if proposals.ranked and not proposals.was_cut and gate.why_refused(proposals.ranked[0]):
            # Sizes that change the output may have drawn the search away from the best one that does not.
            proposals = sweep(sampler, options, gate.allows, pilots)
        return proposals

    def _lost_on_other_snapshots(self, gate: Gate, costliest: Sampler) -> bool:
        """Whether a proposal wins on the costliest snapshot, though it lost over all of them."""
        comparisons = (compare(costliest, costliest.baseline.own, loser) for loser in gate.losers[:1])
        return any(each and each.won for each in comparisons)
