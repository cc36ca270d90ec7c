"""Reads TOML files, within limits that keep the parser quick."""

import re
import tomllib
from pathlib import Path
from typing import TypeVar

import msgspec

from cltune.errors import InputError
from cltune.formats.files import MIB, read_text, refuse_conflicts

MAX_BYTES = 1 * MIB
MAX_KEY_PARTS = 16
"""The parser's time and memory grow with the square of a key's parts. No key of cltune's has more than three."""

_KEY_PART = r"""(?:[-\w]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MAX_KEY_PARTS}}}")

Document = TypeVar("Document")


def read_toml(path: Path, form: type[Document]) -> Document:
    text = re.sub(r"\r\n?", "\n", read_text(path, MAX_BYTES))
    refuse_conflicts(text, str(path))
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise InputError(f"{path}:{line}: a dotted key has more than the limit of {MAX_KEY_PARTS} parts")
    try:
        return msgspec.convert(tomllib.loads(text), form)
    except RecursionError as error:
        raise InputError(f"{path}: its arrays or tables are nested too deeply") from error
    except (ValueError, msgspec.ValidationError) as error:
        raise InputError(f"{path}: {error}") from error
