"""How the process ends."""

import os
import signal
import sys
from contextlib import suppress
from types import FrameType
from typing import NoReturn

from cltune.errors import CltuneError


class Interrupted(BaseException):
    """A signal asked for an end. As an exception, it lets rows be saved and temporary files be removed on the way."""

    def __init__(self, signal_number: int) -> None:
        self.signal_number = signal_number


def raise_on_signals() -> None:
    def interrupt(number: int, _: FrameType | None) -> None:
        raise Interrupted(number)

    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:  # An ignored signal stays ignored, as under nohup.
            signal.signal(number, interrupt)


def leave(status: int) -> NoReturn:
    """A negative status ends this process by that signal, as it ended the program."""
    if sys.stdout:
        sys.stdout.flush()  # If the disk is full, the error must come while it can still be reported.
    if status < 0:
        if status != -signal.SIGKILL:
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
