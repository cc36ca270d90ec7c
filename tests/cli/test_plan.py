"""One set of cases for everything that executes a plan. They must all send the same enqueues to the driver."""

import sys
from dataclasses import replace
from typing import NamedTuple

import pyopencl as cl
import pytest

from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.model.guards import Guard
from cltune.model.launch import Launch
from cltune.model.rule import Clause, Rule, family_of
from cltune.model.rule_book import BookChanges, VerifiedRow
from cltune.model.source import Source
from cltune.model.specialisation import Specialisation
from cltune.model.verdict import ANALYSER
from cltune.model.wrapper import Variant
from cltune.wrappers.building import write_wrapper
from tests.support.runtimes import Runtime, quickest_name, runtime_names
from tests.support.shell import LAUNCH, Shell
from tests.support.wrapping import WRAPPER

pytestmark = pytest.mark.xdist_group("plan")


class Case(NamedTuple):
    size: str
    row: str
    sent: list
    """The offset, the global size and the local size along x of each enqueue of the launch's two calls."""
    cause: str | None = None
    """A part of the reason why the row is not applied."""


def own(width, local=0):
    return [(0, width, local)] * 2


# The stand-in refuses a local size of 10 along x, and has a limit of 4 along y.
CASES = [
    Case("64", "16;1;1", own(64, 16)),
    Case("72/8", "0;0;0", own(72)),
    Case("80/8", "8;1;1", own(80, 8)),
    Case("88", "4;0;0", own(88, 4)),
    Case("101", "32;1;1;split", [(0, 96, 32), (96, 5, 5)] * 2),
    Case("102", "7;1;1", own(102), "does not divide"),
    Case("103", "100000;1;1;split", own(103), "limit is"),
    Case("104", "4;2;1", own(104), "dimension"),
    Case("105", "0;4;1", own(105), "dimension"),
    Case("8x8", "2;8;1", own(8), "along y"),
    Case("12x8", "4;0;0", own(12), "dimension"),
    Case("110", "10;1;1", own(110), "driver refuses"),
    Case("115", "10;1;1;split", own(115), "driver refuses"),
    Case("106", "32;1;1;split", [(0, 96, 32), (96, 10, 0), (0, 106, 0)], "driver refuses"),
]
TIMED_CASES = [Case("64", "16;1;1", own(64, 16)), Case("101", "32;1;1;split", own(101), "times of one part")]


# Whether a queue is timed is no matter of the driver's, so one runtime is enough for that.
SETTINGS = {f"{name}-untimed": (name, CASES) for name in runtime_names()} | {"timed": (quickest_name(), TIMED_CASES)}


@pytest.fixture(scope="module", params=SETTINGS)
def planted(request, stand_in, tmp_path_factory):
    name, cases = SETTINGS[request.param]
    runtime = Runtime(name, tmp_path_factory.mktemp("vendors"))
    faults = {"STAND_IN_REFUSE": "10", "STAND_IN_WIDTH": "4", **({} if cases is CASES else {"PROFILING": "1"})}
    shell = Shell(tmp_path_factory.mktemp("plan"), runtime.quick | stand_in | faults)
    shell.cases = cases
    source = shell.write("k.cl", "kernel void work(global int *a) { atomic_inc(a + get_global_id(0)); }")
    shell.program = LAUNCH, source, *(case.size for case in shell.cases)
    shell.ids, shell.alone = shell.plant("1;1;1", *shell.program), shell.python(*shell.program).stdout
    shell.write_rows({launch_id: case.row for launch_id, case in zip(shell.ids, shell.cases, strict=True)})
    return shell


EXECUTORS = {
    "layer": lambda shell: shell.cltune("load", "-q", "cltune.csv", sys.executable, *shell.program),
    "library": lambda shell: shell.python(
        "-c",
        "import cltune, runpy, sys; del sys.argv[0]; held = cltune.Tuner('cltune.csv', mode='use').__enter__(); "
        "runpy.run_path(sys.argv[0])",
        *shell.program,
    ),
    "env": lambda shell: shell.under_env((), sys.executable, *shell.program),
}


@pytest.mark.parametrize("executor", EXECUTORS)
def test_each_row_is_applied_or_refused_with_one_warning(planted, executor):
    (planted.folder / "driver.log").unlink(missing_ok=True)
    done = EXECUTORS[executor](planted)
    assert done.stdout == planted.alone
    assert [sent[:3] for sent in planted.sent("work")] == [sent for case in planted.cases for sent in case.sent]
    for launch_id, case in zip(planted.ids, planted.cases, strict=True):
        warnings = [line for line in done.stderr.splitlines() if launch_id in line]
        assert len(warnings) == bool(case.cause), case
        assert not warnings or "was not applied" in warnings[0]
        assert not warnings or executor == "env" or case.cause in warnings[0]


