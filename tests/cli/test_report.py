"""The HTML report, in a real browser."""

import base64
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.large_report import headless_browser
from benchmarks.large_table import write_large_table
from cltune.formats.binaries import template_link
from cltune.formats.evidence import Advised, Evidence, Found
from cltune.formats.records import Timing
from cltune.formats.store import Store
from cltune.model.arguments import Condition
from cltune.model.configuration import Configuration
from cltune.model.device import DeviceInfo
from cltune.model.guards import Guard
from cltune.model.launch import Launch
from cltune.model.pattern import Scope
from cltune.model.rule import Clause, Rule, family_of
from cltune.model.rule_book import BookChanges, VerifiedRow
from cltune.model.specialisation import Specialisation
from cltune.model.template import Template
from cltune.model.verdict import ANALYSER
from cltune.model.wrapper import Wrapper
from cltune.report import page as page_module
from cltune.report import phrases
from cltune.report.advice import advice_of
from cltune.report.heat_maps import heat_maps
from cltune.search.sampler import Sampler
from cltune.tuning.jobs.candidates import candidates_of
from tests.support.sessions import put_row

pytestmark = pytest.mark.xdist_group("browser")
FIXTURES = Path(__file__).parents[1] / "fixtures"
NASTY = "</script><!--<img src=x onerror=alert(1)>"
LONG = "a" * 300
H200 = {"device": "NVIDIA H200", "driver": "580"}
RESTRICTED = Wrapper("pocl-xeon", (1, 1, 1), "", "text", specialisation=Specialisation(("out",)))
# A4 is 210 mm wide, of which the page's margins leave 186.
A4_PIXELS = 703


class Page:
    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder

    def show(self, table, width=1400, media="screen", scheme="light", state=""):
        file = self.folder / f"{len(list(self.folder.iterdir()))}.html"
        file.write_text(page_module.render_page(table))
        self.emulate(width, media, scheme)
        self.browser.get(file.as_uri() + state)

    def emulate(self, width, media="screen", scheme="light"):
        size = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": media, "features": features})

    def each(self, selector, expression):
        script = f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})"
        return self.browser.execute_script(script, selector)

    def texts(self, selector):
        """Only what a reader sees, so nothing that is hidden or needs a pointer."""
        return [" ".join(text.split()) for text in self.each(selector, "e.checkVisibility() ? e.innerText : ''")]

    def column(self, name):
        return self.texts(f"#launches td.{name}")

    def click(self, selector):
        self.browser.find_element(By.CSS_SELECTOR, selector).click()

    def filter(self, text):
        self.each("#filter", "e.select()")
        self.browser.find_element(By.ID, "filter").send_keys(text)


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromedriver"):
        pytest.skip("chromedriver is not installed")
    with headless_browser() as made:
        yield made


@pytest.fixture
def page(browser, tmp_path_factory):
    yield Page(browser, tmp_path_factory.mktemp("pages"))
    assert not browser.get_log("browser")


def launch(kernel, status="tuned", calls=1, kind="nvidia-h200_MP132", size=(8, 8, 8), **more):
    times = {"local": (8, 2, 2), "before_ns": 900, "after_ns": 300} if status == "tuned" else {}
    return Evidence(f"{kernel}_8x8x8_{kind}", kernel, size, status, calls, **(H200 | times | more))


def table_of(folder, *launches, edited=()):
    store = Store(folder / "t.csv")
    for each in launches:
        put_row(store, each.id, Configuration((1, 1, 1)) if each.kernel in edited else each.row, each)
    store.save()
    return store.path


