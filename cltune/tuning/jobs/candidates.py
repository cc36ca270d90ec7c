"""What a search has tried, for the evidence."""

from collections.abc import Mapping
from statistics import median

from cltune.model.configuration import DRIVER, Configuration
from cltune.model.ending import Ending, UntunableError
from cltune.model.reason import Code, Reason
from cltune.model.trial_result import Candidate
from cltune.search.sampler import Sampler

# By choice: a search that was cut short may keep the program's own choice once this many sizes have not beaten it.
_FEWEST_TO_KEEP = 10


def candidates_of(sampler: Sampler, dropped: Mapping[Configuration, Reason]) -> tuple[Candidate, ...]:
    timed = {
        each: Candidate(each, round(median(samples)), None, len(samples), round(min(samples)))
        for each, samples in sampler.samples.items()
        if samples
    }
    failed = {each: Candidate(each, None, failure) for each, failure in {**sampler.failures, **dropped}.items()}
    return tuple(candidate for _, candidate in sorted((timed | failed).items()))


def require_a_real_look(sampler: Sampler, was_cut: bool, is_unpinned: bool) -> None:
    """A row that says "kept" stops later runs from looking, so it needs a search that did look."""
    timed = {each for each, samples in sampler.samples.items() if samples and each not in sampler.failures}
    if was_cut and len(timed) < _FEWEST_TO_KEEP:
        raise UntunableError(Reason(Code.OVER_BUDGET), Ending.OUT_OF_TIME)
    failures = [failure for each, failure in sorted(sampler.failures.items()) if each != DRIVER]
    if failures and not timed - {sampler.baseline.own, DRIVER} and not is_unpinned:  # If it is, most sizes are wrong.
        raise UntunableError(Reason(Code.NO_CANDIDATE_RAN, failures[0]))
