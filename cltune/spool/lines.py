"""The JSON lines that the layer writes into the spool (layer/spool/spool.c)."""

from typing import Literal

import msgspec

from cltune.formats.capture import Argument, Memory
from cltune.model.reason import Code


class Header(msgspec.Struct):
    path: str
    real_path: str
    file: int


class ProgramLine(msgspec.Struct, tag="program"):
    digest: str
    options: str = ""
    source: int | None = None
    binary: int | None = None
    headers: list[Header] = []
    is_unwritable: bool = False
    is_opaque: bool = False


class LinkLine(msgspec.Struct, tag="link"):
    key: str
    program: str
    template: str = ""
    numbers: tuple[int, ...] = ()
    is_asked_for: bool = False
    """The program itself asked for this binary, presumably to cache it."""


class ChoiceLine(msgspec.Struct, tag="choice"):
    """A launch took a step of a rule, or a row's fallback."""

    slot: int
    kind: Literal["step", "rule", "template"]
    name: str
    index: int
    """Which of the steps of that name."""


class ValuesLine(msgspec.Struct, tag="values"):
    """A call has changed a byte of the arguments that every earlier call had."""

    slot: int
    values: dict[int, str]


class ContextLine(msgspec.Struct, tag="context"):
    """A launch was enqueued in one more context."""

    slot: int


class LostWrapperLine(msgspec.Struct, tag="lost_wrapper"):
    """A step was passed over for want of it."""

    name: str


class LaunchLine(msgspec.Struct, tag="launch"):
    slot: int
    kernel: str
    program: str
    global_size: tuple[int, ...] = msgspec.field(name="global")
    local: tuple[int, ...]
    platform: str
    device: str
    driver: str
    units: int
    is_cpu: bool
    is_timed: bool
    no_inputs: Code
    pattern: str
    settings: str
    values: dict[int, str] = {}
    config_id: str | None = None
    is_fixed: bool = False


class InputsLine(msgspec.Struct, tag="inputs"):
    slot: int
    offset: tuple[int, ...]
    arguments: list[Argument]
    memories: list[Memory]


class NoInputsLine(msgspec.Struct, tag="no_inputs"):
    slot: int
    reason: Code
    details: list[str] = []


class RefusedLine(msgspec.Struct, tag="refused"):
    slot: int
    fact: str
    """A guard's fact, or else "driver", "wbsm" or "wrapper"."""
    found: int


Line = (
    ProgramLine
    | LinkLine
    | LaunchLine
    | InputsLine
    | NoInputsLine
    | RefusedLine
    | ChoiceLine
    | ValuesLine
    | ContextLine
    | LostWrapperLine
)
DECODER = msgspec.json.Decoder(Line)
