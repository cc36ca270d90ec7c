"""Recording, replay, and the worker that survives unpinned kernels."""

import json
import operator
import shutil
import sys

import numpy as np
import pytest

from cltune.formats.capture import Argument, read_capture
from tests.support.runtimes import ROWS_ONLY, Runtime, runtime_names
from tests.support.shell import COUNT, LAUNCH, Shell


@pytest.fixture(scope="module")
def recording(quickest_runtime, tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("recording"), quickest_runtime.variables)
    shell.cltune("record", "-o", "capture", *COUNT, 64, 4096)
    return shell.folder / "capture"


@pytest.fixture
def recorded(shell, recording):
    shutil.copytree(recording, shell.folder / "capture")
    return shell


def test_a_capture_moves_and_is_tuned_for_any_device(recorded, runtime, tmp_path_factory):
    elsewhere = Shell(tmp_path_factory.mktemp("elsewhere"), runtime.variables)
    shutil.move(recorded.folder / "capture", elsewhere.folder / "moved")
    done = elsewhere.report("run", "--no-wrap", "moved")
    assert [launch["calls"] for launch in done.launches] == [2, 2]
    assert set(elsewhere.rows()) == {
        launch["id"] for launch in elsewhere.report("load", "cltune.csv", *COUNT, 64, 4096).launches
    }
    assert {launch["status"] for launch in elsewhere.report("load", "cltune.csv", "moved").launches} == {"loaded"}


def blob(folder):
    return max((folder / "blobs").iterdir(), key=lambda path: path.stat().st_size)


def edit(folder, old, new):
    manifest = folder / "capture.json"
    assert old in manifest.read_text()
    manifest.write_text(manifest.read_text().replace(old, new))


def link_out(folder):
    path = blob(folder)
    path.symlink_to(path.rename(folder.parent / "outside"))


DAMAGES = {
    "was truncated or edited": lambda folder: blob(folder).write_bytes(b"short"),
    "is missing from the capture": lambda folder: blob(folder).unlink(),
    "may not lead outside": link_out,
    "is damaged (Input data was truncated": lambda folder: edit(folder, "true\n}", ""),
    "is damaged (Expected `str` matching": lambda folder: edit(folder, blob(folder).name, "../../outside"),
    "was edited": lambda folder: edit(folder, '"calls": 2', '"calls": 3'),
    "has version 9": lambda folder: edit(folder, '"version": 4', '"version": 9'),
    "is not a capture": lambda folder: (folder / "capture.json").unlink(),
}


def test_a_damaged_capture_gets_a_clear_error(recorded):
    for number, (message, damage) in enumerate(DAMAGES.items()):
        damage(shutil.copytree(recorded.folder / "capture", recorded.folder / f"copy{number}"))
        assert message in recorded.error("run", f"copy{number}")


def test_launches_past_the_size_cap_are_reported(shell):
    done = shell.report("run", "--max-size", "0.01", sys.executable, *COUNT, 64, 100_000)
    assert [launch["status"] == "skipped" for launch in done.launches] == [False, True]
    assert "--max-size" in done.launches[1]["reason"]


def test_inputs_that_are_read_in_several_pieces_are_recorded_whole(shell):
    program = """
        import numpy as np, pyopencl as cl
        context = cl.create_some_context(interactive=False)
        values = np.arange(257 * 130 * 131, dtype=np.float32).reshape(257, 130, 131)
        flags = cl.mem_flags.READ_ONLY | cl.mem_flags.COPY_HOST_PTR
        pixel = cl.ImageFormat(cl.channel_order.R, cl.channel_type.FLOAT)
        readable, forbidden = (
            cl.create_image(context, flags | access, pixel, values.shape[::-1], hostbuf=values)
            for access in (0, cl.mem_flags.HOST_NO_ACCESS)
        )
        buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR | cl.mem_flags.HOST_NO_ACCESS, hostbuf=-values)
        source = "kernel void work(image3d_t a, image3d_t b, global float *c) { c[0] = get_image_width(a); }"
        work = cl.Program(context, source).build().work
        work(cl.CommandQueue(context), (8,), None, readable, forbidden, buffer).wait()
    """
    shell.cltune("record", "-o", "capture", shell.write("app.py", program))
    capture, values = read_capture(shell.folder / "capture"), np.arange(257 * 130 * 131, dtype=np.float32)
    recorded = [capture.blobs.read(memory.blob) for memory in capture.manifest.launches[0].memories]
    matches = list(map(operator.eq, recorded, [values.tobytes(), values.tobytes(), (-values).tobytes()]))
    assert matches == [True] * 3  # A failure would print megabytes if the bytes were compared here.


