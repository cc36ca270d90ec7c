"""What runs on a Dask worker."""

from functools import cache, partial

from filelock import FileLock

from cltune.errors import CltuneError
from cltune.formats.result import Result
from cltune.formats.site import DeviceInfo
from cltune.policy.job import Job
from cltune.runtime.caches import cache_folder
from cltune.runtime.devices import pick_device
from cltune.sources.isolation import Worker
from cltune.sources.workload import Workload


def device_here(wish: str | None) -> DeviceInfo | str:
    """Or why there is none."""
    try:
        return pick_device(wish).info
    except CltuneError as error:
        return str(error)


def tune_here(job: Job, workload: Workload, wish: str | None) -> Result:
    """A file lock covers every thread and worker of this machine, and goes when its holder is killed."""
    device = pick_device(wish)
    name = "cpu" if device.info.is_cpu else f"{device.info.kind}-{device.place[1]}"  # CPU runtimes share the cores
    with FileLock(cache_folder("devices") / f"{name}.lock"):
        return job.run(partial(_isolated(wish).open, workload))


@cache
def _isolated(wish: str | None) -> Worker:
    return Worker(wish)
