"""Stops a command at each of its writes and renames, as a kill or a full disk would."""

import errno
import os
import shutil
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest import mock

# Python announces each of these before it happens. A folder's names are exchanged by a call that ctypes looks up.
NEED_ROOM = {"open", "fsync", "os.mkdir", "os.link", "os.rename", "ctypes.dlsym"}
STEPS = NEED_ROOM | {"os.remove", "os.rmdir", "os.chmod"}
_watchers = []


def _announce(event, arguments):
    if _watchers and event in STEPS and (event != "open" or arguments[2] & os.O_CREAT):
        watcher = _watchers.pop()  # What it does itself is no step.
        try:
            watcher(event, arguments)
        finally:
            _watchers.append(watcher)


@cache
def _listen():
    sys.addaudithook(_announce)


@contextmanager
def _watching(watcher):
    _listen()
    with mock.patch.object(os, "fsync", lambda file: _announce("fsync", (file,))):
        _watchers.append(watcher)
        try:
            yield
        finally:
            _watchers.pop()


def tree(folder):
    """Gives the mode and the bytes of everything in a folder, hidden or not."""
    return {
        str(path.relative_to(folder)): (path.stat().st_mode, path.is_file() and path.read_bytes())
        for path in folder.rglob("*")
    }


def after_each_kill(folder, command):
    """Runs the command on a copy of the folder, and gives each other state that a kill could have left it in."""
    copy, states, copies = shutil.copytree(folder, folder.with_name("running")), [tree(folder)], []

    def keep_state(*_):
        if (state := tree(copy)) not in states:
            states.append(state)
            copies.append(shutil.copytree(copy, folder.with_name(f"killed-{len(states)}")))

    def watch(event, arguments):
        keep_state()
        if event == "fsync":  # The kill may also come in the middle of the write.
            data = Path(f"/dev/fd/{arguments[0]}").read_bytes()
            os.ftruncate(arguments[0], len(data) // 2)
            keep_state()
            os.pwrite(arguments[0], data, 0)

    with _watching(watch):
        command(copy)
    return [*copies, copy]


def after_each_full_disk(folder, command, error):
    """Runs the command on a copy of the folder for each step, from which on there is no room. Gives the copies."""
    copies, has_failed = [], True
    while has_failed:
        copies.append(shutil.copytree(folder, folder.with_name(f"full-{len(copies)}")))
        steps = []

        def watch(event, _, steps=steps):
            if event in NEED_ROOM:
                steps.append(event)
                if len(steps) >= len(copies):
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        try:
            with _watching(watch):
                command(copies[-1])
        except error as caught:
            assert os.strerror(errno.ENOSPC) in str(caught)
        has_failed = len(steps) >= len(copies)
    return copies
