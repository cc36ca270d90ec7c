"""macOS and Windows, as far as Linux can imitate them."""

import pytest

from tests.support.runtimes import ROWS_ONLY
from tests.support.shell import COUNT

AS_MACOS = """
    import sys
    import pyopencl as cl
    cl.get_cl_header_version = lambda: (1, 2)
    del cl.Kernel.clone, cl.Kernel._set_arg_svm, cl.mem_object_type.PIPE, cl.SVMPointer, cl.SVM, cl.SVMAllocation
    from cltune.spool import loading
    loading.sys = type("sys", (), {"platform": "darwin"})
"""
AS_WINDOWS = """
    import signal, sys
    from cltune.cli import options
    import filelock, jinja2, numpy, platformdirs, rich.console
    options.sys = type("sys", (), {"platform": "win32"})
    del signal.SIGHUP, signal.SIGQUIT, signal.SIGKILL, signal.SIGUSR1
    sys.modules["resource"] = sys.modules["pyopencl"] = None
"""


def test_with_opencl_1_2_and_no_layer_a_script_is_tuned_loaded_and_checked(shell):
    shell.start_python_with(AS_MACOS)
    for words in (("run", *ROWS_ONLY), ("load", "cltune.csv"), ("check", "--no-timing", "cltune.csv")):
        done = shell.report(*words, *COUNT, 64)
        assert (done.stdout, done.launches[0]["via"], done.launches[0]["calls"]) == ("2 2 128\n", "row", 2)
    assert (
        "mine" in shell.cltune("load", "cltune.csv", shell.write("app.py", "raise KeyError('mine')"), status=1).stderr
    )
    assert "exists only on Linux" in shell.error("profile", *COUNT, 64)


@pytest.mark.parametrize("needs_device", [False, True])
def test_on_windows_a_command_works_or_says_in_one_line_that_it_cannot(bare, needs_device):
    bare.start_python_with(AS_WINDOWS)
    bare.write("a.csv", "lws\nk_8_g76_MP8;1;2;3\n")
    if needs_device:
        for words in ("run", "devices", "load a.csv a.py"):
            (line,) = bare.error(*words.split()).splitlines()
            assert "Windows" in line
    else:
        for words in ("run --help", "load a.csv", "save -o b.csv a.csv", "report a.csv -o a.html", "resolve a.csv"):
            assert bare.cltune(*words.split()).stdout
