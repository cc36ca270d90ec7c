"""Makes the kernel that `cltune advise` hands over. It passes the gate as it stands, while the inputs are here."""

import re
from collections.abc import Sequence
from statistics import median

from cltune.log import log
from cltune.model.configuration import Configuration
from cltune.model.outcome import Times
from cltune.model.reason import Reason
from cltune.model.trial_result import Accepted, AdvisedKernel
from cltune.search.sampler import OutOfTime
from cltune.trials.executor import JobTrials
from cltune.tuning.gate.gate import Gate

# By choice: a generated name can be too long for a driver.
_LONGEST_NAME = 64
# By choice: a batch takes at most this long. A run of which it holds too few is too long for caches to matter.
_BATCH_NS, _FEWEST_RUNS, _MOST_RUNS = 30_000_000, 6, 48


def advised_kernel(kernel: str, accepted: Sequence[Accepted], trials: JobTrials, gate: Gate) -> AdvisedKernel | None:
    """Gives the first accepted wrapper that also passes as a kernel of its own. A point needs only its macros."""
    for each in accepted:
        wrapper = trials.wrappers.get(each.configuration.wrapper)
        if not wrapper or wrapper.specialisation.point:
            continue
        name = _new_name(kernel, wrapper.text)
        built = trials.build_standalone(each.configuration, name)
        if isinstance(built, Reason):
            log.debug("%s gets no advised kernel: %s", kernel, built)
            continue
        try:
            best = gate.accept([built])[0]
        except OutOfTime:
            return None
        if best.configuration == built:
            before_ns = _steady_ns(trials.baseline.own, best.times.before_ns, trials)
            times = Times(min(before_ns, best.times.before_ns), _steady_ns(built, best.times.after_ns, trials))
            return AdvisedKernel(name, trials.wrappers[built.wrapper], built, times)
    return None


def _steady_ns(configuration: Configuration, paired_ns: int, trials: JobTrials) -> int:
    """Times it by itself, as a program will run it. In the gate's pairs it finds the caches as its rival left them."""
    runs = min(_MOST_RUNS, _BATCH_NS // max(paired_ns, 1))
    if runs < _FEWEST_RUNS:
        return paired_ns
    settled = trials.time([configuration] * runs)[runs // 2 :]
    samples = [ns for ns in settled if isinstance(ns, int) and ns > 0]
    return round(median(samples)) if samples else paired_ns


def _new_name(kernel: str, text: str) -> str:
    name = re.sub(r"\W", "_", kernel[:_LONGEST_NAME], flags=re.ASCII) + "_tuned"
    while name in text:
        name += "_"
    return name
