"""cltune's log. It is silent unless a handler is added, and it never reaches the handlers of the program's own log."""

import logging
import sys

log = logging.getLogger("cltune")
log.propagate = False
log.setLevel(logging.WARNING)
log.addHandler(logging.NullHandler())


def show_log() -> None:
    """Writes all of the log to standard error, as `-v` asks."""
    if not is_log_shown():
        handler = logging.StreamHandler(sys.stderr)
        handler.setFormatter(logging.Formatter("cltune[%(process)d] %(asctime)s.%(msecs)03d %(message)s", "%H:%M:%S"))
        log.addHandler(handler)
        log.setLevel(logging.DEBUG)


def is_log_shown() -> bool:
    return log.isEnabledFor(logging.DEBUG)
