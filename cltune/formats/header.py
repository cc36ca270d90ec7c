"""Writes the header for C and C++. header.jinja has its lookup, and tuning/header_plan.py says what it may hold."""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import jinja2

from cltune.errors import InputError
from cltune.formats.files import read_bytes
from cltune.formats.locks import write_output
from cltune.formats.table import MAX_BYTES
from cltune.model.configuration import Size, three_axes
from cltune.model.guards import LARGEST_X_DIVISOR, ROUND_WIDTH, Fact, Guard
from cltune.model.ids import ADRENO, is_surely_gpu, target_of, units_of

CHECKED_FACTS = tuple(fact for fact in Fact if fact not in (Fact.NON_UNIFORM, Fact.UNTIMED))
"""The lookup sees neither a program's options nor its queue."""
_FIRST_LINE = b"/* Local work sizes, written by `cltune save --format c`."


class Lookup(NamedTuple):
    """What the header is told of a launch, besides its global size."""

    kernel: str
    target: str
    dimensions: int
    own_local: Size | None


class HeaderStep(NamedTuple):
    """The first step that fits a launch gives its local size."""

    lookup: Lookup
    local: Size | None
    """None leaves the launch as the program has it."""
    guards: tuple[Guard, ...] = ()
    global_size: Size | None = None
    """None for a rule's clause."""
    units: int = 0
    """The compute units of the device that the row is from. It is 0 for a clause, and for a row that is lent."""
    is_fitted: bool = False


class _Spelling(NamedTuple):
    """One way in which a driver names a device."""

    kind: str
    name: str
    before_versions: str = ""
    """The character that may follow the name, where a driver goes on with its versions."""
    model: str = ""
    """What CL_DEVICE_VERSION must hold."""

    @property
    def target(self) -> str:
        return target_of(f"_{self.kind}") or ""

    @property
    def units(self) -> int:
        return units_of(self.kind)

    @property
    def platform(self) -> str:
        """The first word of the platform's name. Arm's targets do not depend on it."""
        word, dash, _ = self.target.partition("-")
        return "portable" if word == "pocl" else word if dash else ""

    @property
    def is_surely_gpu(self) -> bool:
        return is_surely_gpu(self.target)


def write_header(path: Path, steps: Sequence[HeaderStep], devices: Iterable[tuple[str, str]]) -> None:
    """`devices` gives the kind and the name of each device that was tuned on."""
    if path.is_file() and not _FIRST_LINE.startswith(read_bytes(path, MAX_BYTES)[: len(_FIRST_LINE)]):
        raise InputError(f"{path}: is not a header that cltune wrote, so it is not replaced; name another file")
    guard_lists = dict.fromkeys(step.guards for step in steps)
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.filters |= {"literal": _literal, "braced": _braced}
    text = environment.from_string(files(__package__).joinpath("header.jinja").read_text("utf-8")).render(
        steps=steps,
        guard_lists={guards: number for number, guards in enumerate(guard_lists)},
        devices=sorted({each for kind, name in devices for each in _spellings(kind, name)}),
        facts=CHECKED_FACTS,
        largest_x_divisor=LARGEST_X_DIVISOR,
        round_width=ROUND_WIDTH,
    )
    write_output(path, _FIRST_LINE + b"\n" + text.encode())


def _spellings(kind: str, name: str) -> Iterator[_Spelling]:
    if adreno := re.fullmatch(rf"{re.escape(ADRENO)} \(?([-A-Za-z0-9]+)\)?", name):
        yield _Spelling(kind, ADRENO, model=f"Adreno(TM) {adreno[1]}")
        yield _Spelling(kind, f"{ADRENO} {adreno[1]}")
        yield _Spelling(kind, name)
    elif stem := re.match(r"(.*?\(radeonsi, [^,]*),", name):
        yield _Spelling(kind, stem[1], ",")
    elif stem := re.match(r"(.*?(?:Mali|Immortalis)-\w+)", name):
        yield _Spelling(kind, stem[1], " ")
    else:
        yield _Spelling(kind, name)


def _literal(text: str) -> str:
    escaped = (
        chr(byte) if bytes([byte]).isalnum() or byte in b" _-.()@,+" else f"\\{byte:03o}"
        for byte in text.encode(errors="replace")
    )
    return f'"{"".join(escaped)}"'


def _braced(size: Size | None) -> str:
    return f"{{{', '.join(f'{each}u' for each in (three_axes(size) if size else (0, 0, 0)))}}}"
