"""Files that a command writes for other programs to read."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from cltune.cli.options import STANDARD_OUTPUT
from cltune.errors import InputError
from cltune.formats.binaries import binaries_path
from cltune.formats.drafts import real_path
from cltune.formats.evidence import evidence_path
from cltune.formats.files import SIDE_SUFFIXES, require_writable, side_file
from cltune.formats.journal import file_stamp
from cltune.formats.locks import write_output
from cltune.formats.rules import rules_path


class Output:
    """Checked when made, so that a bad name costs no work. With no path, it writes nothing."""

    def __init__(self, path: Path | None, *inputs: Path, program_owns_stdout: bool = False) -> None:
        self.is_standard = path == STANDARD_OUTPUT
        self._path = path.absolute() if path and not self.is_standard else None
        if self.is_standard and program_owns_stdout:
            raise InputError("standard output belongs to the program; name a file in place of -")
        if path and self._path:
            if real_path(path) in {real_path(file) for given in inputs for file in _with_side_files(given)}:
                raise InputError(f"{path}: is one of this command's inputs; name another file")
            require_writable(path)

    def write(self, text: str) -> None:
        if self.is_standard:
            sys.stdout.buffer.write(text.encode(errors="replace"))  # The formats are UTF-8, whatever the locale.
        elif self._path:
            write_output(self._path, text.encode(errors="replace"))

    def write_json(self, document: dict[str, Any]) -> None:
        if self.is_standard or self._path:
            self.write(json.dumps(document) + "\n")


class WrittenFiles:
    """Tells which of a table's files, and which other output, have been written since it was made."""

    def __init__(self, table: Path, other: Path | None) -> None:
        beside = [side_file(table, suffix) for suffix in reversed(SIDE_SUFFIXES)] if table.name else []
        paths = [path for path in (table, *beside, other) if path and path != STANDARD_OUTPUT]
        self._stamps = {path: file_stamp(path) for path in paths}

    def names(self) -> list[str]:
        return [str(path) for path, stamp in self._stamps.items() if file_stamp(path) not in (None, stamp)]


def _with_side_files(path: Path) -> list[Path]:
    if os.path.isdir(path):  # It is a capture.
        return [path]
    return [path, evidence_path(path), binaries_path(path), rules_path(path)]
