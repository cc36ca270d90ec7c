"""The tuning table: Arm Compute Library's format, read as people really save it."""

import csv
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path

from cltune.errors import InputError
from cltune.formats.files import KEEP_BOTH, MIB, read_text, refuse_conflicts
from cltune.model.configuration import UNKNOWN_WRAPPER, Configuration

MAX_BYTES = 64 * MIB
MAX_ID_LENGTH = 1000
MAX_LINE_LENGTH = 4000
MAX_LOCAL = 2**31 - 1
MAX_WBSM = 31
HEADERS = {"acl": "lws\n", "acl-wbsm": "lws wbsm\n", "acl-legacy": ""}
EXPECTED = "expected 'kernel_id;lws[0];lws[1];lws[2]'"

_CACHED_SIZES = 4096  # A large table has many rows but few sizes.
_TOTAL = re.compile(r"(?:grand |sub)?(?:total|sum)s?:?", re.IGNORECASE)  # A spreadsheet adds such a row.
_PLAIN_ROW = re.compile(
    rf"(?!(?i:{_TOTAL.pattern});)" r"([A-Za-z0-9_][-\w.]{0,999});([0-9]{1,9};[0-9]{1,9};[0-9]{1,9})", re.ASCII
)
_HEADER = re.compile(r'[\s"]*lws(?:[\s;,"]+(wbsm))?[\s;,"]*(?:#.*)?', re.IGNORECASE)
_ID_COLUMN = re.compile(r"((kernel|config|launch)[ _-]?)?(id|name)?", re.IGNORECASE)
_INTEGER = re.compile(r"([+-]?[0-9]{1,12})(?:\.00?)?")  # 4.0 is a spreadsheet's 4, but 1.000 may be a thousand
_BAD_IN_ID = re.compile(r'[;\x00-\x1f\x7f\ud800-\udfff]|^\ufeff|^[\s#"]|\s$')


@dataclass
class Table:
    rows: dict[str, Configuration] = field(default_factory=dict)
    form: str = "acl"
    repeats: list[tuple[int, str]] = field(default_factory=list)
    """Line and id of each row that lost to an earlier, different one."""


def read_table(path: Path) -> Table:
    return parse_table(read_text(path, MAX_BYTES), str(path))


def parse_table(text: str, name: str) -> Table:
    if "<<<<<<<" in text or ">>>>>>>" in text:
        refuse_conflicts(text, name, KEEP_BOTH)
    table = Table(form="acl-legacy")
    has_wbsm = started = False
    first_title: InputError | None = None
    for number, line in _lines(text):
        if not has_wbsm and (plain := _PLAIN_ROW.fullmatch(line)):
            launch_id, row = plain[1], _plain_configuration(plain[2])
        elif header := _HEADER.fullmatch(line[:MAX_LINE_LENGTH]):
            has_wbsm, started = bool(header[1]), True
            table.form = "acl-wbsm" if has_wbsm or table.form == "acl-wbsm" else "acl"
            continue
        else:
            fields: list[str] = []
            try:
                fields = _fields(line)
                if not fields or _TOTAL.fullmatch(fields[0]):
                    continue
                if not table.rows and _names_columns(fields):
                    has_wbsm, started = has_wbsm or "wbsm" in map(str.lower, fields), True
                    continue
                launch_id, row = _row(fields, has_wbsm)
            except (ValueError, csv.Error) as problem:
                error = InputError(f"{name}:{number}: {problem}, {EXPECTED}")
                if table.rows or not _is_title(fields) or (started and " " not in fields[0]):
                    raise error from None
                first_title = first_title or error
                continue
        started = True
        if table.rows.setdefault(launch_id, row) != row:
            table.repeats.append((number, launch_id))
    if not started:
        if first_title:  # words and nothing else: some other kind of file
            raise first_title
        table.form = "acl"
    return table


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """With their numbers. A file may have millions of empty ones, so those are passed over in one match."""
    text, number, counted = text.replace("\r\n", "\n").replace("\r", "\n"), 1, 0
    for found in re.finditer(r"[^\s;,][^\n]*", text):
        number += text.count("\n", counted, found.start())
        counted = text.rfind("\n", counted, found.start()) + 1 or counted
        yield number, text[counted : found.end()]


def _fields(line: str) -> list[str]:
    """The line's non-empty fields; none for a blank line or a comment."""
    if line.lstrip(' \t"').startswith("#"):
        return []
    if len(line) > MAX_LINE_LENGTH:
        raise ValueError(f"the line is longer than {MAX_LINE_LENGTH} characters")
    if "\0" in line:
        raise ValueError("the line holds a NUL byte (save the file as UTF-8)")
    line = re.sub(r"\s#[^;]*$", "", line).rstrip(", \t")
    delimiter = next((mark for mark in ";\t," if mark in line), ";")
    fields = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]
    if len(fields) == 1 and ";" in fields[0]:  # a spreadsheet that kept the whole row in one quoted cell
        fields = [cell.strip() for cell in fields[0].split(";")]
    return [cell for cell in fields if cell]


