"""A command. It runs once under the layer, and its launches are yielded when it has ended."""

from contextlib import ExitStack

from cltune.intercept.loading import layer_variables
from cltune.intercept.spool import Spool, Spooled
from cltune.targets.process import running
from cltune.targets.spooling import NO_LAUNCH, open_spool, outcome_of, run_unwatched, workloads_of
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
        with ExitStack() as cleanup:
            try:
                spool = open_spool(setup, cleanup)
            except OSError as error:
                self.outcome = run_unwatched(self.words, error)
                return
            spooled = self.run_into(spool)
            yield workloads_of(self.outcome.status, spooled, setup.binaries)

    def run_into(self, spool: Spool, is_temporary: bool = True) -> Spooled:
        with running(self.words, layer_variables(self.words[0]) | spool.variables, lambda: None) as process:
            status = process.wait()
        spooled = spool.collect(is_temporary)
        self.outcome = outcome_of(status, spooled, _NO_KERNEL if spooled.loads else _NEVER_LOADED)
        return spooled
