"""The C layer on its own: its declarations, and its behaviour under sanitizers."""

import sys

import pytest

from cltune.errors import CltuneError
from cltune.formats.capture import read_capture
from cltune.spool import loading
from cltune.model.configuration import Configuration
from cltune.model.plan import Plan, Step
from cltune.targets.command import Command
from cltune.targets.recording import record
from cltune.targets.target import ProgramSetup
from cltune.tuning.workload import Recording
from tests.support.layer import ASAN_OPTIONS, SANITIZERS, sanitized_layer
from tests.support.runtimes import compile_c, needs_headers
from tests.support.shell import COUNT


@needs_headers
def test_its_declarations_are_those_of_khronos(tmp_path):
    assert compile_c(tmp_path / "abi.o", "-c", "-Wno-deprecated-declarations", "tests/c/abi.c").exists()


@needs_headers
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

    step = Step.of_row(Configuration((64, 1, 1), split=True), launches[0].global_size)
    steps = {read_capture(tmp_path / "capture").launch(launch).id: step for launch in launches}
    (workloads,) = command.run(ProgramSetup(Plan(steps), {}))
    assert (command.outcome.status, [workload.refusal for workload in workloads]) == (0, [None] * 3)
    assert capfd.readouterr().out == "all is well\n" * 2


@needs_headers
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


def test_a_missing_table_leaves_the_program_as_it_is(shell):
    shell.variables |= loading.layer_variables() | {"CLTUNE_TABLE": "nowhere.csv"}
    done = shell.python(*COUNT, 8)
    assert done.stdout == "2 2 16\n" and "cannot read the table nowhere.csv" in done.stderr
