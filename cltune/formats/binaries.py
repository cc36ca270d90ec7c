"""The map from program binaries to the digests of their source, kept beside a table.

It lets a table apply to a program that builds from its own binary cache.
For a program that has a template, it also maps the program's digest to the template's digest and numbers.
"""

import hashlib
import os
import re
from collections.abc import Mapping
from pathlib import Path

from cltune.errors import InputError
from cltune.formats.code_key import code_key
from cltune.formats.files import BINARIES, MIB, read_bytes, stored_side_file
from cltune.model.template import Template

MAX_BYTES = 64 * MIB
_LINE = re.compile(rb"^([0-9a-f]{64}) ([0-9a-f]{64}(?: [0-9]{1,18}(?:,[0-9]{1,18})*)?)\r?$", re.MULTILINE)


def binaries_path(table: Path) -> Path:
    return stored_side_file(table, BINARIES)


def binary_key(binary: bytes) -> str:
    """PoCL packs whatever its kernel cache holds into a binary, so only its header's build hash is stable."""
    build_hash = len(binary) >= 96 and re.match(rb"poclbin\0.*?([A-P/]{40})", binary[:96], re.DOTALL)
    return hashlib.sha256(build_hash[1] if build_hash else binary).hexdigest()


def binary_keys(binary: bytes) -> tuple[str, ...]:
    """Every key that the map may know it by, the most exact first."""
    return binary_key(binary), *filter(None, [code_key(binary)])


def template_link(program_digest: str, template: Template | None) -> dict[str, str]:
    return {program_digest: f"{template.digest} {','.join(map(str, template.numbers))}"} if template else {}


def linked_template(program_digest: str, links: Mapping[str, str]) -> Template | None:
    digest, _, numbers = links.get(program_digest, "").partition(" ")
    return Template(digest, tuple(map(int, numbers.split(",")))) if numbers else None


def read_binary_map(path: Path) -> dict[str, str]:
    """A line that was cut short is passed over: the map is only a cache."""
    data = read_bytes(path, MAX_BYTES) if os.path.exists(path) else b""
    return {key.decode(): digest.decode() for key, digest in _LINE.findall(data)}


def require_binary_map(path: Path) -> None:
    """Fails if this is some other kind of file, which writing the map would destroy."""
    if os.path.exists(path) and read_bytes(path, MAX_BYTES).strip() and not read_binary_map(path):
        raise InputError(f"{path}: is not a map of binaries, and cltune keeps one under that name; move or delete it")


def render_binary_map(links: Mapping[str, str]) -> bytes:
    return "".join(f"{key} {digest}\n" for key, digest in links.items()).encode()
