"""The variables that make the layer execute a plan."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

from cltune.errors import InputError
from cltune.formats.binaries import binaries_path
from cltune.formats.files import naming, read_bytes, require_writable, write_atomically
from cltune.formats.table import MAX_BYTES
from cltune.model.plan import Plan
from cltune.runtime.caches import cache_folder
from cltune.spool.plan_file import render_plan

# layer/plan/counts_file.c writes this.
_COUNTS_HEADER = b"id;row;rule;refused;missed\n"


def template_variables(plan: Plan) -> dict[str, str]:
    """A template's rule needs the source of a program that cltune has never seen, which pyclesperanto's cache hides.

    NVIDIA's driver caches builds itself, so there that cache can be off. On the CPU runtimes it would cost seconds.
    """
    is_for_nvidia = any(family.rpartition("_")[2].startswith("nvidia-") for family in plan.templates)
    return {"CLESPERANTO_NO_CACHE": "1"} if is_for_nvidia else {}


def table_variables(table: Path, plan: Plan) -> dict[str, str]:
    """For `cltune env`. The plan is kept in the user's cache, and holds while the table stays as it is."""
    text = render_plan(plan, read_bytes(table, MAX_BYTES) if table.is_file() else None)
    path = cache_folder("plans") / f"{hashlib.sha256(text).hexdigest()[:16]}.plan"
    write_atomically(path, text)
    files = {"CLTUNE_TABLE": table.absolute(), "CLTUNE_BINARIES": binaries_path(table.absolute()), "CLTUNE_PLAN": path}
    return {name: str(file) for name, file in files.items()} | template_variables(plan)


def variables_without_table() -> dict[str, str]:
    """Undoes `table_variables` and `counts_variables`. The plan shows whether cltune turned that cache off."""
    names = ["CLTUNE_TABLE", "CLTUNE_BINARIES", "CLTUNE_PLAN", "CLTUNE_COUNTS"]
    with suppress(OSError, KeyError):
        if re.search(rb"(?m)^template\t[^\t]*_nvidia-", Path(os.environ["CLTUNE_PLAN"]).read_bytes()):
            names.append("CLESPERANTO_NO_CACHE")
    return dict.fromkeys(names, "")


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