def _names_columns(fields: list[str]) -> bool:
    return len(fields) >= 4 and bool(_ID_COLUMN.fullmatch(fields[0])) and not any(map(_INTEGER.match, fields))


def _is_title(fields: list[str]) -> bool:
    """Words above the table, as opposed to a row that went wrong."""
    has_values = any(map(_INTEGER.fullmatch, fields[1:])) or re.search(r"(\D[0-9]+){3}$", " ".join(fields[:1]))
    is_dated = len(fields) == 1 and re.search(r"[0-9]+[-/.:][0-9]+[-/.:][0-9]+$", fields[0])
    return 0 < len(fields) < 4 and bool(is_dated or not has_values)


def _row(fields: list[str], has_wbsm: bool) -> tuple[str, Configuration]:
    check_id(fields[0])
    values = fields[1].split() if len(fields) == 2 else fields[1:]  # Arm's loader takes `id;1 2 3` too
    return fields[0], _configuration(tuple(values), has_wbsm)


@lru_cache(maxsize=_CACHED_SIZES)
def _plain_configuration(sizes: str) -> Configuration:
    return Configuration(tuple(map(int, sizes.split(";"))))


@lru_cache(maxsize=_CACHED_SIZES)
def _configuration(values: tuple[str, ...], has_wbsm: bool) -> Configuration:
    if len(values) < 3:
        raise ValueError(f"found {len(values)} of the three sizes")
    local = tuple(_integer(value, "a size", 0, MAX_LOCAL) for value in values[:3])
    if has_wbsm and len(values) < 4:
        raise ValueError("the header promises a wbsm value after the sizes, and there is none")
    wbsm = _integer(values[3], "a wbsm value", -MAX_WBSM, MAX_WBSM) if has_wbsm else 0
    wrapper = UNKNOWN_WRAPPER if _has_flag("wrapped", values[3:]) else ""
    return Configuration(local, wbsm, _has_flag("split", values[3:]), wrapper)


def _has_flag(flag: str, extras: tuple[str, ...]) -> bool:
    """Other extra values are ignored, as Arm's loader ignores them. A slip of the pen must not pass for one."""
    words = [extra.lower() for extra in extras]
    if flag in words:
        return True
    for word in words:
        if flag in word or get_close_matches(word, [flag], cutoff=0.75):
            raise ValueError(f"{word[:40]!r} is not a flag (write '{flag}', or nothing)")
    return False


def _integer(text: str, what: str, least: int, most: int) -> int:
    number = _INTEGER.fullmatch(text)
    if not number or not least <= int(number[1]) <= most:
        raise ValueError(f"{text[:40]!r} is not {what} (a whole number from {least} to {most})")
    return int(number[1])


def check_id(launch_id: str) -> None:
    """Refuses an id that would not read back as it was written."""
    if not 0 < len(launch_id) <= MAX_ID_LENGTH:
        raise InputError(f"an id has 1 to {MAX_ID_LENGTH} characters, and this one has {len(launch_id)}")
    if _BAD_IN_ID.search(launch_id):
        raise InputError(
            f"the id {launch_id[:80]!r} holds ';' or a control character, has outer spaces, "
            "or starts with '#', '\"' or a byte order mark"
        )


def fitting_form(rows: Mapping[str, Configuration], preferred: str = "acl") -> str:
    """The preferred form, unless it would lose something."""
    if any(row.wbsm for row in rows.values()):
        return "acl-wbsm"
    return "acl" if preferred == "acl-legacy" and all(map(_passes_for_header, rows)) else preferred


def render_table(rows: Mapping[str, Configuration], form: str) -> bytes:
    """Refuses to make a table that would not read back."""
    ids = sorted(rows)
    if form == "acl-legacy" and ids:
        first = next((launch_id for launch_id in ids if not _passes_for_header(launch_id)), None)
        if first is None:
            raise InputError("every id holds 'lws' or 'wbsm', so Arm's loader would lose a row; use --format acl")
        ids.remove(first)
        ids.insert(0, first)
    lines = [HEADERS[form]]
    for launch_id in ids:
        check_id(launch_id)
        (x, y, z), wbsm, split, wrapper, *_ = rows[launch_id]
        extras = (f";{wbsm}" if form == "acl-wbsm" else "") + (";split" if split else "")
        extras += ";wrapped" if wrapper else ""
        lines.append(f"{launch_id};{x};{y};{z}{extras}\n")
    if len(text := "".join(lines).encode()) > MAX_BYTES:
        raise InputError(f"the table would be larger than the limit of {MAX_BYTES // MIB} MiB; use several tables")
    return text


def _passes_for_header(launch_id: str) -> bool:
    """Arm's loader takes a first line that holds one of these words for a header."""
    return "lws" in launch_id or "wbsm" in launch_id
