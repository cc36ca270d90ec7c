"""The layer's timing. A time is only ever compared with that of the same event, or with one that is made up."""

import json
import socketserver
from functools import cache

import pytest

from cltune.spool.times import ProgramTimes, read_times
from tests.support.layer import ASAN_OPTIONS, SANITIZERS, LayerRun, sanitized_layer, step
from tests.support.runtimes import compile_c

pytestmark = [pytest.mark.xdist_group("layer")]

TIME, ALTERNATE = ("time", 1), ("alternate", 1)


class AlternatesFromEleventhCall(socketserver.StreamRequestHandler):
    def handle(self):
        is_first = json.loads(self.rfile.readline())["calls"] == 1
        if not is_first:
            self.wfile.write(b"sits id\tpattern=m\tlocal=4,1,1\tsplit=1\tguards=untimed>=1\n")
            self.rfile.readline()
        self.wfile.write(b"n10\n" if is_first else b"n0\n")


class Cases:
    def __init__(self, folder, layer):
        self.folder, self.layer = folder, layer
        self.program = compile_c(folder / "timing_cases", *SANITIZERS, "tests/c/timing_cases.c", "-lOpenCL")
        self.faults = compile_c(folder / "timing_faults.so", "-shared", "-fPIC", "tests/c/timing_faults.c")
        self.run = cache(self._run)

    def _run(self, runtime, names, plan=(TIME,), is_faulty=False, **variables):
        layers = f"{self.faults}:{self.layer}" if is_faulty else str(self.layer)
        variables |= {"OPENCL_LAYERS": layers, "LAYER": str(self.layer), "ASAN_OPTIONS": ASAN_OPTIONS}
        # PoCL would otherwise compile the kernel again for some sizes.
        variables |= runtime.variables | {"POCL_WORK_GROUP_SPECIALIZATION": "0"}
        return LayerRun(
            self.folder,
            [self.program, *names.split()],
            variables,
            plan,
            answerer=AlternatesFromEleventhCall,
            pattern="m",
        )


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    return Cases(tmp_path_factory.mktemp("timing"), sanitized_layer(tmp_path_factory.getbasetemp()))


@pytest.fixture
def real(cases, runtime):
    blocked = "" if runtime.name == "nvidia" else "blocked"
    return cases.run(runtime, f"own_events queries waits {blocked} threads forks tasks failures")


@pytest.fixture
def made_up(cases, quickest_runtime):
    return cases.run(quickest_runtime, "many_calls split set_property on_device", is_faulty=True)


def by_size(done, snapshot=""):
    slots = read_times(done.folder / snapshot).by_slot
    return {launch["global"][0]: slots[launch["slot"]] for launch in done.launches if launch["slot"] in slots}


def test_times_are_those_of_the_programs_own_events(real):
    kernel_ns, transfer_ns = map(int, real.stdout.splitlines()[0].split())
    times = read_times(real.folder / "own_events")
    assert (by_size(real)[3].timed_calls, by_size(real)[3].total_ns) == (5, kernel_ns)
    assert (times.kernel_ns, times.transfer_device_ns, times.transfer_host_ns) == (kernel_ns, transfer_ns, 0)
    assert times.build_ns > 0
    assert read_times(real.folder).transfer_host_ns > 0


def test_queues_and_events_answer_as_they_do_alone(cases, runtime, real):
    alone = cases.run(runtime, "queries", plan=())
    assert real.stdout.splitlines()[1:] == alone.stdout.splitlines()
    assert read_times(alone.folder) == ProgramTimes()
    launch = next(launch for launch in real.launches if launch["global"] == [1])
    assert read_times(real.folder).by_slot[launch["slot"]].timed_calls == alone.stdout.count("times") >= 10
    assert not launch["is_timed"]


def test_a_time_is_in_the_spool_as_soon_as_the_program_has_waited_in_any_way(real):
    assert [by_size(real, str(size))[size].timed_calls for size in range(10, 17)] == [1, 1, 1, 1, 1, 1, 2]


