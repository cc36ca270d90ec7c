"""The clauses that are learnt on a made-up CPU, whose driver chooses the groups."""

from cltune.model.configuration import DRIVER, Configuration
from cltune.search.cpu_rules import clauses_for_widths
from cltune.search.sampler import Sampler
from tests.support.simulation import CPU, SimulatedTrials

SIZE = (1 << 19,)
SPLIT = Configuration.of((1024,), split=True)
WIDEST = Configuration.of((4096,))


def learnt(widest_ns=30_000, split_ns=30_000):
    def timing(configuration, _):
        times = {DRIVER: 30_000, WIDEST: widest_ns, SPLIT: split_ns}
        return times.get(configuration) or 3e6 / configuration.local[0]

    def probe(shape):
        return Sampler(SimulatedTrials(timing, shape, limits=CPU))

    clauses = clauses_for_widths(probe(SIZE).baseline, probe, SPLIT, lambda _: 0, driver_fills_only_x=False)
    return {clause.configuration for clause in clauses}


def test_a_wide_group_is_fitted_and_a_split_takes_the_other_widths():
    assert learnt() == {WIDEST, SPLIT}


def test_a_wide_group_that_looks_slow_does_not_cost_the_split_its_clause():
    assert learnt(widest_ns=40_000) == {SPLIT}


def test_a_split_that_beats_no_narrow_group_gets_no_clause():
    assert learnt(split_ns=3e6) == {WIDEST}
