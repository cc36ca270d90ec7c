"""Wrappers' binaries in the user's cache. A file has a checksum, the build options, a NUL and the binary."""

import hashlib
from contextlib import suppress
from pathlib import Path

from cltune.formats.files import checked, with_checksum, write_atomically
from cltune.model.device import DeviceInfo
from cltune.runtime.caches import cache_folder, cache_root
from cltune.runtime.processor import processor_features


def binary_path(name: str, device: DeviceInfo) -> Path:
    """The layer works out the same name. A device's full name may hold versions that change by themselves."""
    features = processor_features() if device.is_cpu else 0
    described = f"{device.platform}\n{device.target}\n{device.driver}\n{features}"
    return cache_root() / "wrappers" / f"{name}-{hashlib.sha256(described.encode()).hexdigest()[:16]}.bin"


def read_binary(path: Path) -> tuple[bytes, bytes] | None:
    """Its options and its binary, or None if it is missing or damaged."""
    with suppress(OSError):
        if contents := checked(path.read_bytes()):
            return contents.partition(b"\0")[::2]
    return None


def write_binary(path: Path, options: bytes, binary: bytes) -> None:
    cache_folder("wrappers")
    write_atomically(path, with_checksum(options + b"\0" + binary), is_cache=True)


def stored_binaries(name: str) -> list[Path]:
    """The sound ones, for whichever drivers."""
    return [path for path in (cache_root() / "wrappers").glob(f"{name}-*.bin") if read_binary(path)]


def is_due(name: str) -> bool:
    """Whether a binary of it is damaged, or no build has been tried. This needs no device, and so is quick."""
    folder = cache_root() / "wrappers"
    binaries = list(folder.glob(f"{name}-*.bin"))
    return not all(map(read_binary, binaries)) if binaries else not (folder / f"{name}.seen").exists()


def note_build(name: str) -> None:
    """Most of a merged table's wrappers are for other devices, and must not be tried at every run."""
    folder = cache_folder("wrappers")
    for path in folder.glob(f"{name}-*.bin"):
        if not read_binary(path):
            path.unlink(missing_ok=True)
    mark = folder / f"{name}.seen"
    if any(folder.glob(f"{name}-*.bin")):
        mark.unlink(missing_ok=True)
    else:
        mark.touch()
