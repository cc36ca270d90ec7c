"""Runs a program as a child process, as if it ran alone: its streams, signals and exit status pass through."""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import Connection, Pipe
from types import FrameType

from cltune.errors import InputError
from cltune.log import log

ENDING_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
_FORWARDED = (*ENDING_SIGNALS, signal.SIGUSR1, signal.SIGUSR2)
_SENT_BY_TERMINAL = (signal.SIGINT, signal.SIGQUIT)
_PR_SET_PDEATHSIG = 1


@contextmanager
def running(
    words: Sequence[str], variables: Mapping[str, str], on_interrupt: Callable[[], None], dies_with_us: bool = False
) -> Iterator["subprocess.Popen[bytes]"]:
    """The caller waits for the process. Leaving the block early ends it."""
    process: subprocess.Popen[bytes] | None = None
    early: list[int] = []

    def forward(number: int, _: FrameType | None) -> None:
        if process is None:
            early.append(number)
        elif not (number in _SENT_BY_TERMINAL and _is_in_foreground()):
            process.send_signal(number)
        if number in ENDING_SIGNALS:
            on_interrupt()

    # An ignored signal stays ignored, as under nohup, so that the program inherits that.
    previous = {
        number: signal.signal(number, forward) for number in _FORWARDED if signal.getsignal(number) != signal.SIG_IGN
    }
    prepare = None
    if dies_with_us and sys.platform == "linux":
        prepare = partial(ctypes.CDLL(None).prctl, _PR_SET_PDEATHSIG, int(signal.SIGKILL))
    try:
        log.debug("running %s with %s", list(words), dict(variables))
        try:
            process = subprocess.Popen(words, env={**os.environ, **variables}, close_fds=False, preexec_fn=prepare)
        except OSError as error:
            raise InputError(f"{words[0]}: cannot run it: {error.strerror}") from error
        for number in early:
            process.send_signal(number)
        yield process
    finally:
        if process is not None and process.poll() is None:
            process.terminate()
        for number, handler in previous.items():
            signal.signal(number, handler)


def end_of(process: "subprocess.Popen[bytes]") -> Connection:
    """Becomes readable when the process has ended, so that its end can be waited for beside a socket."""
    reader, writer = Pipe(duplex=False)

    def close_at_end() -> None:
        process.wait()
        writer.close()

    threading.Thread(target=close_at_end, daemon=True).start()
    return reader


def _is_in_foreground() -> bool:
    try:
        with open("/dev/tty", "rb", buffering=0) as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False
