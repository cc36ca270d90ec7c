"""Shows tuning as it goes."""

import time
from typing import Self

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from cltune.cli.screen import Screen
from cltune.model.configuration import size_text
from cltune.model.launch import Launch
from cltune.report.phrases import printable
from cltune.tuning.listener import Listener

# By choice: with no terminal, a line is printed after this long.
_SECONDS_BETWEEN_LINES = 10


class ProgressBar(Listener):
    """Up only while trials run, so that it never stands among a program's own output."""

    def __init__(self, screen: Screen, verb: str) -> None:
        self._screen, self._verb, self._in_hand = screen, verb, 0
        self._bar = Progress(
            TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(),
            console=screen.errors, transient=True, redirect_stdout=False, redirect_stderr=False, refresh_per_second=4,
        )  # fmt: skip
        self._task = self._bar.add_task("", total=None)
        self._last_line: float | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._hide()

    def reached(self, done: int, total: int) -> None:
        self._bar.update(self._task, total=total, completed=done)

    def started(self, launch: Launch, is_probe: bool = False) -> None:
        self._in_hand += 1
        what = f"{'Probing' if is_probe else self._verb} {launch.kernel} {size_text(launch.global_size)}"
        now = time.monotonic()
        self._bar.update(self._task, description=printable(what))
        self._last_line = self._last_line or now
        if self._screen.quiet:
            return
        if self._screen.errors.is_interactive:
            self._bar.start()
        elif now - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line, (task,) = now, self._bar.tasks
            place = f" ({task.completed + 1:,.0f} of {task.total:,.0f})" if task.remaining else ""
            self._screen.warn(what + place, style="")

    def finished(self) -> None:
        self._in_hand -= 1
        if not self._in_hand:
            self._hide()

    def warn(self, text: str) -> None:
        self._screen.warn(text)

    def _hide(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()
