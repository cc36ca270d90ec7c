"""How the process ends."""

import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from cltune.errors import CltuneError


def leave(status: int) -> NoReturn:
    """A negative status ends this process by that signal, as it ended the program."""
    if status < 0:
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, ValueError):
                stream.flush()
        if status != -signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    sys.exit(status if status >= 0 else 128 - status)


def leave_with_error(error: CltuneError) -> NoReturn:
    from cltune.formats.phrases import printable  # not at the top, which --help would pay for

    print("cltune:", "\n".join(map(printable, str(error).splitlines())), file=sys.__stderr__)
    leave(error.status)
