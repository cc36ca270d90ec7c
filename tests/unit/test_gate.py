"""The gate's policy, on a simulated device: for sizes, wrappers, points, stored rows, second looks and rules."""

from dataclasses import replace

import pytest

from cltune.model.arguments import Lane
from cltune.model.configuration import Configuration
from cltune.model.guards import Guard
from cltune.model.inexact import InexactCode, Signature, Site
from cltune.model.outcome import Problem, Times
from cltune.model.plan import Step, choose_step
from cltune.model.reason import Code, Reason
from cltune.model.roles import Number, Roles
from cltune.model.rule import Clause, Rule
from cltune.model.source import Source
from cltune.model.space import Space
from cltune.model.trial_result import Recipe
from cltune.model.verdict import Verdict
from cltune.search.levels import LEVELS
from cltune.search.sweep import SearchOptions
from cltune.tuning.gate.faster import ProgramTimes
from cltune.tuning.gate.gate import Gate
from cltune.tuning.jobs.check_job import CheckJob
from cltune.tuning.jobs.params_job import ParamsJob
from cltune.tuning.jobs.second_look import Earlier
from cltune.tuning.jobs.tune_job import TuneJob
from cltune.tuning.jobs.wrapper_search import WrapperTerms
from tests.support.simulation import CPU, GPU, SimulatedTrials

SIZE = (1 << 20,)
OWN, GOOD, BEST = (Configuration.of((size,)) for size in (4, 64, 128))
COUNT = Number(Lane(2, 0, 4), "count", "i4")
RSQRT = Signature("rsqrt", "float", ("float",))
FLOATS = InexactCode(has_floats=True)
TILES = Space("work", (("TILE", (4, 8, 16, 32)),), local=("TILE",))


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def timing(choice, trials):
    """BEST is the fastest size. A wrapper halves the time, a constant halves it again, and a larger tile is faster."""
    specialisation = trials.specialisation(choice)
    if specialisation.point:
        return 4e6 / choice.local[0]
    ns = {GOOD.local: 0.5e6, BEST.local: 0.4e6}.get(choice.local, 1e6)
    return ns / (4 if specialisation.constants else 2 if choice.wrapper else 1)


def device(limits=GPU, timing=timing, **comparisons):
    trials = SimulatedTrials(timing, SIZE, limits=limits, own=OWN)
    trials.comparisons = replace(trials.comparisons, **comparisons)
    trials.values = {2: (100).to_bytes(4, "little")}
    return trials


def cpu(**comparisons):
    """Groups of over 64 items run vector code."""
    return device(CPU, has_one_kind_of_code=False, kind_of_code=lambda choice: choice.local[0] > 64, **comparisons)


def row_of(result):
    return result.accepted[0].configuration


def with_wrappers(trials):
    """Says, for each configuration that is accepted, how much it assumes."""
    verdict = Verdict(roles=Roles(sizes=(COUNT,)))
    result = trials.tune(verdict=verdict, wrapping=WrapperTerms(), constants=trials.values)
    return [
        "constants" if trials.specialisation(each).constants else "wrapped" if each.wrapper else each.local[0]
        for each, *_ in result.accepted
    ]


def with_points(trials):
    roles = trials.comparisons.roles
    verdict = replace(Verdict.pinned(Reason(Code.SHARES_IN_GROUP, "barrier")), roles=roles, names=("a", "b", "count"))
    return trials.tune(ParamsJob, verdict, space=TILES, has_params=True)


def gate_on(trials):
    job = TuneJob(trials.launch, Verdict(), SearchOptions(LEVELS["normal"]))
    return Gate(job, trials, trials.samplers(), ProgramTimes())


def test_each_accepted_configuration_falls_back_on_one_that_assumes_less():
    assert with_wrappers(device()) == ["constants", "wrapped", 128, 4]


@pytest.mark.parametrize(
    "recipe", [Recipe.WIDE, Recipe.POSITIVE, Recipe.SPECIAL, Recipe.NANS, Recipe.DRAWN, Recipe.WILD]
)
def test_a_wrapper_that_differs_only_on_made_up_inputs_gives_way_to_a_weaker_one(recipe):
    trials = device(differs=lambda choice, made: made == recipe and trials.specialisation(choice).constants)
    assert with_wrappers(trials) == ["wrapped", 128, 4]


