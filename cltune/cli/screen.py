"""Where people read. Users' text is never markup here, and off a terminal it is all plain."""

import sys
from collections.abc import Container, Sequence
from itertools import chain
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from cltune.report.phrases import printable

_MOST_RICH_ROWS = 1000  # rich takes about a millisecond for each


class Row(NamedTuple):
    cells: Sequence[str]
    style: str = ""


class Screen:
    def __init__(self, use_stderr: bool = False, quiet: bool = False) -> None:
        self.quiet = quiet
        self.errors = Console(file=sys.stderr, soft_wrap=True)
        self._console = self.errors if use_stderr else Console(file=sys.stdout, soft_wrap=True)

    def say(self, text: str, style: str = "") -> None:
        if not self.quiet:
            self._console.print(Text(printable(text), style), soft_wrap=not self._console.is_terminal)

    def warn(self, text: str, style: str = "yellow") -> None:
        self.errors.print(Text(f"cltune: {printable(text)}", style))

    def table(self, headings: Sequence[str], rows: Sequence[Row], numeric: Container[str] = ()) -> None:
        if self.quiet or not rows:
            return
        if not self._console.is_terminal or len(rows) > _MOST_RICH_ROWS:
            self._console.file.write(_plain(headings, rows, numeric))
            self._console.file.flush()
            return
        columns = [Column(name, justify="right" if name in numeric else "left", overflow="fold") for name in headings]
        table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for row in rows:
            table.add_row(*(Text(printable(cell)) for cell in row.cells), style=row.style)
        self._console.print(table, soft_wrap=False)


def _plain(headings: Sequence[str], rows: Sequence[Row], numeric: Container[str]) -> str:
    lines = [list(map(printable, cells)) for cells in chain([headings], (row.cells for row in rows))]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    pattern = "  ".join(
        f"{{:{'>' if name in numeric else '<'}{width}}}" for name, width in zip(headings, widths, strict=True)
    )
    return "".join(pattern.format(*cells).rstrip() + "\n" for cells in lines)
