"""Runs a command once under the layer, as if it ran alone, and collects what the layer saw."""

import os
import signal
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType

from cltune.errors import InputError
from cltune.formats.binaries import extend_binary_map
from cltune.formats.choice import Choice
from cltune.formats.files import MIB
from cltune.formats.table import fitting_form, render_table
from cltune.sources.layering import CACHES_OFF, layer_variables
from cltune.sources.spool import Spool, Spooled

NEVER_LOADED = (
    "the OpenCL layer never loaded, so nothing was seen. Either the program made no OpenCL call, or its loader ignores "
    "OPENCL_LAYERS (it is linked statically or by an absolute path, or the program clears its environment)"
)
_FORWARDED = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2")


@dataclass(frozen=True)
class Orders:
    """What the layer is to do."""

    rows: Mapping[str, Choice]
    binaries: Mapping[str, str]
    record_mib: float | None = None
    """Record the launches that have no row, up to this size."""
    leave_alone: Iterable[str] = ()
    only: Sequence[str] = ()
    skip: Sequence[str] = ()


def run_command(words: Sequence[str], orders: Orders, folder: Path) -> tuple[int, Spooled]:
    """Gives its exit status (a signal's number, negated, if one ended it). The capture's data goes to `folder`."""
    variables = layer_variables()
    with TemporaryDirectory(prefix="spool-", dir=folder.absolute()) as name:
        spool = Spool(Path(name))
        table, binaries, leave_alone = (spool.folder / file for file in ("table", "binaries", "leave-alone"))
        table.write_bytes(render_table(orders.rows, fitting_form(orders.rows)))
        extend_binary_map(binaries, orders.binaries)
        leave_alone.write_bytes("\n".join(orders.leave_alone).encode())
        variables |= {
            "CLTUNE_SPOOL": name, "CLTUNE_TABLE": str(table), "CLTUNE_BINARIES": str(binaries),
            "CLTUNE_LEAVE_ALONE": str(leave_alone),
            "CLTUNE_ONLY": "\n".join(orders.only), "CLTUNE_SKIP": "\n".join(orders.skip),
        }  # fmt: skip
        if orders.record_mib is not None:
            variables |= CACHES_OFF | {"CLTUNE_RECORD_BYTES": str(int(orders.record_mib * MIB))}
        return _run(words, os.environ | variables), spool.collect(folder.absolute())


def _run(words: Sequence[str], environment: Mapping[str, str]) -> int:
    process: subprocess.Popen[bytes] | None = None
    early: list[int] = []

    def forward(number: int, _: FrameType | None) -> None:
        if process is None:
            early.append(number)
        elif not (
            number in (signal.SIGINT, signal.SIGQUIT) and _is_in_foreground()
        ):  # the terminal sends it those itself
            process.send_signal(number)

    numbers = [getattr(signal, name) for name in _FORWARDED]
    # An ignored signal stays ignored, as under nohup, so that the program inherits that.
    previous = {
        number: signal.signal(number, forward) for number in numbers if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        process = subprocess.Popen(words, env=environment, close_fds=False)
        for number in early:
            process.send_signal(number)
        return process.wait()
    except OSError as error:
        raise InputError(f"{words[0]}: cannot run it: {error.strerror}") from error
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def _is_in_foreground() -> bool:
    try:
        with open("/dev/tty", "rb", buffering=0) as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False
