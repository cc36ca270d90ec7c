"""Does a win hold beyond the trials that found it: over all of a launch's inputs, and once a burst of load is over?"""

from statistics import median

from cltune.model.configuration import Configuration
from cltune.search.confirm import MIN_GAIN, Comparison, compare, lasting_compare
from cltune.search.sampler import Sampler
from cltune.search.sweep import launch_overhead

# By choice: load has not been seen to make a configuration look this many times faster than one that equals it.
_BEYOND_LOAD = 3
# By choice: on an idle device, a launch's usual time is well within this ratio of its best.
_ERRATIC = 1.5
# From `benchmarks/overheads.py`: a row costs the host up to half a microsecond, which a brief launch must regain.
_BRIEF_NS, _LEAST_GAIN_NS = 10_000, 500


def is_worth_a_row(before_ns: float, after_ns: float) -> bool:
    return before_ns >= _BRIEF_NS or before_ns - after_ns >= _LEAST_GAIN_NS


def is_erratic(sampler: Sampler) -> bool:
    """The program's own launch has taken very different times, as it does when another program shares the device."""
    samples = sampler.samples[sampler.baseline.own]
    return len(samples) >= 4 and min(samples) >= _BRIEF_NS and median(samples) > _ERRATIC * min(samples)


def compare_with_own(sampler: Sampler, row: Configuration) -> Comparison | None:
    """None unless its output matches."""
    overhead_ns = launch_overhead(sampler.baseline)(row)
    return compare(sampler, sampler.baseline.own, row, launch_overhead_ns=overhead_ns) if sampler.verify(row) else None


def outlast_load(sampler: Sampler, row: Configuration, won: Comparison) -> Comparison | None:
    """Measures again, for longer than a burst of load lasts. `sampler` has no samples yet."""
    if won.incumbent_ns >= _BEYOND_LOAD * won.challenger_ns:
        return won
    return lasting_compare(sampler, sampler.baseline.own, row, MIN_GAIN)
