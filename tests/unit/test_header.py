"""The header gives a launch a size only where the layer would. Its C is run on a made-up driver."""

import ctypes
import random
from dataclasses import replace
from itertools import count

import pytest

from cltune.formats.evidence import Evidence
from cltune.formats.header import write_header
from cltune.formats.store import Store
from cltune.model.arguments import Condition
from cltune.model.configuration import Configuration
from cltune.model.device import DeviceInfo, Limits
from cltune.model.guards import Guard
from cltune.model.ids import device_name
from cltune.model.launch import Launch
from cltune.model.pattern import Scope
from cltune.model.plan import choose_step
from cltune.model.rule import Clause, Rule, family_of
from cltune.model.rule_book import BookChanges, VerifiedRow
from cltune.model.selection import Selection
from cltune.tuning.header_plan import plan_header
from cltune.tuning.plan import compile_plan
from tests.support.runtimes import compile_c

GPU = DeviceInfo("NVIDIA CUDA", "NVIDIA T4", "580", 40, is_cpu=False)
CPU = DeviceInfo("Intel(R) OpenCL", "Some CPU", "2026", 4, is_cpu=True)
DISTINCT = Scope("m,m")
SIZE, OWN = (4096,), (4,)


class Machine(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_char_p) for name in ("platform", "name", "version", "kernel")),
        ("type", ctypes.c_uint64),
        ("items", ctypes.c_size_t),
        ("units", ctypes.c_uint32),
    ]


class Header:
    numbers = count()

    def __init__(self, store, folder):
        plan, path = plan_header(store), folder / f"sizes{next(self.numbers)}.h"
        write_header(path, plan.steps, plan.devices)
        self.notes = "\n".join(plan.notes)
        options = f'-DSIZES="{path}"', "-shared", "-fPIC", "-Wl,-Bsymbolic", "-Wall", "-Werror"
        self._library = ctypes.CDLL(compile_c(path.with_suffix(".so"), "tests/c/header_driver.c", *options))

    def size(self, size=SIZE, own=OWN, device=GPU, version="", items=1024, way="by_handles"):
        names = (each.encode() for each in (device.platform, device.name, version, "k"))
        machine = Machine(*names, 2 if device.is_cpu else 4, items, device.compute_units)
        function = getattr(self._library, way)
        function.restype = ctypes.POINTER(ctypes.c_size_t)
        arrays = [each and (ctypes.c_size_t * len(each))(*each) for each in (size, own)]
        found = function(ctypes.byref(machine), len(size), *arrays)
        return tuple(found[: len(size)]) if found else None


def launch_of(size=SIZE, own=OWN, device=GPU, program="a"):
    return Launch.of("k", program * 64, None, size, own, device, pattern=DISTINCT.pattern)


def see(store, launch, status):
    fields = {"own_local": launch.own_local, "program": launch.program_digest, "device": launch.device.name}
    store.put_evidence(launch.id, Evidence(launch.id, "k", launch.global_size, status, **fields))


def tune(store, local, scope=DISTINCT, launch=None, **fields):
    launch = launch or launch_of()
    configuration = local if isinstance(local, Configuration) else Configuration.of(local)
    row = replace(VerifiedRow.of(launch, configuration, scope), **fields)
    store.put_rows(launch.id, (*store.book.rows.get(launch.id, ()), row))
    see(store, launch, "tuned")


def learn(store, launch, *clauses):
    rule = Rule("k", clauses, launch.global_size, scopes=(DISTINCT,), analyser=store.book.rows[launch.id][0].analyser)
    store.put_in_book(BookChanges(rules={family_of(launch): rule}))


def clause(local, *conditions, is_fitted=False):
    return Clause(Configuration.of(local), tuple(map(Guard.parse, conditions)), 2.0, DISTINCT, is_fitted)


@pytest.fixture
def store():
    return Store()


@pytest.mark.parametrize("way", ["by_handles", "by_name"])
def test_each_own_size_has_its_row(store, tmp_path, way):
    tune(store, (64,))
    tune(store, (128,), launch=launch_of(own=None))
    header = Header(store, tmp_path)
    assert header.size(way=way) == (64,)
    assert header.size(own=None, way=way) == (128,)
    assert header.size(own=(8,), way=way) == (8,)


@pytest.mark.parametrize("size", [SIZE, (512,)])
def test_a_pinned_namesake_keeps_its_size(store, tmp_path, size):
    tune(store, (64,))
    learn(store, launch_of(), clause((64,), "divides>=1"))
    see(store, launch_of(size, program="b"), "pinned")
    header = Header(store, tmp_path)
    assert header.size() == OWN
    assert header.size((8192,)) == OWN
    assert "k at 4096, the rule of k: another program" in header.notes


