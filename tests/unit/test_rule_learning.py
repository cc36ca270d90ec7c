"""The clauses that are learnt on a made-up GPU."""

import math

from cltune.model.configuration import DRIVER, Configuration
from cltune.model.guards import guards_for, measure, x_divisor
from cltune.report.phrases import clause_text
from cltune.search.rules import RuleLearner
from cltune.search.sampler import Sampler
from tests.support.simulation import GPU, SimulatedTrials


def learn(timing, size, candidates, best_bare=DRIVER):
    """`timing(group, shape)` gives nanoseconds. The driver's group is the largest along x that divides."""

    def probe(shape):
        driver = (x_divisor(shape[0]), 1, 1)
        return Sampler(SimulatedTrials(lambda each, _: timing(driver if each == DRIVER else each.local, shape), shape))

    return RuleLearner(probe(size), probe, lambda _: 0, driver_fills_only_x=True).learn(candidates, best_bare)


def applied(clauses, shape):
    for clause in clauses:
        facts = measure(clause.configuration, shape, None, GPU, False)
        if all(guard.holds(facts) for guard in (*clause.conditions, *guards_for(clause.configuration, None))):
            return clause.configuration.local
    return None


def wrapped(*local):
    return Configuration.of(local)._replace(wrapper="w")


def divergent(group, shape):
    """A warp's items take turns, and only so many groups run at once."""
    return 1e6 * max(4, min(group[0], 32)) * math.ceil(shape[0] / group[0] / 1000)


def test_small_groups_that_win_a_small_launch_serve_only_small_launches():
    clauses = learn(divergent, (700,), [wrapped(32)], Configuration.of((4,)))
    found = [applied(clauses, (width,)) for width in (400, 307, 100, 1 << 20)]
    assert found == [(4, 1, 1), (1, 1, 1), None, None]
    assert clause_text(clauses[0], 1) == (
        "the local size 4 if the launch has 172 to 700 work-items in all, and that local size divides the global size"
    )


def test_a_single_item_is_not_offered_where_it_loses():
    def timing(group, shape):
        return 1e9 if group[0] == 1 else divergent(group, shape)

    clauses = learn(timing, (700,), [], Configuration.of((4,)))
    assert [applied(clauses, (width,)) for width in (400, 307)] == [(4, 1, 1), None]


def test_of_sizes_that_tie_a_rule_takes_full_groups_that_pad_little():
    def learnt(costs):
        def timing(group, shape):
            return math.prod(shape) * costs.get(group[:2], 3 if group[0] > 1 else 100)

        return applied(learn(timing, (2048, 2048), [wrapped(*local) for local in costs]), (1429, 2059))

    assert learnt({(16, 4): 1, (64, 1): 1, (1, 256): 1, (32, 8): 1.01}) == (32, 8, 1)
    assert learnt({(16, 4): 1, (32, 8): 1.05}) == (16, 4, 1)


def test_a_group_that_won_at_a_narrow_shape_is_not_carried_to_a_wide_one():
    def timing(group, shape):
        return math.prod(shape) * (1 if group[1] > 1 else 5)

    clauses = learn(timing, (4, 65536), [wrapped(4, 64)], Configuration.of((4, 64)))
    assert [applied(clauses, (width, 65536)) for width in (4, 512)] == [(4, 64, 1), None]
    assert "at most 8 along x" in clause_text(clauses[0], 2)
