"""Under a budget, every launch is probed first, and the searches go where they promise most."""

from types import SimpleNamespace

import pytest

from cltune.model.ending import Ending
from cltune.model.program_time import LaunchTime
from cltune.model.trial_result import Candidate, TrialResult
from cltune.tuning.jobs.probe_job import ProbeJob
from cltune.tuning.jobs.wrapper_search import WrapperTerms
from cltune.tuning.sessions import budget
from tests.support.sessions import FAST, GROUP_INDEXED, launch, workload
from tests.support.simulation import SimulatedTrials

# For each kernel, its milliseconds in the program and the gain that its probe finds.
KERNELS = {"flat": (100, 1.0), "steep": (40, 4.0), "small": (1, 2.0)}
GIVEN = [workload(launch(kernel=name), time=LaunchTime(ms * 10**6)) for name, (ms, _) in KERNELS.items()]


@pytest.fixture
def answer(monkeypatch):
    """A probe takes one second, and a search ten."""
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=lambda: clock.now))

    def of_job(job):
        clock.now += 1 if isinstance(job, ProbeJob) else 10
        if not isinstance(job, ProbeJob):
            return FAST
        times = {job.launch.own_configuration: 1000, FAST: round(1000 / KERNELS[job.launch.kernel][1])}
        candidates = tuple(Candidate(each, ns, None, 1, ns) for each, ns in times.items())
        return TrialResult(job.launch, Ending.OUT_OF_TIME, candidates=candidates)

    return of_job


def work_of(session):
    return [f"{'probe' if isinstance(job, ProbeJob) else 'search'} {job.launch.kernel}" for job in session.jobs]


def test_the_probes_come_first_and_the_searches_go_by_promise(project, answer):
    session = project.run(*GIVEN, answer=answer, budget_seconds=100)
    probes = ["probe flat", "probe steep", "probe small"]
    assert work_of(session) == [*probes, "search steep", "search flat", "search small"]
    assert [result.trials for result in session.results()] == [10, 10, 10]


def test_a_program_that_tunes_itself_is_left_alone_though_one_of_its_sizes_was_probed(project, answer):
    sizes = [workload(launch(kernel="flat", local=size), is_timed=True) for size in (4, 8)]
    session = project.run(*sizes, answer=answer, budget_seconds=100)
    assert work_of(session) == ["probe flat"]
    assert session.outcomes == [("kept", "self_tuning")] * 2


def test_a_launch_that_was_probed_does_not_read_as_untried_and_is_not_probed_again(project, answer):
    first = project.run(*GIVEN, answer=answer, budget_seconds=13)
    assert first.outcomes == [("skipped", "unfinished"), ("tuned", None), ("skipped", "unfinished")]
    assert len(project.store.rows) == 1

    second = project.run(*GIVEN, answer=answer, budget_seconds=10)
    assert work_of(second) == ["search flat"]
    assert second.outcomes[2] == ("skipped", "unfinished")


def test_a_budget_that_is_too_small_for_all_probes_still_tunes_something(project, answer):
    session = project.run(*GIVEN, answer=answer, budget_seconds=2.5)
    assert work_of(session) == ["probe flat", "probe steep", "search steep"]
    assert session.outcomes[2] == ("skipped", "over_budget")


def test_a_probe_times_a_few_sizes_and_accepts_none():
    trials = SimulatedTrials(lambda choice, _: 1e6 / max(1, choice.local[0]), (4096, 4096))
    result = trials.tune(ProbeJob)
    assert result.accepted == ()
    assert 3 <= len(result.candidates) <= 6


def test_the_probe_of_a_kernel_that_needs_a_wrapper_builds_one():
    trials = SimulatedTrials(lambda *_: 1e6, (4096,), own=FAST)
    result = trials.tune(ProbeJob, GROUP_INDEXED, wrapping=WrapperTerms())
    assert [bool(each.configuration.wrapper) for each in result.candidates] == [False, True]
