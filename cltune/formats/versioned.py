"""Reading JSON files that carry a version. A format lists a reader for every version that was ever released."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

from cltune.errors import InputError
from cltune.formats.files import KEEP_BOTH, read_text, refuse_conflicts

Document = TypeVar("Document")


class _Versioned(msgspec.Struct):
    version: int


def read_versioned(path: Path, readers: Mapping[int, Callable[[str], Document]], limit: int, remedy: str) -> Document:
    """Each reader takes the text of its version, and gives the document as this release holds it."""
    text = read_text(path, limit)
    try:
        version = msgspec.json.decode(text, type=_Versioned).version
        if version not in readers:
            raise InputError(
                f"{path}: has version {version}, and this cltune reads versions 1 to {max(readers)}; upgrade cltune"
            )
        return readers[version](text)
    except (msgspec.DecodeError, RecursionError) as error:
        refuse_conflicts(text, str(path), KEEP_BOTH)
        raise InputError(f"{path}: is damaged ({error}); {remedy}") from error
