"""Runs a program as a child process, as if it ran alone: its streams, signals and exit status pass through."""

import ctypes
import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection, Pipe
from types import FrameType

import psutil

from cltune.errors import InputError
from cltune.log import log

ENDING_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
_FORWARDED = (*ENDING_SIGNALS, signal.SIGUSR1, signal.SIGUSR2)
_SENT_BY_TERMINAL = (signal.SIGINT, signal.SIGQUIT)
_PR_SET_PDEATHSIG = 1
# `timeout` sends its signal to the process and then to its group, so one signal can come twice.
_SAME_SIGNAL_SECONDS = 0.1
# By choice: a program gets this long to end by itself.
_GRACE_SECONDS = 5


class Signals:
    """What was sent to cltune while the program ran."""

    def __init__(self) -> None:
        self.interrupts, self.ask_for_an_end, self._last = 0, False, -math.inf

    def note(self, number: int) -> None:
        """The first Ctrl-C only ends the program. The second, like any other ending signal, ends cltune's work too."""
        if number == signal.SIGINT and time.monotonic() > self._last + _SAME_SIGNAL_SECONDS:
            self.interrupts, self._last = self.interrupts + 1, time.monotonic()
        self.ask_for_an_end |= self.interrupts > 1 if number == signal.SIGINT else number in ENDING_SIGNALS


@contextmanager
def running(
    words: Sequence[str], variables: Mapping[str, str], on_interrupt: Callable[[], None], dies_with_us: bool = False
) -> Iterator[tuple["subprocess.Popen[bytes]", Signals]]:
    """The caller waits for the process. Leaving the block early ends it."""
    process: subprocess.Popen[bytes] | None = None
    early, signals = list[int](), Signals()

    def forward(number: int, _: FrameType | None) -> None:
        if process is None:
            early.append(number)
        elif not (number in _SENT_BY_TERMINAL and _is_in_foreground()):
            process.send_signal(number)
        signals.note(number)
        if signals.ask_for_an_end:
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
        yield process, signals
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


def stop(process: "subprocess.Popen[bytes]") -> int:
    """Ends the process and its descendants. Gives 0, since that is no failure of the program's."""
    family = []
    with suppress(psutil.NoSuchProcess):
        family = [parent := psutil.Process(process.pid), *parent.children(recursive=True)]
    for number in (signal.SIGTERM, signal.SIGKILL):
        for member in family:
            with suppress(psutil.Error):
                member.send_signal(number)
        end = time.monotonic() + _GRACE_SECONDS
        while (family := list(filter(_is_alive, family))) and time.monotonic() < end:
            time.sleep(0.02)
    process.wait()
    return 0


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _is_in_foreground() -> bool:
    try:
        with open("/dev/tty", "rb", buffering=0) as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False