def test_it_opens_with_where_the_time_goes(page, tmp_path):
    table = table_of(
        tmp_path,
        launch("measured", calls=10, program_ns=20_000, tuning_ns=6100),
        launch("older", calls=10),
        launch("same", "kept", before_ns=5000, after_ns=5000, program_ns=6000),
        launch("tiled", "pinned", reason="uses local memory", program_ns=60_000),
        launch("huge", "skipped", reason="too large", program_ns=5000),
        launch("untimed", "pinned", reason="uses a barrier"),
    )
    page.show(table)
    assert page.texts(".overview h2") == ["Where the kernel time goes on NVIDIA H200"]
    assert page.texts(".figures b") == ["~100 us", f"{88 / 76:.2f}x", "6.10 us"]
    assert page.texts(".parts b") == ["29% tuned", "6.0% kept", "60% pinned", "5.0% skipped"]
    assert "leave out 1 launch with no time" in page.texts(".overview")[0]
    assert page.column("kernel") == ["tiled", "measured", "older", "same", "huge", "untimed"]
    assert page.column("time") == ["60.0 us", "20.0 us", "~9.00 us", "6.00 us", "5.00 us", ""]
    assert page.column("share") == ["60%", "20%", "9.0%", "6.0%", "5.0%", ""]
    assert page.column("outcome")[:2] == ["pinned uses local memory", "tuned 8x2x2"]
    assert [page.column(name)[1] for name in ("speedup", "saved", "payback")] == ["3.00x", "6.00 us", "11"]
    assert {"tuned", "kept", "pinned", "skipped", "split", "wrapped", "calls to repay"} <= set(page.texts("dt"))

    for order in (["measured", "older", "same"], ["same", "measured", "older"]):
        page.click("th.speedup button")
        assert page.column("kernel") == [*order, "tiled", "huge", "untimed"]

    times = [0, 999, 1000, 9994, 9996, 99_960, 999_400, 999_600, 1_234_567, 7 * 10**12]
    assert page.browser.execute_script("return arguments[0].map(duration)", times) == list(map(phrases.duration, times))


def test_cells_show_times_and_failures_and_names_stay_text(page, tmp_path):
    timings = [Timing(None, 900), Timing((4, 2, 1), 200), Timing((8, 2, 2), 354), Timing((8, 1, 2), failure=NASTY)]
    counted = [Timing((4, 2, 1), 200, samples=2, fastest_ns=200), Timing((8, 2, 2), 354, samples=9, fastest_ns=202)]
    table = table_of(
        tmp_path,
        launch(NASTY, calls=50, candidates=timings, device=NASTY, driver=NASTY),
        launch("newer", calls=9, candidates=counted, device=NASTY),
        launch("edited", candidates=timings, device=NASTY),
        launch("tiled", "pinned", reason=NASTY, device=NASTY),
        edited=["edited"],
    )
    page.show(table)
    assert page.column("kernel")[0] == NASTY
    assert page.column("outcome")[2:] == ["unmeasured 1x1x1 the row was changed after tuning", f"pinned {NASTY}"]
    assert page.column("speedup")[2] == ""
    page.click("#launches .line")
    assert page.texts(".heat .own, .heat .winner") == ["900 ns 2.54x", "354 ns 1.00x"]
    assert page.texts(".heat .corner") == ["z=1", "z=2"] and page.texts(".failure") == [f"Failed at 8x1x2: {NASTY}"]
    (note,) = page.texts(".note")
    assert "1.77x the time of the fastest cell (4x2x1)" in note
    assert "different moments" in note and "300 ns to its 900 ns" in note
    assert not page.texts("img")
    page.click("#launches .line")
    page.click("#launches .line:nth-child(2)")
    assert page.texts(".heat .timed") == ["200 ns 0.99x (2)", "202 ns 1.00x (9)"] and not page.texts(".note")
    assert page.browser.execute_script("return performance.getEntriesByType('resource').length") == 0


def test_a_device_that_slows_down_does_not_make_the_winner_look_slow():
    winner, loser, slowdown = Configuration((8, 2, 2)), Configuration((4, 1, 1)), 1
    trials = SimpleNamespace(
        baseline=SimpleNamespace(timer_ns=1, own=Configuration(), own_ns=0),
        time=lambda configurations: [slowdown * (1000 if each == winner else 1100) for each in configurations],
    )
    sampler = Sampler(trials)
    sampler.round([winner, loser])
    slowdown = 2
    for _ in range(4):
        sampler.round([winner])
    timings = [Timing.of(candidate, 3) for candidate in candidates_of(sampler, {})]
    ((_, cells),) = heat_maps(launch("k", candidates=timings))
    assert [cell[3:7] for cell in cells] == [(1100, 1100, 1, ""), (2000, 1000, 5, "winner")]


