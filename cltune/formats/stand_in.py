"""Lets a folder change all at once for readers that know no journal, such as the layer in a bundle.

While the folder is being changed, a copy made of hard links stands in for it. The folder itself then comes back, so
that a shell which is in it, or a container which has mounted it, sees the change too.
"""

import ctypes
import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cltune.formats.drafts import draft_path
from cltune.log import log

_AT_FDCWD = -100
_RENAME_EXCHANGE = 2


@contextmanager
def behind_stand_in(folder: Path) -> Iterator[Path]:
    """Gives the path under which to change the folder. After an error or a kill, the stand-in stays for good.

    The caller holds a lock, and replaces files rather than writing into them. A mount point cannot be moved, and NFS
    cannot exchange two names, so there the path is the folder's own.
    """
    hidden = draft_path(folder, "folder")
    try:
        if _swap_for_stand_in(folder, hidden):
            yield hidden
            _exchange(folder, hidden)
        else:
            yield folder
    finally:
        remove_stand_in(folder)


def remove_stand_in(folder: Path) -> None:
    """Deletes whichever of the two is not in the folder's place."""
    hidden = draft_path(folder, "folder")
    if hidden.is_dir() and not hidden.is_symlink():
        for each, _, _ in os.walk(hidden):
            if not os.access(each, os.W_OK):
                os.chmod(each, 0o700)
        shutil.rmtree(hidden)


def _swap_for_stand_in(folder: Path, hidden: Path) -> bool:
    try:
        _link_tree(folder, hidden)
        _exchange(folder, hidden)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        log.debug("%s is changed in place: %s", folder, error)
        return False
    return True


def _link_tree(folder: Path, copy: Path) -> None:
    """Copies a folder by hard links. Unlike `shutil.copytree`, it stops at an error and says which it was."""
    copy.mkdir(mode=0o700)
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            _link_tree(path, copy / path.name)
        else:
            os.link(path, copy / path.name, follow_symlinks=False)
    shutil.copystat(folder, copy)


def _exchange(one: Path, other: Path) -> None:
    """Swaps two names in one step, which Python's library cannot do."""
    rename = getattr(ctypes.CDLL(None, use_errno=True), "renameat2", None)
    if rename is None:
        raise OSError("the C library has no renameat2")
    if rename(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
