"""The gate's first question: do the device, the kernel and its local memory allow a configuration?"""

import math

from cltune.model.configuration import Configuration, Size
from cltune.model.device import Limits
from cltune.model.guards import why_illegal
from cltune.model.reason import Code, Reason
from cltune.trials.executor import Job


def why_not_legal(configuration: Configuration, job: Job, limits: Limits) -> Reason | None:
    launch, verdict = job.launch, job.verdict
    if illegal := why_illegal(configuration, launch.global_size, limits, job.is_timed, launch.own_local):
        return illegal
    if configuration.wrapper:
        return None
    if configuration.split and verdict.why_unsplittable:
        return verdict.why_unsplittable
    if not job.is_unpinned:
        return verdict.why_pinned
    return None if _fits_local_memory(configuration.local, job) else Reason(Code.BEYOND_LOCAL_MEMORY)


def _fits_local_memory(local: Size, job: Job) -> bool:
    """A group that overruns it may happen to give the right output."""
    own = job.launch.own_configuration.local
    if job.verdict.local_parameters:
        return all(0 < size <= own_size for size, own_size in zip(local, own, strict=True))
    return 0 < math.prod(local) <= max(math.prod(own), job.verdict.local_elements or math.inf)
