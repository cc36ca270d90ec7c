"""The search, against recorded and made-up timings, with fixed seeds."""

import json
import math
import os
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np
import pytest

from cltune.formats.store import Store
from cltune.model.configuration import DRIVER, Configuration
from cltune.model.ending import Ending, UntunableError
from cltune.model.guards import why_illegal
from cltune.model.reason import Code, Reason
from cltune.search.confirm import compare, lasting_compare
from cltune.search.levels import LEVELS
from cltune.search.sampler import OutOfTime, Sampler
from cltune.search.space import dividing_sizes
from cltune.tuning.sessions.hints import Families
from tests.support.simulation import GPU, SimulatedComparisons, SimulatedTrials

SIZE = (3840, 2160)
BEST = (8, 24, 1)


def bowl(choice, _=None):
    """Slower with distance from BEST."""
    local = choice.local if any(choice.local) else (256, 1, 1)
    return 100_000 * (1 + 0.08 * sum(math.log2(a / b) ** 2 for a, b in zip(local, BEST, strict=True)))


def jittery(timing):
    return lambda choice, trials: timing(choice) * (1 + abs(trials.random.gauss(0, 0.02)))


def spiky(timing):
    return lambda choice, trials: jittery(timing)(choice, trials) * (6 if trials.random.random() < 0.08 else 1)


def drifting(timing):
    return lambda choice, trials: jittery(timing)(choice, trials) * (1 + 0.5 * math.exp(-len(trials.runs) / 30))


def with_a_faulty_timer(timing):
    return lambda choice, trials: jittery(timing)(choice, trials) * trials.random.choice([1] * 8 + [0, -1])


def refusing(timing):
    return lambda choice, trials: (
        Reason(Code.REFUSED, "error") if sum(choice.local) % 7 == 3 else jittery(timing)(choice, trials)
    )


NOISES = [jittery, spiky, drifting, with_a_faulty_timer, refusing]


@pytest.mark.parametrize("noise", NOISES)
def test_it_comes_close_to_the_best_under_noise(noise):
    picks = [SimulatedTrials(noise(bowl), SIZE, seed).search().configuration for seed in range(20)]
    assert geometric_mean(bowl(pick) / 100_000 for pick in picks) < 1.025


@pytest.mark.parametrize("noise", NOISES)
def test_with_equal_candidates_it_keeps_the_programs_choice(noise):
    picks = [SimulatedTrials(noise(lambda _: 100_000), (256, 256), seed).search().configuration for seed in range(100)]
    assert picks.count(DRIVER) >= 99


@pytest.mark.parametrize(("level", "mean", "worst"), [("normal", 1.02, 1.05), ("rapid", 1 / 0.95, 1.15)])
def test_on_the_h200_recordings(shared, level, mean, worst):
    ratios = []
    for case in json.loads((shared / "data/h200-timings.json").read_text())["cases"].values():
        samples = {
            Configuration.of(None if key == "default" else list(map(int, key.split("x")))): ns
            for key, ns in case["ns"].items()
        }
        for seed in range(10):
            trials = SimulatedTrials(
                lambda c, b, s=samples: b.random.choice(s[c]), tuple(case["global"]), seed, timer_ns=1000
            )
            ratios.append(median(samples[trials.search(level).configuration]) / min(map(median, samples.values())))
    assert geometric_mean(ratios) < mean and max(ratios) < worst


def test_rapid_tries_at_most_16_and_exhaustive_tries_all():
    rapid, exhaustive = (SimulatedTrials(jittery(bowl), SIZE) for _ in range(2))
    rapid.search("rapid", may_split=True)
    assert bowl(exhaustive.search("exhaustive").configuration) < 1.01 * bowl(Configuration(BEST))
    assert len(set(rapid.runs)) <= 16 and set(exhaustive.runs) >= set(dividing_sizes(SIZE, GPU))
    assert not any(why_illegal(choice, SIZE, GPU) for choice in rapid.runs + exhaustive.runs)


def trials_of_each_level():
    trialses = {(level, size): SimulatedTrials(jittery(bowl), size) for level in LEVELS for size in (SIZE, (256, 256))}
    for (level, _), trials in trialses.items():
        trials.search(level)
    return [trials.runs for trials in trialses.values()]


def test_a_seed_gives_the_same_trials_without_the_hosts_vector_instructions():
    found = " ".join(np.show_config(mode="dicts")["SIMD Extensions"].get("found", []))
    plain = subprocess.check_output(
        [sys.executable, "-c", "from tests.unit.test_search import *; print(trials_of_each_level())"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"NPY_DISABLE_CPU_FEATURES": found},
        text=True,
    )
    assert plain.split() == str(trials_of_each_level()).split()


