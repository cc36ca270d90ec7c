"""The hook's end of an offer (`offers.py`).

1. The hook sends the launch, whether its event is timed, and the call.
2. It carries out each order that cltune sends, and replies with the result or with the reason why there is none.
3. cltune sends its answer.
"""

import socket
from collections.abc import Callable, Mapping
from enum import Enum, auto
from multiprocessing.connection import Connection
from typing import NamedTuple

from cltune.model.launch import Launch
from cltune.model.plan import Steps
from cltune.model.reason import UntunableError

ADDRESS_VARIABLE = "CLTUNE_REQUESTS"


class Call(NamedTuple):
    """What is known of one enqueue without reading its memory."""

    number: int = 1
    """Counted from 1, within its process."""
    signature: str = ""
    """Calls have the same one if they differ only in which memory they use, and in what that holds."""
    size: int = 0
    """The bytes of its memory."""
    reuse_bytes: int = 0
    """Its reuse distance; see `model/reuse.py`."""


class Order(Enum):
    WAIT = auto()
    RECORD = auto()


class Answer(NamedTuple):
    steps: Steps
    next_in: int


def make_offer(
    address: str, launch: Launch, is_timed: bool, call: Call, actions: Mapping[Order, Callable[[], object]]
) -> Answer | None:
    """None when cltune has gone, as it has for a child that outlives the program."""
    try:
        with socket.socket(socket.AF_UNIX) as plug:
            plug.setblocking(True)  # The program may have set a default timeout.
            plug.connect(address)
            connection = Connection(plug.detach())
        with connection:
            connection.send((launch, is_timed, call))
            while isinstance(message := connection.recv(), Order):
                try:
                    connection.send(actions[message]())
                except UntunableError as error:
                    connection.send(error.reason)
    except (EOFError, ConnectionError, FileNotFoundError, PermissionError):
        return None
    return Answer(*message)
