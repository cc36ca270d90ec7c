"""An offer: the layer shows cltune one call of a launch, and waits to hear what to do.

Each offer has a connection of its own, so threads and forked children need no care. This file has cltune's end of
them, and `layer/record/offers.c` the other.

An offer is one JSON line on the Unix socket that CLTUNE_OFFERS names. The program then obeys these lines:

w
    Wait until the inputs are ready, and reply `ok` or the code of a reason.
r
    Record the inputs into the spool, and reply `ok`.
s, then a step's fields
    Take this step from now on, and reply. It is for a row that needed the kernel to be seen first.
n, then a number
    Go on, and offer the launch again after so many calls. 0 means never.
"""

import os
import socket
import time
from collections.abc import Generator
from contextlib import ExitStack, suppress
from io import BufferedIOBase
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Self

import msgspec

from cltune.formats.capture import RecordedProgram, Snapshot
from cltune.formats.locks import private_folder
from cltune.model.ending import UntunableError
from cltune.model.plan import Steps
from cltune.model.reason import Code, Reason
from cltune.spool.log import LayerLog
from cltune.spool.plan_file import render_step

# Linux allows 107 bytes for a socket's path.
_MAX_FOLDER_BYTES = 95


class Call(msgspec.Struct, rename={"number": "calls", "size": "bytes", "reuse_bytes": "reuse"}):
    """What is known of one enqueue without reading its memory."""

    number: int
    """Counted from 1, within its process."""
    signature: str
    """Calls have the same one if they differ only in which memory they use, and in what that holds."""
    size: int
    """The bytes of its memory."""
    reuse_bytes: int
    """Its reuse distance; see `model/reuse.py`."""
    slot: int = 0


class Offer:
    def __init__(self, plug: socket.socket, replies: BufferedIOBase, log: LayerLog, given: set[int]) -> None:
        """`given` has the slots that have been given their row."""
        self._plug, self._replies, self._log, self._given = plug, replies, log, given
        self.call = msgspec.json.decode(replies.readline(), type=Call)
        self.launch, recorded = log.launch_at(self.call.slot)
        self.is_timed, self.constants = recorded.is_timed, recorded.shared_values

    def wait_for_inputs(self) -> None:
        """The program's queue is idle afterwards. This and `record` raise UntunableError."""
        if (reply := self._ask("w")) != "ok":
            raise UntunableError(Reason(Code(reply)))

    def record(self) -> tuple[Snapshot, RecordedProgram]:
        self._ask("r")
        return self._log.take_snapshot(self.call.slot)

    def answer(self, steps: Steps, next_in: int) -> None:
        """Lets the program go on. It offers this launch again after `next_in` calls, or never if that is 0."""
        with suppress(OSError, UntunableError):  # The program may have ended meanwhile.
            if steps and self.call.slot not in self._given:
                self._given.add(self.call.slot)
                for step in steps:
                    self._ask(f"s{self.launch.id}\t{render_step(step)}")
            self._plug.sendall(b"n%d\n" % next_in)

    def _ask(self, order: str) -> str:
        with suppress(OSError):
            self._plug.sendall(f"{order}\n".encode())
            if (reply := self._replies.readline()).endswith(b"\n"):
                return reply.decode().strip()
        raise UntunableError(Reason(Code.NOT_TRIED))


class OfferServer:
    """Its socket is in a folder that only this user can enter."""

    def __init__(self, log: LayerLog, folder: Path | None = None) -> None:
        """It makes a folder of its own if none is given, or if that name is too long. Raises OSError."""
        self._log, self._cleanup, self._given = log, ExitStack(), set[int]()
        if folder is None or len(os.fsencode(folder)) > _MAX_FOLDER_BYTES:
            folder = self._cleanup.enter_context(private_folder(Path("/tmp")))
        self.address, self._listener = f"{folder}/offers", self._cleanup.enter_context(socket.socket(socket.AF_UNIX))
        self._listener.bind(self.address)
        self._listener.listen(socket.SOMAXCONN)
        self.has_run_out = False
        """The last call of `offers` ended because its seconds were over."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """A process that still runs goes on without cltune."""
        self._cleanup.close()

    def offers(self, until: Connection, seconds: float | None = None) -> Generator[Offer, None, None]:
        """One at a time, since two launches that were tuned at once would time each other.

        `seconds` counts the program's own time, and not what it spends waiting for an answer.
        """
        while seconds is None or seconds > 0:
            start = time.monotonic()
            ready = wait([self._listener, until], None if seconds is None else min(seconds, 3600))
            if until in ready:
                return
            seconds = None if seconds is None else seconds - (time.monotonic() - start)
            with ExitStack() as cleanup:
                if ready and (offer := self._accept(cleanup)):
                    yield offer
        self.has_run_out = True

    def _accept(self, cleanup: ExitStack) -> Offer | None:
        """None if the process has died meanwhile, or could not write its launch into the log."""
        try:
            plug = cleanup.enter_context(self._listener.accept()[0])
            return Offer(plug, cleanup.enter_context(plug.makefile("rb")), self._log, self._given)
        except (OSError, KeyError, msgspec.DecodeError):
            return None
