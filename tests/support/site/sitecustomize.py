"""Every Python that a test starts reads this."""

import os
import sys

# A made-up clock would rightly be found false.
if "-P" in sys.orig_argv and os.environ.keys() & {"STAND_IN_CLOCK", "STAND_IN_MALI"}:
    from cltune.trials.job_trials import DeviceJobTrials

    DeviceJobTrials.unexplained_ns = lambda *_, **__: 0

# No driver's call shows what a binary was specialised for, so the made-up clock is corrected here.
if "-P" in sys.orig_argv and "TEST_SPECIALISING_GAINS" in os.environ:
    from cltune.trials.job_trials import DeviceJobTrials

    def time(trials, configurations, own_time=DeviceJobTrials.time):
        known = (getattr(trials.wrappers.get(each.wrapper), "specialisation", None) for each in configurations)
        gains = (1 if not each else 4 if each.constants else 2 for each in known)
        times = own_time(trials, configurations)
        return [ns // gain if isinstance(ns, int) else ns for ns, gain in zip(times, gains, strict=True)]

    DeviceJobTrials.time = time

# A size that a test makes hang need not be waited for as long as a real one.
if "-P" in sys.orig_argv and "TEST_HANGS" in os.environ:
    from cltune.trials import watched

    watched._COMPILE_SECONDS, watched._HANG_SECONDS = 0, 1

if "-P" in sys.orig_argv and "TEST_ANALYSIS_SECONDS" in os.environ:
    from cltune.analysis import limits

    limits.SECONDS = int(os.environ["TEST_ANALYSIS_SECONDS"])

if os.environ.get("TEST_WAY") == "hook" and "cltune" in sys.orig_argv:
    from cltune.spool import loading

    loading.has_layer = lambda: False

if "-P" in sys.orig_argv and "TEST_FULL_DISK" in os.environ:
    from cltune.runtime import room

    room._LEAST_FREE_BYTES = 1 << 62
