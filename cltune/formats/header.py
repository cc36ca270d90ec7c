"""A table's plain local sizes as a header for C and C++."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from cltune.errors import InputError
from cltune.formats.files import read_bytes
from cltune.formats.locks import write_output
from cltune.formats.store import Store
from cltune.formats.table import MAX_BYTES
from cltune.model.configuration import Configuration, Size, three_axes
from cltune.model.ids import device_kind_of
from cltune.model.pattern import may_share_memory
from cltune.model.verdict import ANALYSER

_FIRST_LINE = b"/* Local work sizes, written by `cltune save --format c`."
_TEXT = """
 *
 * Each was verified for its kernel's source as it was then, and for buffers that do not overlap. Tune again and
 * write this file again after you edit a kernel. */
#ifndef CLTUNE_LOCAL_SIZES_H
#define CLTUNE_LOCAL_SIZES_H

#include <stddef.h>
#include <string.h>

/* Gives the local size to pass to clEnqueueNDRangeKernel: the tuned one, or `own` if there is none. `device` is the
 * device's CL_DEVICE_NAME, or its kind as `cltune devices` prints it. */
static inline const size_t *cltune_local_size(const char *kernel, const char *device, unsigned dimensions,
                                              const size_t *global, const size_t *own)
{
    static const struct {
        const char *kernel, *device, *kind;
        unsigned dimensions;
        size_t global[3], local[3];
    } rows[] = {
%s        {NULL, NULL, NULL, 0, {0, 0, 0}, {0, 0, 0}},
    };
    size_t i;
    for (i = 0; rows[i].kernel; i++) {
        if (rows[i].dimensions == dimensions && !memcmp(rows[i].global, global, dimensions * sizeof *global) &&
            !strcmp(rows[i].kernel, kernel) && (!strcmp(rows[i].device, device) || !strcmp(rows[i].kind, device)))
            return rows[i].local[0] ? rows[i].local : NULL;
    }
    return own;
}

#endif
"""

_Key = tuple[str, str, str, Size]


def write_header(path: Path, store: Store, notes: list[str]) -> int:
    """Gives its number of sizes, and adds notes on what it leaves out."""
    if path.is_file() and not _FIRST_LINE.startswith(read_bytes(path, MAX_BYTES)[: len(_FIRST_LINE)]):
        raise InputError(f"{path}: is not a header that cltune wrote, so it is not replaced; name another file")
    choices: dict[_Key, set[Size | None]] = defaultdict(set)
    for key, local in _plain_sizes(store):
        choices[key].add(local)
    sizes = {key: local for key, (local, *others) in sorted(choices.items()) if local and not others}
    lines = (
        f"        {{{', '.join(map(_literal, names))}, {len(size)}, {_braced(size)}, {_braced(local)}}},\n"
        for (*names, size), local in sizes.items()
    )
    notes += [
        f"{key[0]} is left out at {key[3]}: its rows differ by their source, their own size or their arguments"
        for key, found in choices.items()
        if len(found) > 1
    ]
    if lost := sum(bool(row.wrapper or row.split) for row in store.rows.values()):
        notes.append(f"{lost} row(s) gain more with a wrapper or a split; `cltune advise` shows the edits that do that")
    if unverified := sum(not _is_described(store, launch_id) for launch_id in store.rows):
        notes.append(f"{unverified} row(s) are left out, since they lack their evidence or were never verified")
    write_output(path, _FIRST_LINE + (_TEXT % "".join(lines)).encode())
    return len(sizes)


def _is_described(store: Store, launch_id: str) -> bool:
    rows = store.book.rows.get(launch_id)
    return bool(
        rows
        and rows[0].analyser == ANALYSER
        and rows[0].configuration == store.row(launch_id)
        and launch_id in store.evidence
    )


def _plain_sizes(store: Store) -> Iterator[tuple[_Key, Size | None]]:
    """None is for a launch that must stay as the program gives it."""
    for launch_id in (each for each in store.rows if _is_described(store, each)):
        for row in store.book.rows[launch_id]:
            plain, own = row.configurations[-1], Configuration.of(row.own_local)
            is_gain = not (plain.wrapper or plain.split) and plain.local != own.local
            key = row.kernel, store.evidence[launch_id].device, device_kind_of(launch_id) or "", row.global_size
            if not (is_gain and may_share_memory(row.scope.pattern)):
                yield key, plain.local if is_gain else None


def _literal(text: object) -> str:
    escaped = (
        chr(byte) if bytes([byte]).isalnum() or byte in b" _-.()@,+" else f"\\{byte:03o}"
        for byte in str(text).encode(errors="replace")
    )
    return f'"{"".join(escaped)}"'


def _braced(size: Size) -> str:
    return f"{{{', '.join(f'{each}u' for each in three_axes(size))}}}"
