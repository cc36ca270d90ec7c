"""The gate's third question: did it beat the program's own on fresh pairs, and does no other clock contradict that?"""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import median

from cltune.model.configuration import Configuration
from cltune.model.ending import Ending, UntunableError
from cltune.model.outcome import Times
from cltune.model.reason import Code, Reason
from cltune.search.confirm import MIN_GAIN, Comparison, compare, lasting_compare
from cltune.search.host_costs import launch_overhead
from cltune.search.sampler import OutOfTime, Sampler
from cltune.trials.executor import JobTrials

# By choice: load has not been seen to make a configuration look this many times faster than one that equals it.
_BEYOND_LOAD = 3
# By choice: on an idle device, a launch's usual time is well within this ratio of its best.
_ERRATIC, _SAMPLES_TO_TELL = 1.5, 4
# From `benchmarks/overheads.py`: a row costs the host up to half a microsecond, which a brief launch must regain.
_BRIEF_NS, _LEAST_GAIN_NS = 10_000, 500
# By choice: trials may take this much longer than the program's calls did, since they wait for each run.
_PROGRAM_RATIO, _PROGRAM_SLACK_NS = 2, 20_000
# By choice: the wall clock times batches of about this long, and of at most so many runs.
_BATCH_NS, _MOST_RUNS = 1e6, 16
# By choice: the wall time that events leave out may grow by this much, and by this share of their own.
_WALL_SLACK_NS, _WALL_SLACK_SHARE = 4_000, 1 / 4
# By choice: load only adds to that time, and the least of so many batches has been seen to be free of it.
_MOST_BATCHES = 40


@dataclass(frozen=True)
class ProgramTimes:
    """What is known of a launch's time from outside these trials."""

    own_ns: float | None = None
    """The mean time of its calls in the program."""
    other_share: float = 0
    """The share of its calls that were tried earlier, and whose inputs are gone."""
    on_other_calls: Mapping[Configuration, Times] = field(default_factory=dict)


class Faster:
    def __init__(self, trials: JobTrials, new_sampler: Callable[[], Sampler], known: ProgramTimes) -> None:
        self._trials, self._new_sampler, self._known = trials, new_sampler, known
        self._sampler = new_sampler()
        self._own, self._overhead = trials.baseline.own, launch_overhead(trials.baseline)
        self.doubt: Reason | None = None
        """Why a configuration that won its pairs was not believed."""
        self.was_busy = False

    @property
    def failures(self) -> Mapping[Configuration, Reason]:
        return self._sampler.failures

    def own_ns(self) -> int:
        """The time of the program's own configuration, which is the program's where that contradicts the trials."""
        if len(self._sampler.samples[self._own]) <= (not self._trials.baseline.is_long):
            self._sampler.round([self._own])
        if failure := self._sampler.failures.get(self._own):
            raise UntunableError(Reason(Code.OWN_LAUNCH_FAILED, failure), Ending.BROKEN)
        samples = sorted(self._sampler.samples[self._own])
        return round(self._uncontradicted(samples[(len(samples) - 1) // 2]))

    def contradiction(self) -> Reason | None:
        """Says so if the trials take far longer than the program's own calls did."""
        ns = min(self._sampler.samples[self._own], default=0)
        return (
            Reason(Code.CONTRADICTED, f"{ns / self._uncontradicted(ns):.1f}") if self._uncontradicted(ns) < ns else None
        )

    def beats(self, challenger: Configuration, incumbent: Configuration) -> bool:
        comparison = self._compare(challenger, incumbent)
        return bool(comparison and comparison.won)

    def times_of(self, configuration: Configuration) -> Times | None:
        """Gives its time and that of the program's own, if it wins."""
        comparison = self._compare(configuration, self._own)
        if comparison and comparison.won and self._is_disturbed():
            comparison = self._outlasting_load(configuration, comparison)
        if not comparison:
            return None
        before_ns, after_ns = self._uncontradicted(comparison.incumbent_ns), comparison.challenger_ns
        has_won = comparison.won
        if earlier := self._known.on_other_calls.get(configuration):
            share = self._known.other_share
            has_won |= share * earlier.before_ns > (1 - share) * before_ns
            before_ns = share * earlier.before_ns + (1 - share) * before_ns
            after_ns = share * earlier.after_ns + (1 - share) * after_ns
        is_worth_a_row = before_ns >= _BRIEF_NS or before_ns - after_ns >= _LEAST_GAIN_NS
        if has_won and is_worth_a_row and before_ns >= MIN_GAIN * after_ns:
            return Times(round(before_ns), round(after_ns))
        return None

    def has_false_time(self, configuration: Configuration, ns: float) -> bool:
        """Whether its events leave out more wall time than those of an empty launch, and of the program's own."""
        runs = max(1, min(_MOST_RUNS, int(_BATCH_NS // max(ns, 1))))
        slack_ns = _WALL_SLACK_NS + _WALL_SLACK_SHARE * ns
        gap_ns = empty_gap_ns = own_gap_ns = math.inf
        for batch in range(_MOST_BATCHES):
            gap_ns = min(gap_ns, self._trials.unexplained_ns(configuration, runs))
            if gap_ns <= slack_ns:
                return False
            for _ in range(1 if batch else _SAMPLES_TO_TELL):
                empty_gap_ns = min(empty_gap_ns, self._trials.unexplained_ns(configuration, runs, is_empty=True))
            if gap_ns <= empty_gap_ns + slack_ns:
                return False
        for _ in range(_SAMPLES_TO_TELL):
            own_gap_ns = min(own_gap_ns, self._trials.unexplained_ns(self._own, runs))
        return gap_ns > own_gap_ns + slack_ns

    def _compare(self, challenger: Configuration, incumbent: Configuration) -> Comparison | None:
        extra_ns = self._overhead(challenger) - self._overhead(incumbent)
        return compare(self._sampler, incumbent, challenger, launch_overhead_ns=extra_ns)

    def _uncontradicted(self, own_ns: float) -> float:
        program_ns = self._known.own_ns
        is_contradicted = program_ns and own_ns > _PROGRAM_RATIO * program_ns + _PROGRAM_SLACK_NS
        return program_ns if program_ns and is_contradicted else own_ns

    def _is_disturbed(self) -> bool:
        """Other programs take the processors, or the program's own launch has taken very different times."""
        samples = self._sampler.samples[self._own]
        is_telling = len(samples) >= _SAMPLES_TO_TELL and min(samples) >= _BRIEF_NS
        is_erratic = is_telling and median(samples) > _ERRATIC * min(samples)
        # A CPU's times vary so by themselves.
        self.was_busy |= self._trials.is_machine_busy() or (is_erratic and not self._trials.baseline.limits.is_cpu)
        return self.was_busy or is_erratic

    def _outlasting_load(self, configuration: Configuration, won: Comparison) -> Comparison | None:
        """Measures again, for longer than a burst of load lasts."""
        lasting: Comparison | None = won
        if won.incumbent_ns < _BEYOND_LOAD * won.challenger_ns:
            with suppress(OutOfTime):
                lasting = lasting_compare(self._new_sampler(), self._own, configuration, MIN_GAIN)
        if not (lasting and lasting.won):
            self.doubt = Reason(Code.DID_NOT_LAST, configuration.label(len(self._trials.baseline.global_size)))
        return lasting