@pytest.mark.parametrize("executor", EXECUTORS)
def test_a_recordable_queue_is_left_alone(planted, executor, monkeypatch):
    (planted.folder / "driver.log").unlink(missing_ok=True)
    monkeypatch.setitem(planted.variables, "STAND_IN_RECORDABLE", "1")
    EXECUTORS[executor](planted)
    assert {local for _, _, local, _ in planted.sent("work")} <= {0, 8}


@pytest.fixture(scope="module")
def wrapped(quickest_runtime, stand_in, tmp_path_factory):
    """Gives a shell whose table has rows with fallbacks and a rule, and the two enqueues that each size must get."""
    runtime = quickest_runtime
    shell = Shell(tmp_path_factory.mktemp("plan"), runtime.variables | stand_in | {"STAND_IN_REFUSE": "10"})
    shell.variables["XDG_CACHE_HOME"] = str(shell.folder / "cache")
    text = "kernel void work(global int *a) { atomic_inc(a + get_global_id(0)); }"
    shell.program = LAUNCH, shell.write("k.cl", text), "64"
    shell.plant("1;1;1", *shell.program)
    store = Store.for_update(shell.folder / "cltune.csv")
    ((planted,),) = store.book.rows.values()
    source = Source((text.encode(),), ((),), ())

    def launch(size):
        return Launch.of("work", planted.program_digest, source, (size,), None, runtime.info)

    def wrapper(size, **changes):
        written = write_wrapper(launch(64), Variant(), cl.Context([runtime.device]), runtime.device)
        written = replace(written, **changes)
        store.put_in_book(BookChanges(wrappers={written.name: written}))
        return plain(size)._replace(wrapper=written.name)

    def plain(size):
        return Configuration.of((size,))

    def row(size, *configurations, **scope):
        first, *fallbacks = configurations
        verified = VerifiedRow.of(launch(size), first, planted.scope._replace(**scope))
        store.put_rows(launch(size).id, (replace(verified, fallbacks=tuple(fallbacks)),))

    def clause(configuration, *conditions):
        return Clause(configuration, tuple(map(Guard.parse, conditions)), 2.0, planted.scope)

    row(64, wrapper(24), plain(16))
    row(80, wrapper(10), plain(16))
    row(96, wrapper(24, text="#error"), plain(16))
    row(112, wrapper(24, specialisation=Specialisation(("a",))), wrapper(32), plain(16), driver="an older one")
    row(128, wrapper(10), plain(10))
    clauses = (
        clause(wrapper(10), "work_items>=90000"),
        clause(wrapper(24), "work_items>=70000"),
        clause(plain(16), "divides>=1", "work_items>=30000"),
        clause(plain(256), "divides>=1"),
    )
    rule = Rule("work", clauses, (1,), scopes=(planted.scope,), analyser=ANALYSER)
    store.put_in_book(BookChanges(rules={family_of(launch(64)): rule}))
    store.save()
    shell.cltune("env", "cltune.csv")
    expected = {
        64: f"{WRAPPER} 72 24",
        80: "work 80 16",  # The driver refuses its wrapper.
        96: "work 96 16",  # Its wrapper does not build.
        112: f"{WRAPPER} 128 32",  # Its first wrapper was verified with another driver.
        128: "work 128 0",  # The driver refuses all of it.
        90001: f"{WRAPPER} 90024 24",  # The driver refuses the first clause.
        70001: f"{WRAPPER} 70008 24",
        32000: "work 32000 16",
        30001: "work 30001 0",
        256: "work 256 0",  # One group would leave compute units idle.
    }
    shell.program = *shell.program[:2], *expected
    # The call that meets a refusal runs as the program sent it.
    first = expected | {80: "work 80 0", 90001: "work 90001 0"}
    return shell, [line for size in expected for line in (first[size], expected[size])]


@pytest.mark.parametrize("executor", EXECUTORS)
def test_wrappers_rules_and_fallbacks_are_sent_alike(wrapped, executor):
    shell, expected = wrapped
    alone = shell.python(*shell.program).stdout
    shell.write("driver.log", "")
    assert EXECUTORS[executor](shell).stdout == alone
    sent = [line.split() for line in shell.read("driver.log").splitlines()]
    assert [f"{name} {size} {local}" for name, _, size, local, _ in sent if name in ("work", WRAPPER)] == expected


def test_check_fails_just_the_rows_that_load_refuses(planted):
    launches = planted.report("check", "--no-timing", "cltune.csv", *planted.program, status=1).launches
    for launch, case in zip(launches, planted.cases, strict=True):
        assert launch["problem"] == (case.cause and "illegal") and (case.cause or "") in (launch["reason"] or "")
