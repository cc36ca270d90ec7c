"""The C layer on its own: its declarations, and its behaviour under sanitizers."""

import re
import sys

import pytest

from cltune.errors import CltuneError
from cltune.formats.capture import read_capture
from cltune.model.configuration import Configuration
from cltune.model.plan import Plan, Step
from cltune.spool import loading
from cltune.targets.command import Command
from cltune.targets.recording import record
from cltune.targets.target import ProgramSetup
from cltune.tuning.workload import Recording
from tests.support.layer import ASAN_OPTIONS, SANITIZERS, sanitized_layer
from tests.support.runtimes import ROOT, compile_c
from tests.support.shell import COUNT


@pytest.mark.xdist_group("layer")
def test_it_records_and_applies_in_a_busy_program_under_sanitizers(runtime, tmp_path_factory, monkeypatch, capfd):
    tmp_path, layer = tmp_path_factory.mktemp("busy"), sanitized_layer(tmp_path_factory.getbasetemp())
    program = compile_c(tmp_path / "busy", *SANITIZERS, "tests/c/busy.c", "-lOpenCL")
    monkeypatch.setattr(loading, "layer_library", lambda: layer)
    for name, value in (runtime.variables | {"ASAN_OPTIONS": ASAN_OPTIONS}).items():
        monkeypatch.setenv(name, value)

    command = Command((str(program),))
    setup = ProgramSetup(Plan(records=True, is_timing=True), {}, Recording(is_on=True))
    launches = record(command, setup, tmp_path / "capture")
    assert command.outcome.status == 0, capfd.readouterr().err
    assert [(launch.kernel, launch.calls, launch.no_inputs) for launch in launches] == [("add", 60, None)] * 2 + [
        ("look", 1, None)
    ]

    row, seen = Configuration((64, 1, 1), split=True), map(read_capture(tmp_path / "capture").launch, launches)
    steps = {launch.id: (Step.of_row(row, launch.global_size, launch.scope()),) for launch in seen}
    (workloads,) = command.run(ProgramSetup(Plan(steps), {}))
    assert (command.outcome.status, [workload.refusal for workload in workloads]) == (0, [None] * 3)
    assert capfd.readouterr().out == "all is well\n" * 2


def test_the_c_example_is_tuned_and_stays_right(each, runtime):
    program = compile_c(each.folder / "transpose", "-O2", "examples/transpose.c", "-lOpenCL")
    tuned, loaded = each.report("run", *runtime.wrap_options, program), each.report("load", "cltune.csv", program)
    assert all(done.stdout.endswith("\n0 wrong values\n") for done in (tuned, loaded))
    assert [(launch["status"], launch["calls"]) for launch in loaded.launches] == [("loaded", 51)]


def test_it_says_so_when_the_layer_never_loaded(shell):
    assert "layer never loaded" in shell.cltune("run", "env", "-u", "OPENCL_LAYERS", sys.executable, *COUNT, 8).stderr


def test_it_says_so_when_the_layer_saw_no_kernel(shell):
    assert "The layer did load" in shell.cltune("run", sys.executable, *COUNT).stderr


def test_off_linux_it_says_what_is_missing(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(CltuneError, match="only on Linux"):
        loading.layer_variables()


def test_a_missing_plan_leaves_the_program_as_it_is(shell):
    shell.variables |= loading.layer_variables() | {"CLTUNE_TABLE": "nowhere.csv"}
    done = shell.python(*COUNT, 8)
    assert done.stdout == "2 2 16\n" and "the plan for nowhere.csv is missing" in done.stderr


def test_threads_that_record_time_and_apply_do_not_race(quickest_runtime, tmp_path, monkeypatch, capfd):
    """The driver is not built with ThreadSanitizer, so only a race between two lines of the layer's counts."""
    flags = "-g", "-fsanitize=thread", "-pthread"
    layer = sanitized_layer(tmp_path, flags)
    program = compile_c(tmp_path / "busy", *flags, "tests/c/busy.c", "-lOpenCL")
    monkeypatch.setattr(loading, "layer_library", lambda: layer)
    options = "ignore_noninstrumented_modules=1 die_after_fork=0 exitcode=0 report_signal_unsafe=0"
    for name, value in (quickest_runtime.variables | {"TSAN_OPTIONS": options}).items():
        monkeypatch.setenv(name, value)
    command = Command(("setarch", "-R", str(program)))  # It fails to start at some random addresses.
    (workloads,) = command.run(ProgramSetup(Plan(records=True, is_timing=True), {}, Recording(is_on=True)))
    row = Configuration((64, 1, 1), split=True)
    steps = {each.launch.id: (Step.of_row(row, each.launch.global_size, each.launch.scope()),) for each in workloads}
    list(command.run(ProgramSetup(Plan(steps, is_timing=True), {})))
    output, errors = capfd.readouterr()
    tops = [re.findall(r"of size .*\n +#0 (.*)", report) for report in errors.split("WARNING: ThreadSanitizer")[1:]]
    assert [pair for pair in tops if pair and all("cltune/layer/" in top for top in pair)] == []
    assert output == "all is well\n" * 2, errors


def test_no_folder_of_the_layer_includes_one_above_it():
    order = ["base", "ids", "driver", "spool", "objects", "timing", "plan", "record", "dispatch", "loader"]
    for path in (ROOT / "cltune/layer").glob("*/*.[ch]"):
        for folder in re.findall(r'#include "(\w+)/', path.read_text()) if path.parent.name != "vendor" else ():
            assert order.index(folder) <= order.index(path.parent.name), path
