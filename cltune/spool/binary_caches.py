"""Gets round the caches in which programs keep their binaries, since those would hide a source from a recording."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from cltune.formats.locks import private_folder

# `CCACHE` is tinygrad's.
_SWITCHES = {"CLESPERANTO_NO_CACHE": "1", "OPENCV_OPENCL_CACHE_ENABLE": "0", "CCACHE": "0"}


@contextmanager
def without_binary_caches(program: str) -> Iterator[dict[str, str]]:
    """Gives the variables to run this program with."""
    if Path(program).name not in ("darktable", "darktable-cli"):
        yield _SWITCHES
        return
    # darktable has no switch, so it gets a view of the user's cache that lacks only its kernels.
    with private_folder() as view:
        cache = user_cache_path()
        (view / "darktable").mkdir()
        for path in (*cache.glob("*"), *cache.glob("darktable/*")):
            if path != cache / "darktable" and not path.match("darktable/cached_*kernels_for_*"):
                (view / path.relative_to(cache)).symlink_to(path.absolute())
        yield _SWITCHES | {"XDG_CACHE_HOME": str(view)}
