"""cltune's place in the user's cache, or in the temporary folder where that cannot be written."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from cltune.formats.files import naming


def cache_root() -> Path:
    usual = user_cache_path("cltune")
    return usual if _can_be_written(usual) else _spare_cache() / "cltune"


def cache_folder(name: str) -> Path:
    folder = cache_root() / name
    with naming(folder, "make it"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # A program's source may be private.
    return folder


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
