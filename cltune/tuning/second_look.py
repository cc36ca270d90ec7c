"""For a launch that was tuned while its program ran, and of which more is known now: does its outcome stand?"""

from dataclasses import replace

from cltune.model.outcome import Outcome, Status, Times
from cltune.model.reason import Code, Reason
from cltune.search.lasting import compare_with_own
from cltune.search.sampler import Sampler
from cltune.trials.executor import JobTrials

# By choice: if the program's own launch now takes this many times more or less, another size may well be the best.
_OTHER_CONDITIONS = 1.5


def second_look(earlier: Outcome, sampler: Sampler, trials: JobTrials, calls: int, other_calls: int) -> Outcome | None:
    """None if the launch must be searched again.

    `sampler` times the snapshots that stand for `calls`. For `other_calls` there are only the earlier times.
    """
    assert earlier.row and earlier.times
    row, (before_ns, after_ns), own = earlier.row, earlier.times, sampler.baseline.own
    sampler.round([own])
    own_ns = min(sampler.baseline.own_ns, sampler.best_sample(own) or sampler.baseline.own_ns)
    may_search = calls * own_ns >= other_calls * before_ns  # A new row could not be tried on the other calls.
    has_changed = may_search and not 1 / _OTHER_CONDITIONS <= own_ns / max(before_ns, 1) <= _OTHER_CONDITIONS
    if has_changed or row == own:
        return None if has_changed else earlier
    if row.wrapper:
        trials.add_wrapper(earlier.wrappers[row.wrapper])
    if now := compare_with_own(sampler, row):
        share = other_calls / (calls + other_calls)
        times = Times(
            round(share * before_ns + (1 - share) * now.incumbent_ns),
            round(share * after_ns + (1 - share) * now.challenger_ns),
        )
        if now.won or (not may_search and times.after_ns < times.before_ns):
            return with_sound_fallback(replace(earlier, times=times), sampler)
    if may_search:
        return None
    reason = Reason(Code.LOSES_ON_OTHER_CALLS, row.label(len(earlier.launch.global_size)))
    return Outcome(earlier.launch, Status.KEPT, reason, own, Times(before_ns, before_ns), candidates=earlier.candidates)


def with_sound_fallback(outcome: Outcome, sampler: Sampler) -> Outcome:
    """The row that may yet take a wrapper's place must win on these trials too. If not, the program's own does."""
    unwrapped, own = outcome.unwrapped, sampler.baseline.own
    if unwrapped is None or unwrapped.row == own:
        return outcome
    now = compare_with_own(sampler, unwrapped.row)
    if now and now.won:
        times = Times(round(now.incumbent_ns), round(now.challenger_ns))
        return replace(outcome, unwrapped=unwrapped._replace(times=times))
    own_ns = sampler.baseline.own_ns
    return replace(outcome, unwrapped=unwrapped._replace(row=own, times=Times(own_ns, own_ns)))
