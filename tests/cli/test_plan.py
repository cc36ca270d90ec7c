"""One set of cases for everything that executes a plan. They must all send the same enqueues to the driver."""

import sys
from typing import NamedTuple

import pytest

from tests.support.runtimes import Runtime, quickest_name, runtime_names
from tests.support.shell import LAUNCH, Shell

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


def test_check_fails_just_the_rows_that_load_refuses(planted):
    launches = planted.report("check", "--no-timing", "cltune.csv", *planted.program, status=1).launches
    for launch, case in zip(launches, planted.cases, strict=True):
        assert launch["problem"] == (case.cause and "illegal") and (case.cause or "") in (launch["reason"] or "")
