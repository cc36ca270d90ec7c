"""What a command line's TARGET means."""

import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from cltune.errors import InputError

Kind = Literal["builtin", "suite", "capture", "script", "command"]


@dataclass(frozen=True)
class Target:
    kind: Kind
    words: tuple[str, ...]

    @property
    def is_program(self) -> bool:
        return self.kind in ("script", "command")

    @property
    def path(self) -> Path:
        return Path(self.words[0])

    @property
    def builtin_name(self) -> str | None:
        return (self.words[0].removeprefix("builtin:") or None) if self.words else None

    def as_command(self) -> "Target":
        return Target("command", (sys.executable, *self.words)) if self.kind == "script" else self


def parse_target(words: Sequence[str]) -> Target:
    words = tuple(words)
    if not words:
        return Target("builtin", ())
    kind = _kind(words[0])
    if words == ("-m",):
        raise InputError("-m needs the name of a module")
    if len(words) > 1 and kind not in ("script", "command"):
        raise InputError(f"{words[0]} takes no arguments, and got {words[1]!r}; options come before the target")
    return Target(kind, words)


def _kind(first: str) -> Kind:
    path = Path(first)
    if first == "-m":
        return "script"
    if first.startswith("-"):
        raise InputError(f"there is no option {first} here; see --help (options come before the table and the target)")
    if first.startswith("builtin:"):
        return "builtin"
    if path.suffix.lower() in (".py", ".toml") and not path.is_dir():
        if not path.is_file():
            raise InputError(f"{first}: there is no such file")
        return "script" if path.suffix.lower() == ".py" else "suite"
    if (path / "capture.json").exists() or (first and path.is_dir() and not shutil.which(first)):
        return "capture"
    if shutil.which(first) is None:
        remedy = f" (to run it from this folder, write ./{first})" if "/" not in first else ""
        raise InputError(
            f"{first}: is not a command{remedy}" if path.exists() else f"{first}: there is no such file or command"
        )
    return "command"
