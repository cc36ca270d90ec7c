"""A command. It runs once under the layer, and its launches are yielded when it has ended, or to make room."""

from contextlib import ExitStack

from cltune.intercept.loading import layer_variables
from cltune.targets.spooling import NO_LAUNCH, Ended, open_spool, run_unwatched, run_watched
from cltune.targets.target import Batches, Program, ProgramSetup

_NEVER_LOADED = (
    "the OpenCL layer never loaded, so nothing was seen. The program may make no OpenCL call, clear its environment, "
    "or be linked statically. If its OpenCL library is in an unusual place, set CLTUNE_FRONT=always"
)
_NO_KERNEL = (
    f"{NO_LAUNCH}. The layer did load, so the program may have found no device it wanted, or ended before its first "
    "kernel"
)


class Command(Program):
    def run(self, setup: ProgramSetup) -> Batches:
        variables = layer_variables(self.words[0])
        with ExitStack() as cleanup:
            try:
                spool, server = open_spool(setup, cleanup)
            except OSError as error:
                self.outcome = run_unwatched(self.words, error)
                return
            ended = yield from run_watched(self.words, variables, spool, server, setup)
            self.conclude(ended)
            yield ended.workloads(setup.binaries)

    def conclude(self, ended: Ended) -> None:
        self.outcome = ended.outcome(_NO_KERNEL if ended.spooled.loads else _NEVER_LOADED)
