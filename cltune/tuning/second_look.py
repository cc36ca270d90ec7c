"""Does a row still stand: on calls that came later, or with another driver?"""

from dataclasses import replace

from cltune.model.outcome import Times
from cltune.model.reason import Code, Reason
from cltune.model.trial_result import Finding, TrialResult
from cltune.search.lasting import compare_with_own
from cltune.search.sampler import Sampler
from cltune.trials.executor import JobTrials

# By choice: if the program's own launch now takes this many times more or less, another size may well be the best.
_OTHER_CONDITIONS = 1.5


def second_look(
    earlier: TrialResult, sampler: Sampler, trials: JobTrials, calls: int, other_calls: int
) -> TrialResult | None:
    """None if the launch must be searched again.

    `sampler` times the snapshots that stand for `calls`. For `other_calls` there are only the earlier times.
    """
    assert earlier.row
    row, own = earlier.row, sampler.baseline.own
    sampler.round([own])
    own_ns = min(sampler.baseline.own_ns, round(sampler.best_sample(own) or sampler.baseline.own_ns))
    before_ns, after_ns = earlier.times or (own_ns, own_ns)
    may_search = calls * own_ns >= other_calls * before_ns  # A new row could not be tried on the other calls.
    has_changed = may_search and not 1 / _OTHER_CONDITIONS <= own_ns / max(before_ns, 1) <= _OTHER_CONDITIONS
    if has_changed or row == own:
        return None if has_changed else earlier
    for finding in earlier.findings:
        if finding.row.wrapper:
            trials.add_wrapper(earlier.wrappers[finding.row.wrapper])
    if now := compare_with_own(sampler, row):
        share = other_calls / (calls + other_calls)
        times = Times(
            round(share * before_ns + (1 - share) * now.incumbent_ns),
            round(share * after_ns + (1 - share) * now.challenger_ns),
        )
        if now.won or (not may_search and times.after_ns < times.before_ns):
            return with_sound_fallbacks(replace(earlier, times=times), sampler)
    if may_search:
        return None
    reason = Reason(Code.LOSES_ON_OTHER_CALLS, row.label(len(earlier.launch.global_size)))
    return TrialResult(earlier.launch, own, reason, Times(before_ns, before_ns), candidates=earlier.candidates)


def with_sound_fallbacks(result: TrialResult, sampler: Sampler) -> TrialResult:
    """Each that may yet take a wrapper's place must win on these trials too. The program's own always may."""
    if not result.findings or not result.times:
        return result
    own, own_ns, findings = (
        sampler.baseline.own,
        sampler.baseline.own_ns,
        [result.findings[0]._replace(times=result.times)],
    )
    for finding in result.findings[1:]:
        if finding.row != own and (now := compare_with_own(sampler, finding.row)) and now.won:
            findings.append(finding._replace(times=Times(round(now.incumbent_ns), round(now.challenger_ns))))
    last = [Finding(own, Times(own_ns, own_ns))] if findings[-1].row.wrapper else []
    return replace(result, findings=(*findings, *last))
