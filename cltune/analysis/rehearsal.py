"""Parses a risky source in a child process first, since clang can be neither interrupted nor kept within its stack.

The child runs this file alone, with only the standard library, so that it starts in a few milliseconds.
"""

import ctypes
import marshal
import resource
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress

CPU_SECONDS = 2
"""Several times what clang needs for a source at the cap on tokens."""
_WALL_SECONDS = 60
_MEMORY_BYTES = 2 << 30


class File(ctypes.Structure):
    """CXUnsavedFile."""

    _fields_ = (("name", ctypes.c_char_p), ("text", ctypes.c_char_p), ("length", ctypes.c_ulong))


def parse_arguments(main: str, files: Mapping[str, bytes], flags: Sequence[str]) -> tuple[object, ...]:
    """Those of clang_parseTranslationUnit between the index and the options."""
    words = (ctypes.c_char_p * len(flags))(*(flag.encode() for flag in flags))
    texts = (File * len(files))(*(File(name.encode(), text, len(text)) for name, text in files.items()))
    return main.encode(), words, len(words), texts, len(texts)


def why_unparsable(library: str, main: str, files: Mapping[str, bytes], flags: Sequence[str]) -> str | None:
    job = marshal.dumps((library, main, dict(files), list(flags)))
    command = [sys.executable, "-I", "-S", __file__]
    try:
        child = subprocess.run(command, input=job, capture_output=True, timeout=_WALL_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return f"clang did not finish reading its source in {_WALL_SECONDS} s"
    except OSError as error:
        return f"its source is too large to parse without a process of its own, and none starts ({error})"
    # The word is the proof, since a program that ignores SIGCHLD sees every child end well.
    if child.stdout == b"parsed":
        return None
    if child.returncode == -signal.SIGSEGV:
        return "its source crashes clang, as very deep nesting does"
    return f"its source takes clang more than {CPU_SECONDS} s or {_MEMORY_BYTES >> 30} GiB to parse"


def _parse_within_limits() -> None:
    limits = {resource.RLIMIT_CPU: CPU_SECONDS, resource.RLIMIT_DATA: _MEMORY_BYTES, resource.RLIMIT_CORE: 0}
    for kind, limit in limits.items():
        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(kind, (limit, limit))
    library, *job = marshal.load(sys.stdin.buffer)
    clang = ctypes.CDLL(library)
    clang.clang_createIndex.restype = ctypes.c_void_p
    index = ctypes.c_void_p(clang.clang_createIndex(0, 0))
    clang.clang_toggleCrashRecovery(0)
    clang.clang_parseTranslationUnit(index, *parse_arguments(*job), 0)
    print("parsed", end="")


if __name__ == "__main__":
    _parse_within_limits()
