"""The table of launches that ends a run."""

from collections.abc import Sequence

from cltune.cli.screen import Row, Screen
from cltune.formats.result import Result
from cltune.report import phrases

_STYLES = {"tuned": "green", "pinned": "dim", "skipped": "yellow", "missing": "yellow"}


def show_launches(screen: Screen, results: Sequence[Result]) -> None:
    if not results:
        return
    screen.say("On " + ", ".join(dict.fromkeys(result.device for result in results)), "bold")
    rows = [
        Row(phrases.cells(result), "red" if result.problem else _STYLES.get(result.status, "")) for result in results
    ]
    screen.table(phrases.HEADINGS, rows, numeric=("calls", "before", "after", "speed-up"))
    screen.say(phrases.total(results), "bold")
