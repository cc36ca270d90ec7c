"""Device tests run once on each OpenCL runtime that works here, and fail when there is none.

CLTUNE_TEST_RUNTIMES names runtimes that must be among them. CLTUNE_SHARED names a folder of outside programs and data.
"""

import os
from pathlib import Path

import pytest
from hypothesis import settings

from cltune import ContextControl
from tests.support.runtimes import (
    Runtime,
    compile_c,
    list_drivers_in_a_folder,
    loader_for_layers,
    quickest_name,
    runtime_names,
)
from tests.support.sessions import Project
from tests.support.shell import Shell

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


def pytest_configure():
    list_drivers_in_a_folder()


def pytest_generate_tests(metafunc):
    """Only now are the devices listed, so that tests which need none load no driver."""
    if "runtime" in metafunc.fixturenames:
        metafunc.parametrize("runtime", runtime_names(), indirect=True, scope="session")


@pytest.fixture(params=["layer", "hook"])
def way(request, monkeypatch):
    """Scripts run under the layer, or under the hook as they do where there is no layer."""
    monkeypatch.setenv("TEST_WAY", request.param)
    return request.param


@pytest.fixture(scope="session")
def runtime(request, tmp_path_factory):
    return Runtime(request.param, tmp_path_factory.mktemp("vendors"))


@pytest.fixture(scope="session")
def quickest_runtime(tmp_path_factory):
    """For what does not depend on the driver."""
    runtime = Runtime(quickest_name(), tmp_path_factory.mktemp("vendors"))
    runtime.variables = runtime.quick
    return runtime


@pytest.fixture
def each(runtime, tmp_path):
    """A shell on each runtime in turn."""
    return Shell(tmp_path, runtime.quick)


@pytest.fixture
def shell(quickest_runtime, tmp_path):
    return Shell(tmp_path, quickest_runtime.variables)


@pytest.fixture
def bare(tmp_path, tmp_path_factory):
    """A shell with no OpenCL platform."""
    return Shell(tmp_path, {"OCL_ICD_VENDORS": f"{tmp_path_factory.mktemp('none')}/", "OCL_ICD_FILENAMES": ""})


@pytest.fixture
def control(runtime):
    with ContextControl(device=runtime.device) as made:
        yield made


@pytest.fixture(scope="session")
def stand_in(tmp_path_factory):
    """Variables that put tests/c/stand_in.c between cltune and the driver."""
    library = compile_c(tmp_path_factory.mktemp("stand-in") / "stand_in.so", "tests/c/stand_in.c", "-shared", "-fPIC")
    return {"OPENCL_LAYERS": str(library), "STAND_IN_LOG": "driver.log"} | loader_for_layers()


@pytest.fixture(scope="session")
def made_up_clock(stand_in):
    """Variables under which kernels really run, and their events give times that depend only on the sizes."""
    return stand_in | {"STAND_IN_CLOCK": "1", "STAND_IN_LOG": os.devnull}


@pytest.fixture(scope="session")
def shared():
    if not os.environ.get("CLTUNE_SHARED"):
        pytest.skip("CLTUNE_SHARED is not set")
    return Path(os.environ["CLTUNE_SHARED"]).absolute()


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
