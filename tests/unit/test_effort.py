"""Effort goes where it can win: to a kernel's costliest shapes, and not to hopeless candidates."""

import io
import math
from contextlib import redirect_stderr
from dataclasses import replace

import pytest

from cltune.cli import progress
from cltune.cli.screen import Screen
from cltune.model.configuration import DRIVER, Configuration
from cltune.model.program_time import LaunchTime
from cltune.model.selection import Selection
from cltune.model.trial_result import Recipe
from cltune.search.explore import explore
from cltune.search.levels import LEVELS
from cltune.search.pilots import Pilots
from cltune.search.sampler import Sampler
from cltune.search.wrapped import padded_sizes
from cltune.trials.made_up import fatal_recipes
from cltune.tuning.listener import Listener
from cltune.tuning.plan import compile_plan
from cltune.tuning.sessions.shapes import FEW, SnapshotQuota
from cltune.tuning.workload import Wish
from tests.support.sessions import FAST, GPU, WRAPPED, WRAPPER, launch, result_with, workload
from tests.support.simulation import SimulatedTrials


def shapes(count):
    return [workload(launch(4096 + 64 * n), time=LaunchTime(10**6 + n)) for n in range(count)]


@pytest.mark.parametrize(("count", "uses_rules", "tuned"), [(FEW, True, FEW), (50, True, 3), (50, False, 50)])
def test_of_many_shapes_only_the_costliest_are_tuned_unless_rules_are_off(project, count, uses_rules, tuned):
    given = shapes(count)
    session = project.run(*given, selection=Selection(uses_rules=uses_rules))
    assert {job.launch for job in session.jobs} == {each.launch for each in given[-tuned:]}
    assert len(project.store.rows) == len(project.store.evidence) == tuned
    assert project.run(*given, selection=Selection(uses_rules=uses_rules)).jobs == []


def test_a_later_shape_gets_a_snapshot_only_if_it_is_much_larger_or_is_called_often():
    quota = SnapshotQuota()
    wishes = [quota.wish(launch(4096 + n), 1) for n in range(100)]
    assert all(wish > Wish.NOT_YET for wish in wishes[:FEW]) and set(wishes[FEW:]) == {Wish.NOT_YET}
    assert quota.wish(launch(4096 + 99), 50) == quota.wish(launch(1 << 16), 1) == Wish.A_FEW


@pytest.mark.parametrize(("units", "status"), [(4, "loaded"), (16, "loaded"), (17, "missing")])
def test_a_row_is_lent_to_the_same_model_with_few_enough_units(project, units, status):
    project.run(answer=lambda job: result_with(job.launch, FAST, most_units=16))
    other = workload(launch(device=replace(GPU, compute_units=units)))
    assert project.load(other).outcomes[0][0] == status
    assert project.run(other).outcomes == [("tuned", None)]


def test_a_plan_has_a_programs_wrappers_loaded_while_it_builds(project):
    project.run(answer=WRAPPED)
    assert compile_plan(project.store, Selection()).preloads == {launch().program_digest: [WRAPPER.name]}


def test_a_slow_candidate_of_a_long_launch_is_given_up_on_a_part_of_it():
    size, best = (8192, 8192), Configuration.of((8, 32))

    def ns(choice, _=None):
        return 30e6 * (2 if choice == DRIVER else 1 if choice == best else 1.3 if choice.local[0] <= 16 else 40)

    def time_part(choice, part):
        return round(ns(choice) * math.prod(part) / math.prod(size))

    whole, piloted = SimulatedTrials(ns, size), SimulatedTrials(ns, size, time_part=time_part)
    assert ns(piloted.search().configuration) <= ns(whole.search().configuration)
    assert max(map(ns, piloted.runs)) < max(map(ns, whole.runs))


@pytest.mark.parametrize(("wrapper_ns", "is_left_early"), [(2e9, True), (5e8, False)])
def test_a_slow_wrapper_that_is_behind_gets_only_its_first_sizes(wrapper_ns, is_left_early):
    trials = SimulatedTrials(lambda choice, _: wrapper_ns if choice.wrapper else 1e9, (4096, 4096))
    sampler = Sampler(trials, clock=lambda: trials.device_ns / 1e9)
    sampler.round([DRIVER])
    space = padded_sizes(Configuration(wrapper="w"), trials.baseline)
    explore(sampler, space, [(16, 16, 1)], LEVELS["normal"], len(space), Pilots(sampler))
    sizes = {each.local for each in trials.runs if each.wrapper}
    assert (len(sizes) == 1) == is_left_early


def test_made_up_floats_are_given_up_only_when_both_plain_kinds_were_fatal():
    assert fatal_recipes({Recipe.WIDE}) == {Recipe.WIDE}
    assert set(Recipe) - fatal_recipes({Recipe.WIDE, Recipe.POSITIVE}) == {Recipe.ONE_LESS, Recipe.UNEVENLY_LESS}


def test_a_flat_launch_is_left_after_a_few_sizes():
    def with_one_better_kind(choice, _):
        return 1e6 / (1 + (choice.local[1] > 1) * math.log2(max(1, choice.local[1])) / 20)

    flat, sloping = SimulatedTrials(lambda *_: 1e6, (4096, 4096)), SimulatedTrials(with_one_better_kind, (4096, 4096))
    assert flat.search().configuration == DRIVER
    assert sloping.search().configuration != DRIVER
    assert len(set(flat.runs)) <= 13 < len(set(sloping.runs))


def test_progress_counts_the_launches_that_the_report_does(project, monkeypatch):
    counts = []
    monkeypatch.setattr(Listener, "reached", lambda _, *count: counts.append(count))
    project.run(workload(launch(64)))
    given = [workload(launch(64)), workload(launch(128)), workload(launch(128, pattern="m=0,.")), workload(launch(256))]
    counts.clear()
    session = project.run(*given, workload(launch(kernel="other")), selection=Selection(only=("work",)))
    assert len([result for result in session.results() if result.kernel == "work"]) == 3
    assert counts == [(1, 3), (2, 3), (2, 3)]


def test_without_a_terminal_progress_is_a_line_now_and_then(monkeypatch):
    monkeypatch.setattr(progress.time, "monotonic", iter(range(1, 1000, 4)).__next__)
    with redirect_stderr(io.StringIO()) as text, progress.ProgressBar(Screen(), "Tuning") as bar:
        for size in range(1, 8):
            bar.reached(size - 1, 7)
            bar.started(launch(size))
            bar.finished()
    assert text.getvalue() == "cltune: Tuning work 4 (4 of 7)\ncltune: Tuning work 7 (7 of 7)\n"
