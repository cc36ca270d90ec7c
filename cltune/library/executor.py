"""The library's executor. Trials run in the program's own process, unless they need a compiler or another shape."""

import math
import weakref
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from cltune.intercept.recording import record_inputs
from cltune.log import log
from cltune.model.outcome import Outcome
from cltune.model.reason import Code, Reason, UntunableError
from cltune.model.wrapper import Wrapper
from cltune.trials.executor import Inputs, Job
from cltune.trials.in_process import InProcessExecutor
from cltune.trials.live import LiveInputs
from cltune.trials.worker import WorkerExecutor
from cltune.tuning.admission import FEWEST_ITEMS
from cltune.tuning.learning import RuleRequest
from cltune.tuning.tune_job import TuneJob

# A worker cannot be used for these, though the launch can be tried here.
_OUT_OF_REACH = (Code.NO_DEVICE, Code.BUILD_FAILED, Code.NO_MEMORY, Code.OWN_LAUNCH_FAILED, Code.TRIAL_FAILED)


class LibraryExecutor(InProcessExecutor):
    """A wrapper's compile can crash, and a kernel can misbehave at a shape that it was not written for."""

    def __init__(self) -> None:
        super().__init__()
        self._worker = WorkerExecutor(None)
        weakref.finalize(self, self._worker.close)

    def run(self, job: Job, inputs: Inputs, is_careful: bool = False) -> Outcome:
        assert isinstance(job, TuneJob) and isinstance(inputs, LiveInputs)
        if (job.may_wrap or job.rules) and math.prod(job.launch.global_size) >= FEWEST_ITEMS:
            try:
                with TemporaryDirectory(prefix="cltune-") as folder:
                    outcome = self._worker.run(job, record_inputs(job.launch, inputs, Path(folder)))
                if job.is_only_wrappable or not outcome.reason or outcome.reason.code not in _OUT_OF_REACH:
                    return outcome
                log.debug("%s: the worker could not tune it: %s", job.launch.id, outcome.reason)
            except (UntunableError, OSError) as error:
                if job.is_only_wrappable:
                    return Outcome.skipped(job.launch, Reason(Code.UNWRAPPABLE, str(error)))
                log.debug("%s: it could not be given to the worker: %s", job.launch.id, error)
        return super().run(replace(job, may_wrap=False, rules=RuleRequest()), inputs)

    def build_wrapper(self, wrapper: Wrapper) -> None:
        try:
            self._worker.build_wrapper(wrapper)
        except OSError as error:  # No Python can be started from this process.
            raise UntunableError(Reason(Code.UNWRAPPABLE, str(error))) from error

    def stop_worker(self) -> None:
        self._worker.close()
