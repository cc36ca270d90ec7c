"""The variables that make the hook and the layer execute a plan."""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

from cltune.errors import InputError
from cltune.formats.binaries import binaries_path
from cltune.formats.files import naming, read_bytes, require_writable, write_atomically
from cltune.formats.plan import render_plan
from cltune.formats.table import MAX_BYTES, fitting_form, read_table, render_table
from cltune.model.plan import Plan
from cltune.runtime.caches import cache_folder

# Libraries that would build from their binary caches, and so hide their source from a recording.
# `CCACHE` is tinygrad's.
CACHES_OFF = {"CLESPERANTO_NO_CACHE": "1", "OPENCV_OPENCL_CACHE_ENABLE": "0", "CCACHE": "0"}

# layer/counts_file.c writes this.
_COUNTS_HEADER = b"id;row;rule;refused;missed\n"


def template_variables(plan: Plan) -> dict[str, str]:
    """A template's rule needs the source of a program that cltune has never seen, which pyclesperanto's cache hides.

    NVIDIA's driver caches builds itself, so there that cache can be off. On the CPU runtimes it would cost seconds.
    """
    is_for_nvidia = any(family.rpartition("_")[2].startswith("nvidia-") for family in plan.templates)
    return {"CLESPERANTO_NO_CACHE": "1"} if is_for_nvidia else {}


def hook_variables() -> dict[str, str]:
    """They make this Python start the hook when it imports pyopencl. `startup/sitecustomize.py` reads them."""
    folders = [str(Path(__file__).with_name("startup")), os.environ.get("PYTHONPATH")]
    return {"PYTHONPATH": os.pathsep.join(filter(None, folders)), "CLTUNE_PYTHON": sys.prefix + sys.version}


def table_variables(table: Path, plan: Plan) -> dict[str, str]:
    """For `cltune env`. The plan is kept in the user's cache, and holds while the table stays as it is.

    After that the layer reads the table itself. It reads only the form that cltune writes, so a table in any other
    form gets a clean copy.
    """
    path, parsed = table.absolute(), read_table(table)
    clean = render_table(parsed.rows, fitting_form(parsed.rows, parsed.form))
    if not path.is_file() or read_bytes(path, MAX_BYTES) != clean:
        path = _cached("tables", clean, ".csv")
    variables = {"CLTUNE_TABLE": str(path), "CLTUNE_BINARIES": str(binaries_path(table.absolute())), "CLTUNE_PLAN": ""}
    text = render_plan(plan, hashlib.sha256(clean).hexdigest())
    with suppress(InputError):  # Where the cache is read-only, the table alone will do.
        variables["CLTUNE_PLAN"] = str(_cached("plans", text, ".plan"))
    return variables | template_variables(plan)


def counts_variables(counts: Path) -> dict[str, str]:
    """The layer could only warn of a file that it cannot use, and in production, so that is found out now."""
    require_writable(counts)
    if counts.exists() and not counts.is_file():
        raise InputError(f"{counts}: cannot hold the counts, since it is not a regular file")
    if counts.exists():
        with naming(counts, "read it"), counts.open("rb") as file:
            if file.read(len(_COUNTS_HEADER)) not in (b"", _COUNTS_HEADER):
                raise InputError(f"{counts}: holds something other than counts; name another file")
    return {"CLTUNE_COUNTS": str(counts.absolute())}


def _cached(folder: str, data: bytes, suffix: str) -> Path:
    path = cache_folder(folder) / f"{hashlib.sha256(data).hexdigest()[:16]}{suffix}"
    write_atomically(path, data)
    return path
