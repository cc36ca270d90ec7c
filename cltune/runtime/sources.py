"""The sources of programs that may come back as binaries, kept in the user's cache.

`DIGEST.source` holds a source. `KEY.link` holds the lines of the map of binaries for one binary, which the
layer reads too. Nothing here raises, since a cache that cannot be used must not stop a program.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from cltune.errors import InputError
from cltune.formats.binaries import read_binary_map, render_binary_map, template_link
from cltune.formats.files import MIB, read_bytes, write_atomically
from cltune.model.source import Source
from cltune.model.template import template_of
from cltune.runtime.caches import cache_folder, cache_root, cached_files

MAX_BYTES = 64 * MIB
"""Past this size, the files that were used longest ago are deleted."""
_BLOCK_BYTES = 4096

# Listing the folder is slow, so a process does that at its first write, and again when it has written this share more.
_UNCHECKED_SHARE = 1 / 8
_bytes_until_check = 0.0


def remember(source: Source, keys: Iterable[str] = ()) -> None:
    """`keys` are those of its binaries that the program asked for."""
    with suppress(OSError, InputError):
        _store(f"{source.digest}.source", msgspec.msgpack.encode(source))
        for key in keys:
            links = {key: source.digest} | template_link(source.digest, template_of(source))
            _store(f"{key}.link", render_binary_map(links))


def recall(digest: str) -> Source | None:
    path = cache_root() / "sources" / f"{digest}.source"
    try:
        source = msgspec.msgpack.decode(read_bytes(path, MAX_BYTES), type=Source)
    except (InputError, msgspec.DecodeError):
        return None
    with suppress(OSError):
        os.utime(path)
    return source if source.digest == digest else None


def recall_links(key: str) -> dict[str, str]:
    try:
        return read_binary_map(cache_root() / "sources" / f"{key}.link")
    except InputError:
        return {}


def _store(name: str, data: bytes) -> None:
    global _bytes_until_check
    folder = cache_folder("sources")
    with suppress(FileNotFoundError):
        if (folder / name).read_bytes() == data:
            os.utime(folder / name)
            return
    write_atomically(folder / name, data, is_cache=True)
    _bytes_until_check -= len(data) + _BLOCK_BYTES
    if _bytes_until_check < 0:
        _bytes_until_check = MAX_BYTES * _UNCHECKED_SHARE
        _trim(folder, MAX_BYTES - _bytes_until_check)


def _trim(folder: Path, room: float) -> None:
    files = []
    for path in cached_files(folder):
        with suppress(FileNotFoundError):  # Another process is trimming too.
            status = path.stat()
            files.append((status.st_mtime_ns, status.st_size, path))
    for _, size, path in sorted(files, reverse=True):
        room -= size + _BLOCK_BYTES
        if room < 0:
            path.unlink(missing_ok=True)
