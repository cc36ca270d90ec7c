"""Reading JSON files that carry a version."""

from pathlib import Path
from typing import TypeVar

import msgspec

from cltune.errors import InputError
from cltune.formats.files import read_text

Document = TypeVar("Document")


class _Versioned(msgspec.Struct):
    version: int


def read_versioned(path: Path, kind: type[Document], version: int, limit: int, remedy: str) -> Document:
    text = read_text(path, limit)
    try:
        found = msgspec.json.decode(text, type=_Versioned).version
        if found != version:
            raise InputError(f"{path}: has version {found}, and this cltune reads version {version}; upgrade cltune")
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path}: is damaged ({error}); {remedy}") from error
