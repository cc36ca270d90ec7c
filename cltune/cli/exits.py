"""How the process ends."""

import os
import signal
import sys
import time
from contextlib import suppress
from types import FrameType
from typing import NoReturn

from cltune.errors import CltuneError

# By choice: a signal that comes this long after the first is no repeat of it, and ends even the saving.
_PATIENCE_SECONDS = 3
_defers = False
_deferred: tuple[int, float] | None = None


class Interrupted(BaseException):
    """A signal asked for an end. As an exception, it lets rows be saved and temporary files be removed on the way."""

    def __init__(self, signal_number: int) -> None:
        self.signal_number = signal_number


def raise_on_signals() -> None:
    for name in ("SIGHUP", "SIGINT", "SIGTERM"):
        # An ignored signal stays ignored, as under nohup.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)


def _interrupt(number: int, _: FrameType | None) -> None:
    global _deferred
    _deferred = _deferred or (number, time.monotonic())
    if not _defers or time.monotonic() > _deferred[1] + _PATIENCE_SECONDS:
        defer_signals()  # `timeout` sends its signal twice.
        raise Interrupted(number)


def defer_signals(defers: bool = True) -> None:
    """While rows and the report are written, a signal only decides how the process will end."""
    global _defers
    _defers = defers
    if _deferred and not defers:
        raise Interrupted(_deferred[0])


def leave(status: int) -> NoReturn:
    """A negative status ends this process by that signal, as it ended the program."""
    status = -_deferred[0] if _deferred else status
    if sys.stdout:
        sys.stdout.flush()  # If the disk is full, the error must come while it can still be reported.
    if status < 0:
        if status != -getattr(signal, "SIGKILL", 0):
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    sys.exit(status if status >= 0 else 128 - status)


def leave_with_error(error: CltuneError) -> NoReturn:
    from cltune.report.phrases import printable  # It is not imported at the top, which --help would pay for.

    with suppress(OSError):
        print("cltune:", "\n".join(map(printable, str(error).splitlines())), file=sys.stderr, flush=True)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again on its way out, and print a traceback.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(error.status)
