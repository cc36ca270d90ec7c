"""An offer: the hook or the layer shows cltune one call of a launch, and waits to hear what to do.

Each offer has a connection of its own, so threads and forked children need no care. This file has cltune's end of
them. The hook's end is `requests.py`, and the layer's is `layer/offers.c`.
"""

import os
import socket
import time
from collections.abc import Generator
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol, Self

import msgspec

from cltune.formats.capture import Program, Snapshot
from cltune.intercept.layer_log import LayerLog
from cltune.intercept.requests import ADDRESS_VARIABLE, Answer, Call, Order
from cltune.model.launch import Launch
from cltune.model.plan import Steps
from cltune.model.reason import Code, Reason, UntunableError

# Linux allows 107 bytes for a socket's path, and macOS 103.
_MAX_FOLDER_BYTES = 95


class Offer(Protocol):
    launch: Launch
    is_timed: bool
    call: Call
    is_from_hook: bool

    def wait_for_inputs(self) -> None:
        """The program's queue is idle afterwards. This and `record` raise UntunableError."""

    def record(self) -> tuple[Snapshot, Program]: ...

    def answer(self, steps: Steps, next_in: int) -> None:
        """Lets the program go on. It offers this launch again after `next_in` calls, or never if that is 0."""


class _HookOffer:
    is_from_hook = True

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.launch, self.is_timed, self.call = connection.recv()

    def wait_for_inputs(self) -> None:
        self._ask(Order.WAIT)

    def record(self) -> tuple[Snapshot, Program]:
        recorded = self._ask(Order.RECORD)
        assert isinstance(recorded, tuple)
        return recorded

    def answer(self, steps: Steps, next_in: int) -> None:
        with suppress(OSError):  # The program may have ended meanwhile.
            self._connection.send(Answer(steps, next_in))

    def _ask(self, order: Order) -> object:
        try:
            self._connection.send(order)
            reply = self._connection.recv()
        except (EOFError, OSError):
            reply = Reason(Code.NOT_TRIED)
        if isinstance(reply, Reason):
            raise UntunableError(reply)
        return reply


class _LayerLine(msgspec.Struct):
    slot: int
    calls: int
    signature: str
    bytes: int
    reuse: int


class _LayerOffer:
    is_from_hook = False

    def __init__(self, plug: socket.socket, log: LayerLog, cleanup: ExitStack) -> None:
        self._plug, self._replies, self._log = plug, cleanup.enter_context(plug.makefile("rb")), log
        line = msgspec.json.decode(self._replies.readline(), type=_LayerLine)
        self._slot, self.call = line.slot, Call(line.calls, line.signature, line.bytes, line.reuse)
        self.launch, self.is_timed = log.launch_at(line.slot)

    def wait_for_inputs(self) -> None:
        if (reply := self._ask(b"w\n")) != "ok":
            raise UntunableError(Reason(Code(reply)))

    def record(self) -> tuple[Snapshot, Program]:
        self._ask(b"r\n")
        return self._log.take_snapshot(self._slot)

    def answer(self, steps: Steps, next_in: int) -> None:
        """The layer has the steps already, and only a plan that alternates makes it wait for this word."""
        with suppress(OSError):
            self._plug.sendall(b"%s %d\n" % (b"a" if steps else b"n", next_in))

    def _ask(self, order: bytes) -> str:
        with suppress(OSError):
            self._plug.sendall(order)
            if (reply := self._replies.readline()).endswith(b"\n"):
                return reply.decode().strip()
        raise UntunableError(Reason(Code.NOT_TRIED))


class OfferServer:
    """Its sockets are in a folder that only this user can enter."""

    def __init__(self, log: LayerLog, folder: Path | None = None) -> None:
        """It makes a folder of its own if none is given, or if that name is too long. Raises OSError."""
        self._log, self._cleanup = log, ExitStack()
        self._folder = str(folder)
        if folder is None or len(os.fsencode(folder)) > _MAX_FOLDER_BYTES:
            self._folder = self._cleanup.enter_context(TemporaryDirectory(prefix="cltune-", dir="/tmp"))
        self._for_hook, self._for_layer = self._listen("hook"), self._listen("layer")
        self.has_run_out = False
        """The last call of `offers` ended because its seconds were over."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """A process that still runs goes on without cltune."""
        self._cleanup.close()

    def variables(self, for_layer: bool) -> dict[str, str]:
        return {ADDRESS_VARIABLE: f"{self._folder}/hook", "CLTUNE_OFFERS": f"{self._folder}/layer" if for_layer else ""}

    def offers(self, until: Connection, seconds: float | None = None) -> Generator[Offer, None, None]:
        """One at a time, since two launches that were tuned at once would time each other.

        `seconds` counts the program's own time, and not what it spends waiting for an answer.
        """
        while seconds is None or seconds > 0:
            start = time.monotonic()
            ready = wait([self._for_hook, self._for_layer, until], None if seconds is None else min(seconds, 3600))
            if until in ready:
                return
            seconds = None if seconds is None else seconds - (time.monotonic() - start)
            for listener in ready:
                with ExitStack() as cleanup:
                    if offer := self._accept(listener, cleanup):
                        yield offer
        self.has_run_out = True

    def _accept(self, listener: object, cleanup: ExitStack) -> Offer | None:
        """None if the process has died meanwhile, or could not write its launch into the log."""
        try:
            if listener is self._for_hook:
                return _HookOffer(cleanup.enter_context(Connection(self._for_hook.accept()[0].detach())))
            return _LayerOffer(cleanup.enter_context(self._for_layer.accept()[0]), self._log, cleanup)
        except (EOFError, OSError, KeyError, msgspec.DecodeError):
            return None

    def _listen(self, name: str) -> socket.socket:
        listener = self._cleanup.enter_context(socket.socket(socket.AF_UNIX))
        listener.bind(f"{self._folder}/{name}")
        listener.listen(socket.SOMAXCONN)
        return listener
