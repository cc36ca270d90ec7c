"""Makes the kernel that `cltune advise` hands over. It passes the gate as it stands, while the inputs are here."""

import re
from collections.abc import Sequence

from cltune.log import log
from cltune.model.reason import Reason
from cltune.model.trial_result import Accepted, AdvisedKernel
from cltune.search.sampler import OutOfTime
from cltune.trials.executor import JobTrials
from cltune.tuning.gate.gate import Gate

# By choice: a generated name can be too long for a driver.
_LONGEST_NAME = 64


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
            return AdvisedKernel(name, trials.wrappers[built.wrapper], built, best.times)
    return None


def _new_name(kernel: str, text: str) -> str:
    name = re.sub(r"\W", "_", kernel[:_LONGEST_NAME], flags=re.ASCII) + "_tuned"
    while name in text:
        name += "_"
    return name
