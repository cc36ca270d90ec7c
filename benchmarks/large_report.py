"""What a report of a large, made-up table costs to write and to use: `python -m benchmarks.large_report`."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from selenium import webdriver

from benchmarks.large_table import write_large_table
from cltune.cli.screen import Row, Screen
from cltune.report.phrases import duration

_ACTIONS = {
    "sort by speed-up": "document.querySelector('th.speedup button').click()",
    "sort by kernel": "document.querySelector('th.kernel button').click()",
    "open the folded line": "document.querySelector('.fold button').click()",
    "open the first launch": "document.querySelector('td.kernel button').click()",
    "first key in the filter": "filter.value = 'k'; filter.dispatchEvent(new Event('input'))",
    "a later key": "filter.value = 'kernel12 gpu'; filter.dispatchEvent(new Event('input'))",
}


@contextmanager
def headless_browser() -> Iterator[webdriver.Chrome]:
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking"):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver") or "chromedriver")) as browser:
        yield browser


def _costs(browser: webdriver.Chrome, table: Path) -> dict[str, str]:
    """The browser's times are medians of three, each on a page that was just opened, and include the layout."""
    page, start = table.with_suffix(".html"), time.perf_counter_ns()
    subprocess.run([sys.executable, "-m", "cltune", "report", table, "-o", page], check=True, capture_output=True)
    costs = {"cltune report": duration(time.perf_counter_ns() - start), "page": f"{page.stat().st_size / 1e6:.1f} MB"}
    times: dict[str, list[float]] = {name: [] for name in ("open the page", *_ACTIONS)}
    for _ in range(3):
        browser.get("about:blank")
        browser.get(page.as_uri())
        times["open the page"].append(browser.execute_script("document.body.offsetHeight; return performance.now()"))
        for name, action in _ACTIONS.items():
            timed = f"const start = performance.now(); {action}; document.body.offsetHeight"
            times[name].append(browser.execute_script(f"{timed}; return performance.now() - start"))
    return costs | {name: duration(1e6 * median(milliseconds)) for name, milliseconds in times.items()}


@click.command()
def main() -> None:
    with TemporaryDirectory() as small, TemporaryDirectory() as large, headless_browser() as browser:
        first = _costs(browser, write_large_table(Path(small)))
        second = _costs(browser, write_large_table(Path(large), 100_000, 24))
    headings = "what", "2,000 launches of 96 sizes", "100,000 launches of 24 sizes"
    Screen().table(headings, [Row((what, first[what], second[what])) for what in first], numeric=headings[1:])


if __name__ == "__main__":
    main()
