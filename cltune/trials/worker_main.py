"""The worker process. It answers the requests of `worker.py` with its devices."""

import os
import resource
import threading
import time
from functools import cache
from multiprocessing.connection import Connection
from typing import Any

from cltune.analysis import limits
from cltune.errors import CltuneError, NoDeviceError
from cltune.log import log, show_log
from cltune.model.ending import Ending, UntunableError
from cltune.model.reason import Code, Reason


def serve(descriptor: int, parent: int, device_selector: str | None, shows_log: bool) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # Crashes are expected here.
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()
    limits.are_enforced = True
    if shows_log:
        show_log()
    connection = Connection(descriptor)
    while True:
        try:
            method, arguments = connection.recv()
        except EOFError:
            return
        try:
            answer = getattr(_on_device(device_selector, connection), method)(*arguments)
        except (CltuneError, UntunableError) as error:
            answer = error
        except Exception as error:  # noqa: BLE001  # A fault of cltune's must not pass for a kernel that crashed.
            log.exception("the worker failed")
            answer = UntunableError(Reason(Code.INTERNAL_ERROR, f"{type(error).__name__}: {error}"), Ending.BROKEN)
        connection.send(answer)


@cache
def _on_device(device_selector: str | None, connection: Connection) -> Any:
    try:
        import pyopencl  # noqa: F401
    except ImportError as error:
        raise NoDeviceError.for_missing_loader(error) from error
    from cltune.trials.on_device import OnDevice

    return OnDevice(device_selector, connection.send)


def _die_with(parent: int) -> None:
    """A kernel that hangs must not outlive a parent that was killed."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
