"""The far end of `isolation`: a process that sets workloads up and runs their trials."""

import os
import resource
import signal
import threading
import time
from contextlib import ExitStack
from multiprocessing.connection import Connection
from typing import Any

from cltune.errors import CltuneError
from cltune.search.sampler import OutOfTime
from cltune.sources.workload import ThisProcess


def serve(descriptor: int, parent: int, device_wish: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what an interrupt means
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # crashes are expected here
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()
    connection, venue = Connection(descriptor), ThisProcess(device_wish)
    while True:
        try:
            with ExitStack() as stack:
                bench = stack.enter_context(venue.open(connection.recv()))
                answer: Any = None
                while True:
                    connection.send((answer, getattr(bench, "facts", None), bench.cost()))
                    if (request := connection.recv()) is None:
                        break
                    answer = getattr(bench, request[0])(*request[1])
        except (CltuneError, OutOfTime) as error:
            connection.send(error)
        except EOFError:
            return


def _die_with(parent: int) -> None:
    """A kernel that hangs must not outlive a parent that was killed."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
