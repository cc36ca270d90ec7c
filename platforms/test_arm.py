"""The aarch64 wheel under qemu-user, with Debian's PoCL and the real Arm Compute Library. `make test-arm` runs this.

SYSROOT names the folder that make_sysroot.sh filled. Times mean nothing here, so tests/c/stand_in.c makes them up.
"""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SYSROOT = Path(os.environ["SYSROOT"]).resolve()
LIBRARIES, EMULATE = SYSROOT / "usr/lib/aarch64-linux-gnu", SYSROOT / "emulate"
RIGHT = "0 wrong values\n"
QUICKLY = "--level", "rapid", "--no-wrap", "--exact"
# Arm's library refuses a device without Arm's extension for non-uniform work-groups, so PoCL has to pass for a Mali.
MALI = {"STAND_IN_MALI": "Mali-G76 r0p0"}


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    # The cross compiler's own C and C++ libraries may be older than the sysroot's, which are the ones that run.
    common = f"--sysroot={SYSROOT}", f"-L{LIBRARIES}", "-Wl,--allow-shlib-undefined", "-w"
    for compiler, output, *words in (
        ("gcc", "transpose", "examples/transpose.c", "-lOpenCL"),
        ("gcc", "stand_in.so", "tests/c/stand_in.c", "-Icltune/layer", "-Icltune/layer/vendor", "-shared", "-fPIC"),
        ("g++", "arm_library", "platforms/arm_library.cpp", "-larm_compute"),
    ):
        subprocess.run([f"aarch64-linux-gnu-{compiler}", *common, "-o", folder / output, *words], cwd=ROOT, check=True)
    return folder


class Machine:
    def __init__(self, folder, built):
        self.folder, self.transpose = folder, (EMULATE, built / "transpose")
        self.arm_library = EMULATE, built / "arm_library"
        self.variables = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": SYSROOT / "site",
            "COMPILER_PATH": SYSROOT / "linker",
            "OCL_ICD_VENDORS": f"{SYSROOT}/etc/OpenCL/vendors/",
            "XDG_CACHE_HOME": built / "cache",
            "POCL_WORK_GROUP_SPECIALIZATION": "0",  # Otherwise PoCL compiles a kernel again for each local size.
            "CLTUNE_FRONT": "never",  # The OpenCL libraries that cltune would find are the emulating machine's.
            "OPENCL_LAYERS": built / "stand_in.so",
            "STAND_IN_CLOCK": "1",
            "STAND_IN_LOG": "driver.log",
        }

    def run(self, *words):
        (self.folder / "driver.log").write_text("")
        done = subprocess.run(words, cwd=self.folder, env=self.variables, text=True, capture_output=True, timeout=900)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def cltune(self, *words):
        return self.run(SYSROOT / "python", "-m", "cltune", *words)

    def launch(self, command, *words):
        """The report's one launch, from a program whose output was right."""
        assert self.cltune(command, "--json", "report.json", *words).endswith(RIGHT)
        (launch,) = json.loads((self.folder / "report.json").read_text())["launches"]
        return launch

    def rows(self, table):
        rows = json.loads(self.cltune("load", table, "--json", "-"))["rows"]
        return {row["id"]: (row["local"], row["wbsm"]) for row in rows}

    def widths(self):
        """The local sizes along x that reached the driver in the last command."""
        return {int(line.split()[3]) for line in (self.folder / "driver.log").read_text().splitlines()}


@pytest.fixture
def machine(tmp_path, built):
    return Machine(tmp_path, built)


