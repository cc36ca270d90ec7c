"""cltune's place in the user's cache, or in the temporary folder where that cannot be written."""

import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from cltune.formats.drafts import is_draft
from cltune.formats.files import naming

_DIGEST = r"[0-9a-f]{16,}(-[0-9a-f]+)*"

# The root may be a link, or a user's folder that happens to be named `cltune`. So only these names are cltune's.
_FILES_BY_FOLDER = {
    "devices": r"(cpu|.+_MP[0-9]+-[0-9]+)\.lock",
    "forms": _DIGEST,
    "macros": rf"{_DIGEST}\.json",
    "plans": rf"{_DIGEST}\.plan",
    "searches": rf"{_DIGEST}\.jsonl",
    "sources": rf"{_DIGEST}\.(source|link)",
    "vendors-[0-9a-f]{12}": r".+\.icd",
    "wrappers": rf"{_DIGEST}\.(bin|seen)",
}


def cache_root() -> Path:
    usual = user_cache_path("cltune")
    return usual if _can_be_written(usual) else _spare_cache() / "cltune"


def cache_folder(name: str) -> Path:
    """Makes one of the cache's folders, and gives its path."""
    assert _file_pattern(name), f"`cltune clean` would never empty {name}, which _FILES_BY_FOLDER lacks"
    folder = cache_root() / name
    with naming(folder, "make it"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # A program's source may be private.
    return folder


def cached_files(folder: Path) -> list[Path]:
    """Gives the files that cltune wrote in one of the cache's folders."""
    pattern = _file_pattern(folder.name)
    if pattern is None or not folder.is_dir():
        return []
    with os.scandir(folder) as entries:
        names = [entry.name for entry in entries if entry.is_file(follow_symlinks=False)]
    return [folder / name for name in names if re.fullmatch(pattern, name) or is_draft(name)]


def empty_caches(root: Path) -> int:
    """Deletes the files that cltune wrote, and its folders if they are then empty. Gives the bytes that it freed."""
    freed = 0
    for folder in root.iterdir():
        for path in cached_files(folder):
            with suppress(FileNotFoundError):  # Another process may trim the cache meanwhile.
                freed += path.stat().st_size
                path.unlink()
        if _file_pattern(folder.name):
            with suppress(OSError):  # It fails for a link, and for a folder that holds something else.
                folder.rmdir()
    return freed


def _file_pattern(folder_name: str) -> str | None:
    return next((files for folder, files in _FILES_BY_FOLDER.items() if re.fullmatch(folder, folder_name)), None)


def cache_variables() -> dict[str, str]:
    """For cltune's own use of OpenCL. pyopencl and PoCL both fail without a cache that they can write."""
    return {} if _can_be_written(user_cache_path("pytools")) else {"XDG_CACHE_HOME": str(_spare_cache())}


def _can_be_written(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.path.isdir(folder) and os.access(folder, os.W_OK | os.X_OK)


def _spare_cache() -> Path:
    """Binaries are loaded from it, so it must be this user's alone."""
    folder = Path(tempfile.gettempdir(), f"cltune.cache.{os.getuid()}")
    with naming(folder, "use it in place of the user's cache, which cannot be written"):
        folder.mkdir(mode=0o700, exist_ok=True)
        if (status := folder.lstat()).st_uid != os.getuid() or status.st_mode & 0o077:
            raise PermissionError("other users can change it; set XDG_CACHE_HOME or TMPDIR")
    return folder
