"""How the hook in a script's process asks cltune's own process about a launch, and waits for the answer.

Each request has a connection of its own, so threads and forked children need no care:

1. The hook sends the launch, and whether its event is timed.
2. If cltune wants the inputs, it sends a folder. The hook records them there, and says so or says why not.
3. cltune sends the steps.
"""

import os
import socket
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from cltune.formats.capture import RecordedInputs
from cltune.model.launch import Launch
from cltune.model.plan import Steps
from cltune.model.reason import Code, Reason, UntunableError

ADDRESS_VARIABLE = "CLTUNE_REQUESTS"
# Linux allows 107 bytes for a socket's path, and macOS 103.
_MAX_ADDRESS_BYTES = 100


def request_steps(address: str, launch: Launch, is_timed: bool, record: Callable[[Path], RecordedInputs]) -> Steps:
    """The hook's end. When cltune has gone, as it has for a child that outlives the program, there is no step."""
    try:
        with socket.socket(socket.AF_UNIX) as plug:
            plug.setblocking(True)  # The program may have set a default timeout.
            plug.connect(address)
            connection = Connection(plug.detach())
        with connection:
            connection.send((launch, is_timed))
            while isinstance(answer := connection.recv(), Path):
                try:
                    connection.send(record(answer))
                except UntunableError as error:
                    connection.send(error.reason)
    except (EOFError, ConnectionError, FileNotFoundError, PermissionError):
        return ()
    return tuple(answer)


class Request:
    """cltune's end."""

    def __init__(self, connection: Connection, spool: Path, cleanup: ExitStack) -> None:
        self._connection, self._spool, self._cleanup = connection, spool, cleanup
        self.launch: Launch
        self.is_timed: bool
        self.launch, self.is_timed = connection.recv()

    def fetch_inputs(self) -> RecordedInputs:
        try:
            folder = self._cleanup.enter_context(TemporaryDirectory(dir=self._spool))
        except OSError as error:
            raise UntunableError(Reason(Code.UNWRITABLE)) from error
        try:
            self._connection.send(Path(folder))
            inputs: RecordedInputs | Reason = self._connection.recv()
        except (EOFError, OSError):
            inputs = Reason(Code.NOT_TRIED)
        if isinstance(inputs, Reason):
            raise UntunableError(inputs)
        return inputs

    def answer(self, steps: Steps) -> None:
        with suppress(OSError):  # The program may have ended meanwhile.
            self._connection.send(steps)


class RequestServer:
    """Its socket is in a folder that only this user can enter."""

    def __init__(self, spool: Path) -> None:
        self._spool, self._cleanup = spool, ExitStack()
        folder = str(spool)
        if len(os.fsencode(folder)) > _MAX_ADDRESS_BYTES - len("/requests"):
            folder = self._cleanup.enter_context(TemporaryDirectory(prefix="cltune-", dir="/tmp"))
        self.address = f"{folder}/requests"
        self._socket = self._cleanup.enter_context(socket.socket(socket.AF_UNIX))
        self._socket.bind(self.address)
        self._socket.listen(socket.SOMAXCONN)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def requests(self, until: Connection) -> Generator[Request, None, None]:
        """One at a time, since two launches that were tuned at once would time each other."""
        while until not in wait([self._socket, until]):
            with ExitStack() as cleanup:
                connection = cleanup.enter_context(Connection(self._socket.accept()[0].detach()))
                try:
                    request = Request(connection, self._spool, cleanup)
                except (EOFError, OSError):
                    continue
                yield request
