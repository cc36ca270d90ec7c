"""Tuning on a loopback Dask cluster, with one worker for each runtime."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from distributed import Client, LocalCluster

from cltune.targets.suite import BUNDLED
from tests.support.runtimes import ROWS_ONLY, Runtime, runtime_names
from tests.support.shell import CLTUNE, COUNT, Shell

SIZES = range(64, 64 * 13, 64)


@pytest.fixture
def cluster(shell, tmp_path_factory):
    with ExitStack() as stack:
        scheduler = stack.enter_context(LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0"))
        client = stack.enter_context(Client(scheduler))

        def start(*names):
            workers = []
            for name in names:  # each in a folder of its own, with none of the target's files
                runtime = Runtime(name, tmp_path_factory.mktemp("vendors"))
                words = (
                    sys.executable,
                    "-m",
                    "dask",
                    "worker",
                    scheduler.scheduler_address,
                    "--no-nanny",
                    "--no-dashboard",
                )
                place = Shell(tmp_path_factory.mktemp("worker"), runtime.variables)
                workers.append(
                    stack.enter_context(place.start(*words, "--host", "127.0.0.1", stderr=subprocess.DEVNULL))
                )
                stack.callback(workers[-1].kill)
                workers[-1].kind = runtime.info.kind
            client.wait_for_workers(len(names), timeout=60)
            return workers

        shell.cltune("record", "-o", "capture", *COUNT, *SIZES)
        shell.variables["OCL_ICD_VENDORS"] = f"{tmp_path_factory.mktemp('none')}/"  # the client needs no device
        yield start, scheduler.scheduler_address


def test_one_command_gives_rows_for_every_kind_of_device(shell, cluster):
    start, address = cluster
    kinds = [worker.kind for worker in start(*runtime_names())]
    for file in BUNDLED.glob("transpose.*"):
        shell.write(file.name, file.read_text().replace("1024", "256").replace("4096", "256"))
    for target, count in (("capture", len(SIZES)), ("transpose.toml", len(SIZES) + 1)):
        shell.report("run", *ROWS_ONLY, "--scheduler", address, target)
        assert [sum(id_.endswith(f"_{kind}") for id_ in shell.rows()) for kind in kinds] == [count] * len(kinds)


@pytest.mark.parametrize("has_spare", [True, False])
def test_a_killed_worker_loses_no_finished_row(shell, cluster, quickest_runtime, has_spare):
    start, address = cluster
    victim, *_ = start(*[quickest_runtime.name] * (1 + has_spare))
    with shell.start(*CLTUNE, "run", "--level", "3", "--json", "report.json", "--scheduler", address, "capture") as run:
        while not (shell.folder / "cltune.csv").exists():
            assert run.poll() is None
            time.sleep(0.005)
        victim.kill()
        finished = shell.rows()
        assert run.wait(120) == 0
    lost = [launch for launch in json.loads(shell.read("report.json"))["launches"] if launch["status"] == "skipped"]
    assert finished.items() <= shell.rows().items() and len(shell.rows()) + len(lost) == len(SIZES)
    assert {launch["reason"] for launch in lost} == (
        set() if has_spare else {"no worker with its kind of device was left"}
    )


def test_a_scheduler_that_dies_gives_one_error_and_loses_no_row(shell):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address, quiet = f"tcp://127.0.0.1:{port}", {"stderr": subprocess.DEVNULL}
    local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    shell.cltune("record", "-o", "capture", *COUNT, *range(64, 64 * 40, 64))
    with ExitStack() as stack:
        dask = sys.executable, "-m", "dask"
        scheduler = stack.enter_context(shell.start(*dask, "scheduler", "--port", port, *local, **quiet))
        stack.callback(scheduler.kill)
        stack.callback(stack.enter_context(shell.start(*dask, "worker", address, "--no-nanny", *local, **quiet)).kill)
        with Client(address, timeout=60) as client:
            client.wait_for_workers(1, timeout=60)
        run = stack.enter_context(
            shell.start(*CLTUNE, "run", "--scheduler", address, "capture", stderr=subprocess.PIPE)
        )
        while not (shell.folder / "cltune.csv").exists():
            assert run.poll() is None
            time.sleep(0.005)
        scheduler.kill()
        finished = shell.rows()
        said = run.stderr.read()
        assert run.wait() == 2 and said.count("\n") == 1 and f"the scheduler at {address} was lost" in said, said
    assert finished and finished.items() <= shell.rows().items()
