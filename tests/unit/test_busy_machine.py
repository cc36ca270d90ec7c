"""A win must outlast a burst of load."""

import math
import os

import pytest

from cltune.model.configuration import DRIVER, Configuration
from cltune.model.ending import UntunableError
from cltune.model.reason import Code
from tests.support.simulation import SimulatedTrials

NARROW, WIDE = Configuration.of((32,)), Configuration.of((256,))


def loaded(burst_ns, is_busy):
    """All sizes take a millisecond, but for `burst_ns` of device time WIDE takes 0.7."""

    def timing(choice, trials):
        return 0.7e6 if choice == WIDE and trials.device_ns < burst_ns else 1e6

    trials = SimulatedTrials(timing, (4096,))
    trials.is_busy = is_busy
    return trials


def test_a_win_that_ends_with_the_load_is_not_stored():
    assert loaded(150e6, is_busy=False).search().configuration == WIDE  # So the burst does decide the search.
    result = loaded(150e6, is_busy=True).tune()
    assert result.accepted[0].configuration == DRIVER
    assert result.reason.code == Code.DID_NOT_LAST
    assert result.was_busy


def test_a_win_that_lasts_is_stored_on_a_busy_machine():
    result = loaded(math.inf, is_busy=True).tune()
    assert result.accepted[0].configuration == WIDE
    assert result.reason is None


def test_a_win_that_ends_with_the_load_gives_no_row_in_place_of_a_stored_one():
    with pytest.raises(UntunableError, match="only for a while"):
        loaded(150e6, is_busy=True).tune(stored=NARROW)


@pytest.mark.skipif(not os.path.exists("/proc/stat"), reason="only Linux tells")
def test_another_program_on_the_same_core_makes_the_machine_busy(bare):
    """More load could only add to the answer, so this rests on no idle machine."""
    script = """
        import os, subprocess, sys, time
        from cltune.trials.load_meter import LoadMeter

        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other:
            meter = LoadMeter(is_cpu=True)
            time.sleep(0.5)
            print(meter.is_busy())
            other.kill()
    """
    assert bare.python(bare.write("app.py", script)).stdout == "True\n"
