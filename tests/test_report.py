"""The HTML report, in a real browser."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from benchmarks.large_report import write_large_table
from cltune.formats.evidence import Evidence
from cltune.formats.records import Timing
from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.report.page import calls_to_pay_back, render_page

pytestmark = pytest.mark.xdist_group("browser")
NASTY = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromedriver"):
        pytest.skip("chromedriver is not installed")
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking"):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as made:
        yield made


def show(browser, table):
    table.with_suffix(".html").write_text(render_page(table))
    browser.get(table.with_suffix(".html").as_uri())
    return lambda selector: browser.find_elements(By.CSS_SELECTOR, selector)


def test_it_ranks_explains_and_maps_and_names_stay_text(browser, tmp_path):
    timings = [Timing(None, 900), Timing((4, 2, 1), 600), Timing((8, 2, 2), 300), Timing((8, 1, 2), failure=NASTY)]
    common = {
        "local": (8, 2, 2),
        "before_ns": 900,
        "after_ns": 300,
        "tuning_ns": 6100,
        "candidates": timings,
        "device": NASTY,
    }
    store = Store(tmp_path / "t.csv")
    for name, calls in (("seldom", 1), (NASTY, 50)):
        store.put(name, Configuration((8, 2, 2)), Evidence(name, name, (8, 8, 8), "tuned", calls, **common))
    store.put("tiled", None, Evidence("tiled", "tiled", (8,), "pinned", reason=NASTY))
    store.put("edited", Configuration((1, 1, 1)), Evidence("edited", "edited", (8, 8, 8), "tuned", **common))
    store.save()
    find = show(browser, store.path)

    assert [button.text for button in find("#timed button")] == [NASTY, "seldom"]
    assert find("tr[data-map] td:last-child")[0].text == "11" == str(calls_to_pay_back(store.evidence["seldom"]))
    assert [caption.text for caption in find(".heat caption")] == ["driver", "z = 1", "z = 2"]
    assert [find(f".heat .{mark}")[0].text for mark in ("own", "winner")] == ["3.00", "1.00"]
    assert find("#left-alone td")[-1].text == f"pinned: {NASTY}" and find("#unexplained td")[0].text == "edited"
    assert not find("img") and not browser.get_log("browser")
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0


def test_two_thousand_launches_can_be_filtered_and_opened(browser, tmp_path):
    find = show(browser, write_large_table(tmp_path))
    assert len(find("tr[data-map]")) == 2000 and len(find(".detail")) == 1
    find("#filter")[0].send_keys("kernel1234_")
    (row,) = find("#timed > tbody > tr:not([hidden])")
    row.click()
    assert len(find(".detail:not([hidden]) .heat .winner")) == 1
