"""Runs a Python program in this process, as `python` would."""

import atexit
import builtins
import os
import runpy
import signal
import sys
import threading
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType, TracebackType

from cltune.errors import InputError
from cltune.formats.files import naming


def run_script(words: Sequence[str]) -> int:
    """`words` are FILE ARGS or -m MODULE ARGS. Gives its exit status; a signal's number, negated, if one ended it."""
    parent = os.getpid()
    status = _run(words)
    # The program is not over until its threads and exit handlers are, and they may launch kernels too.
    threading._shutdown()  # type: ignore[attr-defined]
    atexit._run_exitfuncs()
    if os.getpid() != parent:  # a forked child, which must not report too
        sys.exit(status)
    return status


def _run(words: Sequence[str]) -> int:
    is_module = words[0] == "-m"
    sys.argv = list(words[1:] if is_module else words)
    home = os.getcwd() if is_module else os.path.dirname(os.path.realpath(words[0]))
    sys.path[: 0 if sys.flags.safe_path else 1] = [home]
    if is_module and not (words[1][:1].isidentifier() and find_spec(words[1].partition(".")[0])):
        raise InputError(f"cannot run -m {words[1]}: No module named {words[1]}")
    with naming(Path(words[0]), "read it"):
        text = b"" if is_module else Path(words[0]).read_bytes()
    # It stays `__main__` to the end, so that its globals are finalised as they would be alone.
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main)["__builtins__"] = builtins
    try:
        if is_module:
            runpy._run_module_as_main(words[1])  # type: ignore[attr-defined]  # what `python -m` itself calls
        else:
            main.__file__ = os.path.abspath(words[0])
            exec(compile(text, main.__file__, "exec"), vars(main))
    except SystemExit as exit_:
        if exit_.code is None or isinstance(exit_.code, int):
            return (exit_.code or 0) & 0xFF
        print(exit_.code, file=sys.stderr)
        return 1
    except BaseException as error:  # noqa: BLE001  # it is the program's, and is shown as Python would show it
        frames = _programs_frames(error.__traceback__)
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return -signal.SIGINT if isinstance(error, KeyboardInterrupt) else 1
    return 0


def _programs_frames(frames: TracebackType | None) -> TracebackType | None:
    while frames and frames.tb_frame.f_code.co_filename.startswith((__file__, "<frozen runpy>", runpy.__file__)):
        frames = frames.tb_next
    return frames
