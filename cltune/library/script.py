"""Runs a script in this process under the hook. That is how the commands serve it where there is no layer."""

import os
import runpy
import sys
import traceback
from collections.abc import Sequence

from cltune.hook.enqueue import Hook
from cltune.hook.patching import intercepting
from cltune.hook.planner import Planner
from cltune.tuning.sessions.session import Session


def run_script(words: Sequence[str], session: Session) -> int:
    """Its words are FILE ARGS, or -m MODULE ARGS. Gives its exit status."""
    is_module, planner, folder = words[0] == "-m", Planner(session), os.getcwd()
    sys.argv = list(words[is_module:])
    sys.path.insert(0, folder if is_module else os.path.dirname(os.path.realpath(words[0])))
    try:
        with intercepting(Hook(planner)):
            if is_module:
                runpy.run_module(words[1], run_name="__main__", alter_sys=True)
            else:
                runpy.run_path(words[0], run_name="__main__")
    except SystemExit as end:
        if not isinstance(end.code, int | None):
            print(end.code, file=sys.stderr)
        return end.code or 0 if isinstance(end.code, int | None) else 1
    except Exception:  # noqa: BLE001  # The script's own failure, which Python would print just so.
        traceback.print_exc()
        return 1
    finally:
        os.chdir(folder)
        planner.count_calls()
    return 0
