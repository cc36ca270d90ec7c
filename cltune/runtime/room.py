"""Tells a full disk from a candidate that fails, since compilers report both alike."""

import shutil
import tempfile

from cltune.formats.files import MIB
from cltune.model.ending import Ending, UntunableError
from cltune.model.reason import Code, Reason
from cltune.runtime.caches import cache_root

# By choice: a compiler's files for one kernel take far less.
_LEAST_FREE_BYTES = 16 * MIB


def require_room() -> None:
    """Raises UntunableError if a disk that compilers write to is full."""
    for folder in (cache_root(), tempfile.gettempdir()):
        if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
            raise UntunableError(Reason(Code.TRIAL_FAILED, f"the disk of {folder} is full"), Ending.BROKEN)