@pytest.mark.parametrize(("runs", "accepted"), [(0, [128, 4]), (1000, ["constants", "wrapped", 128, 4])])
def test_a_wrapper_needs_all_inexact_code_to_have_been_reached(runs, accepted):
    code = replace(FLOATS, sites=(Site(follows_data=True),))
    assert with_wrappers(device(code=code, runs_of_each_site=runs)) == accepted


def test_code_that_only_another_value_reaches_rules_out_just_the_wrapper_for_any_value():
    code = replace(FLOATS, sites=(Site(frozenset([COUNT.lane])),))
    assert with_wrappers(device(code=code, runs_of_each_site=0)) == ["constants", 128, 4]


def test_a_wrapper_whose_floats_differ_before_they_are_rounded_is_refused():
    trials = device(code=replace(FLOATS, is_rounded=True), differs_unrounded=lambda choice: bool(choice.wrapper))
    assert with_wrappers(trials) == [128, 4]


@pytest.mark.parametrize("doubt", [{"code": None}, {"code": FLOATS, "failed_recipes": set(Recipe)}])
def test_where_no_comparison_can_tell_the_program_keeps_its_own_code(doubt):
    assert with_wrappers(device(**doubt)) == [128, 4]


@pytest.mark.parametrize(("has_two_forms", "row"), [(True, GOOD), (False, BEST)])
def test_a_built_in_with_two_forms_keeps_a_cpu_to_the_programs_kind_of_code(has_two_forms, row):
    trials = cpu(code=replace(FLOATS, built_ins=(RSQRT,)), has_two_forms=lambda _: has_two_forms)
    assert row_of(trials.tune(options=SearchOptions(LEVELS["exhaustive"]))) == row


def test_the_fastest_point_is_accepted():
    assert row_of(with_points(device())).local[0] == 32


@pytest.mark.parametrize(
    "fault",
    [
        {"reads_too_far": lambda choice: choice.local[0] == 32},
        {"differs": lambda choice, recipe: choice.local[0] == 32 and recipe == Recipe.UNEVENLY_LESS},
    ],
)
def test_a_point_that_reads_too_far_or_suits_only_these_counts_is_refused(fault):
    assert row_of(with_points(device(**fault))).local[0] == 16


def test_the_programs_own_point_cannot_win(monkeypatch):
    trials = device(timing=lambda choice, _: 0.9e6 if choice.wrapper and choice.local[0] == 4 else 1e6)
    with_source = replace(trials.launch, source=Source((b"#define TILE 4\nTILE",), ((),), ()))
    monkeypatch.setattr(SimulatedTrials, "launch", with_source)
    assert row_of(with_points(trials)) == OWN


def test_points_that_all_crash_are_not_said_to_need_their_groups():
    assert with_points(device(reads_too_far=lambda choice: True)).reason.code == Code.NO_POINT_PASSED


def test_a_point_is_guarded_by_the_numbers_that_bound_its_loops():
    trials = device(roles=Roles(loop_bounds=(COUNT,)))
    conditions = trials.specialisation(row_of(with_points(trials))).conditions
    assert list(map(str, conditions)) == ["2:0:4==100"]


def test_a_point_whose_count_lies_in_a_buffer_that_cannot_be_varied_is_refused():
    roles = Roles(count_buffers=frozenset([1]))
    assert row_of(with_points(device(roles=roles, failed_recipes={Recipe.ONE_LESS}))) == OWN


def test_a_point_must_outlast_the_load_on_a_busy_machine():
    def for_a_while(choice, trials):
        return 0.7e6 if choice.local[0] == 32 and trials.device_ns < 100e6 else 1e6

    idle, busy = device(timing=for_a_while), device(timing=for_a_while)
    busy.is_busy = True
    assert row_of(with_points(idle)).local[0] == 32
    assert row_of(with_points(busy)) == OWN


@pytest.mark.parametrize("ns", [1.015e6, 0.995e6])
def test_a_typed_row_that_is_no_faster_than_the_programs_own_is_not_accepted(ns):
    trials = device(timing=lambda choice, _: ns if choice == GOOD else 1e6)
    assert row_of(trials.tune(stored=GOOD, earlier=Earlier((GOOD,)))) == OWN


