"""Compares the files that a program writes, alone and with a table."""

from collections.abc import Sequence
from pathlib import Path

from cltune.bench.outputs import Match
from cltune.formats.files import naming
from cltune.formats.journal import file_digest


def change_time(path: Path) -> int | None:
    """Gives a value that no program can keep while it writes the file, or None if there is no such file."""
    return path.stat().st_ctime_ns if path.is_file() else None


def digest_if_written(path: Path, change_time_before: int | None) -> str | None:
    """Gives None for a file that an earlier run left, since that says nothing of this one."""
    with naming(path, "read it"):
        return None if change_time(path) in (None, change_time_before) else file_digest(path)


def compare_file(alone: Sequence[str | None], with_table: Sequence[str | None]) -> Match:
    """Takes its digest after each run."""
    if len(set(alone)) != 1 or None in alone or not with_table:
        return Match.NOT_COMPARED
    return Match.SAME if set(with_table) == set(alone) else Match.DIFFERS
