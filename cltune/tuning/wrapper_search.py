"""Which wrappers a launch tries, and which of them it keeps."""

from collections.abc import Sequence

from cltune.model.configuration import Configuration
from cltune.model.reason import Code, Reason
from cltune.model.specialisation import Specialisation
from cltune.model.wrapper import Variant
from cltune.search.confirm import compare
from cltune.search.lasting import compare_with_own
from cltune.search.levels import Effort
from cltune.search.sampler import Sampler
from cltune.search.sweep import Winner, launch_overhead
from cltune.search.wrapped import confirm_wrapper, explore_wrappers, race_wrappers
from cltune.trials.executor import JobTrials

# By choice: no local size alone has been seen to catch up with a wrapper that is this much faster at the first try.
_MUCH_FASTER = 2


class WrapperSearch:
    def __init__(self, sampler: Sampler, trials: JobTrials, specialisations: Sequence[Specialisation]) -> None:
        """The strongest specialisation comes first, and the last is none."""
        self._sampler, self._trials, self._specialisations = sampler, trials, list(specialisations)
        self.ranked: list[Configuration] = []
        """Fastest first. The leader has been verified."""

    @property
    def lasting_specialisation(self) -> Specialisation:
        """The strongest that holds at any shape, and that has not been seen to change the output."""
        return next(each for each in self._specialisations if not each.constants)

    def is_much_faster(self, padded: Variant) -> bool:
        """Tries the strongest at one size."""
        sampler, baseline = self._sampler, self._sampler.baseline
        (built,) = self._trials.build_wrappers([padded._replace(specialisation=self._specialisations[0])])
        if isinstance(built, Reason):
            return False
        tried = built._replace(
            local=baseline.own.local if any(baseline.own.local) else (baseline.limits.multiple, 1, 1)
        )
        ns = sampler.round([tried]).get(tried, baseline.own_ns)
        return _MUCH_FASTER * ns < baseline.own_ns and sampler.verify(tried)

    def rank(self, variants: Sequence[Variant], effort: Effort) -> Reason | None:
        """Goes on to a weaker specialisation for as long as none passes. Says why if none does."""
        sampler = self._sampler
        while True:
            sampler.check_deadline()
            specialisation = self._specialisations[0]
            built = self._trials.build_wrappers([each._replace(specialisation=specialisation) for each in variants])
            wrappers = [each for each in built if isinstance(each, Configuration)]
            explore_wrappers(sampler, wrappers, effort)
            self.ranked = race_wrappers(sampler, wrappers, effort)
            if self.ranked or not specialisation:
                break
            del self._specialisations[0]
        not_built = [each for each in built if isinstance(each, Reason)]
        not_run = [Reason(Code.UNWRAPPABLE, failure) for each, failure in sampler.failures.items() if each.wrapper]
        return None if self.ranked else [*not_built, *not_run, Reason(Code.UNWRAPPABLE, "none ran")][0]

    def winners(self, bare: Winner) -> list[Winner]:
        """Those that beat `bare`. A specialised one must also beat its next weaker form, which is its fallback."""
        sampler, leader = self._sampler, self.ranked[0] if self.ranked else None
        if not leader or not (confirmed := confirm_wrapper(sampler, bare.configuration, leader)):
            return []
        best = Winner(leader, confirmed.incumbent_ns, confirmed.challenger_ns, False)
        if not self._specialisations[0] or not (weaker := self._weaker(leader, bare)):
            return [best]
        lead = compare(sampler, weaker.configuration, leader)
        return [best, weaker] if lead and lead.won else [weaker]

    def uncoarsened(self, winner: Configuration, bare: Configuration) -> list[Winner]:
        """For `cltune advise`: what specialising or padding gains alone, where the winner takes a larger edit."""
        sampler, plain = self._sampler, next((each for each in self.ranked if each.coarsening == 1), None)
        has_plain_edit = bare != sampler.baseline.own and not (bare.split or self._specialisations[0])
        if not plain or not (winner.split or winner.coarsening > 1) or has_plain_edit or sampler.baseline.is_long:
            return []
        times = compare_with_own(sampler, plain)
        return [Winner(plain, times.incumbent_ns, times.challenger_ns, False)] if times and times.won else []

    def _weaker(self, leader: Configuration, bare: Winner) -> Winner | None:
        sampler, overhead = self._sampler, launch_overhead(self._sampler.baseline)
        variant = Variant(leader.coarsening, leader.axis, False, self._specialisations[1])
        (built,) = self._trials.build_wrappers([variant])
        if isinstance(built, Reason) or not sampler.verify(weaker := built._replace(local=leader.local)):
            return None
        extra_ns = overhead(weaker) - overhead(bare.configuration)
        lead = compare(sampler, bare.configuration, weaker, launch_overhead_ns=extra_ns)
        if not lead or not lead.won:
            return None
        return Winner(weaker, bare.before_ns, bare.after_ns * lead.challenger_ns / lead.incumbent_ns, False)
