"""A program keeps its own OpenCL library, and gets the layer all the same."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

from cltune.errors import CltuneError, InputError
from cltune.spool import libraries, loading
from tests.support.runtimes import ROOT, compile_c
from tests.support.shell import Shell

pytestmark = [pytest.mark.xdist_group("loader")]
SHARED = "-shared", "-fPIC"
PROGRAM = "tests/c/loader_program.c"


def vendor_library(output, backend, *options):
    calls = re.findall(r"X\((cl\w+),", (ROOT / "cltune/layer/loader/calls.h").read_text())
    script = output.with_suffix(".map")
    script.write_text(
        "{ local: " + "".join(f"{name}; " for name in calls[calls.index("clCreateCommandQueueWithProperties") :]) + "};"
    )
    options = f'-DBACKEND="{backend}"', f"-Wl,--version-script={script}", *options
    return compile_c(output, *SHARED, "tests/c/loader_vendor.c", *options, "-ldl")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The system's loader, a copy that ignores layers, a vendor's library over that, and a program that opens any."""
    folder = tmp_path_factory.mktemp("loaders")
    system = Path(subprocess.check_output(["cc", "-print-file-name=libOpenCL.so.1"], text=True).strip()).resolve()
    for name in ("old", "mali"):
        (folder / name).mkdir()
    old = folder / "old/libOpenCL.so.1"
    old.write_bytes(system.read_bytes().replace(b"OPENCL_LAYERS", b"OPENCL_LAYERZ"))
    mali = vendor_library(folder / "mali/libmali.so", old, "-Wl,-soname,libmali.so,--hash-style=sysv")
    for name in ("libOpenCL.so", "libGLES_mali.so"):
        (mali.parent / name).symlink_to(mali.name)
    opener = compile_c(folder / "opener", "-DOPENED", PROGRAM, "-ldl")
    return SimpleNamespace(folder=folder, system=system, old=old, mali=mali, opener=opener)


@pytest.fixture(scope="module")
def table(built, quickest_runtime):
    """Its row turns the program's local size of 8 into 16."""
    shell = Shell(built.folder, quickest_runtime.variables)
    shell.plant("16;1;1", built.opener, built.system)
    exports = dict(shlex.split(line)[1].split("=", 1) for line in shell.cltune("env", "cltune.csv").stdout.splitlines())
    return {name: exports[name] for name in ("CLTUNE_TABLE", "CLTUNE_PLAN")}


def variables_in(environment, *program):
    with mock.patch.dict(os.environ, environment, clear=True):
        return loading.layer_variables(*program)


def front(shell):
    shell.variables |= variables_in(shell.variables | {"CLTUNE_FRONT": "always"})


def count_with(shell, stand_in):
    """Puts the stand-in where cltune's layer goes, so that its log shows how often a launch passes there."""
    front(shell)
    shell.variables |= stand_in | {"CLTUNE_LAYERS": stand_in["OPENCL_LAYERS"]}


def assert_only_the_size_changes(shell, table, *words):
    alone = shell.run(*words)
    shell.variables |= table | variables_in(shell.variables, str(words[0]))
    loaded = shell.run(*words)
    assert "local size 8" in alone.stdout
    assert (loaded.stdout, loaded.stderr) == (alone.stdout.replace("local size 8", "local size 16"), alone.stderr)
    return loaded.stdout


@pytest.mark.parametrize(
    ("library", "options"),
    [
        ("old", "-Wl,--enable-new-dtags,-z,lazy"),
        ("old", "-Wl,--disable-new-dtags,-z,now -fno-plt"),
        ("old", "-no-pie"),
        ("mali", "-Wl,--disable-new-dtags"),
    ],
)
def test_a_program_that_links_its_library(shell, built, table, library, options):
    path = getattr(built, library)
    program = compile_c(shell.folder / "linked", PROGRAM, path, f"-Wl,-rpath,{path.parent}", *options.split(), "-ldl")
    assert_only_the_size_changes(shell, table, program)


@pytest.mark.parametrize("name", ["libOpenCL.so.1", "libOpenCL.so", "libGLES_mali.so"])
def test_each_name_keeps_its_own_library_and_symbols(shell, built, table, name):
    shell.variables["LD_LIBRARY_PATH"] = f"{built.old.parent}:{built.mali.parent}"
    output = assert_only_the_size_changes(shell, table, built.opener, name)
    assert ("clCloneKernel is there" in output) == (name == "libOpenCL.so.1")


def test_a_library_opened_by_its_path_in_a_child(shell, built, table):
    shell.variables["CLTUNE_FRONT"] = "always"
    parent = f"import subprocess; subprocess.run(['sh', '-c', '{built.opener} {built.old}'], check=True)"
    assert_only_the_size_changes(shell, table, sys.executable, "-c", parent)


