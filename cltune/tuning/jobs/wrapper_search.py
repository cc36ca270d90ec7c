"""Which wrappers a launch tries, and which of them it proposes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from cltune.model.arguments import Values
from cltune.model.configuration import SINGLE, Configuration
from cltune.model.reason import Code, Reason
from cltune.model.specialisation import GENERAL, Specialisation
from cltune.model.trial_result import Accepted
from cltune.model.wrapper import Variant
from cltune.search.factors import factors_in_groups, factors_to_try
from cltune.search.levels import Effort
from cltune.search.pilots import Pilots
from cltune.search.sampler import Sampler
from cltune.search.wrapped import BRIEFEST_NS, explore_wrappers, race_wrappers, sample_in_groups, standing_for
from cltune.trials.executor import Job, JobTrials
from cltune.tuning.gate.gate import Gate

# By choice: no local size alone has been seen to catch up with a wrapper that is this much faster at the first try.
_MUCH_FASTER = 2
# By choice: a launch that takes less than this in the whole program gets at most one wrapper.
_TOTAL_NS_FOR_VARIANTS = 2e6


@dataclass(frozen=True)
class WrapperTerms:
    calls: int | None = None
    """How often the program makes this launch, if that is known."""
    is_wanted_anyway: bool = True
    """If not, a launch that takes little time in all gets none, unless it can be specialised."""
    may_specialise: bool = True


class WrapperSearch:
    def __init__(
        self,
        job: Job,
        terms: WrapperTerms | None,
        constants: Values,
        sampler: Sampler,
        trials: JobTrials,
        gate: Gate,
        pilots: Pilots,
    ) -> None:
        self._job, self._terms, self._sampler = job, terms, sampler
        self._trials, self._gate, self._pilots = trials, gate, pilots
        self._specialisations = [GENERAL]
        """The strongest comes first, and none that has been ruled out is among them."""
        if terms and terms.may_specialise:
            self._specialisations = job.verdict.roles.specialisations(job.launch.pattern, constants)
        self.ranked: list[Configuration] = []
        """Fastest first. The leader gives the same output."""
        self.why_none: Reason | None = None

    @property
    def lasting_specialisation(self) -> Specialisation | None:
        """The strongest that holds at any shape."""
        return next((each for each in self._specialisations if not each.constants), None)

    def one_is_much_faster(self) -> bool:
        """Where each run is long, tries the strongest specialisation at one size."""
        baseline, strongest = self._sampler.baseline, self._specialisations[0]
        if not (strongest and baseline.is_long) or self._gate.same.why_no_other_code(strongest):
            return False
        tried = self.probe()
        ns = (tried and self._sampler.best_sample(tried)) or baseline.own_ns
        return bool(tried and _MUCH_FASTER * ns < baseline.own_ns and not self._gate.why_refused(tried))

    def probe(self) -> Configuration | None:
        """Builds one wrapper, and times it once in the program's own groups."""
        baseline, verdict = self._sampler.baseline, self._job.verdict
        in_groups = factors_in_groups(baseline, verdict.roles, 1) if verdict.keeps_groups else []
        factors = next(iter(in_groups), SINGLE)
        (built,) = self._trials.build_wrappers([Variant(factors, bool(verdict.reads_range), self._specialisations[0])])
        if isinstance(built, Reason):
            return None
        group = baseline.own.local if any(baseline.own.local) else (baseline.limits.multiple, 1, 1)
        tried = standing_for(group, built)
        self._sampler.round([tried])
        return tried

    def propose(self, sizes: Sequence[Configuration], effort: Effort) -> list[list[Configuration]]:
        """Gives the rungs that come after these sizes. A specialised wrapper that wins has its weaker form below."""
        if self._terms is None:
            return []
        plain = self._gate.accept(sizes)[0]
        variants = self._variants(self._terms, plain, effort)
        self.why_none = self._rank(variants, effort) if variants else Reason(Code.TOO_BRIEF)
        leader = self._gate.accept(sizes, self.ranked)[0].configuration
        if not leader.wrapper or len(self._specialisations) == 1:
            return [self.ranked]
        weaker = Variant(leader.factors, False, self._specialisations[1])
        if self._gate.same.why_no_other_code(weaker.specialisation):
            return [[leader]]
        (built,) = self._trials.build_wrappers([weaker])
        return [[leader]] if isinstance(built, Reason) else [[built._replace(local=leader.local)], [leader]]

    def _variants(self, terms: WrapperTerms, plain: Accepted, effort: Effort) -> list[Variant]:
        """Gives none if the launch is too brief for a wrapper to pay."""
        baseline, is_specialised = self._sampler.baseline, bool(self._specialisations[0])
        is_thorough = terms.calls is None or math.isinf(effort.candidates)
        is_costly = is_thorough or plain.times.after_ns * (terms.calls or 0) >= _TOTAL_NS_FOR_VARIANTS
        if plain.times.before_ns < BRIEFEST_NS or not (is_costly or is_specialised or terms.is_wanted_anyway):
            return []
        verdict = self._job.verdict
        is_costly |= verdict.roles.may_be_tiled  # Which factors are best decides a gain of several times.
        most = effort.wrappers - (baseline.limits.is_cpu and effort.wrappers > 1) if is_costly else 1
        if verdict.keeps_groups:
            factors = factors_in_groups(baseline, verdict.roles, most) or [SINGLE]
        else:
            loops_gain = is_specialised and verdict.roles.stores_in_loop
            factors = factors_to_try(baseline, verdict.roles, plain.configuration, most, loops_gain)
        return [Variant(each, is_costly and bool(verdict.reads_range)) for each in factors]

    def _rank(self, variants: Sequence[Variant], effort: Effort) -> Reason | None:
        """Goes on to a weaker specialisation for as long as none passes. Says why if none does."""
        while True:
            self._sampler.check_deadline()
            failure = self._try(self._specialisations[0], variants, effort)
            if not failure or len(self._specialisations) == 1:
                return failure
            del self._specialisations[0]

    def _try(self, specialisation: Specialisation, variants: Sequence[Variant], effort: Effort) -> Reason | None:
        sampler, gate = self._sampler, self._gate
        if hopeless := gate.same.why_no_other_code(specialisation):
            return Reason(Code.UNWRAPPABLE, hopeless)
        built = self._trials.build_wrappers([each._replace(specialisation=specialisation) for each in variants])
        wrappers = [each for each in built if isinstance(each, Configuration)]
        if self._job.verdict.keeps_groups:
            sample_in_groups(sampler, wrappers)
        else:
            explore_wrappers(sampler, wrappers, effort, self._pilots, gate.allows)
        self.ranked = race_wrappers(sampler, wrappers, effort, gate.allows)
        while self.ranked and gate.why_refused(self.ranked[0]):
            self.ranked = race_wrappers(sampler, wrappers, effort, gate.allows)
        if self.ranked:
            return None
        not_built = [each for each in built if isinstance(each, Reason)]
        failures = [failure for each, failure in (gate.refusals | sampler.failures).items() if each.wrapper]
        return [*not_built, Reason(Code.UNWRAPPABLE, [*failures, "none ran"][0])][0]
