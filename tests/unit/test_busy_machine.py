"""A win must outlast a burst of load."""

import math
import os

import pytest

from cltune.model.configuration import DRIVER, Configuration
from cltune.model.device import DeviceInfo
from cltune.model.launch import Launch
from cltune.model.reason import Code
from cltune.model.verdict import Verdict
from cltune.search.levels import LEVELS
from cltune.search.sampler import Sampler
from cltune.search.sweep import SearchOptions
from cltune.tuning.jobs.tune_job import TuneJob
from tests.support.simulation import SimulatedTrials

LAUNCH = Launch.of("work", "0" * 64, None, (4096,), None, DeviceInfo("Some platform", "Some GPU", "1", 132, False))
NARROW, WIDE = Configuration.of((32,)), Configuration.of((256,))


class LoadedTrials(SimulatedTrials):
    """All sizes take a millisecond, but for `burst_ns` of device time WIDE takes 0.7."""

    def __init__(self, burst_ns, is_busy):
        self._is_busy = is_busy
        super().__init__(
            lambda choice, trials: 0.7e6 if choice == WIDE and trials.device_ns < burst_ns else 1e6, LAUNCH.global_size
        )

    def time_every_snapshot(self):
        return False

    def preload_ns(self, wrapper):
        return 0

    def is_machine_busy(self):
        return self._is_busy

    def tune(self, stored=None):
        job = TuneJob(LAUNCH, Verdict(), SearchOptions(LEVELS["normal"], stored=stored))
        return job.search_and_confirm(self, lambda: Sampler(self, clock=lambda: self.device_ns / 1e9))


def test_a_win_that_ends_with_the_load_is_not_stored():
    assert LoadedTrials(150e6, is_busy=False).tune().row == WIDE  # So the burst does decide the search.
    outcome = LoadedTrials(150e6, is_busy=True).tune()
    assert (outcome.row, outcome.reason.code) == (DRIVER, Code.DID_NOT_LAST)
    assert outcome.was_busy


def test_a_win_that_lasts_is_stored_on_a_busy_machine():
    outcome = LoadedTrials(math.inf, is_busy=True).tune()
    assert (outcome.row, outcome.reason, outcome.was_busy) == (WIDE, None, True)


def test_a_win_that_ends_with_the_load_gives_no_row_in_place_of_a_stored_one():
    outcome = LoadedTrials(150e6, is_busy=True).tune(stored=NARROW)
    assert (outcome.row, outcome.reason.code) == (None, Code.DID_NOT_LAST)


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
