"""A table leaves cltune: as a bundle, or as a header."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.runtimes import ROOT, compile_c, loader_for_layers
from tests.support.shell import CLTUNE
from tests.support.wrapping import WRAPPER, WrappingShell

NOBODY = 65534


@pytest.fixture(scope="module")
def first_run(quickest_runtime, stand_in, tmp_path_factory):
    shell = WrappingShell.on(quickest_runtime, stand_in, tmp_path_factory.mktemp("shipped"))
    # A header leaves out what was verified under a driver's variables.
    shell.variables.pop("POCL_WORK_GROUP_SPECIALIZATION", None)
    compile_c(shell.folder / "app", "tests/c/shipped.cpp", "-lOpenCL")
    shell.report("run", "./app")
    shell.said = shell.run("sh", "-c", 'umask 077; exec "$@"', "sh", *CLTUNE, "bundle", "-o", "tuning").stdout
    shell.enqueued()
    shell.output, shell.under_load = shell.cltune("load", "./app").stdout, shell.read("driver.log")
    return shell


@pytest.fixture
def shell(first_run, tmp_path):
    return first_run.copy_to(tmp_path)


def test_a_moved_bundle_serves_another_user_with_no_home_no_python_and_no_cache(first_run):
    assert "with 2 built wrappers" in first_run.said
    assert "glibc 2." in first_run.said
    assert WRAPPER in first_run.under_load
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o777)
        bundle = shutil.copytree(first_run.folder / "tuning", folder / "moved here")
        # A compiler leaves the name of its source file in a binary, and nothing reads that.
        files = [path for path in bundle.rglob("*") if path.is_file() and path.suffix not in (".so", ".bin")]
        texts = b"".join(path.read_bytes() for path in files)
        assert not any(os.fsencode(path) in texts for path in (ROOT, first_run.folder))
        (folder / "bin").mkdir()
        for tool in ("grep", "uname", "readlink", "ld"):
            (folder / "bin" / tool).symlink_to(shutil.which(tool))
        layers = [shutil.copy(path, folder) for path in first_run.variables["OPENCL_LAYERS"].split(":")]
        variables = {key: value for key, value in first_run.variables.items() if key.startswith(("POCL", "STAND_IN"))}
        variables |= {
            "PATH": f"{folder}/bin", "HOME": "/nonexistent", "POCL_CACHE_DIR": f"{folder}/pocl",
            "OCL_ICD_VENDORS": f"{shutil.copytree(first_run.variables['OCL_ICD_VENDORS'], folder / 'icd')}/",
            "OPENCL_LAYERS": ":".join(layers),
        }  # fmt: skip
        (folder / "icd").chmod(0o755)
        if loader := loader_for_layers().get("LD_LIBRARY_PATH"):  # The stand-in needs it, and cltune does not.
            own, *others = loader.split(":")
            shutil.copy(f"{own}/libOpenCL.so.1", folder / "bin")
            variables["LD_LIBRARY_PATH"] = ":".join([f"{folder}/bin", *others])
        app = shutil.copy(first_run.folder / "app", folder)

        def run(*words, user):
            (folder / "driver.log").unlink(missing_ok=True)
            return subprocess.run(words, cwd=folder, env=variables, user=user, capture_output=True, text=True)

        # Only root can become another user, and the driver itself may be installed where that user cannot read it.
        user = NOBODY if os.getuid() == 0 and run(app, user=NOBODY).returncode == 0 else None
        done = run(bundle / "run", app, user=user)
        assert (done.stdout, done.stderr) == (first_run.output, "")
        assert (folder / "driver.log").read_text() == first_run.under_load


@pytest.mark.parametrize("front", ["auto", "always"])
def test_its_variables_do_what_its_script_does(shell, first_run, front):
    shell.variables["CLTUNE_FRONT"] = front
    variables = dict(line.split("=", 1) for line in shell.run("tuning/run", "--variables").stdout.splitlines())
    shell.variables |= variables
    assert shell.run("./app").stdout == first_run.output and shell.read("driver.log") == first_run.under_load
    assert front == "auto" or variables["LD_AUDIT"].endswith("_loader.so")


def test_another_driver_gets_the_plain_sizes_and_another_device_nothing_both_in_silence(shell, first_run):
    shell.variables["STAND_IN_DRIVER"] = "99"
    done = shell.run("tuning/run", "./app")
    assert (done.stdout, done.stderr) == (first_run.output, "")
    assert shell.sent("plain")[0][2] > 1 and shell.sent("grouped")[0][2] == 1 and not shell.sent(WRAPPER)
    shell.variables["STAND_IN_MALI"] = "Mali-G76"
    done = shell.run("tuning/run", "./app")
    assert (done.stdout, done.stderr, shell.sent("plain")[-1][2]) == (first_run.output, "", 1)
    assert "no row or rule" in shell.run("env", "CLTUNE_VERBOSE=1", "tuning/run", "./app").stderr


def test_a_second_machine_adds_its_device_and_a_second_bundling_replaces_its_own(shell, first_run):
    second = WrappingShell(shell.folder, shell.variables | {"STAND_IN_MALI": "Mali-G76"})
    second.variables["XDG_CACHE_HOME"] += "2"
    second.report("run", "--no-wrap", "--wbsm", "-t", "mali.csv", "./app")
    assert "g76" in second.cltune("bundle", "mali.csv", "-o", "tuning").stdout and "g76" in shell.read("tuning/README")
    shell.enqueued()
    shell.run("tuning/run", "./app")
    assert shell.read("driver.log") == first_run.under_load
    shell.cltune("bundle", "--no-wrap", "-o", "tuning")
    assert "g76" in shell.read("tuning/plan") and not list(shell.folder.glob("tuning/wrappers/*"))


def test_its_wrappers_outlast_an_update_of_the_kernel_that_is_in_the_devices_name(shell):
    name = "AMD Radeon RX 6600 (radeonsi, navi23, LLVM 15.0.6, DRM 3.49, {})"
    shell.variables["STAND_IN_NAME"] = name.format("6.1.0-18")
    shell.report("run", "--exact", "--only", "grouped", "-t", "radeon.csv", "./app")
    shell.cltune("bundle", "radeon.csv", "-o", "radeon")
    shell.enqueued()
    shell.variables["STAND_IN_NAME"] = name.format("6.1.0-21")
    shell.run("radeon/run", "./app")
    assert shell.enqueued()[WRAPPER] == 10


def test_a_folder_that_holds_something_else_is_not_written_to(shell):
    assert "is not empty" in shell.error("bundle", "-o", ".") and not (shell.folder / "run").exists()


def test_a_path_that_is_too_long_for_ld_audit_still_reaches_the_program(shell, first_run):
    bundle = shutil.copytree(shell.folder / "tuning", shell.folder / ("é" * 70) / ("x" * 90))
    shell.variables["CLTUNE_FRONT"] = "always"
    done = shell.run(bundle / "run", "cat", "/proc/self/maps")
    assert "_loader.so" in done.stdout
    assert done.stderr == ""
    shell.run(bundle / "run", "./app")
    assert shell.read("driver.log") == first_run.under_load


def test_a_path_with_a_colon_is_refused(shell):
    assert "has a colon" in shell.error("bundle", "-o", "a:b/tuning")
    assert not (shell.folder / "a:b").exists()


@pytest.mark.parametrize(
    ("rows", "why"),
    [("", "no rows"), ("gemm_f32_g76_MP8;4;4;1", "Arm's library"), ("k_0123456789ab_64_g76_MP8;4;1;1", "not verified")],
)
def test_a_bundle_that_could_apply_nothing_is_an_error(shell, rows, why):
    assert why in shell.error("bundle", shell.write("typed.csv", f"lws\n{rows}"), "-o", "idle")
    assert not (shell.folder / "idle").exists()


def test_a_bundle_of_wrappers_that_cannot_be_used_is_an_error(shell):
    shell.cltune("save", "--id", "grouped*", "-o", "wrapped.csv")
    assert "these options leave out" in shell.error("bundle", "--no-wrap", "wrapped.csv", "-o", "idle")
    shell.variables |= {"STAND_IN_MALI": "Mali-G76", "XDG_CACHE_HOME": str(shell.folder / "empty")}
    assert "none could be built" in shell.error("bundle", "wrapped.csv", "-o", "idle")


def test_a_header_gives_the_plain_sizes_to_c_and_cpp(shell, first_run):
    done = shell.cltune("save", "-o", "sizes.h")
    assert "Wrote 1 local size" in done.stdout and "cltune advise" in done.stderr
    header, strict = shell.folder / "sizes.h", ("-Wall", "-Wextra", "-Werror")
    shell.run("cc", "-std=c99", "-pedantic", *strict, "-fsyntax-only", shell.write("use.c", '#include "sizes.h"'))
    compile_c(shell.folder / "app", "tests/c/shipped.cpp", f'-DSIZES="{header}"', *strict, "-lOpenCL")
    assert shell.run("./app").stdout == first_run.output
    assert shell.sent("plain")[0][2] > 1 and shell.sent("grouped")[0][2] == 1
    assert "is not a header that cltune wrote" in shell.error("save", "--format", "c", "-o", "use.c")
