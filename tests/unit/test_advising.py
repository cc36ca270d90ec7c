"""The advised kernel passes the gate as it stands, on a simulated device."""

from cltune.tuning.jobs.wrapper_search import WrapperTerms
from tests.support.simulation import SimulatedTrials

SIZE = (1 << 20,)


def is_standalone(choice, trials):
    return bool(choice.wrapper) and trials.wrappers[choice.wrapper].options == "work_tuned"


def timing(choice, trials):
    """A wrapper takes twice as long when it follows another configuration."""
    if not choice.wrapper:
        return 1_000_000
    ns = 150_000 if is_standalone(choice, trials) else 100_000
    return ns if trials.runs[-1] == choice else 2 * ns


def test_its_time_is_its_own_when_it_runs_by_itself():
    result = SimulatedTrials(timing, SIZE).tune(wrapping=WrapperTerms())
    assert result.advised.times == (1_000_000, 150_000)


def test_one_that_changes_the_output_is_not_advised_and_the_row_stays():
    trials = SimulatedTrials(timing, SIZE, wrong=lambda choice: is_standalone(choice, trials))
    result = trials.tune(wrapping=WrapperTerms())
    assert result.advised is None
    assert result.accepted[0].configuration.wrapper