@pytest.mark.parametrize("order", ["", "none"])
def test_the_platforms_keep_their_order(tmp_path, built, order):
    """With every runtime of this machine listed, in ocl-icd's own order and in that of the folder."""
    shell = Shell(tmp_path, {"OCL_ICD_PLATFORM_SORT": order})
    alone = shell.run(built.opener, built.old).stdout
    front(shell)
    assert "platform " in alone and shell.run(built.opener, built.old).stdout == alone


def test_another_layer_runs_only_where_it_would_alone(shell, built, table, stand_in):
    shell.variables |= stand_in | table
    front(shell)
    assert "local size 16" in shell.run(built.opener, built.old).stdout
    assert not (shell.folder / "driver.log").exists()
    shell.run(built.opener, built.system)
    assert shell.sent("work") == [(0, 64, 16, 0)]


def test_a_launch_passes_the_layer_once(shell, built, stand_in):
    wrapper = vendor_library(shell.folder / "wrapper.so", built.system)
    count_with(shell, stand_in)
    cases = [built.system], [built.old], [built.old, built.system], [built.old, built.mali], [wrapper]
    for number, opened in enumerate(cases, 1):
        shell.run(built.opener, *opened)
        assert len(shell.sent("work")) == number, opened


def test_a_librarys_call_to_itself_does_not_pass_the_layer(shell, built, stand_in):
    sealed = vendor_library(shell.folder / "sealed.so", built.old, "-Wl,-z,relro,-z,now")
    count_with(shell, stand_in)
    shell.variables["LAUNCH_FROM_WITHIN"] = "1"
    for library in (built.mali, sealed):
        shell.run(built.opener, library)
    assert shell.sent("work") == [(0, 64, 8, 0)] * 2


def test_a_driver_that_the_program_loaded_before_its_loader_did(each, built, stand_in):
    """On a Mali board, OpenGL brings in the library that the loader then opens as a driver."""
    driver = next(Path(each.variables["OCL_ICD_VENDORS"]).glob("*.icd")).read_text().strip()
    each.variables |= stand_in
    front(each)
    each.variables["LD_PRELOAD"] = driver
    each.run(built.opener, built.system)
    assert len(each.sent("work")) == 1


def test_a_program_with_large_thread_local_storage_is_unharmed(shell):
    """jemalloc has this much."""
    source = 'static __thread char a[2700] __attribute__((tls_model("initial-exec"))); char *b(void) { return a; }'
    library = compile_c(shell.folder / "large.so", *SHARED, shell.folder / shell.write("large.c", source))
    front(shell)
    shell.variables["LD_PRELOAD"] = str(library)
    done = shell.python("-c", "import ctypes; print(hasattr(ctypes.CDLL(None), 'clGetPlatformIDs'))")
    assert (done.stdout, done.stderr) == ("False\n", "")


def test_the_variables_do_not_grow_under_themselves(built):
    elsewhere = "/elsewhere/cltune/intercept"
    start = {
        "OPENCL_LAYERS": f"a.so:{elsewhere}/_layer.abi3.so:b.so",
        "LD_AUDIT": f"{elsewhere}/_loader.abi3.so:c.so",
        "GLIBC_TUNABLES": "glibc.malloc.check=0",
    }
    once = variables_in(start)
    assert once["OPENCL_LAYERS"] == once["CLTUNE_LAYERS"] == f"a.so:b.so:{loading.layer_library()}"
    assert re.fullmatch(f"c.so:{re.escape(str(ROOT))}/cltune/spool/_loader[^:]*", once["LD_AUDIT"])
    assert once["GLIBC_TUNABLES"].startswith("glibc.malloc.check=0:")
    assert variables_in(once) == variables_in(once | {"OPENCL_LAYERS": "a.so"}) == once
    assert variables_in(once | {"CLTUNE_FRONT": "never"})["LD_AUDIT"] == "c.so"


def test_only_a_library_that_ignores_layers_needs_a_front(built, tmp_path, monkeypatch):
    known = libraries.opencl_libraries()
    assert built.system in known
    monkeypatch.setattr(loading, "opencl_libraries", lambda program: libraries.opencl_libraries(program) - known)
    shutil.copy(built.system, tmp_path / "libOpenCL.so.1")
    (tmp_path / "libOpenCL.so").write_text("INPUT(libOpenCL.so.1)")
    (tmp_path / "libmali.so").touch()
    assert set(variables_in({"LD_LIBRARY_PATH": str(tmp_path)})) == {"OPENCL_LAYERS", "CLTUNE_LAYERS"}
    for name, path in (("LD_LIBRARY_PATH", built.mali.parent), ("OPENCV_OPENCL_RUNTIME", built.old)):
        assert "LD_AUDIT" in variables_in({name: str(path)})


def test_it_names_what_is_wrong(monkeypatch):
    with pytest.raises(InputError, match="CLTUNE_FRONT is 'yes'"):
        variables_in({"CLTUNE_FRONT": "yes"})
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(CltuneError, match="only on Linux"):
        loading.layer_variables()
