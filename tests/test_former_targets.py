"""A table from before a device's target changed still serves that device, and is not harmed by it."""

import sys

import msgspec
import pytest

from cltune.formats.evidence import Evidence, read_evidence
from cltune.spool.plan_file import parse_plan, render_plan
from cltune.formats.rules import read_rule_book
from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.model.device import DeviceInfo
from cltune.model.launch import Launch
from cltune.model.outcome import Outcome, Status, Times
from cltune.model.rule import Clause, Rule, family_of
from cltune.model.rule_book import BookChanges
from cltune.model.selection import Selection
from cltune.tuning.listener import Listener
from cltune.tuning.plan import compile_plan
from cltune.tuning.saving import Saver
from cltune.tuning.session import Session
from cltune.tuning.timing import ProgramTiming
from cltune.tuning.workload import Workload
from tests.support.layer import LayerRun, built_layer
from tests.support.runtimes import compile_c, needs_headers
from tests.support.shell import COUNT

OLD, NEW, BY_RULE = Configuration.of((16,)), Configuration.of((32,)), Configuration.of((8,))
RULE = Rule("work", (Clause(BY_RULE, (), 2.0),), (64,))
ADRENO = {"STAND_IN_MALI": "QUALCOMM Adreno(TM)", "STAND_IN_VERSION": "OpenCL 2.0 Adreno(TM) 640"}


def launch_on(name, size=64):
    return Launch.of("work", "0" * 64, None, (size,), None, DeviceInfo("ARM Platform", name, "1", 8, False))


G72, G725 = launch_on("Mali-G72"), launch_on("Mali-G725")


def g72_table(folder, tuned_on):
    store = Store(folder / "t.csv")
    store.put(G72.id, OLD, tuned_on and Evidence(G72.id, "work", (64,), "tuned", local=(16,), device=tuned_on))
    store.put_in_book(BookChanges(rules={family_of(G72): RULE}))
    store.save()
    return store.path


@pytest.mark.parametrize(
    ("tuned_on", "served"),
    [("Mali-G725", {"Mali-G72", "Mali-G725"}), (None, {"Mali-G72", "Mali-G725"}), ("Mali-G72", {"Mali-G72"})],
)
def test_a_g725_takes_g72_rows_and_rules_unless_a_true_g72_made_them(tmp_path, tuned_on, served):
    table = g72_table(tmp_path, tuned_on)
    for name in ("Mali-G725", "Mali-G72", "Mali-G925"):
        session = Session(Store.for_reading(table), Selection(), None, Listener())
        plan = parse_plan(render_plan(session.plan()))
        session.process([Workload(launch := launch_on(name))])
        steps = plan.steps_for(launch) + plan.steps_for(launch_on(name, 128))
        assert [step.configuration for step in steps] == ([OLD, BY_RULE] if name in served else [])
        assert session.outcomes[launch.key].row == (OLD if name in served else None)


def test_only_a_changed_row_is_stored_under_the_new_target(tmp_path):
    store = Store.for_update(table := g72_table(tmp_path, "Mali-G725"))
    store.inherit(G725)
    saver = Saver(store, Listener(), ProgramTiming(None, Listener()))
    saver.renew_verdict(G725)
    store.save()
    store.save_to(tmp_path / "copy.csv")
    for path in (table, tmp_path / "copy.csv"):
        assert Store.for_reading(path).rows == {G72.id: OLD} and list(read_rule_book(path).rules) == [family_of(G72)]
        assert [(id_, known.analyser != msgspec.UNSET) for id_, known in read_evidence(path).items()] == [
            (G72.id, True)
        ]

    rules = {family_of(G725): Rule("work", (Clause(NEW, (), 2.0),), (4096,))}
    saver.save_trials(Outcome(G725, Status.TUNED, row=NEW, times=Times(2, 1), rules=rules), 1, False)
    plan = compile_plan(Store.for_reading(table), Selection())
    launches = G72, G725, launch_on("Mali-G72", 128), launch_on("Mali-G725", 128)
    assert [plan.steps_for(launch)[0].configuration for launch in launches] == [OLD, NEW, BY_RULE, NEW]


def test_a_row_that_is_found_unsafe_goes_under_its_former_name_too(tmp_path):
    store = Store.for_update(table := g72_table(tmp_path, "Mali-G725"))
    store.inherit(G725)
    Saver(store, Listener(), ProgramTiming(None, Listener())).drop_row(Outcome(G725, Status.PINNED))
    store.save()
    assert store.rows == Store.for_reading(table).rows == read_rule_book(table).rules == {}


@needs_headers
def test_the_layer_prefers_the_new_name_and_falls_back_with_or_without_a_plan(quickest_runtime, stand_in, tmp_path):
    command = [compile_c(tmp_path / "cases", "tests/c/plan_cases.c", "-lOpenCL", "-ldl"), "any:8:1", "any:16:1"]
    layers = {"OPENCL_LAYERS": f"{stand_in['OPENCL_LAYERS']}:{built_layer()}", "STAND_IN_MALI": "Mali-G725"}

    def run(plan=None, **variables):
        return LayerRun(tmp_path, command, quickest_runtime.variables | stand_in | layers | variables, plan)

    new = [launch["id"] for launch in run().launches]
    old = [launch_id.replace("_5th Gen_", "_g72_") for launch_id in new]
    (tmp_path / "table").write_text(f"{old[0]};2;1;1\n{old[1]};2;1;1\n{new[1]};4;1;1\n")
    assert run(CLTUNE_TABLE="table").stdout.split()[::2] == ["2x1", "4x1"]
    family = f"{old[1].partition('_16_')[0]}_1d_g72"
    plan = [("step", old[0], 2, 1, 1, 0, 0, ""), ("rule", family, 8, 1, 1, 0, 0, "")]
    assert run(plan).stdout.split()[::2] == ["2x1", "8x1"]
    assert run([*plan, ("reserved", "g72")]).stdout.split()[::2] == ["1x1", "1x1"]


def test_an_adreno_keeps_the_rows_of_all_adrenos_through_every_command(shell, stand_in):
    shell.variables |= stand_in | ADRENO | {"PYOPENCL_NO_CACHE": "1"}
    (launch_id,) = shell.plant("16;1;1", *COUNT, 64)
    assert "qualcomm-adreno-640_MP" in launch_id
    table = shell.read("cltune.csv").replace("adreno-640_", "adreno_")
    shell.write("cltune.csv", table := table + table[4:].replace("_64_", "_99_"))
    done = shell.report("run", "--prune", sys.executable, *COUNT, 64)
    assert (done.launches[0]["id"], done.launches[0]["status"]) == (launch_id, "loaded") and "2 rows" in done.stderr
    program = "import cltune, runpy, sys\ndel sys.argv[0]\nwith cltune.Tuner('cltune.csv'): runpy.run_path(sys.argv[0])"
    shell.python("-c", program, *COUNT, 64)
    assert shell.sent("work") == [(0, 64, 16, 0)] * 4 and shell.read("cltune.csv") == table
    assert shell.report("check", "--no-timing", "cltune.csv", *COUNT, 64).launches[0]["local"] == [16]
