"""What runs on a Dask worker."""

from functools import cache
from typing import Any

from filelock import FileLock

from cltune.errors import CltuneError
from cltune.model.device import DeviceInfo
from cltune.model.ending import UntunableError
from cltune.runtime.caches import cache_folder
from cltune.runtime.devices import pick_device
from cltune.trials.worker import WorkerExecutor


def device_here(device_selector: str | None) -> DeviceInfo | str:
    """Or why there is none."""
    try:
        return pick_device(device_selector).info
    except CltuneError as error:
        return str(error)


def execute_here(device_selector: str | None, method: str, *arguments: Any) -> Any:
    """Calls a method of this machine's executor. An error that the user must hear of is returned, for Dask to carry.

    A file lock covers every thread and worker of this machine, and goes when its holder is killed.
    """
    device = pick_device(device_selector)
    name = "cpu" if device.info.is_cpu else f"{device.info.kind}-{device.place[1]}"  # CPU runtimes share the cores.
    with FileLock(cache_folder("devices") / f"{name}.lock"):
        try:
            return getattr(_executor(device_selector), method)(*arguments)
        except (CltuneError, UntunableError) as error:
            return error


@cache
def _executor(device_selector: str | None) -> WorkerExecutor:
    return WorkerExecutor(device_selector)
