"""Resolves git's conflicts in a table and its files, by merging the two sides as tables."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from cltune.errors import InputError
from cltune.formats.evidence import MAX_BYTES
from cltune.formats.files import SIDE_SUFFIXES, read_text, side_file, stored_side_file
from cltune.formats.locks import locked
from cltune.formats.merge import merge
from cltune.formats.store import Store, require_table_path
from cltune.formats.table import fitting_form, read_table

# The part in the middle is the common ancestor's, which git adds in its diff3 style.
_CONFLICT = re.compile(
    r"^<{7}[^\n]*\n(?P<ours>.*?)(?:^\|{7}[^\n]*\n.*?)?^={7}\r?\n(?P<theirs>.*?)^>{7}[^\n]*\n?", re.MULTILINE | re.DOTALL
)


def resolve_conflicts(table: Path) -> tuple[Store, list[str]]:
    """Where both sides tuned one launch, ours wins. Also gives notes that say where."""
    require_table_path(table)
    with locked(table), TemporaryDirectory(prefix="cltune-") as folder:
        sides = [_write_side(table, side, Path(folder, f"{side}.csv")) for side in ("ours", "theirs")]
        try:
            merged, notes = merge(sides)
        except InputError as error:
            raise InputError(f"{table}: {str(error).replace(f'{folder}/', '')}") from error
        merged.write(table, fitting_form(merged.rows, read_table(sides[0]).form), {}, {})
    return merged, [note.replace(f"{folder}/", "") for note in notes]


def _write_side(table: Path, side: str, copy: Path) -> Path:
    files = {stored_side_file(table, suffix): side_file(copy, suffix) for suffix in SIDE_SUFFIXES}
    for path, target in {table: copy, **files}.items():
        if path == table or path.exists():
            text = _CONFLICT.sub(rf"\g<{side}>", read_text(path, MAX_BYTES))
            target.write_text(_with_commas(text) if target.suffix == ".json" else text, "utf-8")
    return copy


def _with_commas(text: str) -> str:
    """Each entry has a line, and git may have made another one the last of its list."""
    return re.sub(r'(?<=[]}])(?=\r?\n["{])', ",", re.sub(r",(?=\r?\n[]}])", "", text))