@pytest.mark.parametrize(
    ("rows", "note"),
    [
        ({DISTINCT._replace(conditions=(Condition.parse("2:0:4<=3:0:4"),)): (64,)}, "some arguments"),
        ({Scope("m,m=0"): (64,)}, "some arguments"),
        ({DISTINCT: (64,), Scope("m,m=0"): (32,)}, "some arguments"),
        ({DISTINCT: (64,), Scope("m,m=0"): OWN}, "some arguments"),
        ({DISTINCT._replace(settings="POCL_X=1\n"): (64,)}, "variables"),
        ({DISTINCT: (100,)}, "do not divide"),
        ({DISTINCT: Configuration.of((100,), split=True)}, "a split"),
        ({DISTINCT: Configuration.of((64,), wbsm=1)}, "a batch size"),
    ],
)
def test_a_row_whose_guard_it_cannot_check_is_left_out(store, tmp_path, rows, note):
    for scope, local in rows.items():
        tune(store, local, scope)
    learn(store, launch_of(), clause((16,), "divides>=1"))
    header = Header(store, tmp_path)
    assert header.size() == OWN
    assert note in header.notes


def test_a_row_serves_its_compute_units_and_those_that_it_is_lent_to(store, tmp_path):
    tune(store, (64,), most_units=50)
    tune(store, (32,), launch=launch_of(device=replace(GPU, compute_units=8)))
    header = Header(store, tmp_path)
    sizes = {units: header.size(device=replace(GPU, compute_units=units)) for units in (8, 40, 50, 51)}
    assert sizes == {8: (32,), 40: (64,), 50: (64,), 51: OWN}
    assert header.size(way="by_name") == OWN
    assert header.size(device=replace(GPU, name=GPU.kind), way="by_name") == (64,)


def test_a_size_over_the_kernels_limit_or_for_another_platform_is_not_given(store, tmp_path):
    tune(store, (512,))
    header = Header(store, tmp_path)
    assert header.size(items=256) == OWN
    assert header.size(device=replace(GPU, platform="Portable Computing Language")) == OWN


@pytest.mark.parametrize(
    ("platform", "tuned", "same", "other"),
    [
        ("QUALCOMM Snapdragon(TM)", *(("QUALCOMM Adreno(TM)", f"OpenCL 2.0 Adreno(TM) {n}") for n in (640, 640, 6400))),
        ("ARM Platform", ("Mali-G78 r0p0", ""), ("Mali-G78 r1p1", ""), ("Mali-G78AE r0p0", "")),
        ("rusticl", *((f"RX (radeonsi, {tail})", "") for tail in ("navi21, 6.1", "navi21, 6.12", "navi210, 6.1"))),
    ],
)
def test_it_knows_a_device_by_the_name_that_its_driver_gives(store, tmp_path, platform, tuned, same, other):
    device = replace(GPU, platform=platform)
    tune(store, (64,), launch=launch_of(device=replace(device, name=device_name(*tuned))))
    header = Header(store, tmp_path)
    assert header.size(device=replace(device, name=same[0]), version=same[1]) == (64,)
    assert header.size(device=replace(device, name=same[0]), way="by_name") == (64,)
    assert header.size(device=replace(device, name=other[0]), version=other[1]) == OWN


@pytest.mark.parametrize("way", ["by_handles", "by_name"])
def test_an_earlier_releases_row_is_given_only_off_a_cpu(store, tmp_path, way):
    for device in (GPU, CPU):
        tune(store, (64,), launch=launch_of(device=device), analyser="clang-2")
    header = Header(store, tmp_path)
    assert header.size(way=way) == (64,)
    assert header.size(device=CPU, way=way) == OWN


def test_a_typed_row_is_left_out(store, tmp_path):
    tune(store, (64,))
    store.rows[launch_of().id] = Configuration.of((128,))
    header = Header(store, tmp_path)
    assert header.size() == OWN
    assert "has not verified" in header.notes


@pytest.mark.parametrize("split", [False, True])
def test_a_clause_for_any_shape_is_given_where_its_size_divides(store, tmp_path, split):
    tune(store, (32,))
    learn(store, launch_of(), Clause(Configuration.of((64,), split=split), (), 2.0, DISTINCT))
    header = Header(store, tmp_path)
    assert header.size((6400,)) == (64,)
    assert header.size((6404,)) == OWN
    assert "does not divide" in header.notes


@pytest.mark.parametrize("own", [None, (1, 1)])
def test_its_rules_choose_as_a_plan_does(store, tmp_path, own):
    tuned, limits = launch_of((256, 256), own), Limits(1024, (1024, 1024, 64), 32, GPU.compute_units, False)
    tune(store, (32, 4), launch=tuned)
    clauses = [
        clause((64, 2), "divides>=1", "work_items>=9000", "extent_y>=4", "groups_per_unit>=4"),
        clause((256, 1), "group_x>=8", "x_remainder>=1", "x_divisor<=300", "extent_x<=2000", is_fitted=True),
    ]
    learn(store, tuned, *clauses)
    header, plan = Header(store, tmp_path), compile_plan(store, Selection())
    generator, given = random.Random(1), set()
    for _ in range(500):
        launch = launch_of(tuple(generator.randint(1, 90) * generator.choice((1, 2, 64)) for _ in "xy"), own)
        step = choose_step(plan.steps.get(launch.id) or plan.rule_steps_for(launch), launch, limits, False)
        expected = step.at_shape(launch.global_size).for_dimensions(2) if step else own
        assert header.size(launch.global_size, own) == expected, launch.global_size
        given.add(expected)
    assert given > {own, (64, 2)}