def test_a_c_program_is_recorded_and_tuned_and_its_row_applies(machine):
    tuned = machine.launch("run", *QUICKLY, *machine.transpose)
    assert tuned["status"] == "tuned", tuned
    assert machine.launch("load", "cltune.csv", *machine.transpose)["status"] == "loaded"
    assert machine.widths() == {tuned["local"][0]}
    exports = machine.cltune("env", "cltune.csv")
    assert machine.run("sh", "-c", f'{exports} exec "$@"', "sh", *machine.transpose).endswith(RIGHT)
    assert machine.widths() == {tuned["local"][0]}

    # Mali's own library ignores layers. So does a loader that no longer knows the name of their variable.
    loader = (LIBRARIES / "libOpenCL.so.1").read_bytes()
    (machine.folder / "libOpenCL.so.1").write_bytes(loader.replace(b"OPENCL_LAYERS", b"UNUSED_LAYERS"))
    machine.variables |= {"CLTUNE_FRONT": "always", "LD_LIBRARY_PATH": machine.folder}
    loaded = machine.launch("load", "cltune.csv", *machine.transpose)
    assert (loaded["status"], loaded["calls"]) == ("loaded", tuned["calls"])
    assert machine.widths() == set()  # The stand-in is a layer, and so was not loaded.


@pytest.mark.parametrize("form", ["acl", "acl-wbsm", "acl-legacy"])
def test_arms_tuner_loads_each_form_of_table_and_cltune_loads_what_it_saves(machine, form):
    rows = {
        "a_lws_g76_MP8": ("4;2;1;0", [4, 2, 1], 0),
        "by_driver_g76_MP8": ("0;0;0;0", [0, 0, 0], 0),
        "modified_5th Gen_MP12": ("8;1;2;-3", [8, 1, 2], -3 if form == "acl-wbsm" else 0),
        "split_g76_MP8": ("16;1;1;0;split", [16, 1, 1], 0),
        "wrapped_g76_MP8": ("1;1;1;0;wrapped", [1, 1, 1], 0),
    }
    (machine.folder / "given.csv").write_text("lws wbsm\n" + "".join(f"{id_};{row[0]}\n" for id_, row in rows.items()))
    machine.cltune("save", "--format", form, "-o", "ours.csv", "given.csv")
    machine.run(*machine.arm_library, "copy", "ours.csv", "arms.csv")
    assert machine.rows("arms.csv") == {launch_id: row[1:] for launch_id, row in rows.items()}


def test_arms_tuner_tunes_an_operator_and_then_obeys_a_table_of_cltunes(machine):
    machine.variables |= MALI
    assert machine.run(*machine.arm_library, "tune", "arms.csv") == RIGHT
    (launch_id,) = machine.rows("arms.csv")
    assert launch_id.startswith("activation_layer_f32_64_16_midgard_MP")  # docs/arm.md explains this target.
    (machine.folder / "given.csv").write_text(f"id,x,y,z\n{launch_id},4,2,1\n")
    machine.cltune("save", "-o", "ours.csv", "given.csv")
    assert machine.run(*machine.arm_library, "use", "ours.csv") == RIGHT and machine.widths() == {4}


def test_an_operator_is_recorded_and_tried_and_a_row_applies_to_it(machine):
    machine.variables |= MALI
    operator = *machine.arm_library, "run"
    # Under emulation, parsing the operator's source takes longer than the analysis allows.
    tried = machine.launch("run", *QUICKLY, "--unpin", "activation_layer", *operator)
    assert tried["status"] == "kept" and tried["trials"] and "_g76_MP" in tried["id"], tried
    (machine.folder / "t.csv").write_text(f"lws\n{tried['id']};4;2;1\n")
    assert machine.launch("load", "t.csv", *operator)["status"] == "loaded" and machine.widths() == {4}


def test_arms_parser_refuses_just_the_mlgo_files_that_cltune_warns_of(machine):
    text = (ROOT / "tests/fixtures/gemm.mlgo").read_text()
    cases = json.loads((ROOT / "tests/fixtures/mlgo_spellings.json").read_text())
    for case in cases:
        (machine.folder / case["about"]).write_bytes(text.replace(case["old"], case["new"]).encode())
    verdicts = machine.run(*machine.arm_library, "mlgo", *(case["about"] for case in cases)).split()
    refused = [case["about"] for case, verdict in zip(cases, verdicts, strict=True) if verdict == "refused"]
    assert refused == [case["about"] for case in cases if "line" in case]