def test_sorting_and_filtering_reach_the_folded_launches_and_survive_back(page, tmp_path, monkeypatch):
    monkeypatch.setattr(page_module, "MOST_HEAT_MAPS", 30)
    store = Store.for_update(write_large_table(tmp_path, candidates=2))
    best = launch("needle", kind="gpu_MP8", before_ns=500, after_ns=10, device="Some GPU", candidates=[Timing(None, 9)])
    put_row(store, best.id, best.row, best)
    store.save()
    page.show(store.path)
    tail_ns = sum(sorted((each.program_ns or 500) for each in store.evidence.values())[:-20])
    total_ns = sum(each.program_ns or 500 for each in store.evidence.values())
    assert len(page.column("kernel")) == 20 and "needle" not in page.column("kernel")
    assert page.texts(".fold")[0].startswith(
        f"1,981 more: ~{phrases.duration(tail_ns)}, {phrases.percent(tail_ns, total_ns)} of the kernel time"
    )
    page.click(".fold button")
    assert len(set(page.column("kernel"))) == 220 and page.texts(".fold")[0].startswith("1,781 more")

    page.click("th.speedup button")
    assert (page.column("kernel")[0], page.column("speedup")[0]) == ("needle", "50.0x")
    page.click("#launches .line")
    assert "Only the 30 costliest" in page.texts(".detail")[0]
    page.click("th.kernel button")
    assert page.column("kernel")[8:11] == ["kernel8", "kernel9", "kernel10"]

    for text, count in [("Some GPU", "2,001"), ("50.0x", "1"), ("nothing", "0"), (" X  KERNEL123 ", "11")]:
        page.filter(text)
        assert page.texts("#count")[0].startswith(f"{count} of 2,001 launches")
    page.browser.get("about:blank")
    for move in (page.browser.back, page.browser.refresh):  # Back may give the page as it was left, or load it anew.
        move()
        assert page.each("#filter", "e.value") == [" X  KERNEL123 "]
        assert page.column("kernel") == ["kernel123", *(f"kernel123{digit}" for digit in range(10))]


def test_each_device_has_one_name_and_its_own_totals(page, tmp_path):
    others = [launch("b", kind="g76_MP8", device="Mali-G76"), launch("c", calls=3, kind="g76_MP4", device="Mali-G76")]
    page.show(table_of(tmp_path, launch("a", calls=2), *others))
    names = ["Mali-G76 (g76_MP4)", "Mali-G76 (g76_MP8)", "NVIDIA H200"]
    assert page.texts(".device-name") == names == sorted(page.column("device"))
    assert page.column("share") == ["100%"] * 3
    page.filter("NVIDIA H200 ")
    assert page.column("kernel") == ["a"]


def test_it_fits_a_phone_and_a_sheet_of_a4_and_has_a_dark_theme(page, tmp_path):
    wide = [Timing((x, 2, 2), 123_456 * x, samples=48, fastest_ns=123_456 * x) for x in range(1, 41)]
    large = {"before_ns": 123_456_789, "after_ns": 123_456, "tuning_ns": 10**14, "size": (65536, 65536, 1024)}
    table = table_of(
        tmp_path,
        launch(LONG, calls=1_000_000, candidates=wide, **large),
        launch("tiled", "pinned", reason=LONG, kind="other_MP2", device=f"Other {LONG}"),
    )
    cut_off = "e.getBoundingClientRect().right > document.documentElement.clientWidth ? e.className || e.tagName : null"
    for widths, media in [((390, 700), "screen"), ((870, 1090, 1270), "screen"), ((A4_PIXELS,), "print")]:
        page.show(table, widths[0], media, state="#open=1")
        assert len(page.texts(".heat .timed")) == 40
        for width in widths:
            page.emulate(width, media)
            assert set(page.each("body *", cut_off)) == {None}, width
            kernel, gain = page.each(".tuned :is(.kernel, .speedup)", "e.getBoundingClientRect().top")
            assert abs(kernel - gain) < 2 and page.column("speedup")[0] == "1000.0x"
    assert all(page.texts(".tuned td"))

    for media, scheme, is_dark in [("screen", "light", False), ("screen", "dark", True), ("print", "dark", False)]:
        page.emulate(1400, media, scheme)
        ((ink, paper),) = page.each("body", "['color', 'backgroundColor'].map(name => getComputedStyle(e)[name])")
        ink, paper = (int(colour[4:].partition(",")[0]) for colour in (ink, paper))
        assert (ink - paper if is_dark else paper - ink) > 180


