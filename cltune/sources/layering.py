"""The environment that makes a program's loader load the layer."""

import ctypes
import hashlib
import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from cltune.errors import CltuneError
from cltune.formats.binaries import binaries_path
from cltune.formats.files import naming, read_bytes, write_atomically
from cltune.formats.table import MAX_BYTES, fitting_form, read_table, render_table
from cltune.runtime.caches import cache_folder

_LOADER = "libOpenCL.so.1"
# Libraries that would build from their binary caches, and so hide their source from a recording.
CACHES_OFF = {"CLESPERANTO_NO_CACHE": "1", "OPENCV_OPENCL_CACHE_ENABLE": "0"}


def layer_library() -> Path:
    if sys.platform != "linux":
        raise CltuneError(
            "running a command needs cltune's OpenCL layer, which exists only on Linux; .py programs and suites work"
        )
    for library in Path(__file__).parent.parent.glob("intercept/_layer*.so"):
        return library
    raise CltuneError(
        "running a command needs cltune's OpenCL layer, which was not built: install a C compiler, then cltune again "
        "(.py programs and suites work without it)"
    )


def layer_variables() -> dict[str, str]:
    ours = str(layer_library())
    others = [layer for layer in os.environ.get("OPENCL_LAYERS", "").split(":") if layer and layer != ours]
    variables = {"OPENCL_LAYERS": ":".join([*others, ours])}
    if folder := _folder_with_a_better_loader():
        variables["LD_LIBRARY_PATH"] = ":".join(filter(None, [str(folder), os.environ.get("LD_LIBRARY_PATH")]))
    return variables


def table_variables(table: Path) -> dict[str, str]:
    """The layer reads only the form that cltune writes, so any other gets a clean copy in the user's cache."""
    path, parsed = table.absolute(), read_table(table)
    clean = render_table(parsed.rows, fitting_form(parsed.rows, parsed.form))
    if not path.is_file() or read_bytes(path, MAX_BYTES) != clean:
        path = cache_folder("tables") / f"{hashlib.sha256(clean).hexdigest()[:16]}.csv"
        write_atomically(path, clean)
    return {"CLTUNE_TABLE": str(path), "CLTUNE_BINARIES": str(binaries_path(table.absolute()))}


def _folder_with_a_better_loader() -> Path | None:
    """CUDA's loader, like old ones, ignores layers. The one in pyopencl's wheel can stand in for it."""
    spec, system = find_spec("pyopencl"), _system_loader()
    spare = next(Path(spec.origin).parent.glob(".libs/libOpenCL*"), None) if spec and spec.origin else None
    if spare is None or (system and b"OPENCL_LAYERS" in system.read_bytes()):
        return None
    folder = cache_folder(f"loader-{hashlib.sha256(bytes(spare)).hexdigest()[:12]}")
    for name in (_LOADER, "libOpenCL.so"):  # programs that open it themselves try either
        with naming(folder / name, "make it"), suppress(FileExistsError):
            (folder / name).symlink_to(spare)
    return folder


def _system_loader() -> Path | None:
    """The file that the dynamic linker would give a program."""
    try:
        address = ctypes.cast(ctypes.CDLL(_LOADER).clGetPlatformIDs, ctypes.c_void_p).value or 0
    except (OSError, AttributeError):
        return None
    for line in Path("/proc/self/maps").read_text(errors="surrogateescape").splitlines():
        span, *_, path = line.split(maxsplit=5)
        start, end = (int(bound, 16) for bound in span.split("-"))
        if start <= address < end:
            return Path(path)
    return None
