"""Compares what a program prints alone and with a table, leaving out what varies from run to run anyway."""

import hashlib
from array import array
from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from itertools import islice
from typing import IO, NamedTuple

MOST_LINES = 100_000
"""Whatever follows so many lines is compared as one more."""
_LINES_KEPT, _BYTES_KEPT, _LONGEST_LINE = 1000, 200, 1 << 20


class Printed(NamedTuple):
    hashes: Sequence[int]
    """One for each line."""
    first_lines: Sequence[str]

    def line(self, number: int) -> str | None:
        return self.first_lines[number - 1] if number <= len(self.first_lines) else None


class Match(StrEnum):
    SAME = "same"
    DIFFERS = "differs"
    SOMETIMES_DIFFERS = "sometimes_differs"
    NOT_COMPARED = "not_compared"


class OutputComparison(NamedTuple):
    match: Match
    ignored_lines: Sequence[int] = ()
    """The numbers of the first run's lines that were not the same in every run alone."""
    differing_runs: int = 0
    line: int | None = None
    """The first line that differs, with its text in each arm if that was kept."""
    alone: str | None = None
    with_table: str | None = None


def read_printed(file: IO[bytes]) -> Printed:
    hashes, first_lines = array("q"), list[str]()
    lines = iter(partial(file.readline, _LONGEST_LINE), b"")
    for line in islice(lines, MOST_LINES):
        hashes.append(hash(line))
        if len(first_lines) < _LINES_KEPT:
            first_lines.append(line[:_BYTES_KEPT].decode(errors="replace").removesuffix("\n"))
    rest, has_rest = hashlib.sha256(), False
    while block := file.read(_LONGEST_LINE):
        rest.update(block)
        has_rest = True
    if has_rest:
        hashes.append(hash(rest.digest()))
    return Printed(hashes, first_lines)


def compare_outputs(alone: Sequence[Printed], with_table: Sequence[Printed]) -> OutputComparison:
    """A line that seldom varies, such as a rounded time, may by chance do so only with the table.

    So the output is said to differ only if it does in most runs.
    """
    if len(alone) < 2 or not with_table:
        return OutputComparison(Match.NOT_COMPARED)
    has_one_length = len({len(run.hashes) for run in alone}) == 1
    ignored, firsts = (_by_place if has_one_length else _by_text)(alone, with_table)
    differing = [(line, run) for line, run in zip(firsts, with_table, strict=True) if line]
    if not differing:
        return OutputComparison(Match.SAME if len(ignored) < len(alone[0].hashes) else Match.NOT_COMPARED, ignored)
    match = Match.DIFFERS if 2 * len(differing) > len(with_table) else Match.SOMETIMES_DIFFERS
    line, run = differing[0]
    tuned_line = run.line(line) if has_one_length else None
    return OutputComparison(match, ignored, len(differing), line, alone[0].line(line), tuned_line)


def _by_place(alone: Sequence[Printed], with_table: Sequence[Printed]) -> tuple[list[int], list[int | None]]:
    """Gives the lines that vary, and for each run with the table the first other line that differs."""
    columns = zip(*(run.hashes for run in alone), strict=True)
    expected = [column[0] if len(set(column)) == 1 else None for column in columns]

    def first_difference(hashes: Sequence[int]) -> int | None:
        for number, (wanted, found) in enumerate(zip(expected, hashes, strict=False), 1):
            if wanted is not None and wanted != found:
                return number
        return None if len(hashes) == len(expected) else min(len(hashes), len(expected)) + 1

    ignored = [number for number, wanted in enumerate(expected, 1) if wanted is None]
    return ignored, [first_difference(run.hashes) for run in with_table]


def _by_text(alone: Sequence[Printed], with_table: Sequence[Printed]) -> tuple[list[int], list[int | None]]:
    """When even the number of lines varies, those that every run alone prints are expected, in any place."""
    expected = set(alone[0].hashes).intersection(*(run.hashes for run in alone))
    numbered = list(enumerate(alone[0].hashes, 1))

    def first_missing(hashes: Sequence[int]) -> int | None:
        missing = expected.difference(hashes)
        return next((number for number, line in numbered if line in missing), None)

    ignored = [number for number, line in numbered if line not in expected]
    return ignored, [first_missing(run.hashes) for run in with_table]
