"""A program's text with its headers, and the digest of it. docs/formats.md specifies this for the C layer too."""

import hashlib
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

MAX_HEADERS = 1000
LINK_MARK = "-D_CLTUNE_LINK"
"""Among the options of a source that was compiled and then linked, it stands between those of the two steps."""

Reader = Callable[[bytes], tuple[bytes, bytes] | None]
"""From a path to the file's real path and its text, or None when there is no such file."""

_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n\0]+)[">]', re.MULTILINE)
_OPTION = re.compile(rb'(?:"[^"]*"?|[^ \t\r\n"])+')
_CACHE_DEFEATER = re.compile(rb"\n\n__constant int pyopencl_defeat_cache_[0-9a-f]{32} = 0;\Z")


@dataclass(frozen=True)
class Source:
    texts: tuple[bytes, ...]
    """The program's own text, then each header in the order it was first met."""
    includes: tuple[tuple[int, ...], ...]
    """For each text, the index that each of its #include lines leads to; -1 when no single file is certain."""
    options: tuple[bytes, ...]
    """The build options, less -I."""

    @cached_property
    def digest(self) -> str:
        return digest_of(b"source", *self.texts, b" ".join(self.options))

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The texts under flat names that their #include lines use, so that they build in any folder.

        The program's own text is `file_name(0)`.
        """
        return {file_name(index): _relinked(text, self.includes[index]) for index, text in enumerate(self.texts)}


def file_name(index: int) -> str:
    return f"cltune_{index}.h" if index >= 0 else "cltune_missing.h"


def include_names(text: bytes) -> list[bytes]:
    return _INCLUDE.findall(text)


def _relinked(text: bytes, targets: tuple[int, ...]) -> bytes:
    remaining = iter(targets)
    return _INCLUDE.sub(lambda _: b'#include "%s"' % file_name(next(remaining)).encode(), text)


def split_options(options: bytes) -> tuple[tuple[bytes, ...], list[bytes]]:
    """The options that count for an id, and the include folders."""
    kept, folders = [], []
    words = iter(_OPTION.findall(options))
    for word in words:
        if word.startswith(b"-I"):
            folders.append((word[2:] or next(words, b"")).replace(b'"', b""))
        else:
            kept.append(word)
    return tuple(kept), folders


def read_from_disk(path: bytes) -> tuple[bytes, bytes] | None:
    try:
        return (os.path.realpath(path), Path(os.fsdecode(path)).read_bytes()) if os.path.isfile(path) else None
    except OSError:
        return None


def reader_within(folder: Path) -> Reader:
    """Takes relative paths from that folder, and not from the working one."""
    return lambda path: read_from_disk(os.path.join(bytes(folder), path))


def gather_source(text: bytes, options: bytes, read: Reader = read_from_disk) -> Source:
    """Follows every #include line, whatever condition it is under, so that no preprocessor is needed."""
    kept, folders = split_options(options)
    texts = [_plain(_CACHE_DEFEATER.sub(b"", text.rstrip(b"\0")))]
    homes: list[list[bytes]] = [[]]
    indices: dict[bytes, int] = {}
    includes = []

    def admit(path: bytes, real_path: bytes, header: bytes) -> int:
        if real_path not in indices and len(texts) <= MAX_HEADERS:
            indices[real_path] = len(texts)
            texts.append(_plain(header))
            homes.append([path.rpartition(b"/")[0]])
        return indices.get(real_path, -1)

    for current, home in zip(texts, homes, strict=True):  # both grow on the way
        targets = []
        for name in include_names(current):
            found = [admit(*file) for file in _locate(name, home + folders, read)]
            targets.append(found[0] if len(found) == 1 else -1)
        includes.append(tuple(targets))
    return Source(tuple(texts), tuple(includes), kept)


def _locate(name: bytes, folders: list[bytes], read: Reader) -> list[tuple[bytes, bytes, bytes]]:
    """Drivers differ on where the working folder comes in the search, so a rival there is returned too."""
    found: list[tuple[bytes, bytes, bytes]] = []
    for places in (folders, [b"."]):
        for folder in places:
            path = name if name.startswith(b"/") else folder + b"/" + name
            if file := read(path):
                if not found or found[0][2] != file[1]:
                    found.append((path, *file))
                break
    return found


def _plain(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n")


def binary_digest(binary_key: str, options: bytes) -> str:
    """Stands for the digest of a program whose source is not known."""
    return digest_of(b"binary", binary_key.encode(), b" ".join(split_options(options)[0]))


def digest_of(*items: bytes) -> str:
    return hashlib.sha256(b"".join(b"%d:%s" % (len(item), item) for item in items)).hexdigest()
