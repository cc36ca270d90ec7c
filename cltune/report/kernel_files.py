"""Writes each advised kernel as a file, under a comment that says how to use it."""

import hashlib
import re
import textwrap
from pathlib import Path

from cltune.errors import InputError
from cltune.formats.evidence import MAX_BYTES, Evidence
from cltune.formats.files import naming, read_bytes
from cltune.formats.locks import write_output
from cltune.report.advice import Edit
from cltune.report.phrases import printable

_WIDTH = 116
_LONGEST_STEM = 160


def kernel_path(folder: Path, known: Evidence) -> Path:
    """Raises if a file is there that is not cltune's, or that has been edited."""
    stem = re.sub(r"[^\w-]", "_", known.id, flags=re.ASCII)[:_LONGEST_STEM]
    if stem != known.id:
        stem += "_" + hashlib.sha256(known.id.encode(errors="replace")).hexdigest()[:12]
    path = folder.absolute() / f"{stem}.cl"
    with naming(path, "write it"):
        if (path.exists() or path.is_symlink()) and not (
            path.is_file() and _is_as_written(read_bytes(path, MAX_BYTES))
        ):
            raise InputError(f"{path}: is not as cltune wrote it, so it is not replaced; name another folder")
    return path


def write_kernel(path: Path, known: Evidence, edit: Edit) -> None:
    assert known.advised
    text = f"{_comment(known, edit)}\n{known.advised.text}".encode(errors="replace")
    with naming(path.parent, "make the folder"):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_output(path, text + _last_line(text))


def _comment(known: Evidence, edit: Edit) -> str:
    paragraphs = [
        f"{edit.kernel} does the work of {known.kernel}, and was written by `cltune advise`. On {known.device} "
        f"with the driver {known.driver}, it gave the same output and gained {edit.gain}.",
        *edit.steps,
        "The kernel is at the end. It works out which of the program's work-items each of its own stands for. Its "
        "cltune_get_ functions give the ids and sizes that those would have seen.",
    ]
    texts = (printable(each).replace("*/", "* /").replace("/*", "/ *") for each in paragraphs)
    wrapped = (textwrap.fill(each, _WIDTH, initial_indent=" * ", subsequent_indent=" * ") for each in texts)
    return "/*\n" + "\n *\n".join(wrapped) + "\n */\n"


def _last_line(text: bytes) -> bytes:
    return b"/* cltune replaces this file only while it has the checksum %s. */\n" % (
        hashlib.sha256(text).hexdigest()[:16].encode()
    )


def _is_as_written(data: bytes) -> bool:
    text = data[: -len(_last_line(b""))]
    return data == text + _last_line(text)