def test_older_files_show_their_rules_and_wrapped_rows_with_or_without_evidence(page, tmp_path):
    folder = shutil.copytree(FIXTURES / "rules-v1", tmp_path / "copy")
    store = Store.for_reading(folder / "table.csv")
    wrapped = sorted(f"tuned {each.configuration.label(len(each.global_size))}" for (each,) in store.book.rows.values())
    page.show(store.path, state="#filter=wrapped&open=1&open=2&open=3")
    assert wrapped and sorted(page.column("outcome")) == wrapped
    assert len(page.texts(".heat .winner.wrapped")) == len(wrapped)

    (folder / "table.evidence.json").unlink()
    page.show(store.path)
    assert page.texts("#rules td.kernel") == ["grp", "tr", "work (at any defined size)", "work"]
    assert all(text.endswith("Else the program's own launch runs.") for text in page.texts("#rules td.clauses"))
    assert "3 rows with no measurements" in page.texts(".overview")[0] and "0 of 0" not in page.texts("body")[0]
    assert page.texts("#launches th") == ["kernel", "global size", "outcome"]

    page.show(table_of(tmp_path))
    assert "The table is empty." in page.texts("body > p")


def test_printing_has_every_launch_and_keeps_each_line_with_its_heat_map(page, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    tried = [[Timing((8, y, 2), (100 + n) * 1000) for y in range(1, 8)] for n in range(30)]
    launches = [launch(f"k{n}k", calls=99 - n, candidates=tried[n]) for n in range(30)]
    page.show(
        table_of(tmp_path, *launches, launch("last", "pinned", reason="uses a barrier")),
        state="#" + "&".join(f"open={n}" for n in range(1, 31)),
    )
    page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})
    pdf = base64.b64decode(page.browser.execute_cdp_cmd("Page.printToPDF", {})["data"])
    sheets = (
        subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode().split("\f")
    )
    for n in range(30):
        (sheet,) = (sheet for sheet in sheets if f"k{n}k" in sheet.split())
        assert sheet.count(f"{100 + n} us") == 7
    assert "uses a barrier" in "".join(sheets) and len(sheets) > 4 and len(page.column("kernel")) == 20


def test_the_filter_takes_whole_names_and_numbers_and_no_hidden_text(page, tmp_path):
    xeon, pocl = {"kind": "xeon_MP2", "device": "Xeon"}, {"kind": "pocl-xeon_MP2", "device": "pthread-avx512-Xeon"}
    launches = [launch(f"kernel12{n}", calls=512, **pocl) for n in range(40)]
    page.show(table_of(tmp_path, *launches, launch("kernel12", **xeon), launch("wide", size=(8, 512), **xeon)))
    for text, kernels in [("xeon", ["kernel12", "wide"]), ("512", ["wide"]), ("kernel12", ["kernel12", "kernel120"])]:
        page.filter(text)
        assert page.column("kernel")[:2] == kernels
    Select(page.browser.find_element(By.ID, "device")).select_by_value("Xeon")
    assert page.column("kernel") == ["kernel12"] and page.each("td.device", "e.offsetWidth")[0] > 200


