"""A Python script. It runs once under the hook, and waits at each new launch, so that the launch is tuned at once.

The script has a process of its own, started as `python app.py`. Nothing that it does can harm cltune, nor the reverse.
"""

import os
import sys
from contextlib import ExitStack, suppress
from importlib.machinery import PathFinder
from importlib.util import find_spec

from cltune.errors import CltuneError, InputError
from cltune.intercept.environment import hook_variables
from cltune.intercept.loading import layer_library, layer_variables
from cltune.targets.command import Command
from cltune.targets.spooling import NO_LAUNCH, open_spool, run_unwatched, run_watched
from cltune.targets.target import Batches, Program, ProgramSetup

_NO_KERNEL = f"{NO_LAUNCH}. The program may launch none, or may have ended before its first kernel"


class Script(Program):
    """Its words are FILE ARGS, or -m MODULE ARGS."""

    def __init__(self, words: tuple[str, ...]) -> None:
        if words[0] == "-m":
            _require_module(words[1])
        super().__init__(words)

    def as_command(self) -> Command:
        return Command((sys.executable, *self.words))

    def run(self, setup: ProgramSetup) -> Batches:
        words, variables = self.as_command().words, hook_variables() | _layer_for_the_rest()
        with ExitStack() as cleanup:
            try:
                spool, server = open_spool(setup, cleanup)
            except OSError as error:
                self.outcome = run_unwatched(words, error)
                return
            ended = yield from run_watched(words, variables, spool, server, setup, dies_with_us=True)
            self.outcome = ended.outcome(_NO_KERNEL)
            yield ended.workloads(setup.binaries)


def _layer_for_the_rest() -> dict[str, str]:
    """The layer sees what the hook cannot: the launches of C libraries, and of child programs that are not Python."""
    try:
        layer_library()
    except CltuneError:
        return {"CLTUNE_LAYERS": ""}
    return layer_variables()


def _require_module(name: str) -> None:
    package = name.partition(".")[0]
    with suppress(ValueError):
        if package.isidentifier() and (PathFinder.find_spec(package, [os.getcwd()]) or find_spec(package)):
            return
    raise InputError(f"cannot run -m {name}: No module named {name}")