def test_a_size_whose_output_differs_is_never_picked():
    assert SimulatedTrials(bowl, SIZE, wrong=lambda choice: choice.local[0] == 8).search().configuration.local[
        0
    ] not in (0, 8)
    assert SimulatedTrials(bowl, SIZE, wrong=lambda _: True).search().configuration == DRIVER


def test_a_gain_under_two_percent_is_not_stored():
    assert (
        SimulatedTrials(lambda choice, _: 101_500 if choice == DRIVER else 100_000, SIZE).search().configuration
        == DRIVER
    )


def test_the_reported_gain_comes_from_fresh_samples():
    def lucky_at_first(choice, trials):
        return bowl(choice) * (0.5 if choice != DRIVER and choice not in trials.runs else 1)

    outcome = SimulatedTrials(lucky_at_first, SIZE).search()
    assert outcome.times.after_ns == round(bowl(outcome.configuration))


def test_a_stored_row_stays_unless_it_is_confirmed_slower():
    near, far = Configuration((8, 27, 1)), Configuration((64, 4, 1))
    assert SimulatedTrials(jittery(bowl), SIZE).search(stored=near).configuration == near
    assert SimulatedTrials(jittery(bowl), SIZE).search(stored=far).configuration != far


@pytest.mark.parametrize(("gain", "is_won"), [(1.05, True), (100, False)])
def test_a_comparison_with_a_slow_incumbent_still_asks_for_its_gain(gain, is_won):
    sampler = Sampler(SimulatedTrials(lambda choice, _: 40e6 if choice == DRIVER else 1e6, SIZE))
    assert compare(sampler, DRIVER, Configuration(BEST), gain).won == is_won


@pytest.mark.parametrize(("slow_ns", "is_won"), [(50e6, False), (math.inf, True)])
def test_a_burst_of_load_decides_a_comparison_but_not_a_lasting_one(slow_ns, is_won):
    def timing(choice, trials):
        return 1e6 if choice == DRIVER else 1.5e6 if trials.device_ns < slow_ns else 0.8e6

    def outcome(contest):
        trials = SimulatedTrials(timing, SIZE)
        return contest(Sampler(trials, clock=lambda: trials.device_ns / 1e9), Configuration(BEST), DRIVER, 1.05)

    assert (outcome(compare).won, outcome(lasting_compare).won) == (True, is_won)


def test_kernels_near_the_timers_resolution():
    def rounded(choice, trials):
        return 1000 * math.floor(bowl(choice) / 25_000 + trials.random.random())

    assert (
        geometric_mean(
            bowl(SimulatedTrials(rounded, SIZE, seed, timer_ns=1000).search().configuration) for seed in range(10)
        )
        < 112_000
    )


def test_kernels_that_take_seconds_get_few_runs():
    trials = SimulatedTrials(lambda choice, _: bowl(choice) * 20_000, SIZE)
    assert trials.search().configuration != DRIVER and len(trials.runs) < 40


@pytest.mark.parametrize("seconds", [0.02, 0.1, 0.3])
def test_a_budget_is_kept_to_within_one_trial(seconds):
    trials = SimulatedTrials(lambda choice, _: bowl(choice) * 100, SIZE)
    start = trials.device_ns
    try:
        assert trials.tune(seconds=seconds).ending == Ending.CUT_SHORT
    except (OutOfTime, UntunableError):
        assert seconds < 0.3
    assert trials.device_ns - start <= seconds * 1e9 + max(map(bowl, trials.runs)) * 100


def test_a_new_shape_starts_from_the_winners_of_its_kernel():
    store = Store()
    store.rows = {
        "k_0123_3840x2048_gpu_MP4": Configuration((8, 32, 1)),
        "other_0123_3840x2160_gpu_MP4": Configuration((1, 1, 1)),
    }
    hints = Families(store).hints("k_0123_3840x2160_gpu_MP4")
    cold, warm = (SimulatedTrials(jittery(bowl), SIZE) for _ in range(2))
    cold.search()
    outcome = warm.search(effort=LEVELS["normal"].warm_started(), hints=hints.sizes)
    assert (
        hints == (((8, 32, 1),), True) and bowl(outcome.configuration) < 103_000 and len(warm.runs) < len(cold.runs) / 2
    )


def test_when_the_fastest_sizes_change_the_output_the_fastest_that_does_not_is_found():
    def timing(choice, _):
        return 1e6 / min(choice.local[0], 64) / (2 if choice.local[1] == 128 else 1)

    def is_scalar(choice):
        return 0 < choice.local[0] < 8

    more = {"own": Configuration.of((1, 1)), "wrong": lambda choice: not is_scalar(choice)}
    trials = SimulatedTrials(lambda choice, _: timing(choice, _) if any(choice.local) else 1e5, (1024, 1024), **more)
    trials.comparisons = SimulatedComparisons(has_one_kind_of_code=False, kind_of_code=is_scalar)
    assert trials.search("rapid").configuration.local[0] in (2, 4)