def test_folds_orders_and_focus_survive_and_a_narrow_screen_sorts_by_any_column(page, tmp_path):
    store = Store.for_update(
        table_of(tmp_path, *(launch(f"k{n}", calls=99 - n, after_ns=900 - n * n) for n in range(30)))
    )
    rules = {
        f"k{n}_{'0' * 12}_1d_nvidia-h200": Rule(f"k{n}", (Clause(Configuration.of((8,)), (), 2.0),), (n + 1,))
        for n in range(30)
    }
    store.put_in_book(BookChanges(rules=rules))
    store.save()
    page.show(store.path, width=1024)
    Select(page.browser.find_element(By.ID, "order")).select_by_value("saved")
    page.click("#launches .fold button")
    page.click("#rules th.size button")
    page.click("#rules .fold button")
    assert page.browser.switch_to.active_element.text.startswith("k9")
    page.click("header a")
    for move in (page.browser.back, page.browser.refresh):
        move()
        assert page.column("kernel") == page.texts("#rules td.kernel") == [f"k{29 - n}" for n in range(30)]
    page.each("#launches .line:nth-child(3)", "scrollBy(0, e.getBoundingClientRect().top - 5)")
    page.each("#launches .line:nth-child(3) button", "e.focus()")
    heading, focused = (
        page.each("#launches th.kernel", "e.getBoundingClientRect().bottom"),
        page.each(":focus", "e.getBoundingClientRect().top"),
    )
    assert focused >= heading


def point(ns, wrapper, failure=None, **params):
    code = failure and "crashed"
    return Timing((8, 2, 2), ns, wrapper=wrapper, fastest_ns=ns, params=params, failure=failure, failure_code=code)


def test_a_plot_of_parameters_has_a_key_the_rows_own_time_and_why_points_failed(page, tmp_path):
    points = [
        point(300, "w", TILE=8, PAD=0),
        point(240, "x", TILE=8, PAD=2),
        point(600, "v", TILE=4, PAD=0),
        point(None, "u", NASTY, TILE=4, PAD=1),
    ]
    found = [Found((8, 2, 2), 900, 300, wrapper="w", params=points[0].params)]
    tiled = launch("tiled", candidates=points, wrapper="w", found=found, own_params={"TILE": 2, "PAD": 0})
    store = Store(tmp_path / "t.csv")
    put_row(store, tiled.id, tiled.row, tiled)
    with mock.patch.object(Store, "whole", return_value=store):
        page.show(store.path, state="#open=1")
    assert page.column("outcome") == ["tuned 8x2x2, TILE=8 PAD=0"]
    assert dict(zip(page.texts(".parameter th"), page.texts(".parameter td"), strict=True)) == {
        "TILE=2": "not tried",
        "TILE=4": "600 ns 2.00x (2)",
        "TILE=8": "300 ns 1.00x (2)",
        "PAD=0": "300 ns 1.00x (2)",
        "PAD=1": "failed",
        "PAD=2": "240 ns 0.80x (1)",
    }
    assert page.texts(".key") == ["the row", "program's own"]
    assert page.texts(".parameter .own") == ["not tried", "300 ns 1.00x (2)"]
    assert page.texts(".failure") == [f"Failed at TILE=4 PAD=1: {NASTY}"]


def test_it_gives_a_launch_the_times_and_the_edits_that_advise_does(page, tmp_path):
    kernel = Advised((8, 2, 2), 1200, 100, kernel="k_tuned", text="secret_code", constants={NASTY: 5})
    table = table_of(
        tmp_path, launch("k", calls=7, analyser=ANALYSER, advised=kernel, found=[Found((8, 2, 2), 800, 400)])
    )
    (advice,) = advice_of(Store.whole(table))
    page.show(table, state="#open=1")
    assert page.column("time") == [f"~{phrases.duration(advice.time_ns)}"]
    for edit, text in zip(advice.edits, page.texts(".edit"), strict=True):
        assert edit.gain in text
        assert " ".join(edit.steps) in text
    assert page.texts(".edit code") == ["cltune advise -o DIR"]
    assert "`" not in page.texts("body")[0]
    assert "secret_code" not in page.browser.page_source


def test_a_pinned_launch_has_the_parameters_that_the_terminal_suggests(page, tmp_path):
    lines = f'[[kernel]]\nname = "{NASTY}"'
    page.show(
        table_of(tmp_path, launch("k", "pinned", reason="try `cltune run`", params_to_try=lines)), state="#open=1"
    )
    assert page.each(".detail pre", "e.innerText") == [lines]
    assert page.texts(".outcome code") == ["cltune run"]


