"""The measurements behind a table, kept beside it."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from cltune.formats.files import MIB
from cltune.formats.result import Result
from cltune.formats.versioned import read_versioned

VERSION = 1
MAX_BYTES = 512 * MIB


class _Evidence(msgspec.Struct):
    launches: list[Result]


def evidence_path(table: Path) -> Path:
    return table.with_name(f"{table.stem}.evidence.json")


def read_evidence(table: Path) -> dict[str, Result]:
    """Empty when the table has none."""
    path = evidence_path(table)
    if not path.exists():
        return {}
    remedy = "restore it or delete it: the table works without it"
    return {result.id: result for result in read_versioned(path, _Evidence, VERSION, MAX_BYTES, remedy).launches}


def render_evidence(results: Mapping[str, Result]) -> bytes:
    """One launch to a line, so that version control shows which ones changed."""
    lines = b",\n".join(msgspec.json.encode(results[launch_id]) for launch_id in sorted(results))
    return b'{"version": %d, "launches": [\n%s\n]}\n' % (VERSION, lines)
