"""Gives every run of a program the standard input that cltune was given."""

import os
import select
import stat
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

_STDIN, _BLOCK, _POLL_SECONDS = 0, 1 << 16, 0.05


class RepeatedInput:
    def __init__(self, copy: IO[bytes]) -> None:
        """What is read from a pipe is kept in `copy`."""
        mode = os.fstat(_STDIN).st_mode
        self._copy, self._is_stream = copy, stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)
        self._start = os.lseek(_STDIN, 0, os.SEEK_CUR) if stat.S_ISREG(mode) else None

    @contextmanager
    def opened(self) -> Iterator[int]:
        """The standard input for one run. Nobody would type the same twice, so a terminal gives none."""
        if self._start is not None:
            os.lseek(_STDIN, self._start, os.SEEK_SET)
            yield _STDIN
        elif not self._is_stream:
            yield subprocess.DEVNULL
        else:
            (reader, writer), has_ended = os.pipe(), threading.Event()
            feeder = threading.Thread(target=self._feed, args=(writer, has_ended), daemon=True)
            feeder.start()
            try:
                yield reader
            finally:
                has_ended.set()
                os.close(reader)
                feeder.join()

    def _feed(self, pipe: int, has_ended: threading.Event) -> None:
        """It reads only as far as the program does, since a CI runner's pipe may never be closed."""
        os.set_blocking(pipe, False)
        self._copy.seek(0)
        block = b""
        try:
            with suppress(BrokenPipeError):
                while not has_ended.is_set():
                    if block := block or self._copy.read(_BLOCK):
                        if select.select([], [pipe], [], _POLL_SECONDS)[1]:
                            block = block[os.write(pipe, block) :]
                    elif select.select([_STDIN], [], [], _POLL_SECONDS)[0]:
                        if not (block := os.read(_STDIN, _BLOCK)):
                            return
                        self._copy.write(block)
        finally:
            os.close(pipe)
