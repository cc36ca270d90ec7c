"""`cltune bench`. Its verdicts are tested on made-up times only."""

import json
import math
import random
from io import BytesIO

import pytest

from cltune.bench import summary
from cltune.bench.intervals import student_t
from cltune.bench.outputs import MOST_LINES, compare_outputs, read_printed
from cltune.bench.runs import Coverage, Run
from cltune.bench.series import Series, default_pairs, table_goes_first

SECOND = 10**9


def printed(text):
    return read_printed(BytesIO(text.encode()))


def run_of(wall=1.0, kernel=1.0, status=0, text="ok\n", launches=1):
    coverage = Coverage(launches, launches, launches)
    return Run(round(wall * SECOND), round(kernel * SECOND), status, printed(text), "cause\n", coverage)


def series_of(run, pairs=None, rng=None):
    series = Series(planned_pairs=pairs)
    series.measure(run, rng or random.Random(0))
    return series


class NoisyMachine:
    """It drifts, has bursts of load, and slows one run in ten by a spike."""

    def __init__(self, rng, speedup=1):
        self.rng, self.speedup, self.level, self.slope, self.is_busy = rng, speedup, 0, rng.uniform(-0.01, 0.01), False

    def __call__(self, has_table):
        self.level += self.rng.gauss(self.slope, 0.01)
        self.is_busy ^= self.rng.random() < 0.1
        noises = (self.rng.gauss(0, 0.02) + (self.rng.random() < 0.1) * self.rng.expovariate(2) for _ in range(2))
        scale = math.exp(self.level + 0.3 * self.is_busy) / (self.speedup if has_table else 1)
        return run_of(*(scale * math.exp(noise) for noise in noises))


@pytest.mark.parametrize(("freedom", "tabled"), [(2, 22.327), (5, 5.893), (9, 4.297), (120, 3.160)])
def test_t_is_that_of_the_tables(freedom, tabled):
    assert student_t(freedom) == pytest.approx(tabled, rel=1e-3)


@pytest.mark.parametrize("pairs", [3, 10, 30])
def test_noise_is_almost_never_called_a_difference(pairs):
    rng = random.Random(pairs)
    assert sum(series_of(NoisyMachine(rng), pairs, rng).verdict != "no_difference" for _ in range(300)) <= 3


@pytest.mark.parametrize(("speedup", "verdict", "status"), [(1.5, "faster", 0), (1 / 1.5, "slower", 1)])
def test_a_real_difference_shows_through_the_same_noise(speedup, verdict, status):
    rng = random.Random(1)
    benches = [series_of(NoisyMachine(rng, speedup), 20, rng) for _ in range(50)]
    assert sum((series.verdict, series.status) == (verdict, status) for series in benches) >= 48
    assert all(series.wall.speedup.low < speedup < series.wall.speedup.high for series in benches)


def test_steady_drift_cancels_and_warm_up_runs_do_not_count():
    times = iter([50, 1, *(1.05**step for step in range(20))])
    series = series_of(lambda _: run_of(next(times)), 10)
    assert (series.wall.speedup.estimate, series.verdict) == (pytest.approx(1), "no_difference")
    orders = {tuple(table_goes_first(10, random.Random(seed))) for seed in range(9)}
    assert ({sum(order) for order in orders}, len(orders)) == ({5}, 9)


def test_slower_programs_get_fewer_runs():
    assert [default_pairs(round(seconds * SECOND)) for seconds in (0.01, 1.2, 10, 100)] == [50, 24, 10, 6]
    assert len(series_of(lambda _: run_of(0.6)).pairs) == 24


@pytest.mark.parametrize(
    ("with_table", "status", "conclusion"),
    [
        ({"wall": 0.5}, 0, "With the table, the program is 2.00x faster."),
        ({"wall": 2, "kernel": 0.5}, 1, "With the table, the program is 2.00x slower."),
        ({"kernel": 0.5}, 0, "With the table, kernels are 2.00x faster, but that does not show in the wall time."),
        ({"wall": 1.005, "kernel": 0}, 0, "No difference."),
        ({"wall": 0.5, "text": "other\n"}, 1, "The table changes what the program does."),
        ({"wall": 0.5, "status": -11}, 1, "The table changes what the program does."),
    ],
)
def test_the_conclusion_and_the_exit_status(with_table, status, conclusion):
    series = series_of(lambda has_table: run_of(**with_table) if has_table else run_of(), 4)
    assert (series.status, summary.conclusion(series)) == (status, conclusion)
    assert json.loads(json.dumps(summary.as_json(series, ["app"], False)))["passed"] == (not status)


def test_runs_that_could_show_nothing_are_not_said_to_show_no_difference():
    walls = iter([1, 0.1, 0.5, 0.2])
    series = series_of(lambda has_table: run_of(next(walls) if has_table else 1), 3)
    assert summary.conclusion(series) == "There were too few runs to compare times."


@pytest.mark.parametrize(("launches", "runs"), [(0, 1), (1, 3)])
def test_a_program_that_fails_alone_is_run_again_only_if_it_launched_something(launches, runs):
    series = series_of(lambda _: run_of(status=3, launches=launches), 2)
    assert (series.status, len(series.alone)) == (4, runs)
    assert list(summary.errors(series)) == [
        "the program failed without the table: it exited with status 3",
        "  | cause",
    ]


@pytest.mark.parametrize(
    ("alone", "with_table", "expected"),
    [
        ("1,x 2,x", "3,x 4,x", ("same", [1], None)),
        ("1,x 2,x", "3,y 4,y", ("differs", [1], 2)),
        ("x,y x,y", "y,x y,x", ("differs", [], 1)),
        ("x x", "x,y x,y", ("differs", [], 2)),
        ("x,y x,y", "x x", ("differs", [], 2)),
        ("x x x", "x y x", ("sometimes_differs", [], 1)),
        ("1 2", "3 4", ("not_compared", [1], None)),
        ("1,x 2,3,x", "x 4,5,6,x", ("same", [1], None)),
        ("1,x 2,3,x", "y 4,y", ("differs", [1], 2)),
    ],
)
def test_only_lines_that_hold_still_alone_are_compared(alone, with_table, expected):
    arms = ([printed(text.replace(",", "\n") + "\n") for text in arm.split()] for arm in (alone, with_table))
    found = compare_outputs(*arms)
    assert (found.match, list(found.ignored_lines), found.line) == expected


def test_a_long_output_is_compared_to_its_end():
    one, other = (printed("x\n" * (MOST_LINES + 5) + last) for last in "ab")
    assert compare_outputs([one, one], [other]).line == len(one.hashes) == MOST_LINES + 1
