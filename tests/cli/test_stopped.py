"""Whole commands that meet a signal or a file-size limit."""

import os
import signal

import pytest

from tests.support.runtimes import ROOT
from tests.support.shell import CLTUNE, COUNT
from tests.support.stopping import tree


def test_a_signal_is_obeyed_while_the_parameters_are_read(bare):
    os.mkfifo(bare.folder / "params.toml")
    # Opening the pipe waits for its reader, whose read then lasts for as long as the pipe stays open.
    with (
        bare.start(*CLTUNE, "run", "--params", "params.toml", "true") as process,
        open(bare.folder / "params.toml", "w"),
    ):
        process.terminate()
        assert process.wait(timeout=60) == -signal.SIGTERM


@pytest.fixture
def earlier(shell):
    shell.run("cp", "-r", ROOT / "tests/fixtures/v3/capture", "capture")
    return tree(shell.folder / "capture")


def test_a_recording_whose_program_is_killed_leaves_the_earlier_capture(shell, earlier):
    program = "sh", "-c", '"$@"; kill -TERM $$', "sh", CLTUNE[0], *COUNT, 64
    done = shell.cltune("record", "-o", "capture", *program, status=-signal.SIGTERM)
    assert "the earlier capture in capture stays" in done.stderr
    assert tree(shell.folder / "capture") == earlier


def test_a_recording_that_has_no_room_leaves_the_earlier_capture(shell, earlier):
    limited = "sh", "-c", 'ulimit -f 16000; exec "$@"', "sh", CLTUNE[0], *COUNT, 1 << 23
    assert "has no room for the new capture" in shell.error("record", "-o", "capture", *limited)
    assert tree(shell.folder / "capture") == earlier