def test_recording_replaces_a_capture_and_nothing_else(recorded):
    recorded.cltune("record", "-o", "capture", *COUNT, 32)
    assert [launch["global"] for launch in json.loads(recorded.read("capture/capture.json"))["launches"]] == [[32]]
    recorded.write("mine/notes.txt", "keep")
    assert "has other files" in recorded.error("record", "-o", "mine", *COUNT, 32)


def test_a_number_is_never_replayed_for_a_pointer(recorded):
    capture = read_capture(recorded.folder / "capture")
    capture.manifest.launches[0].arguments = [Argument("value", (0x7F0000001000).to_bytes(8, "little").hex())]
    capture.manifest.launches[0].pattern = "."
    capture.write()
    assert [launch["reason_code"] for launch in recorded.report("run", "capture").launches] == [
        "unknown_argument",
        None,
    ]


def test_temporary_captures_are_private_and_removed(shell):
    (shell.folder / "tmp").mkdir()
    shell.variables["TMPDIR"] = str(shell.folder / "tmp")
    assert shell.cltune("run", "sh", "-c", 'stat -c %a "$TMPDIR"/cltune-*').stdout == "700\n"
    assert not list((shell.folder / "tmp").iterdir())


def test_the_launch_with_the_most_total_time_is_tuned_first(shell, stand_in, made_up_clock):
    shell.variables |= made_up_clock
    shell.cltune("record", "-o", "capture", *COUNT, 64, 1 << 16, 128)
    shell.variables |= stand_in
    shell.report("run", *ROWS_ONLY, "capture")
    assert next(sent[1] for sent in shell.sent("work") if sent[2]) == 1 << 16


@pytest.mark.parametrize("name", [name for name in runtime_names() if name in ("pocl", "intel")][-1:])
def test_an_unpinned_kernel_that_crashes_or_hangs_costs_those_sizes(name, tmp_path, tmp_path_factory):
    """It runs on a CPU, so that it never hangs a GPU."""
    shell = Shell(tmp_path, Runtime(name, tmp_path_factory.mktemp("vendors")).quick | {"TEST_HANGS": "1"})
    source = """
        kernel void work(volatile global int *a) {
            if (get_local_size(0) == 8) a[(size_t)1 << 44] = 1;
            while (get_local_size(0) == 16 && a[get_global_id(0)] < 5) {}
            a[get_global_id(0)] += get_local_size(0) == 4 ? 2 : 1;
        }"""
    done = shell.report("run", "--unpin", "w*", "--level", "exhaustive", LAUNCH, shell.write("k.cl", source), "64/2")
    (evidence,) = json.loads(shell.read("cltune.evidence.json"))["launches"]
    failures = {
        timing["local"][0]: timing["failure"]
        for timing in evidence["candidates"]
        if timing["local"] and "failure" in timing
    }
    assert (
        sorted(failures) == [4, 8, 16]
        and ["differs" in failures[4], "crashed" in failures[8], "hung" in failures[16]] == [True] * 3
    )
    assert done.stdout == "2 2 128\n" and [row.local[0] not in failures for row in shell.rows().values()] == [True]


def test_large_buffers_that_the_layer_reads_side_by_side_are_each_recorded_whole(each):
    script = """
        import numpy as np, pyopencl as cl

        context = cl.create_some_context(False)
        contents = [np.arange(start, start + 9_000_001, dtype=np.int32) for start in (1, 2, 1, 3, 4)]
        buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=content) for content in contents]
        parameters = ", ".join(f"global int *{name}" for name in "abcde")
        program = cl.Program(context, f"kernel void work({parameters}) {{ a[get_global_id(0)] = *b + *c + *d + *e; }}")
        program.build().work(cl.CommandQueue(context), (4096,), None, *buffers).wait()
    """
    each.cltune("record", "-o", "capture", sys.executable, each.write("app.py", script))
    (launch,) = read_capture(each.folder / "capture").manifest.launches
    names = [memory.blob for memory in launch.snapshots[0].memories]
    for name, start in zip(names, (1, 2, 1, 3, 4), strict=True):
        found = np.fromfile(each.folder / "capture" / "blobs" / name, np.int32)
        assert np.array_equal(found, np.arange(start, start + 9_000_001))
    assert names[0] == names[2]