def test_a_second_look_at_a_row_that_still_wins_makes_no_search():
    trials = device()
    assert row_of(trials.tune(stored=GOOD, earlier=Earlier((GOOD,)))) == GOOD
    assert set(trials.runs) == {OWN, GOOD}


def test_a_second_look_at_a_row_that_now_changes_the_output_searches_again():
    trials = device(differs=lambda choice, recipe: choice == GOOD)
    assert row_of(trials.tune(stored=GOOD, earlier=Earlier((GOOD,)))) == BEST


@pytest.mark.parametrize(("other_share", "row"), [(0.9, GOOD), (0.55, OWN)])
def test_a_second_look_weighs_later_calls_against_the_earlier_ones(other_share, row):
    trials = device(timing=lambda choice, _: 2e6 if choice == GOOD else 1e6)
    earlier = Earlier((GOOD,), {GOOD: Times(1_000_000, 500_000)}, other_share)
    assert row_of(trials.tune(earlier=earlier)) == row


def test_trials_that_the_programs_own_time_contradicts_store_and_show_nothing():
    result = device().tune(program_ns=100_000)
    assert row_of(result) == OWN
    assert result.accepted[0].times == (100_000, 100_000)
    assert result.reason.code == Code.CONTRADICTED
    assert not any(candidate.ns for candidate in result.candidates)


def test_a_size_whose_events_leave_out_its_time_is_refused():
    trials = device(timing=lambda choice, _: {BEST: 3_000, GOOD: 10_000}.get(choice, 20_000))
    trials.hidden_ns = lambda choice: 5_000 + 17_000 * (choice == BEST)
    result = trials.tune(options=SearchOptions(LEVELS["exhaustive"]))
    assert row_of(result) == GOOD
    assert [each.failure.code for each in result.candidates if each.configuration == BEST] == [Code.FALSE_TIME]


def test_a_true_time_is_not_called_false_when_every_enqueue_is_slow_or_load_comes_and_goes():
    trials = device()
    trials.hidden_ns = lambda choice: 300_000 + (1e7 if choice and trials.random.random() < 0.8 else 0)
    assert row_of(trials.tune()) == BEST


@pytest.mark.parametrize(
    ("fault", "problem"),
    [
        ({}, None),
        ({"differs": lambda choice, recipe: recipe == Recipe.SPECIAL}, Problem.OUTPUT),
        ({"code": replace(FLOATS, sites=(Site(follows_data=True),)), "runs_of_each_site": 0}, Problem.ILLEGAL),
    ],
)
def test_check_asks_what_the_gate_asks(fault, problem):
    trials = cpu(**fault)
    steps = (Step.of_row(BEST, SIZE, trials.launch.scope()),)
    assert CheckJob(trials.launch, Verdict(), steps, {}, tolerance=None).run(trials, 1).checked.problem == problem


def clause(configuration, *conditions):
    return Clause(configuration, tuple(map(Guard.parse, ("divides>=1", *conditions))), 2.0)


@pytest.mark.parametrize(
    ("proposed", "is_kept"),
    [
        (clause(GOOD, "work_items>=4096"), True),
        (clause(GOOD, "extent_x>=512", "extent_x<=256"), False),
        (clause(GOOD, "x_divisor<=7"), False),
        (clause(Configuration.of((2,))), False),
    ],
    ids=["sound", "no width", "no divisor", "slower"],
)
def test_a_clause_must_be_possible_and_must_win_where_it_holds(proposed, is_kept):
    trials = device(timing=lambda choice, _: 4e6 / choice.local[0])
    rule = gate_on(trials).accept_rule(Rule("work", (proposed,), SIZE), [SIZE], lambda _: trials)
    assert bool(rule.clauses) == is_kept


@pytest.mark.parametrize(("size", "applies"), [(4096, False), (8192, True)])
def test_a_rule_leaves_no_compute_unit_idle_that_the_programs_own_launch_fills(size, applies):
    launch = replace(cpu().launch, global_size=(size,))
    step = Step.of_clause(clause(Configuration.of((4096,))))
    assert bool(choose_step([step], launch, CPU, is_timed=False)) == applies