def test_a_blocked_event_holds_up_no_other(real, runtime):
    if runtime.name == "nvidia":
        pytest.skip("on this driver the program hangs alone too")
    assert [by_size(real, "blocked")[size].timed_calls for size in range(20, 24)] == [0, 1, 0, 1]
    assert [by_size(real)[size].timed_calls for size in range(20, 24)] == [1, 1, 1, 1]


def test_calls_that_did_not_run_take_no_time(real):
    time = by_size(real)[30]
    assert (time.timed_calls, time.total_ns) == (1, time.ns)


def test_each_call_counts_once_with_threads_and_forks(real, runtime):
    many, forked = by_size(real)[40], by_size(real)[41]
    assert (many.sent_calls, forked.timed_calls) == (1000, 1)
    assert many.timed_calls == 1000 if runtime.info.is_cpu else 512 <= many.timed_calls <= 1000  # A GPU's are sampled.


def test_tasks_and_command_buffers_of_one_kernel_are_timed(real):
    times = read_times(real.folder)
    fixed = {launch["global"][0]: launch["slot"] in times.by_slot for launch in real.launches if "is_fixed" in launch}
    assert fixed in ({1: True}, {1: True, 51: True, 52: False})
    assert (times.unaccounted_ns > 0) == (52 in fixed)


def test_only_a_share_of_many_brief_calls_is_timed_and_their_sum_holds(made_up):
    brief, long = by_size(made_up)[60], by_size(made_up)[61]
    assert brief.timed_calls < 8000 / 2
    assert brief.total_ns == pytest.approx(500 * 2000 + 7500 * 10_000, rel=0.01)
    assert (long.timed_calls, long.ns) == (1000, 1000 * 200_000)


def test_turning_profiling_off_only_hides_it(made_up):
    turns = [(0, 0), (2, -7), (0, -7), (0, 0)]
    assert made_up.stdout.splitlines() == [f"set 0, was {bits}, times {status}" for bits, status in turns]
    assert by_size(made_up)[2].timed_calls == 4


def test_a_queue_on_the_device_is_left_alone(made_up):
    assert made_up.stderr == "asked for 5\n"


def test_a_driver_that_refuses_profiling_is_timed_by_the_wall_clock(cases, quickest_runtime):
    done = cases.run(quickest_runtime, "numbered_calls", is_faulty=True, NO_PROFILING="1")
    assert by_size(done)[7].timed_calls > 0 and by_size(done)[7].total_ns > 0


def test_a_split_is_one_call(cases, quickest_runtime, made_up):
    launch_id = next(launch["id"] for launch in made_up.launches if launch["global"] == [7])
    line = "step", launch_id, *step(4, split=1, guards="untimed>=1")
    time = by_size(cases.run(quickest_runtime, "split", (TIME, line), is_faulty=True))[7]
    assert (time.timed_calls, time.ns, time.own_samples, time.step_samples) == (1, 1000 + 10 + 1004, (), ())


def test_each_pair_of_calls_has_one_step_in_no_fixed_order(cases, quickest_runtime):
    plan = TIME, ALTERNATE, ("record", 1)
    time = by_size(cases.run(quickest_runtime, "numbered_calls", plan, is_faulty=True))[7]
    # Call n takes 10,000 n ns. So does each of the step's two parts, the second 4 more, and 10 pass between them.
    own, stepped = [ns / 10_000 for ns in time.own_samples], [(ns - 14) / 20_000 for ns in time.step_samples]
    pairs = list(zip(own, stepped, strict=True))
    assert [sorted(pair) for pair in pairs] == [[call, call + 1] for call in range(11, 211, 2)]
    orders = [first < second for first, second in pairs]
    assert all(30 < sum(map(bool.__eq__, orders, orders[period:])) < 70 for period in range(1, 5))