def store_with_rules(folder, *clauses):
    """Three programs have a kernel named k. The first has a rule, and the second's template has one."""
    store, device = Store(folder / "t.csv"), DeviceInfo("Portable Computing Language", "cpu-Xeon", "3", 2, True)
    launches = [Launch.of("k", each * 64, None, (64 << n,), None, device) for n, each in enumerate("abc")]
    for each in launches:
        store.put_rows(each.id, (VerifiedRow.of(each, Configuration.of((8,)), Scope("m")),))
        fields = {"local": (8,), "program": each.program_digest, "device": device.name}
        store.put_evidence(each.id, Evidence(each.id, "k", each.global_size, "tuned", **fields))
    store.link_binaries(template_link("b" * 64, Template("d" * 64, (1, 2))))
    clauses = clauses or (Clause(Configuration.of((8,)), (), 2.0),)
    rule = Rule("k", clauses, (64,), scopes=tuple({each.scope: None for each in clauses}), analyser=ANALYSER)
    rules = {family_of(launches[0]): rule, family_of(launches[1], "d" * 64): replace(rule, is_template=True)}
    store.put_in_book(BookChanges(rules=rules, wrappers={RESTRICTED.name: RESTRICTED}))
    store.save()
    return store


@pytest.mark.parametrize("has_evidence", [True, False])
def test_a_rule_belongs_to_its_own_program_and_a_device_has_one_name(page, tmp_path, has_evidence):
    store = store_with_rules(tmp_path)
    if not has_evidence:
        (tmp_path / "t.evidence.json").unlink()
    page.show(store.path, state="#sort=size&open=1&open=2&open=3")
    assert ["no rule" in text for text in page.texts(".detail")] == [False, False, True]
    assert page.texts(".device-name") == ["cpu-Xeon" if has_evidence else "pocl-xeon_MP2"]
    assert page.texts("td.device") == []
    for text, count in [("pocl", "3 of 3 launches; 2 of 2 rules"), ("intel", "0 of 3 launches; 0 of 2 rules")]:
        page.filter(text)
        assert page.texts("#count") == [count]


def test_a_rule_shows_all_its_conditions(page, tmp_path):
    numbers = tuple(map(Guard.parse, ["n0>=2", "n1>=16", "n1<=16", "n2>=2"]))
    strides = Scope("m,m,.,.", driver="3", conditions=(Condition.parse("2:0:4>3:0:4"),))
    wrapped = Configuration.of((8,))._replace(wrapper=RESTRICTED.name)
    clauses = Clause(wrapped, numbers, 2.0, strides), Clause(Configuration.of((4,)), (), 0.97, Scope("m,m=0"))
    page.show(store_with_rules(tmp_path, *clauses).path)
    calls, first, other_calls, second, _ = page.texts("#rules .line:first-child .clauses div")
    assert calls == "For calls where no two buffers overlap and argument 2 is larger than argument 3 in magnitude:"
    assert "numbers #1 and #3 are at least 2, and the defined number #2 is 16, with out declared restrict" in first
    assert other_calls == "For calls where argument 1 is the same memory as argument 0:"
    assert "0.97x, at a shape where the driver does its best" in second


def test_the_link_to_the_terms_moves_the_focus(page, tmp_path):
    page.show(table_of(tmp_path, launch("k")))
    page.click("header a")
    assert page.each(":focus", "e.id") == ["terms"]


def test_grids_fit_after_a_phone_is_turned(page, tmp_path):
    wide = [Timing((x, 2, 2), 123_456 * x, samples=48, fastest_ns=123_456 * x) for x in range(1, 11)]
    page.show(table_of(tmp_path, launch("k", candidates=wide)), width=915, state="#open=1")
    assert len(page.texts(".heat")) == 1
    page.emulate(412)
    WebDriverWait(page.browser, 30).until(lambda _: len(page.texts(".heat")) > 1)
    assert page.each(".maps", "e.scrollWidth - e.clientWidth") == [0]


@pytest.mark.parametrize(("kept_ns", "shares"), [(400, ["99.6%", "0.4%"]), (10, [">99.9%", "<0.1%"])])
def test_shares_add_up(page, tmp_path, kept_ns, shares):
    page.show(table_of(tmp_path, launch("a", program_ns=100_000 - kept_ns), launch("b", "kept", program_ns=kept_ns)))
    assert page.texts(".parts b") == [f"{shares[0]} tuned", f"{shares[1]} kept"]
    assert page.column("share") == shares
